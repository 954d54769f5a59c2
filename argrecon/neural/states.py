"""The reader's two runtimes. Each sums up a pair of texts by the same four hidden states.

The top of an NLI model keeps little but its label. Lower down, it still shows how complete the evidence is.
"""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from argrecon.neural import deberta
from argrecon.neural.loading import Checkpoint
from argrecon.neural.precision import device, fastest_dtype
from argrecon.neural.prepared import prepare

Vectors = Callable[[Sequence[tuple[str, str]]], Tensor]


def _layers(checkpoint: Checkpoint) -> tuple[int, int]:
    """Return the lower and the upper layer, counted from 1: 20 and 22 of 24."""
    count = checkpoint.config["num_hidden_layers"]
    return count * 10 // 12, count * 11 // 12


def _summary(lower: Tensor, upper: Tensor, first_on_top: Tensor, texts: list[int | None]) -> Tensor:
    """``texts`` says which text of the pair each token is from."""

    def mean(states: Tensor, text: int) -> Tensor:
        chosen = [at for at, own in enumerate(texts) if own == text]
        return states[chosen or [0]].float().mean(0)

    return torch.cat([mean(lower, 0), mean(lower, 1), mean(upper, 1), first_on_top.float()])


class _Tapped(deberta.Deberta):
    """Keeps the outputs of the layers that ``taps`` names."""

    taps: dict[str, list[Tensor]]

    def _norm(self, name: str, states: Tensor) -> Tensor:
        states = super()._norm(name, states)
        self.taps.get(name, []).append(states)
        return states


def in_int8(checkpoint: Checkpoint) -> Vectors:
    tensors, tokenizer, _ = prepare(checkpoint, "AutoModelForSequenceClassification", deberta.convert)
    tokenizer.encode_special_tokens = True  # a user's "[SEP]" stays text
    model = _Tapped(checkpoint.config, tensors)
    names = [f"{layer - 1}.reduce_norm" for layer in (*_layers(checkpoint), checkpoint.config["num_hidden_layers"])]

    def vectors(pairs: Sequence[tuple[str, str]]) -> Tensor:
        rows = [tokenizer.encode(*pair) for pair in pairs]
        order = sorted(range(len(rows)), key=lambda at: len(rows[at]))  # the order in which the model works
        model.taps = {name: [] for name in names}
        model([rows[at].ids for at in order])
        lower, upper, top = (torch.cat(model.taps[name]) for name in names)
        lengths = [len(rows[at]) for at in order]
        parts = zip(lower.split_with_sizes(lengths), upper.split_with_sizes(lengths), top, order, strict=True)
        found = {at: _summary(low, high, first, rows[at].sequence_ids) for low, high, first, at in parts}
        return torch.stack([found[at] for at in range(len(rows))])

    return vectors


def with_transformers(model: Any, checkpoint: Checkpoint) -> Vectors:
    """Gradients flow through the result, so this runtime also trains an adapter."""
    lower, upper = _layers(checkpoint)

    def vectors(pairs: Sequence[tuple[str, str]]) -> Tensor:
        options = {"truncation": True, "max_length": checkpoint.context, "split_special_tokens": True}
        rows = checkpoint.tokenizer(*map(list, zip(*pairs, strict=True)), **options).encodings
        ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(row.ids) for row in rows], batch_first=True)
        mask = torch.arange(ids.size(1)) < torch.tensor([[len(row)] for row in rows])
        inputs = {"input_ids": ids.to(model.device), "attention_mask": mask.long().to(model.device)}
        states = model(**inputs, output_hidden_states=True).hidden_states
        parts = zip(states[lower], states[upper], states[-1][:, 0], (row.sequence_ids for row in rows), strict=True)
        return torch.stack([_summary(*part) for part in parts])

    return vectors


def load_backbone(checkpoint: Checkpoint) -> Any:
    from transformers import AutoModel
    from transformers.utils import logging

    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]  # the model's own head is left out on purpose
    try:
        return checkpoint.load(AutoModel, fastest_dtype()).to(device())
    finally:
        logging.set_verbosity(verbosity)
