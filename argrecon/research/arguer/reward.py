"""What a generator earns for its arguments (Freedman et al. 2026)."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from argrecon.strength.verdict import THIRDS, Thresholds
from argrecon.verification.arguments import Reason
from argrecon.verification.scorers import Scorer
from argrecon.verification.verifier import strength_of

UNREADABLE = -1000.0


def reward(strength: float, label: str, thresholds: Thresholds = THIRDS) -> float:
    """Return 100 inside the label's band, falling evenly to -100 at the far end of the scale."""
    low, high = thresholds.low, thresholds.high
    start, end = {"false": (0.0, low), "uncertain": (low, high), "true": (high, 1.0)}[label]
    if strength < start:
        return 100 - 200 * (start - strength) / start
    return 100 - 200 * (strength - end) / (1 - end) if strength > end else 100.0


class Standing(NamedTuple):
    """How a generator does on some claims. Writing nothing earns at least 50, so silence is watched."""

    rewards: list[float]
    silent: float  # the share of answers with no argument
    unreadable: float
    arguments: float  # their mean number


@dataclass(frozen=True)
class Referee:
    scorer: Scorer
    thresholds: Thresholds = THIRDS

    def __call__(self, answers: Sequence[list[Reason] | None], labels: Sequence[str]) -> Standing:
        scores = iter(self.scorer.weigh([argument for answer in answers for argument in answer or ()]))
        rewards = [
            UNREADABLE
            if answer is None
            else reward(strength_of(answer, [next(scores) for _ in answer]), label, self.thresholds)
            for answer, label in zip(answers, labels, strict=True)
        ]
        silent, unreadable = answers.count([]) / len(answers), answers.count(None) / len(answers)
        return Standing(rewards, silent, unreadable, fmean(len(answer or ()) for answer in answers))
