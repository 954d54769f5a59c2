"""Weigh: the models' view of the bare pair, and from it how plausible a relation is."""

from collections.abc import Sequence
from typing import NamedTuple

from argrecon import thresholds
from argrecon.neural.models import Models
from argrecon.neural.tasks import Answer, Question, Task
from argrecon.reconstruct.steps import Step, written


class Bearing(NamedTuple):
    answer: Answer
    on_topic: float  # from 0.5 to 1

    def towards(self, side: str) -> float:
        return self.on_topic * self.answer.side(side)

    def is_likely(self, side: str, *, asserted: bool) -> bool:
        """What an author asserts has the benefit of the doubt, unless it is off the topic or looks reversed."""
        is_open = self.on_topic > thresholds.NEAR_TOPIC and max(self.answer.yes, self.answer.no) < thresholds.UNSURE
        return self.towards(side) >= thresholds.LIKELY or (asserted and is_open)

    def plausibility(self, side: str, assumption: float) -> float:
        """Join the bearing to the best assumption's fit times its plausibility."""
        share = thresholds.ASSUMPTION_SHARE
        return float(self.on_topic * self.answer.side(side) ** (1 - share) * assumption**share)


def bearings(steps: Sequence[Step], posed_claims: Sequence[str], models: Models) -> list[Bearing]:
    """Here the connectives stay, since they are the author's own signs of what bears on what."""
    if not steps:
        return []
    pairs = [
        (written(step.premises), claim if step.aimed_at else written(step.claim))
        for step, claim in zip(steps, posed_claims, strict=True)
    ]
    answers = models.judge.ask([Question(Task.BEARS, *pair) for pair in pairs])
    subjects = [". ".join(filter(None, [step.topic, written(step.claim + step.beyond)])) for step in steps]
    vectors = models.embedder.embed([premise for premise, _ in pairs] + subjects)
    cosines = (vectors[: len(steps)] * vectors[len(steps) :]).sum(-1)
    on_topic = (0.5 + 0.5 * cosines / thresholds.ON_TOPIC).clip(0.5, 1).tolist()
    return [Bearing(*parts) for parts in zip(answers, on_topic, strict=True)]
