"""How far to believe that a relation holds, and whether an unlabelled pair has one at all."""

from collections.abc import Sequence
from typing import NamedTuple

from argrecon.neural.models import Models
from argrecon.neural.tasks import Answer, Question, Task
from argrecon.reconstruct.default.pose import Posed
from argrecon.reconstruct.steps import Step, written

ON_TOPIC = 0.3  # the cosine from which a premise counts as wholly on the claim's topic
MERIT_SHARE = 1 / 3  # of the assumption in a relation's plausibility; the rest is the bare pair's
UNFILLED = 0.2  # the merit of a gap with no assumption at all: less than that of a fair one
LIKELY = 0.05  # the belief from which a side is worth more than one rule
RELATED = 0.15  # the belief that an unlabelled pair needs to count as related
RELATED_UNAIDED = 0.75  # and where no implicit premise is given or may be written


class Bearing(NamedTuple):
    """What the models make of the bare pair."""

    answer: Answer
    topicality: float

    def belief(self, side: str) -> float:
        return self.topicality * self.answer.side(side)

    def is_likely(self, side: str, *, asserted: bool) -> bool:
        """What an author asserts has the benefit of the doubt, unless it is off the topic or looks reversed."""
        is_open = self.topicality > 0.75 and max(self.answer.yes, self.answer.no) < 0.6
        return self.belief(side) >= LIKELY or (asserted and is_open)

    def plausibility(self, side: str, merit: float) -> float:
        """Join the view of the bare pair to the merit of the best assumption."""
        return float(self.topicality * self.answer.side(side) ** (1 - MERIT_SHARE) * merit**MERIT_SHARE)


def bearings(steps: Sequence[Step], posed: Sequence[Posed], models: Models) -> list[Bearing]:
    """Here the connectives stay, since they are the author's own signs of what bears on what."""
    pairs = [
        (written(step.premises), wording.claim if step.aimed_at else written(step.claim))
        for step, wording in zip(steps, posed, strict=True)
    ]
    answers = models.judge.ask([Question(Task.BEARS, *pair) for pair in pairs])
    subjects = [". ".join(filter(None, [step.topic, written(step.claim + step.beyond)])) for step in steps]
    vectors = models.embedder.embed([premise for premise, _ in pairs] + subjects)
    cosines = (vectors[: len(steps)] * vectors[len(steps) :]).sum(-1)
    topicalities = (0.5 + 0.5 * cosines / ON_TOPIC).clip(0.5, 1).tolist()
    return [Bearing(*parts) for parts in zip(answers, topicalities, strict=True)]
