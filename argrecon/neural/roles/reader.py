"""Turns a pair of texts into one vector, from the inner layers of any transformer. Small heads are trained on it.

The top of an NLI model keeps little but its label. Lower down, it still shows how complete the evidence is.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from argrecon.neural.roles.local import LocalModel
from argrecon.neural.runtimes.int8 import deberta
from argrecon.neural.runtimes.int8.session import Session
from argrecon.neural.store.checkpoint import Checkpoint

Pair = tuple[str, str]
BATCH = 32


class LocalReader(LocalModel):
    def read(self, pairs: Sequence[Pair]) -> NDArray[np.float32]:
        """Return a row for each pair, of which there must be at least one."""
        rows = self._cache.map(f"{self._identity} states", self._packed, pairs, "reading", BATCH)
        return np.stack([np.frombuffer(b64decode(row), np.float16) for row in rows]).astype(np.float32)

    def _packed(self, pairs: list[Pair]) -> list[str]:
        tokenizer, states = self._loaded
        rows = encode(tokenizer, pairs)
        parts = map(summary, states([row.ids for row in rows]), rows)
        return [b64encode(np.concatenate(four).astype(np.float16).tobytes()).decode() for four in parts]

    @cached_property
    def _loaded(self) -> tuple[Tokenizer, Callable[[list[list[int]]], Any]]:
        """The tokenizer, and what gives the states of rows of tokens."""
        checkpoint, numbers = self._checkpoint, layers(self._checkpoint)
        if self._runs_in_int8(lambda config: deberta.fits(config) and not checkpoint.adapter):
            session = Session(checkpoint, deberta.build)
            return session.tokenizer, lambda rows: deberta.read(session, rows, list(map(str, numbers)))
        from argrecon.neural.runtimes.transformers.states import state_reader

        return checkpoint.plain_tokenizer(checkpoint.context), state_reader(checkpoint, numbers)


def layers(checkpoint: Checkpoint) -> list[int]:
    """Return the three layers that are read, counted from 1: 20, 22 and 24 of 24."""
    count = checkpoint.config["num_hidden_layers"]
    return [count * 10 // 12, count * 11 // 12, count]


def encode(tokenizer: Tokenizer, pairs: Sequence[Pair]) -> list[Encoding]:
    tokenizer.encode_special_tokens = True  # a user's "[SEP]" stays text
    return [tokenizer.encode(*pair) for pair in pairs]


def summary(states: Sequence[Any], row: Encoding) -> list[Any]:
    """Sum up a pair by four states. They may be numpy's or, in training, torch's."""
    lower, upper, top = states
    first, second = ([at for at, own in enumerate(row.sequence_ids) if own == text] or [0] for text in (0, 1))
    return [lower[first].mean(0), lower[second].mean(0), upper[second].mean(0), top[0]]


def is_nli(checkpoint: Checkpoint) -> bool:
    return "entailment" in map(str.lower, checkpoint.config.get("id2label", {}).values())
