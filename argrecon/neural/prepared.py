"""Keeps a model in int8 on disk, with its adapter merged in, so that a run needs neither transformers nor peft."""

import gc
import json
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import torch
from filelock import FileLock
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor

from argrecon.errors import ModelError
from argrecon.neural.cache import cache_folder
from argrecon.neural.loading import Checkpoint

Convert = Callable[[Any], dict[str, Tensor]]


class Prepared(NamedTuple):
    tensors: dict[str, Tensor]
    tokenizer: Tokenizer
    end: int | None  # the token that ends a text


def prepare(checkpoint: Checkpoint, auto_class: str, convert: Convert) -> Prepared:
    """Return ``convert``'s tensors for the model that this class of transformers loads."""
    file = cache_folder() / "models" / f"{checkpoint.fingerprint}.safetensors"
    if not file.exists():
        file.parent.mkdir(exist_ok=True)
        with FileLock(file.with_name("preparing.lock")):
            if not file.exists():
                print(f"Preparing the model for {checkpoint.option} (once).", file=sys.stderr)
                _write(checkpoint, auto_class, convert, file)
                gc.collect()  # the original model is large, and refers to itself
    try:
        with safe_open(file, "pt") as opened:
            notes = opened.metadata()
        # The int8 weights get a mapping of their own, which is let go once the kernels have made their copy.
        weights = {name: tensor for name, tensor in load_file(file).items() if tensor.dtype == torch.int8}
        return Prepared(load_file(file) | weights, Tokenizer.from_str(notes["tokenizer"]), json.loads(notes["end"]))
    except SafetensorError as error:
        raise ModelError(f"{file}: damaged; delete it, and it is made anew") from error


def _write(checkpoint: Checkpoint, auto_class: str, convert: Convert, file: Path) -> None:
    import transformers

    tensors = convert(checkpoint.load(getattr(transformers, auto_class), torch.float16))
    tokenizer = checkpoint.tokenizer.backend_tokenizer
    tokenizer.no_truncation()
    tokenizer.no_padding()
    drafts = file.with_name("partial")  # only the lock's holder is in here, so what it finds is a killed run's
    drafts.mkdir(exist_ok=True)
    try:
        notes = {"tokenizer": tokenizer.to_str(), "end": json.dumps(checkpoint.tokenizer.eos_token_id)}
        save_file(tensors, drafts / file.name, notes)
        (drafts / file.name).replace(file)
    except SafetensorError as error:
        raise ModelError(f"{file}: {error}; make room, or set ARGRECON_CACHE to another folder") from error
    finally:
        shutil.rmtree(drafts)
