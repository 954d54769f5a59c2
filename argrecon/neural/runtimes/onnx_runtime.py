"""Loads a graph into ONNX Runtime."""

import os
from pathlib import Path
from typing import Any


def load(graph: Path | bytes) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # by default, it reports each model that it loads to its makers
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads()
    options.log_severity_level = 3  # errors only
    options.enable_mem_pattern = False  # it would keep a plan for each shape of batch
    options.add_session_config_entry("session.force_spinning_stop", "1")  # idle threads leave the cores to other models
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def threads() -> int:
    """Return ``OMP_NUM_THREADS``, as torch does, or else the physical cores that this process may use."""
    import psutil

    limit = os.environ.get("OMP_NUM_THREADS", "")
    if limit.isdecimal() and int(limit):
        return int(limit)
    cores = psutil.cpu_count(logical=False) or 1
    return min(cores, len(os.sched_getaffinity(0))) if hasattr(os, "sched_getaffinity") else cores
