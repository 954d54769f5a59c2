"""Fits the band of strengths that counts as uncertain."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from argrecon.strength.verdict import DECIMALS, THIRDS, Thresholds, verdict


def balanced_accuracy(verdicts: Sequence[str], labels: Sequence[str]) -> float:
    """Return the mean recall of the labels that occur."""
    pairs = list(zip(verdicts, labels, strict=True))
    return fmean(fmean(said == label for said, gold in pairs if gold == label) for label in sorted(set(labels)))


def candidate_widths(strengths: Sequence[float]) -> list[float]:
    distances = sorted({round(2 * abs(strength - 0.5), DECIMALS) for strength in strengths})
    return [(near + far) / 2 for near, far in pairwise(distances)]


def band_of(width: float) -> Thresholds:
    return Thresholds(0.5 - width / 2, 0.5 + width / 2)


def fit_thresholds(strengths: Sequence[float], labels: Sequence[str]) -> Thresholds:
    """Return the band around 0.5 with the highest balanced accuracy, and the narrowest of equals."""

    def accuracy(band: Thresholds) -> float:
        return round(balanced_accuracy([verdict(strength, band) for strength in strengths], labels), DECIMALS)

    return max(map(band_of, candidate_widths(strengths)), key=accuracy, default=THIRDS)
