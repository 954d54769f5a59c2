"""Pose: words each step so that a model can judge it apart from its map. The map's own text is never altered."""

from collections.abc import Sequence
from typing import NamedTuple

from argrecon import thresholds
from argrecon.language.posing import is_faithful, may_need_context, set_aside, sufficiency
from argrecon.language.words import share_covered
from argrecon.neural.protocols import Generator
from argrecon.neural.tasks import ask_to_stand_alone
from argrecon.reconstruct.steps import Segment, Step


class Goal(NamedTuple):
    """A posed step, and the side that is to be shown."""

    premises: tuple[str, ...]
    claim: str
    side: str  # "support" or "attack"

    @property
    def premise(self) -> str:
        return " ".join(self.premises)


def pose(steps: Sequence[Step], generator: Generator | None, *, verbatim: bool = False) -> list[list[Goal]]:
    """Return a goal for each side of each step. With a generator, pronouns are filled in too."""
    units = list(dict.fromkeys((segment, step.topic) for step in steps for segment in step.segments))
    alone = {unit: unit[0].text if verbatim else set_aside(unit[0].text) for unit in units}
    if generator and not verbatim:
        alone |= _with_context([unit for unit in units if may_need_context(unit[0].text)], generator)

    def posed(step: Step) -> list[Goal]:
        claim, beyond = (" ".join(alone[part, step.topic] for part in side) for side in (step.claim, step.beyond))
        premises = tuple(_premise(part.text, alone[part, step.topic], claim) for part in step.premises)
        claim = sufficiency(claim, step.aimed_at, beyond) if step.aimed_at else claim
        return [Goal(premises, claim, side) for side in step.sides]

    return [posed(step) for step in steps]


def _premise(written: str, alone: str, claim: str) -> str:
    """Where "people say that P" is offered for P, the saying is the reason, and stays."""
    with_speaker = set_aside(written, reports=False)
    is_claim = min(share_covered(alone, claim), share_covered(claim, alone)) >= thresholds.COPIED
    return with_speaker if is_claim and with_speaker != set_aside(written) else alone


def _with_context(units: list[tuple[Segment, str]], generator: Generator) -> dict[tuple[Segment, str], str]:
    """Have pronouns filled in, and keep each rewrite that changes nothing else."""
    asked = {
        (segment, topic): (set_aside(segment.text), segment.neighbour and set_aside(segment.neighbour), topic)
        for segment, topic in units
        if segment.neighbour or topic
    }
    answers = generator.complete([ask_to_stand_alone(*question) for question in asked.values()])
    return {
        unit: rewrite
        for (unit, (statement, *context)), rewrites in zip(asked.items(), answers, strict=True)
        for rewrite in rewrites
        if is_faithful(rewrite, statement, " ".join(context))
    }
