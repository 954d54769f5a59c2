"""Runs GRPO on the arguer, and measures what it changed."""

from collections.abc import Iterator
from pathlib import Path

from argrecon.neural.roles.generator import LocalGenerator
from argrecon.neural.store.answers import Cache
from argrecon.neural.store.checkpoint import Checkpoint
from argrecon.research.arguer.grpo import train_grpo
from argrecon.research.arguer.reward import Referee
from argrecon.research.corpora.claims import everyday_claims, grpo_claims, hard_claims
from argrecon.research.statistics import share, table
from argrecon.verification.arguments import write_arguments
from argrecon.verification.scorers import TrainedScorer


def reinforce(data: Path, start: Checkpoint, scorer: str | Path, steps: int, output: Path) -> Iterator[str]:
    """Run GRPO, and yield tables of the reward before and after, on claims that neither model was trained on."""
    referee = Referee(TrainedScorer(scorer, Cache()))
    unseen = {"everyday claims": everyday_claims(), "validation-near": hard_claims(data)["validation-near"]}
    train_grpo(start, grpo_claims(), referee, steps, output)
    generators = [LocalGenerator(model, Cache()) for model in (start, Checkpoint(output, "-o"))]
    for name, claims in unseen.items():
        texts, labels = [claim.text for claim, _ in claims], [label for _, label in claims]
        before, after = (referee(write_arguments(generator, texts), labels) for generator in generators)
        gain = share([new - old for old, new in zip(before.rewards, after.rewards, strict=True)])
        rows = [[when, share(found.rewards), *found[1:]] for when, found in (("before", before), ("after", after))]
        header = [f"{name} ({len(claims)})", "Reward", "Silent", "Unreadable", "Arguments"]
        yield table(header, [*rows, ["change", gain, "", "", ""]])
