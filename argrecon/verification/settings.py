"""What a user can choose about a run of ``verify``."""

from dataclasses import dataclass
from typing import Literal

from argrecon.errors import ArgreconError
from argrecon.neural.choice import ModelChoice

SCORES = ("trained", "prompted", "constant")
MAX_DEPTH = 3


@dataclass(frozen=True, kw_only=True)
class VerifySettings(ModelChoice):
    depth: int = 1  # 2 also argues about each written argument
    passages: int = 4  # how many of the evidence's passages are weighed for a claim
    thresholds: tuple[float, float] | Literal["fitted"] | None = None  # None is 1/3 and 2/3
    scores: str = "trained"  # of written arguments

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.thresholds, list):
            object.__setattr__(self, "thresholds", tuple(self.thresholds))  # a tuple can be hashed
        if self.depth not in range(1, MAX_DEPTH + 1):
            raise ArgreconError(f"the depth is {self.depth}; it must be from 1 to {MAX_DEPTH}")
        if self.passages < 1:
            raise ArgreconError(f"the number of passages is {self.passages}; it must be at least 1")
        if self.scores not in SCORES:
            raise ArgreconError(f'unknown scores "{self.scores}"; choose from: {", ".join(SCORES)}')
        if isinstance(self.thresholds, str) and self.thresholds != "fitted":
            raise ArgreconError(f'the thresholds are "{self.thresholds}"; give two numbers, or "fitted"')
