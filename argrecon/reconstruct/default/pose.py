"""Words each step so that it can be judged apart from its map. The map's own text is never altered."""

from collections.abc import Sequence
from typing import NamedTuple

from argrecon.language.posing import is_faithful, may_need_context, set_aside, sufficiency
from argrecon.neural.protocols import Generator
from argrecon.neural.tasks import ask_to_stand_alone
from argrecon.reconstruct.steps import Segment, Step


class Posed(NamedTuple):
    premises: tuple[str, ...]
    claim: str
    about_inference: bool  # the claim is that some premises suffice, not that they are true

    @property
    def premise(self) -> str:
        return " ".join(self.premises)


def pose(steps: Sequence[Step], generator: Generator | None, *, verbatim: bool = False) -> list[Posed]:
    """With a generator, pronouns are filled in too."""
    units = list(dict.fromkeys((segment, step.topic) for step in steps for segment in step.segments))
    alone = {unit: unit[0].text if verbatim else set_aside(unit[0].text) for unit in units}
    if generator and not verbatim:
        alone |= _with_context([unit for unit in units if may_need_context(unit[0].text)], generator)

    def posed(step: Step) -> Posed:
        claim, beyond = (" ".join(alone[part, step.topic] for part in side) for side in (step.claim, step.beyond))
        claim = sufficiency(claim, step.aimed_at, beyond) if step.aimed_at else claim
        return Posed(tuple(alone[premise, step.topic] for premise in step.premises), claim, bool(step.aimed_at))

    return [posed(step) for step in steps]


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
