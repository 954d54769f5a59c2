"""Loads a checkpoint on the device, and in the number format, that this machine is good at."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from transformers.utils import logging

from argrecon.neural.store.checkpoint import Checkpoint


def device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


def fastest_dtype() -> torch.dtype:
    if torch.cuda.is_available():
        return torch.bfloat16 if torch.cuda.is_bf16_supported() else torch.float32
    return torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


def load(checkpoint: Checkpoint, auto_class: Any, **options: Any) -> Any:
    """Return the model, with its adapter merged in."""
    with quietly(), checkpoint.failing_in_one_line():
        model = auto_class.from_pretrained(checkpoint.base, dtype=fastest_dtype(), **options)
        if checkpoint.adapter:
            from peft import PeftModel

            model = PeftModel.from_pretrained(model, checkpoint.adapter).merge_and_unload()
    return model.to(device()).eval()


@contextmanager
def quietly() -> Iterator[None]:
    """Hide the progress bar, and the remark that a model's own head is left out."""
    verbosity = logging.get_verbosity()
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)


def padded(rows: Sequence[list[int]], token: int | None, side: str = "right") -> dict[str, torch.Tensor]:
    """Return rows of tokens as a model's inputs."""

    def stacked(rows: Sequence[list[int]], value: int) -> torch.Tensor:
        tensors = [torch.tensor(row, device=device()) for row in rows]
        return torch.nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=value, padding_side=side)

    return {"input_ids": stacked(rows, token or 0), "attention_mask": stacked([[1] * len(row) for row in rows], 0)}
