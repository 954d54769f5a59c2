"""The steps that rebuild the models of ``verify``, in their order: arguer, scorer, grpo, thresholds."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from argrecon.evaluation.statistics import share, table
from argrecon.neural.cache import Cache
from argrecon.neural.choose import generator_for
from argrecon.neural.protocols import Generator
from argrecon.training.calibration import calibrate
from argrecon.training.cases import evidence_cases, written_cases
from argrecon.training.claims import everyday_claims, evidence_claims, grpo_claims, hard_claims
from argrecon.training.grpo import train_grpo
from argrecon.training.reward import Referee
from argrecon.training.scorer import train_scorer
from argrecon.verification.arguments import write_arguments
from argrecon.verification.scorers import TrainedScorer


def rebuild_scorer(data: Path, base: str, generator: Generator, output: Path, *, lora: bool) -> None:
    train_scorer(data, base, generator, output, lora=lora)
    _calibrate(data, generator, output)


def refit_thresholds(data: Path, start: Path, generator: Generator, output: Path) -> None:
    """Copy a scorer, and calibrate the copy for this generator."""
    TrainedScorer(start, Cache())  # refuses any other folder before it is copied
    shutil.copytree(start, output, dirs_exist_ok=True)
    _calibrate(data, generator, output)


def reinforce(data: Path, start: Path, scorer: Path, steps: int, output: Path) -> Iterator[str]:
    """Run GRPO, and yield tables of the reward before and after, on claims that neither model was trained on."""
    referee = Referee(TrainedScorer(scorer, Cache()))
    unseen = {"everyday claims": everyday_claims(), "validation-near": hard_claims(data)["validation-near"]}
    train_grpo(start, grpo_claims(), referee, steps, output)
    generators = [generator_for(model, endpoint=None, cache=Cache()) for model in (start, output)]
    for name, claims in unseen.items():
        texts, labels = [claim.text for claim, _ in claims], [label for _, label in claims]
        before, after = (referee(write_arguments(generator, texts), labels) for generator in generators)
        gain = share([new - old for old, new in zip(before.rewards, after.rewards, strict=True)])
        rows = [[when, share(found.rewards), *found[1:]] for when, found in (("before", before), ("after", after))]
        header = [f"{name} ({len(claims)})", "Reward", "Silent", "Unreadable", "Arguments"]
        yield table(header, [*rows, ["change", gain, "", "", ""]])


def _calibrate(data: Path, generator: Generator, folder: Path) -> None:
    claims = [claim for part in hard_claims(data).values() for claim in part]
    calibrate(folder, written_cases(claims, generator), evidence_cases(evidence_claims(data, "validation")))
