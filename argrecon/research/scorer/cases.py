"""Claims with their arguments, laid out as tensors for one of the scorer's heads."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from argrecon.neural.protocols import Generator
from argrecon.neural.roles.reader import Pair
from argrecon.research.corpora.claims import MISMATCHED, TARGETS, Labelled
from argrecon.research.scorer.losses import strengths
from argrecon.verification.arguments import Reason, write_arguments
from argrecon.verification.scorers import readings

# What a text's two outputs count for. A passage has no side until they are weighed against each other.
SIGNS = {"support": (1.0, 0.0), "attack": (0.0, -1.0), "passage": (1.0, -1.0)}


class Case(NamedTuple):
    arguments: list[Reason]
    label: str
    weight: float = 1.0


def written_cases(claims: Sequence[Labelled], generator: Generator) -> list[Case]:
    """A claim with no arguments teaches nothing, and is left out."""
    written = write_arguments(generator, [claim.text for claim, _ in claims])
    return [Case(arguments, label) for arguments, (_, label) in zip(written, claims, strict=True) if arguments]


def evidence_cases(claims: Sequence[Labelled]) -> list[Case]:
    """Among claims with their own evidence, each label gets the same weight in all: most fact checks end in false."""
    counts = Counter(label for claim, label in claims if claim.id != MISMATCHED)
    return [
        Case(
            [Reason(passage.text, "passage", claim.text) for source in claim.evidence for passage in source.passages],
            label,
            1.0 if claim.id == MISMATCHED else counts.total() / len(counts) / counts[label],
        )
        for claim, label in claims
    ]


def rows_of(arguments: Sequence[Reason]) -> list[list[Pair]]:
    return [[(a.text, a.claim)] if a.relation == "passage" else readings(a) for a in arguments]


def forces(sides: Tensor, arguments: Sequence[Reason]) -> Tensor:
    return (sides * sides.new_tensor([SIGNS[argument.relation] for argument in arguments])).sum(1)


@dataclass
class Batch:
    """The arguments of some cases, and after them those of the groups."""

    cases: Sequence[Case]
    rankings: Sequence[list[Reason]] = ()
    paraphrases: Sequence[list[Reason]] = ()

    def __post_init__(self) -> None:
        self.argued = [argument for case in self.cases for argument in case.arguments]
        self.grouped = [argument for group in (*self.rankings, *self.paraphrases) for argument in group]
        self.owners = torch.tensor([at for at, case in enumerate(self.cases) for _ in case.arguments])
        self.targets = torch.tensor([TARGETS[case.label] for case in self.cases])
        self.weights = torch.tensor([case.weight for case in self.cases])

    def strengths(self, sides: Tensor) -> Tensor:
        """Return each case's strength, from the two scores of each of its arguments."""
        return strengths(forces(sides, self.argued), self.owners, len(self.cases))
