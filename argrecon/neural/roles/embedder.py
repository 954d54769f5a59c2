"""A sentence embedder. A text that is longer than its window gets the mean of its halves."""

import base64
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from argrecon.neural.roles.local import LocalModel
from argrecon.neural.runtimes.sentences import SentenceEncoder, load_encoder


class LocalEmbedder(LocalModel):
    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        if not texts:
            return np.zeros((0, 0), np.float32)
        packed = self._cache.map(self._checkpoint.fingerprint, self._pack, texts, "embedding", 512)
        return np.array([np.frombuffer(base64.b64decode(vector), "<f4") for vector in packed])

    def _pack(self, texts: list[str]) -> list[str]:
        parts = [self._parts(text) for text in texts]
        vectors = _unit(self._loaded.encode([part for some in parts for part in some]))
        sums = np.add.reduceat(vectors, np.cumsum([0, *map(len, parts[:-1])]))
        return [base64.b64encode(vector.astype("<f4").tobytes()).decode() for vector in _unit(sums)]

    def _parts(self, text: str) -> list[str]:
        if len(text) < 2 or self._loaded.fits(text):
            return [text]
        middle = max(text.rfind(" ", len(text) // 4, len(text) // 2), 0) or len(text) // 2
        return self._parts(text[:middle]) + self._parts(text[middle:])

    @cached_property
    def _loaded(self) -> SentenceEncoder:
        return load_encoder(self._checkpoint)


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)
