"""The default method: prove what the wording shows; for the rest pose, propose, criticise and weigh."""

from collections.abc import Sequence

from argrecon import thresholds
from argrecon.logic.formula import atoms
from argrecon.neural.models import Models
from argrecon.reconstruct.default.criticise import criticise
from argrecon.reconstruct.default.pose import pose
from argrecon.reconstruct.default.propose import best_first, from_form, from_generator
from argrecon.reconstruct.default.prove import Deduction, deduce
from argrecon.reconstruct.default.report import Side, report, report_unaided
from argrecon.reconstruct.default.stages import Stages
from argrecon.reconstruct.default.weigh import bearings
from argrecon.reconstruct.steps import Result, Step


def reconstruct(steps: Sequence[Step], models: Models, stages: Stages) -> list[Result]:
    """Each stage runs on all the steps at once. A step that its form settles needs no model."""
    distinct = list(dict.fromkeys(steps))
    unaided = dict(zip(distinct, deduce(distinct, models.judge if stages.matches else None), strict=True))
    gaps = [step for step in distinct if (step.given or not unaided[step].is_proved) and not step.excess]
    sides = _sides(gaps, unaided, models, stages)
    _judge_given([side for side in sides if side.step.given], models, stages)
    _fill([side for side in sides if side.step.generate and side.is_open and not side.is_mix_up], models, stages)
    tried: dict[Step, list[Side]] = {}
    for side in sides:
        tried.setdefault(side.step, []).append(side)
    return [report(tried[step]) if step in tried else report_unaided(step, unaided[step]) for step in steps]


def _sides(steps: list[Step], unaided: dict[Step, Deduction], models: Models, stages: Stages) -> list[Side]:
    posed = pose(steps, models.generator if stages.context and steps else None, verbatim=not stages.posing)
    bare = bearings(steps, [goals[0].claim for goals in posed], models)
    return [
        Side(step, goal, bearing, unaided[step], unaided[step].fallacy(goal.side))
        for step, goals, bearing in zip(steps, posed, bare, strict=True)
        for goal in goals
    ]


def _judge_given(sides: list[Side], models: Models, stages: Stages) -> None:
    """A person's assumptions are tried by their form first, like stated premises."""
    steps = list(dict.fromkeys(side.step for side in sides))
    aided = dict(zip(steps, deduce(steps, models.judge if stages.matches else None, assuming=True), strict=True))
    settled = {
        step: found for step, found in aided.items() if found.is_proved or found.decision.outcome == "inconsistent"
    }
    tried = [(side.goal, side.step.given, settled.get(side.step)) for side in sides]
    for side, attempt in zip(sides, criticise(tried, models.judge, stages, generated=False), strict=True):
        side.attempts = [attempt]


def _fill(sides: list[Side], models: Models, stages: Stages) -> None:
    found = [(side, from_form(side.unaided, side.goal.side, side.fallacy)) for side in sides if stages.gaps]
    tried = [(side, (side.goal, *missing)) for side, missing in found if missing]
    attempts = criticise([one for _, one in tried], models.judge, stages, generated=True)
    for (side, _), attempt in zip(tried, attempts, strict=True):
        side.attempts = [attempt]

    wanting = [side for side in sides if not _is_filled(side)]
    likely = {
        side.goal for side in wanting if side.bearing.is_likely(side.goal.side, asserted=bool(side.step.relation))
    }
    generated = from_generator([side.goal for side in wanting], likely, models, stages)
    for side in wanting:
        side.attempts = best_first([*side.attempts, *generated[side.goal]])


def _is_filled(side: Side) -> bool:
    """What the form leaves out is the author's, however implausible, unless the premises say much besides."""
    closing = [attempt for attempt in side.attempts if not attempt.fault]
    is_terse = len(atoms(*side.unaided.argument.formulas("premise"))) <= thresholds.TERSE
    return bool(closing) and (side.unaided.is_formal or is_terse or closing[0].score >= thresholds.GOOD)
