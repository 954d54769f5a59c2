"""A prepared model in memory, with one adapter or none."""

import io
import json
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from argrecon.io.files import replacing
from argrecon.neural.runtimes import onnx_runtime
from argrecon.neural.runtimes.int8.graph import WEIGHTS_FILE, GraphWriter
from argrecon.neural.runtimes.int8.linear import BLOCK, ZERO, Weights
from argrecon.neural.store import prepared
from argrecon.neural.store.checkpoint import Checkpoint
from argrecon.neural.store.weights import StoredWeights, low_rank_factors

Arrays = Mapping[str, NDArray[Any]]
Build = Callable[[GraphWriter, dict[str, Any], Weights], None]
_LOADED: "WeakValueDictionary[Path, Any]" = WeakValueDictionary()  # so that the adapters of one model share it


class Session:
    def __init__(self, checkpoint: Checkpoint, build: Build) -> None:
        """``build`` writes the model's graph, which is needed only the first time."""
        folder = prepared.folder_of(checkpoint)
        if (session := _LOADED.get(folder)) is None:
            prepared.ensure(folder, checkpoint.base_name, lambda: _prepare(checkpoint, build, folder))
            session = _LOADED[folder] = onnx_runtime.load(folder / "graph.onnx")
        self._session = session
        self.tokenizer: Tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.end_token: int | None = json.loads((folder / "end.json").read_bytes())
        self._constants: dict[str, NDArray[Any]] = {ZERO: np.array(_zero_point(), np.uint8)}
        if checkpoint.adapter:
            with checkpoint.failing_in_one_line():
                self._constants |= low_rank_factors(checkpoint.adapter)
                places = {place.name for place in session.get_overridable_initializers()}
                if strays := self._constants.keys() - places - {ZERO}:
                    raise ValueError(f"its base has no place for {min(strays)}; try --runtime transformers")

    def run(self, inputs: Arrays, outputs: list[str], into: Arrays | None = None) -> list[NDArray[Any]]:
        """Return the named outputs. Those of ``into`` are written to its arrays, which may be inputs too."""
        binding = self._session.io_binding()
        for name, array in {**self._constants, **inputs}.items():
            binding.bind_input(name, *_place(array))
        for name in outputs:
            binding.bind_output(name)
        for name, array in (into or {}).items():
            binding.bind_output(name, *_place(array))
        self._session.run_with_iobinding(binding)
        return [np.array(value.numpy()) for value in binding.get_outputs()[: len(outputs)]]


def _place(array: NDArray[Any]) -> tuple[object, ...]:
    assert array.flags.c_contiguous
    return "cpu", 0, array.dtype.type, array.shape, array.ctypes.data


def _prepare(checkpoint: Checkpoint, build: Build, folder: Path) -> None:
    """One matrix is in memory at a time."""
    with replacing(folder / WEIGHTS_FILE) as weights, checkpoint.failing_in_one_line():
        graph = GraphWriter(weights)
        graph.input(ZERO, np.uint8)
        build(graph, checkpoint.config, StoredWeights(checkpoint.base))
    (folder / "graph.onnx").write_bytes(graph.serialised())
    (folder / "tokenizer.json").write_text(checkpoint.plain_tokenizer().to_str(), "utf-8")
    (folder / "end.json").write_text(json.dumps(checkpoint.tokenizer.eos_token_id))


@cache
def _zero_point() -> int:
    """An x86 CPU without VNNI adds pairs of products in 16 bits, which overflow unless the tokens give up a bit."""
    graph = GraphWriter(io.BytesIO())
    highest = np.full((BLOCK, BLOCK), 127, np.int8)
    graph.output("sums", graph.MatMulIntegerToFloat(graph.input("tokens", np.uint8), highest, 1.0, 1.0, np.uint8(128)))
    [sums] = onnx_runtime.load(graph.serialised()).run(None, {"tokens": np.full((BLOCK, BLOCK), 255, np.uint8)})
    return 128 if (sums == BLOCK * 127 * 127).all() else 64
