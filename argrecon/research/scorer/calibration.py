"""Makes a scorer cautious enough for the standard thresholds, and fits a bolder pair beside them."""

import json
from collections.abc import Sequence
from itertools import product
from pathlib import Path

import torch
from torch import Tensor

from argrecon.neural.store.answers import Cache
from argrecon.research.scorer.cases import Batch, Case, rows_of
from argrecon.research.scorer.thresholds import fit_thresholds
from argrecon.strength.verdict import THIRDS
from argrecon.verification.scorers import CONFIG, TrainedScorer

PRECISION = 0.8  # the promise is 0.75; the rest allows for claims unlike these
CEILINGS = [step / 50 for step in range(15, 51)]


def calibrate(folder: Path, written: Sequence[Case], evidence: Sequence[Case]) -> None:
    """Set a scorer's ceilings and fitted thresholds, from claims that it was not trained on."""
    scorer, config = TrainedScorer(folder, Cache()), json.loads((folder / CONFIG).read_bytes())
    for head, cases in {"written": written, "evidence": evidence}.items():
        batch = Batch(cases)
        sides = torch.from_numpy(scorer.sides(head, rows_of(batch.argued)))
        config["ceilings"][head] = ceilings = fit_ceilings(sides, batch)
        if head == "written":
            strengths = batch.strengths(sides * torch.tensor(ceilings)).tolist()
            band = fit_thresholds(strengths, [case.label for case in cases])
            config["fitted_thresholds"] = [round(band.low, 6), round(band.high, 6)]
    (folder / CONFIG).write_text(json.dumps(config, indent=2) + "\n")


def fit_ceilings(sides: Tensor, batch: Batch) -> tuple[float, float]:
    """Return the highest ceilings, for supports and for attacks, under which both verdicts can be trusted.

    They differ no more than they must, since a difference tilts every strength to one side.
    """

    def trusted(said: Tensor, target: float) -> bool:
        """One more wrong verdict is counted, so that a few lucky ones are not enough."""
        return not said.any() or bool((batch.targets[said] == target).sum() >= PRECISION * (said.sum() + 1))

    def passes(ceilings: tuple[float, float]) -> bool:
        strengths = batch.strengths(sides * torch.tensor(ceilings))
        return trusted(strengths >= THIRDS.high, 1.0) and trusted(strengths < THIRDS.low, 0.0)

    highest_first = sorted(product(CEILINGS, CEILINGS), key=lambda pair: (min(pair), -max(pair)), reverse=True)
    return next(filter(passes, highest_first), (0.0, 0.0))
