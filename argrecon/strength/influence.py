"""What attribution finds."""

from typing import NamedTuple


class Influence(NamedTuple):
    """How one premise, stated or implicit, near or far, bears on a statement."""

    node: str
    text: str
    implicit: bool
    score: float  # its base score, or for an implicit premise its share of the relation's plausibility
    effect: float  # the statement's strength, less what it would be if this premise had none
    flip: float | None = None  # the nearest score of this premise at which the statement's verdict changes
    exact: bool = True  # false where the effect is an estimate
