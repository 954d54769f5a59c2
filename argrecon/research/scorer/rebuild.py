"""Trains a scorer and calibrates it, or calibrates one again for another generator."""

import shutil
from pathlib import Path

from argrecon.neural.protocols import Generator
from argrecon.neural.store.answers import Cache
from argrecon.research.corpora.claims import evidence_claims, hard_claims
from argrecon.research.scorer.calibration import calibrate
from argrecon.research.scorer.cases import evidence_cases, written_cases
from argrecon.research.scorer.train import train_scorer
from argrecon.verification.scorers import TrainedScorer


def rebuild_scorer(data: Path, base: str, generator: Generator, output: Path, *, lora: bool) -> None:
    train_scorer(data, base, generator, output, lora=lora)
    _calibrate(data, generator, output)


def refit_thresholds(data: Path, start: Path, generator: Generator, output: Path) -> None:
    """Copy a scorer, and calibrate the copy for this generator."""
    TrainedScorer(start, Cache())  # refuses any other folder before it is copied
    shutil.copytree(start, output, dirs_exist_ok=True)
    _calibrate(data, generator, output)


def _calibrate(data: Path, generator: Generator, folder: Path) -> None:
    claims = [claim for part in hard_claims(data).values() for claim in part]
    calibrate(folder, written_cases(claims, generator), evidence_cases(evidence_claims(data, "validation")))
