"""The hidden states of any transformer, shared by the reader and its training."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from transformers import AutoModel

from argrecon.neural.runtimes.transformers.loading import load, padded
from argrecon.neural.store.checkpoint import Checkpoint


def state_reader(checkpoint: Checkpoint, layers: list[int]) -> Callable[[list[list[int]]], Any]:
    model = load(checkpoint, AutoModel)
    return torch.inference_mode()(lambda rows: hidden_states(model, rows, layers).cpu().numpy())


def hidden_states(model: Any, rows: Sequence[list[int]], layers: list[int]) -> torch.Tensor:
    """Return the states by row, layer and token."""
    states = model(**padded(rows, None), output_hidden_states=True).hidden_states
    return torch.stack([states[layer] for layer in layers], 1).float()
