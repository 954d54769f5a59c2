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


class Attribution(NamedTuple):
    """All that bears on one statement."""

    statement: str
    strength: float
    score: float  # its own base score
    flip: float | None  # the nearest base score of its own at which its verdict changes
    influences: list[Influence]

    @property
    def smallest_change(self) -> Influence | None:
        """The premise whose score has the least way to go to change the verdict."""
        ways = [(abs(found.flip - found.score), found) for found in self.influences if found.flip is not None]
        return min(ways, key=lambda way: round(way[0], 9))[1] if ways else None
