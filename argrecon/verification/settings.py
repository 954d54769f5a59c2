"""The choices of a run."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from argrecon.errors import ArgreconError

SCORES = ("trained", "prompted", "constant")
MAX_DEPTH = 3


@dataclass(frozen=True)
class Settings:
    depth: int = 1  # 2 also argues about each written argument
    passages: int = 4  # how many of the evidence's passages are weighed for a claim
    thresholds: tuple[float, float] | Literal["fitted"] | None = None  # None is 1/3 and 2/3
    scores: str = "trained"  # of written arguments
    generator: str | Path | None = None
    endpoint: str | None = None
    scorer: str | Path | None = None
    embedder: str | Path | None = None
    cache: bool = True

    def __post_init__(self) -> None:
        if self.depth not in range(1, MAX_DEPTH + 1):
            raise ArgreconError(f"the depth is {self.depth}; it must be from 1 to {MAX_DEPTH}")
        if self.passages < 1:
            raise ArgreconError(f"the number of passages is {self.passages}; it must be at least 1")
        if self.scores not in SCORES:
            raise ArgreconError(f'unknown scores "{self.scores}"; choose from: {", ".join(SCORES)}')
        if self.endpoint and not self.generator:
            raise ArgreconError("--endpoint needs --generator, the name by which the server knows its model")
        if isinstance(self.thresholds, str) and self.thresholds != "fitted":
            raise ArgreconError(f'the thresholds are "{self.thresholds}"; give two numbers, or "fitted"')
