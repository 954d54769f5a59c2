"""Figures with 95% bootstrap intervals, and their tables."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import stats


class Figure(NamedTuple):
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.2f}–{self.high:.2f})"


def share(hits: Sequence[float]) -> Figure:
    return bootstrap(np.mean, hits)


def share_higher(first: Sequence[float], second: Sequence[float]) -> Figure:
    """How often the first of a pair is the higher. A tie counts half."""
    return share([(np.sign(a - b) + 1) / 2 for a, b in zip(first, second, strict=True)])


def auc(positives: Sequence[float], negatives: Sequence[float]) -> Figure:
    """The chance that a positive outscores a negative."""
    return bootstrap(lambda a, b: (np.sign(a[:, None] - b).mean() + 1) / 2, positives, negatives)


def bootstrap(statistic: Callable[..., Any], *samples: Sequence[float]) -> Figure:
    arrays = [np.asarray(sample, dtype=float) for sample in samples]
    result = stats.bootstrap(arrays, statistic, n_resamples=1000, vectorized=False, method="percentile", rng=0)
    return Figure(float(statistic(*arrays)), *map(float, result.confidence_interval))


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Lay cells out as a Markdown table."""
    cells = [[f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row] for row in [header, *rows]]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)
