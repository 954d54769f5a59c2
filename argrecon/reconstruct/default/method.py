"""The default method: pose, look for a proof without help, else propose rules, prove, and keep the best."""

from collections.abc import Sequence
from typing import NamedTuple

from argrecon.model import Reconstruction
from argrecon.model.annotations import Candidate
from argrecon.neural.models import Models
from argrecon.reconstruct.default.attempt import Attempt, Goal, attempt
from argrecon.reconstruct.default.pose import pose
from argrecon.reconstruct.default.search import missing_words, search
from argrecon.reconstruct.default.stages import Stages
from argrecon.reconstruct.default.weighing import RELATED, RELATED_UNAIDED, UNFILLED, Bearing, bearings
from argrecon.reconstruct.steps import VERDICTS, Assumption, Result, Step


class Evidence(NamedTuple):
    """All that is known of one side of a step."""

    goal: Goal
    bearing: Bearing
    unaided: Attempt
    attempts: list[Attempt]  # the best first

    @property
    def is_settled(self) -> bool:
        return _settles(self.unaided, self.bearing)

    @property
    def plausibility(self) -> float:
        best = self.unaided if self.is_settled else next(iter(self.attempts), None)
        return self.bearing.plausibility(self.goal.side, best.merit if best else UNFILLED)


def reconstruct(steps: Sequence[Step], models: Models, stages: Stages) -> list[Result]:
    return [decide(step, sides) for step, sides in zip(steps, gather(steps, models, stages), strict=True)]


def gather(steps: Sequence[Step], models: Models, stages: Stages) -> list[list[Evidence]]:
    posed = pose(steps, models.generator if stages.context else None, verbatim=not stages.posing)
    bare = bearings(steps, posed, models)
    sides = [
        (at, Goal(posed[at], side, bare[at].is_likely(side, asserted=bool(step.relation))))
        for at, step in enumerate(steps)
        for side in step.sides
    ]
    unaided = attempt([(goal, ()) for _, goal in sides], models, stages, generated=False)
    given = list(dict.fromkeys((goal, steps[at].given) for at, goal in sides if steps[at].given))
    judged = dict(zip(given, attempt(given, models, stages, generated=False), strict=True))
    gaps = [
        goal
        for (at, goal), alone in zip(sides, unaided, strict=True)
        if steps[at].generate and not _settles(alone, bare[at])
    ]
    found = search(gaps, models, stages)

    evidence: list[list[Evidence]] = [[] for _ in steps]
    for (at, goal), alone in zip(sides, unaided, strict=True):
        step = steps[at]
        attempts = [judged[goal, step.given]] if step.given else found.get(goal, []) if step.generate else []
        evidence[at].append(Evidence(goal, bare[at], alone, attempts))
    return evidence


def decide(step: Step, sides: list[Evidence]) -> Result:
    """Report the likelier side. For a pair without a label, the verdict is the prediction, proved or not."""
    likelier = max(sides, key=lambda side: side.plausibility)
    result = _report(step, likelier)
    if step.relation:
        return result
    if _is_related(step, likelier):
        result.reconstruction["verdict"] = VERDICTS[likelier.goal.side]
        return result
    unrelated: Reconstruction = {
        "status": "open",
        "verdict": "neutral",
        "plausibility": result.reconstruction["plausibility"],
        "bearing": result.reconstruction["bearing"],
        "reason": "the premise is no plausible reason either for the claim or against it",
    }
    return Result(unrelated, [assumption._replace(proved=False) for assumption in result.assumptions if step.given])


def _is_related(step: Step, evidence: Evidence) -> bool:
    """A generated rule is no sign of a relation, since one can be written for any pair."""
    belief = max(map(evidence.bearing.belief, step.sides))
    if step.given:
        return max(belief, evidence.attempts[0].meets * evidence.attempts[0].gives) >= RELATED
    return evidence.is_settled or belief >= (RELATED if step.generate else RELATED_UNAIDED)


def _settles(unaided: Attempt, bearing: Bearing) -> bool:
    """A proof without implicit premises counts if the judge's view of the pair leans the same way."""
    leaning = {"entailment": bearing.answer.yes, "contradiction": bearing.answer.no}
    return leaning.get(unaided.proof["outcome"], 0) >= 0.5


def _report(step: Step, evidence: Evidence) -> Result:
    goal, bearing, unaided, attempts = evidence
    result: Reconstruction = {"status": "open", "verdict": "neutral", "plausibility": round(evidence.plausibility, 3)}
    result["bearing"] = {side: round(bearing.belief(side), 3) for side in VERDICTS}
    if evidence.is_settled:
        verdict = VERDICTS["support" if unaided.proof["outcome"] == "entailment" else "attack"]
        result |= {"status": "reversed" if unaided.fault else "explicit", "verdict": verdict, "proof": unaided.proof}
        return Result(result, _assumptions(attempts[0], proved=False) if step.given else [])
    if not attempts:
        reason = "the generator wrote no rule" if step.generate else "the premises need help, and none was given"
        result |= {"reason": reason, "uncovered": missing_words(goal.posed.claim, goal.posed.premises)}
        if unaided.proof["outcome"] in ("neutral", "inconsistent"):
            result["proof"] = unaided.proof
        return Result(result)
    best, *others = attempts
    result["proof"] = best.proof
    if others:
        result["candidates"] = [_candidate(other) for other in others]
    if best.fault:
        uncovered = missing_words(goal.posed.claim, [*goal.posed.premises, *best.assumptions])
        result |= {"reason": best.fault, "uncovered": uncovered}
    else:
        result |= {"status": "bridged", "verdict": VERDICTS[goal.side]}
    return Result(result, _assumptions(best, proved=not best.fault))


def _assumptions(tried: Attempt, *, proved: bool) -> list[Assumption]:
    scored = zip(tried.assumptions, tried.plausibilities, strict=True)
    return [Assumption(text, proved, round(plausibility, 3)) for text, plausibility in scored]


def _candidate(tried: Attempt) -> Candidate:
    return {
        "premises": list(tried.assumptions),
        "proved": not tried.fault,
        "plausibility": round(tried.plausibility, 3),
    }
