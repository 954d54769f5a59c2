"""A sentence-transformers model."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from argrecon.neural.loading import Checkpoint


class LocalEmbedder:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return np.asarray(self._model.encode(list(texts), batch_size=128, normalize_embeddings=True), np.float32)

    @cached_property
    def _model(self) -> Any:
        from sentence_transformers import SentenceTransformer

        with self._checkpoint.loading():
            return SentenceTransformer(str(self._checkpoint.base))
