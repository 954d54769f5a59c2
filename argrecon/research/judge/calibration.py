"""Whether the judge's scores mean what they say."""

from collections.abc import Iterator

import numpy as np

from argrecon.neural.protocols import Judge
from argrecon.neural.tasks import Task
from argrecon.research.corpora.rows import DATA, read_rows
from argrecon.research.judge.questions import about_proposals

BINS = 10


def calibration(judge: Judge) -> Iterator[tuple[str, int, float, float]]:
    """Yield each task's number of questions, expected calibration error and Brier score, for the answer "yes"."""
    labels = {q: answer for _, q, answer in about_proposals(list(read_rows(DATA / "proposals-dev.jsonl")))}
    answers = dict(zip(labels, judge.ask(list(labels)), strict=True))
    for task in Task.MEETS, Task.GIVES, Task.BELIEVABLE:
        said, true = np.array([(answers[q].yes, label.yes) for q, label in labels.items() if q.task == task]).T
        error = np.abs(np.bincount((said * BINS).astype(int).clip(max=BINS - 1), weights=said - true)).sum() / len(said)
        yield task.name.lower(), len(said), float(error), float(np.mean((said - true) ** 2))
