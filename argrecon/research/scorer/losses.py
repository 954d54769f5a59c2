"""The scorer's three losses (Freedman et al. 2026). The first reaches the base scores through DF-QuAD."""

import torch
from torch import Tensor

from argrecon.strength.formulas import dfquad

MARGIN = 0.1


def strengths(forces: Tensor, claims: Tensor, count: int) -> Tensor:
    """Return the strengths of ``count`` claims. An argument's force is its base score, negative for an attack."""

    def doubt(scores: Tensor) -> Tensor:
        return forces.new_ones(count).scatter_reduce(0, claims, 1 - scores, "prod")

    supports = forces.relu()  # the attacks are the rest, so that a force of 0 still has a gradient
    result: Tensor = dfquad(0.5, doubt(supports - forces) - doubt(supports))
    return result


def semantic_loss(strengths: Tensor, targets: Tensor, weights: Tensor | float = 1.0) -> Tensor:
    return (weights * (strengths - targets) ** 2).mean()


def ranking_loss(scores: Tensor) -> Tensor:
    """Of the arguments of one claim and side, the best first: each should lead every later one by the margin."""
    better, worse = torch.triu_indices(len(scores), len(scores), 1)
    return (MARGIN - (scores[better] - scores[worse])).relu().mean()


def consistency_loss(scores: Tensor) -> Tensor:
    """Of several wordings of one argument."""
    return scores.var()
