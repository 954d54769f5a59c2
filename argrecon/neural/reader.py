"""Turns a pair of texts into one vector, from the inner layers of any transformer. Small heads are trained on it."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from argrecon.neural.cache import Cache
from argrecon.neural.loading import Checkpoint

Pair = tuple[str, str]
BATCH = 32


class LocalReader:
    def __init__(self, checkpoint: Checkpoint, cache: Cache) -> None:
        self._checkpoint, self._cache = checkpoint, cache

    def read(self, pairs: Sequence[Pair]) -> NDArray[np.float32]:
        """Return a row for each pair, of which there must be at least one."""
        rows = self._cache.map(f"{self._checkpoint.fingerprint} states", self._packed, pairs, "reading", BATCH)
        return np.stack([np.frombuffer(b64decode(row), np.float16) for row in rows]).astype(np.float32)

    def _packed(self, pairs: list[Pair]) -> list[str]:
        import torch

        with torch.inference_mode():
            return [b64encode(row.tobytes()).decode() for row in self._vectors(pairs).half().cpu().numpy()]

    @cached_property
    def _vectors(self) -> Callable[[Sequence[Pair]], Any]:
        from argrecon.neural import deberta, int8, states

        checkpoint = self._checkpoint
        if int8.is_fastest() and deberta.fits(checkpoint.config) and is_nli(checkpoint) and not checkpoint.adapter:
            return states.in_int8(checkpoint)
        return states.with_transformers(states.load_backbone(checkpoint), checkpoint)


def is_nli(checkpoint: Checkpoint) -> bool:
    return "entailment" in map(str.lower, checkpoint.config.get("id2label", {}).values())
