"""Tries implicit premises on one side of a step: links them, proves, checks the guards and weighs them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from argrecon.logic.argument import relies_on
from argrecon.model.proof import Proof
from argrecon.neural.models import Models
from argrecon.neural.tasks import Answer, Task, ask_if_believable
from argrecon.reconstruct.default.guards import emptiness
from argrecon.reconstruct.default.links import Draft, Linked, link
from argrecon.reconstruct.default.pose import Posed
from argrecon.reconstruct.default.stages import Stages
from argrecon.reconstruct.steps import VERDICTS

FIT = 0.6  # the chance that both its links hold and that it makes sense, which a generated rule needs


class Goal(NamedTuple):
    posed: Posed
    side: str  # "support" or "attack"
    likely: bool  # whether the bare pair looks like that at all


@dataclass(frozen=True)
class Attempt:
    assumptions: tuple[str, ...]
    proof: Proof
    fault: str | None  # why it does not close the gap
    plausibilities: tuple[float, ...]
    meets: float  # how well the premises meet the condition
    gives: float  # how well the result gives what the relation asserts
    sense: float  # that the assumptions are neither garbled nor empty

    @property
    def plausibility(self) -> float:
        return min(self.plausibilities, default=1.0)

    @property
    def merit(self) -> float:
        """The chance that this is the missing step, and that it is true."""
        return self.meets * self.gives * self.sense * self.plausibility


def attempt(
    tasks: Sequence[tuple[Goal, tuple[str, ...]]], models: Models, stages: Stages, *, generated: bool
) -> list[Attempt]:
    linked = link([Draft(goal.posed, assumptions) for goal, assumptions in tasks], models, atoms=stages.atoms)
    texts = list(dict.fromkeys(text for _, assumptions in tasks for text in assumptions))
    beliefs = dict(zip(texts, models.judge.ask([ask_if_believable(text) for text in texts]), strict=True))
    return [
        _conclude(goal, {text: beliefs[text] for text in assumptions}, found, stages, generated)
        for (goal, assumptions), found in zip(tasks, linked, strict=True)
    ]


def _conclude(goal: Goal, beliefs: dict[str, Answer], linked: Linked, stages: Stages, generated: bool) -> Attempt:
    proof = linked.argument.prove(wanted=goal.side == "support")
    conditions: dict[str, float] = {}
    gives = 0.0
    for hop, answer in linked.answers.items():
        if hop.task == Task.MEETS:
            conditions[hop.target] = max(answer.yes, conditions.get(hop.target, 0))
        elif hop.target == goal.posed.claim and (hop.task != Task.ENTAILS or not beliefs):
            gives = max(gives, answer.side(goal.side))
    meets = min(conditions.values(), default=1.0)
    sense = min((1 - belief.neither for belief in beliefs.values()), default=1.0)
    fault = _unproved(proof, goal.side, meets < gives)
    if beliefs and stages.guards:
        empty = next(filter(None, (emptiness(text, goal.posed) for text in beliefs)), None)
        loose = "it is garbled, or fits the step too loosely" if generated and meets * gives * sense < FIT else None
        fault = empty or fault or _idle(proof, generated) or loose
        sense = 0.0 if empty else sense
    plausibilities = tuple(belief.yes / (belief.yes + belief.no) for belief in beliefs.values())
    return Attempt(tuple(beliefs), proof, fault, plausibilities, meets, gives, sense)


def _unproved(proof: Proof, side: str, unmet: bool) -> str | None:
    match proof["outcome"]:
        case "inconsistent":
            return "the premises are inconsistent, so they prove nothing"
        case "neutral" if unmet:
            return "the premise does not meet its condition"
        case "neutral":
            return "it does not give the claim" if side == "support" else "it does not conflict with the claim"
        case outcome:
            return None if outcome == VERDICTS[side] else "it leads to the opposite of the relation"


def _idle(proof: Proof, generated: bool) -> str | None:
    if not relies_on(proof, "premise"):
        return "it settles the claim without the stated premise"
    used = [sentence["id"] in proof["core"] for sentence in proof["sentences"] if sentence["role"] == "implicit"]
    return None if (all if generated else any)(used) else "the proof does not need it"
