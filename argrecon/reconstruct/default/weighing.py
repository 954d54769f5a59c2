"""How far to believe that a relation holds, and which relation an unlabelled pair has."""

from collections.abc import Mapping

from argrecon.neural.tasks import Answer
from argrecon.reconstruct.default.attempt import Attempt

UNRELATED = 0.4  # a pair that is less plausible than this on both sides is neither


def plausibility(bearing: Answer, side: str, best: Attempt | None) -> float:
    """Join the judge's view of the bare pair to the merit of the best assumption."""
    if best is None:
        return bearing.side(side)
    return float((bearing.side(side) * best.merit) ** 0.5)


def predict(plausibilities: Mapping[str, float]) -> str | None:
    side = max(plausibilities, key=lambda side: plausibilities[side])
    return side if plausibilities[side] >= UNRELATED else None
