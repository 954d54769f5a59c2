"""Chooses the passages of the evidence that are worth weighing for a claim."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from argrecon.neural.protocols import Embedder
from argrecon.verification.claims import Claim, Evidence
from argrecon.verification.passages import Passage


class Quote(NamedTuple):
    source: str
    passage: Passage


class Retriever:
    def __init__(self, embedder: Embedder, count: int) -> None:
        self._embedder, self._count = embedder, count
        self._vectors = lru_cache(maxsize=16)(self._embed)  # many claims share one file

    def __call__(self, claim: Claim) -> list[Quote]:
        """Return the distinct passages that are closest in meaning, in the order of the text."""
        quotes = [Quote(evidence.source, passage) for evidence in claim.evidence for passage in evidence.passages]
        order: Sequence[int] = range(len(quotes))
        if len(quotes) > self._count:
            vectors = np.concatenate([self._vectors(evidence) for evidence in claim.evidence if evidence.passages])
            order = np.argsort(-vectors @ self._embedder.embed([claim.text])[0], kind="stable").tolist()
        distinct: dict[str, int] = {}
        for at in order:
            distinct.setdefault(quotes[at].passage.text.casefold(), at)
            if len(distinct) == self._count:
                break
        return [quotes[at] for at in sorted(distinct.values())]

    def _embed(self, evidence: Evidence) -> NDArray[np.float32]:
        return self._embedder.embed([passage.text for passage in evidence.passages])
