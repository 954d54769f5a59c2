"""Reruns the paper's three experiments: no implicit premise, one statement, and a chain of 1 to 5 steps."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from argrecon.neural.models import Models
from argrecon.reconstruct import paper
from argrecon.research.corpora.pairs import as_step, pairs
from argrecon.research.statistics import share, table

# The published grid starts at 0.50. Cosines run lower with other embedders than the paper's, so this one goes further.
MATCH_GRID = [percent / 100 for percent in range(20, 85, 5)]
CONFLICT_GRID = [0.8, 0.9, 1.0]
LABELS = ("contradiction", "entailment", "neutral")
CHAINS = {f"chain, {length} step{'s' * (length > 1)}": length for length in range(1, 6)}
PUBLISHED = dict(
    zip(["none", "one statement", *CHAINS], [0.426, 0.512, 0.507, 0.531, 0.540, 0.555, 0.552], strict=True)
)


def evaluate_paper(data: Path, models: Models) -> Iterator[str]:
    """Choose each experiment's thresholds on paper-dev, and report them on paper-420."""
    dev, test = pairs(data, dev=True), pairs(data, dev=False)
    results, grids = [], {}
    for experiment, published in PUBLISHED.items():
        problems = _problems(dev, experiment, models, min(MATCH_GRID))
        grids[experiment] = grid = {
            cell: sum(_hits(_verdicts(problems, *cell), dev)) / len(dev) for cell in product(MATCH_GRID, CONFLICT_GRID)
        }
        cell = max(grid, key=grid.__getitem__)
        verdicts = _verdicts(_problems(test, experiment, models, cell[0]), *cell)
        classes = [_precision_and_recall(verdicts, test, label) for label in LABELS]
        results.append([experiment, *map(str, cell), grid[cell], share(_hits(verdicts, test)), published, *classes])

    yield "Accuracy on paper-dev, by match threshold (τm) and conflict threshold (τc)"
    cells = product(MATCH_GRID, CONFLICT_GRID)
    yield table(["τm", "τc", *grids], [[*map(str, cell), *(grid[cell] for grid in grids.values())] for cell in cells])
    chosen = max(grids, key=lambda experiment: max(grids[experiment].values()))
    yield f"Accuracy on paper-420, with the thresholds that are best on paper-dev. Best of all there: {chosen}"
    header = ["Implicit premises", "τm", "τc", "paper-dev", "paper-420", "Published"]
    yield table(header + [f"{label.title()} P / R" for label in LABELS], results)


def _problems(rows: list[dict[str, Any]], experiment: str, models: Models, threshold: float) -> list[paper.Problem]:
    if experiment == "one statement":
        supplied = [[row["single"]] if row["single"] else [] for row in rows]
    else:
        supplied = [row["chain"][: CHAINS.get(experiment, 0)] for row in rows]
    return paper.formalise([as_step(row) for row in rows], supplied, models, threshold)


def _verdicts(problems: list[paper.Problem], match: float, conflict: float) -> list[str]:
    """Inconsistent premises prove nothing, so such a pair counts as neutral and is not left out."""
    outcomes = (problem.argument(match, conflict).decide().outcome for problem in problems)
    return ["neutral" if outcome in ("inconsistent", "unknown") else outcome for outcome in outcomes]


def _hits(verdicts: list[str], rows: list[dict[str, Any]]) -> list[bool]:
    return [verdict == row["label"] for verdict, row in zip(verdicts, rows, strict=True)]


def _precision_and_recall(verdicts: list[str], rows: list[dict[str, Any]], label: str) -> str:
    right = sum(verdict == label == row["label"] for verdict, row in zip(verdicts, rows, strict=True))
    return f"{right / max(1, verdicts.count(label)):.2f} / {right / sum(row['label'] == label for row in rows):.2f}"
