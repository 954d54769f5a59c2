"""Criticise: says whether some assumptions are the missing step of a relation, and how readily they are granted."""

from collections.abc import Sequence
from dataclasses import dataclass

from argrecon import thresholds
from argrecon.language.grammar.tokens import spaced
from argrecon.language.lexicon import ATTITUDES, MODALS, verb_lemma
from argrecon.language.rules import parse_rule
from argrecon.language.words import content_words, negations, share_covered
from argrecon.neural.protocols import Judge
from argrecon.neural.tasks import Answer, ask_if_believable
from argrecon.reconstruct.default.pose import Goal
from argrecon.reconstruct.default.prove import Deduction
from argrecon.reconstruct.default.rules import Applied, apply_rules
from argrecon.reconstruct.default.stages import Stages
from argrecon.reconstruct.steps import VERDICTS

_DENIALS = "false true case wrong"  # the words with which a bare rule denies its claim


@dataclass(frozen=True)
class Attempt:
    """Assumptions that were tried on one side of a step."""

    assumptions: tuple[str, ...]
    plausibilities: tuple[float, ...]
    deduction: Deduction
    meets: float  # how well the premises meet the conditions
    gives: float  # how well the results give what the relation asserts
    garbled: float  # the chance that an assumption is garbled or empty
    fault: str | None = None  # why it does not close the gap
    note: str | None = None

    @property
    def plausibility(self) -> float:
        return min(self.plausibilities, default=1.0)

    @property
    def fit(self) -> float:
        """The chance that this is the missing step."""
        return self.meets * self.gives * (1 - self.garbled)

    @property
    def score(self) -> float:
        return self.fit * self.plausibility


def criticise(
    tried: Sequence[tuple[Goal, tuple[str, ...], Deduction | None]], judge: Judge, stages: Stages, *, generated: bool
) -> list[Attempt]:
    """Assumptions come with a deduction where their form settles the step. Otherwise the judge ties them in."""
    applied = iter(apply_rules([(goal, texts) for goal, texts, deduction in tried if not deduction], judge))
    answers = iter(judge.ask([ask_if_believable(text) for _, texts, _ in tried for text in texts]))
    return [
        _attempt(goal, texts, deduction or next(applied), [next(answers) for _ in texts], stages.guards, generated)
        for goal, texts, deduction in tried
    ]


def _attempt(
    goal: Goal, texts: tuple[str, ...], tied: Deduction | Applied, answers: list[Answer], guards: bool, generated: bool
) -> Attempt:
    garbled = max(answer.neither for answer in answers)
    if isinstance(tied, Deduction):
        deduction, meets = tied, tied.argument.weakest_link(tied.decision) or 1.0
        garbled = garbled if generated and not tied.is_formal else 0.0  # the logic may word loose prose badly
        gives = float(tied.decision.outcome == VERDICTS[goal.side])
    else:
        deduction, meets, gives = Deduction(tied.argument, tied.argument.decide()), tied.meets, tied.gives
    fault, note = _unproved(deduction, goal.side, is_unmet=meets < gives), None
    if fault and not deduction.argument.links and not any(map(parse_rule, texts)) and gives >= thresholds.APPLIES:
        fault = "it makes the relation likely, but proves nothing; to have it proved, word it as “If …, then …”"
    if guards:
        is_bare = any(_is_bare(text, goal) for text in texts)
        if isinstance(tied, Applied) and any(map(_is_tautology, texts)):
            fault, garbled = "its result only repeats its condition", 1.0
        elif is_bare and generated and isinstance(tied, Applied):
            fault, garbled = 'it is a bare "if premise, then claim"', 1.0
        elif is_bare and not generated:  # a person may write that, and the judge's "empty" is then no fault
            note, garbled = "the rule only joins this premise to this claim, and generalises nothing", 0.0
        fault = fault or _idle(deduction, generated)
        if generated and meets * gives * (1 - garbled) < thresholds.FIT:
            fault = fault or "it is garbled, or fits the step too loosely"
    plausibilities = tuple(answer.yes / (answer.yes + answer.no) for answer in answers)
    return Attempt(texts, plausibilities, deduction, meets, gives, garbled, fault, note)


def _unproved(deduction: Deduction, side: str, is_unmet: bool) -> str | None:
    match deduction.decision.outcome:
        case "inconsistent":
            return "with it the premises are inconsistent, so they prove nothing"
        case "neutral" | "unknown" if is_unmet:
            return "the premise does not meet its condition"
        case "neutral" | "unknown":
            return "it does not give the claim" if side == "support" else "it does not conflict with the claim"
        case outcome:
            return None if outcome == VERDICTS[side] else "it leads to the opposite of the relation"


def _idle(deduction: Deduction, generated: bool) -> str | None:
    argument, decision = deduction
    if not argument.relies_on(decision, "premise"):
        return "it settles the claim without the stated premise"
    used = [name in decision.core for name, (role, _) in argument.sentences.items() if role == "implicit"]
    return None if (all if generated else any)(used) else "the proof does not need it"


def _is_bare(assumption: str, goal: Goal) -> bool:
    """Tell whether an assumption is "if premise, then claim", which would close any gap."""
    copied = min(share_covered(goal.premise, assumption), share_covered(goal.claim, assumption))
    known = share_covered(assumption, f"{goal.premise} {goal.claim} {_DENIALS}")
    return copied >= thresholds.COPIED and known >= thresholds.NOTHING_NEW


def _is_tautology(assumption: str) -> bool:
    """Tell whether a rule's result has no word, modal or negation that its condition lacks, nor drops a report."""
    if not (rule := parse_rule(assumption)):
        return False
    condition, result = (spaced(side.lower()).split() for side in rule)
    has_same_force = negations(rule.condition) == negations(rule.result) and MODALS & {*condition} == MODALS & {*result}
    repeats = content_words(rule.condition).keys() >= content_words(rule.result).keys() and content_words(rule.result)
    return (
        bool(repeats) and has_same_force and not any(verb_lemma(word) in ATTITUDES for word in {*condition} - {*result})
    )
