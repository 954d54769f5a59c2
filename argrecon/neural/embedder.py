"""A sentence-transformers model. A text that is longer than its window gets the mean of its halves."""

import base64
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from argrecon.neural.cache import Cache
from argrecon.neural.loading import Checkpoint

Vectors = NDArray[np.float32]


class Runtime(NamedTuple):
    fits: Callable[[str], bool]
    encode: Callable[[list[str]], Vectors]


class LocalEmbedder:
    def __init__(self, checkpoint: Checkpoint, cache: Cache | None = None) -> None:
        self._checkpoint, self._cache = checkpoint, cache or Cache(on_disk=False)

    def embed(self, texts: Sequence[str]) -> Vectors:
        if not texts:
            return np.zeros((0, 0), np.float32)
        packed = self._cache.map(self._checkpoint.fingerprint, self._pack, texts, "embedding", 512)
        return np.array([np.frombuffer(base64.b64decode(vector), "<f4") for vector in packed])

    def _pack(self, texts: list[str]) -> list[str]:
        parts = [self._parts(text) for text in texts]
        vectors = self._runtime.encode([part for some in parts for part in some])
        sums = np.add.reduceat(vectors, np.cumsum([0, *map(len, parts[:-1])]))
        units = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        return [base64.b64encode(vector.astype("<f4").tobytes()).decode() for vector in units]

    def _parts(self, text: str) -> list[str]:
        if len(text) < 2 or self._runtime.fits(text):
            return [text]
        middle = max(text.rfind(" ", len(text) // 4, len(text) // 2), 0) or len(text) // 2
        return self._parts(text[:middle]) + self._parts(text[middle:])

    @cached_property
    def _runtime(self) -> Runtime:
        from argrecon.neural import bert

        if not bert.fits(self._checkpoint):
            return with_sentence_transformers(self._checkpoint)
        with self._checkpoint.failing_in_one_line():
            model = bert.Bert(self._checkpoint)
        return Runtime(model.fits, model.encode)


def with_sentence_transformers(checkpoint: Checkpoint, batch: int = 128) -> Runtime:
    from sentence_transformers import SentenceTransformer

    with checkpoint.loading():
        model = SentenceTransformer(str(checkpoint.base))
    window = model.max_seq_length or np.inf
    return Runtime(
        lambda text: window == np.inf or len(model.tokenizer(text, verbose=False)["input_ids"]) <= window,
        lambda texts: np.asarray(model.encode(texts, batch_size=batch, normalize_embeddings=True), np.float32),
    )
