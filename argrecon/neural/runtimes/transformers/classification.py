"""The forward pass of a sentence-pair classifier, shared by the judge and its training."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from transformers import AutoModelForSequenceClassification

from argrecon.neural.runtimes.transformers.loading import load, padded
from argrecon.neural.store.checkpoint import Checkpoint

BATCH = 32


def classifier(checkpoint: Checkpoint) -> Callable[[list[list[int]]], list[list[float]]]:
    model = load(checkpoint, AutoModelForSequenceClassification)

    @torch.inference_mode()
    def logits(rows: list[list[int]]) -> list[list[float]]:
        return torch.cat([classify(model, rows[at : at + BATCH]) for at in range(0, len(rows), BATCH)]).tolist()

    return logits


def classify(model: Any, rows: Sequence[list[int]]) -> torch.Tensor:
    if model.config.model_type == "deberta-v2":
        _narrow_positions(model.deberta.encoder, max(map(len, rows)))
    logits: torch.Tensor = model(**padded(rows, model.config.pad_token_id)).logits.float()
    return logits


def _narrow_positions(encoder: Any, length: int) -> None:
    """Let DeBERTa attend over only the distances that occur in the batch: the same result, a third sooner."""
    middle = encoder.rel_embeddings.num_embeddings // 2
    span = min(length, middle)
    encoder.get_rel_embedding = lambda: type(encoder).get_rel_embedding(encoder)[middle - span : middle + span]
    for layer in encoder.layer:
        layer.attention.self.pos_ebd_size = span
