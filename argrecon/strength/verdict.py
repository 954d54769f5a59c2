"""True, false or uncertain, from a strength."""

import math
from dataclasses import dataclass
from typing import Literal

from argrecon.errors import ArgreconError

DECIMALS = 12  # of a strength; further digits are rounding noise

Verdict = Literal["true", "false", "uncertain"]


@dataclass(frozen=True)
class Thresholds:
    """A strength below ``low`` is false, and one from ``high`` upwards is true."""

    low: float = 1 / 3
    high: float = 2 / 3

    def __post_init__(self) -> None:
        if not 0 <= self.low <= self.high <= 1:
            raise ArgreconError(f"the thresholds {self.low} and {self.high} must be from 0 to 1, the lower one first")


THIRDS = Thresholds()


def verdict(strength: float, thresholds: Thresholds = THIRDS) -> Verdict:
    """Return what a strength says of its statement.

    >>> verdict(0.125), verdict(1 / 3), verdict(2 / 3), verdict(0.62, Thresholds(0.4, 0.6))
    ('false', 'uncertain', 'true', 'true')
    """
    strength = round(strength, DECIMALS)
    if strength < round(thresholds.low, DECIMALS):
        return "false"
    return "true" if strength >= round(thresholds.high, DECIMALS) else "uncertain"


def band(strength: float, thresholds: Thresholds = THIRDS) -> tuple[float, float]:
    """Return the strength from which this one's verdict holds, and that from which it no longer does."""
    low, high = thresholds.low, thresholds.high
    return {"false": (-math.inf, low), "uncertain": (low, high), "true": (high, math.inf)}[
        verdict(strength, thresholds)
    ]
