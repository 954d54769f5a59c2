"""The forward pass of a sentence-pair classifier, shared by the judge and its training."""

from collections.abc import Sequence
from typing import Any

import torch

from argrecon.neural.tasks import Question


def encode(tokenizer: Any, questions: Sequence[Question]) -> list[list[int]]:
    firsts, seconds = [q.task + q.first for q in questions], [q.second for q in questions]
    encoded: list[list[int]] = tokenizer(firsts, seconds, verbose=False)["input_ids"]
    return encoded


def classify(model: Any, rows: Sequence[list[int]]) -> torch.Tensor:
    """Return the logits of a batch of token ids, in the order entailment, neutral, contradiction."""
    pad = model.config.pad_token_id
    ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=pad)
    ids = ids.to(model.device)
    if model.config.model_type == "deberta-v2":
        _narrow_positions(model.deberta.encoder, ids.shape[1])
    columns = {label.lower(): column for column, label in model.config.id2label.items()}
    logits: torch.Tensor = model(input_ids=ids, attention_mask=(ids != pad).long()).logits.float()
    return logits[:, [columns["entailment"], columns["neutral"], columns["contradiction"]]]


def _narrow_positions(encoder: Any, length: int) -> None:
    """Let DeBERTa attend over only the distances that occur in the batch: the same result, a third sooner."""
    middle = encoder.rel_embeddings.num_embeddings // 2
    span = min(length, middle)
    encoder.get_rel_embedding = lambda: type(encoder).get_rel_embedding(encoder)[middle - span : middle + span]
    for layer in encoder.layer:
        layer.attention.self.pos_ebd_size = span
