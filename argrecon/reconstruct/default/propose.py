"""Propose: the premise that an argument's form shows to be missing; else the generator's rules."""

import re
from collections.abc import Collection, Sequence

from argrecon import thresholds
from argrecon.language.rules import parse_rule
from argrecon.language.words import content_words, missing_words, negations
from argrecon.logic.argument import Clause
from argrecon.logic.fallacies import Fallacy
from argrecon.logic.gaps import missing_premises
from argrecon.logic.wording import as_sentence, say
from argrecon.neural.models import Models
from argrecon.neural.tasks import Request, ask_for_rule
from argrecon.reconstruct.default.criticise import Attempt, criticise
from argrecon.reconstruct.default.pose import Goal
from argrecon.reconstruct.default.prove import Deduction
from argrecon.reconstruct.default.stages import Stages


def from_form(unaided: Deduction, side: str, fallacy: Fallacy | None) -> tuple[tuple[str, ...], Deduction] | None:
    """Return the missing premises in words, and the deduction that they complete."""
    argument = unaided.argument.copy()
    if fallacy and fallacy.needs:
        missing = fallacy.needs
    else:
        missing = next(
            iter(missing_premises(argument.formulas("premise"), argument.goal(side == "support"), argument.granted)), ()
        )
    clauses = [Clause(as_sentence(say(formula)), formula) for formula in missing]
    argument.state("implicit", *clauses)
    return (tuple(clause.text for clause in clauses), Deduction(argument, argument.decide())) if clauses else None


def from_generator(
    goals: Sequence[Goal], likely: Collection[Goal], models: Models, stages: Stages
) -> dict[Goal, list[Attempt]]:
    """Ask for one rule; for the ``likely`` goals then for several, and once more, told what was missing."""
    attempts: dict[Goal, list[Attempt]] = {goal: [] for goal in goals}
    seen: set[object] = set()

    def try_all(requests: list[tuple[Goal, Request]], count: int) -> None:
        answers = models.generator.complete([request for _, request in requests], count) if requests else []
        tried = []
        for (goal, _), lines in zip(requests, answers, strict=True):
            for rules in filter(None, map(_rules, lines)):
                if (gist := (goal, _gist(rules))) not in seen:
                    seen.add(gist)
                    tried.append((goal, rules, None))
        for (goal, *_), attempt in zip(tried, criticise(tried, models.judge, stages, generated=True), strict=True):
            attempts[goal] = best_first([*attempts[goal], attempt])

    def short_of(score: float) -> list[Goal]:
        met = {goal for goal, tried in attempts.items() if tried and not tried[0].fault and tried[0].score >= score}
        return [goal for goal in attempts if goal in likely and goal not in met]

    try_all([(goal, _ask(goal)) for goal in attempts], 1)
    if stages.candidates > 1:
        try_all([(goal, _ask(goal)) for goal in short_of(thresholds.GOOD)], stages.candidates)
    if stages.retry:
        requests = [(goal, request) for goal in short_of(0) for request in _ask_again(goal, attempts[goal])]
        try_all(requests, min(2, stages.candidates))
    return attempts


def best_first(attempts: Sequence[Attempt]) -> list[Attempt]:
    return sorted(attempts, key=lambda attempt: (attempt.fault is not None, -attempt.score))


def _ask(goal: Goal, mention: Sequence[str] = (), chain: bool = False) -> Request:
    return ask_for_rule(goal.premise, goal.side, goal.claim, mention=mention, chain=chain)


def _ask_again(goal: Goal, tried: list[Attempt]) -> list[Request]:
    """Name the words at the end that failed, keep a condition that was met, and try a chain."""
    requests = [_ask(goal, chain=True)]
    if tried and (rule := parse_rule(tried[0].assumptions[0])):
        if tried[0].meets < tried[0].gives or tried[0].garbled > thresholds.GARBLED:
            requests.append(_ask(goal, missing_words(goal.premise, [rule.condition])[-3:]))
        else:
            request = _ask(goal, missing_words(goal.claim, [rule.result])[-3:])
            requests.append(request._replace(opening=f"If {rule.condition}, then"))
    return requests


def _rules(line: str) -> tuple[str, ...]:
    """Split a line into rules; anything else in it spoils it."""
    rules = [parse_rule(sentence) for sentence in re.split(r"(?<=\.) (?=If )", line)]
    return tuple(map(str, rules)) if all(rules) else ()


def _gist(rules: tuple[str, ...]) -> object:
    """What is left of some rules when articles and the like are set aside: beams often differ in no more."""
    text = " ".join(rules)
    return tuple(content_words(text)), negations(text)
