"""Turns what was found about a step into its reconstruction."""

from dataclasses import dataclass, field

from argrecon import thresholds
from argrecon.language.words import missing_words
from argrecon.logic.fallacies import Fallacy
from argrecon.model import Reconstruction
from argrecon.model.annotations import Basis, Candidate
from argrecon.model.proof import Proof
from argrecon.reconstruct.default.criticise import Attempt
from argrecon.reconstruct.default.pose import Goal
from argrecon.reconstruct.default.prove import Deduction
from argrecon.reconstruct.default.weigh import Bearing
from argrecon.reconstruct.steps import VERDICTS, Assumption, Result, Step

_MIX_UP = "premise and claim look alike, but differ in a name, a number or the order of their words"
_INCONSISTENT = "the stated premises contradict each other, so they prove nothing"


@dataclass
class Side:
    """All that is known of a step as a support, or as an attack."""

    step: Step
    goal: Goal
    bearing: Bearing
    unaided: Deduction
    fallacy: Fallacy | None
    attempts: list[Attempt] = field(default_factory=list)  # the best first

    @property
    def is_open(self) -> bool:
        return self.unaided.decision.outcome in ("neutral", "unknown")

    @property
    def is_mix_up(self) -> bool:
        """Whether a support speaks of something else than its claim, in the same words, and no one has said why."""
        return self.goal.side == "support" and self.unaided.is_look_alike and not self.step.given

    @property
    def plausibility(self) -> float:
        if self.is_mix_up:
            return 0.0
        return self.bearing.plausibility(
            self.goal.side, self.attempts[0].score if self.attempts else thresholds.UNFILLED
        )


def report_unaided(step: Step, deduction: Deduction) -> Result:
    """Report a step that the stated premises settle, or that is too long for the models to help with."""
    side = step.relation or ("attack" if deduction.decision.outcome == "contradiction" else "support")
    if not deduction.is_proved:
        result = _unproved(deduction, side, f"it does not follow from what is stated, and {step.excess}")
        return Result(result | ({"fallacy": fallacy.name} if (fallacy := deduction.fallacy(side)) else {}))
    holds = deduction.decision.outcome == VERDICTS[side]
    sure = deduction.argument.weakest_link(deduction.decision) or 1.0
    return Result(
        {
            "status": "explicit" if holds else "reversed",
            "verdict": VERDICTS["support" if deduction.decision.outcome == "entailment" else "attack"],
            "basis": _basis(deduction),
            "plausibility": round(sure if holds else 1 - sure, 3),
            "proof": _proof(deduction, side),
        }
    )


def report(sides: list[Side]) -> Result:
    """Report the likelier side. For a pair without a label, the verdict is the prediction, proved or not."""
    side = max(sides, key=lambda side: (bool(side.fallacy), side.plausibility))
    step = side.step
    if side.unaided.is_proved:
        return Result(report_unaided(step, side.unaided).reconstruction, _assumptions(side.attempts[0], proved=False))
    result = _with_help(side)
    if step.relation or not side.is_open:
        return result
    if _is_related(side):
        result.reconstruction["verdict"] = VERDICTS[side.goal.side]
    elif not side.unaided.is_formal or side.attempts:
        unrelated: Reconstruction = {
            "status": "open",
            "verdict": "neutral",
            "plausibility": result.reconstruction["plausibility"],
            "bearing": result.reconstruction["bearing"],
            "reason": "the premise is no plausible reason either for the claim or against it",
        }
        return Result(unrelated, [assumption._replace(proved=False) for assumption in result.assumptions if step.given])
    return result


def _is_related(side: Side) -> bool:
    """A generated rule is no sign of a relation, since one can be written for any pair."""
    sides = ["attack"] if side.unaided.is_look_alike and not side.step.given else side.step.sides
    bearing = max(map(side.bearing.towards, sides))
    if side.step.given:
        return max(bearing, side.attempts[0].meets * side.attempts[0].gives) >= thresholds.RELATED
    if side.unaided.is_formal:  # the counterexample is the answer, unless an assumption rules it out
        return bool(side.attempts) and not side.attempts[0].fault
    return bearing >= (thresholds.RELATED if side.step.generate else thresholds.RELATED_UNAIDED)


def _with_help(side: Side) -> Result:
    goal, unaided = side.goal, side.unaided
    scores: Reconstruction = {"status": "open", "verdict": "neutral", "plausibility": round(side.plausibility, 3)}
    scores["bearing"] = {name: round(side.bearing.towards(name), 3) for name in VERDICTS}
    if side.is_mix_up:
        scores["bearing"]["support"] = 0.0
    if side.fallacy:
        scores["fallacy"] = side.fallacy.name
    if not side.attempts or not side.is_open:
        reason = "the generator wrote no rule" if side.step.generate else "the premises need help, and none was given"
        result = scores | _unproved(unaided, goal.side, _MIX_UP if side.is_mix_up else reason)
        result["uncovered"] = missing_words(goal.claim, goal.premises)
        return Result(result, _assumptions(side.attempts[0], proved=False) if side.attempts else [])
    best, *others = side.attempts
    result = scores | {"proof": _proof(best.deduction, goal.side)}
    result["proof"].pop("counterexample", None)  # that of the stated premises is the telling one
    if unaided.has_form and (case := _proof(unaided, goal.side).get("counterexample")):
        result["proof"]["counterexample"] = case
    if others:
        result["candidates"] = [_candidate(other) for other in others]
    if best.note:
        result["note"] = best.note
    if best.fault:
        result |= {"reason": best.fault, "uncovered": missing_words(goal.claim, [*goal.premises, *best.assumptions])}
    else:
        result |= {"status": "bridged", "verdict": VERDICTS[goal.side], "basis": _basis(best.deduction)}
    return Result(result, _assumptions(best, proved=not best.fault))


def _unproved(deduction: Deduction, side: str, reason: str) -> Reconstruction:
    proof = _proof(deduction, side)
    reasons = {"inconsistent": _INCONSISTENT, "unknown": "the solver found neither a proof nor a counterexample"}
    return {"status": "open", "verdict": "neutral", "reason": reasons.get(proof["outcome"], reason), "proof": proof}


def _proof(deduction: Deduction, side: str) -> Proof:
    return deduction.argument.proof(deduction.decision, wanted=side == "support")


def _basis(deduction: Deduction) -> Basis:
    return "form" if deduction.argument.weakest_link(deduction.decision) is None else "meaning"


def _assumptions(attempt: Attempt, *, proved: bool) -> list[Assumption]:
    scored = zip(attempt.assumptions, attempt.plausibilities, strict=True)
    return [Assumption(text, proved, round(plausibility, 3)) for text, plausibility in scored]


def _candidate(attempt: Attempt) -> Candidate:
    plausibility = round(attempt.plausibility, 3)
    return {"premises": list(attempt.assumptions), "proved": not attempt.fault, "plausibility": plausibility}
