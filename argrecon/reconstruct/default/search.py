"""Has the generator propose rules: one, then several where that is not good, then once more, told what was missing."""

import re
from collections.abc import Sequence

from argrecon.language.rules import parse_rule
from argrecon.language.words import content_words, negations
from argrecon.neural.models import Models
from argrecon.neural.tasks import Request, ask_for_rule
from argrecon.reconstruct.default.attempt import Attempt, Goal, attempt
from argrecon.reconstruct.default.stages import Stages

GOOD = 0.6  # the merit at which a rule that proves the step ends the search


def search(goals: Sequence[Goal], models: Models, stages: Stages) -> dict[Goal, list[Attempt]]:
    """Return each goal's attempts, the best first."""
    attempts: dict[Goal, list[Attempt]] = {goal: [] for goal in goals}
    seen: set[object] = set()

    def try_all(requests: list[tuple[Goal, Request]], count: int) -> None:
        answers = models.generator.complete([request for _, request in requests], count)
        tasks = []
        for (goal, _), lines in zip(requests, answers, strict=True):
            for rules in filter(None, map(_rules, lines)):
                if (gist := (goal, _gist(rules))) not in seen:
                    seen.add(gist)
                    tasks.append((goal, rules))
        for (goal, _), tried in zip(tasks, attempt(tasks, models, stages, generated=True), strict=True):
            attempts[goal].append(tried)
        for tried_all in attempts.values():
            tried_all.sort(key=lambda tried: (tried.fault is not None, -tried.merit))

    def short_of(merit: float) -> list[Goal]:
        met = {goal for goal, tried in attempts.items() if tried and not tried[0].fault and tried[0].merit >= merit}
        return [goal for goal in attempts if goal.likely and goal not in met]

    try_all([(goal, _ask(goal)) for goal in attempts], 1)
    if stages.candidates > 1:
        try_all([(goal, _ask(goal)) for goal in short_of(GOOD)], stages.candidates)
    if stages.retry:
        requests = [(goal, request) for goal in short_of(0) for request in _ask_again(goal, attempts[goal])]
        try_all(requests, min(2, stages.candidates))
    return attempts


def missing_words(text: str, assumptions: Sequence[str]) -> list[str]:
    """Return the content words of a text that some assumptions leave out."""
    covered = content_words(" ".join(assumptions))
    return [word for stem, word in content_words(text).items() if stem not in covered]


def _ask(goal: Goal, mention: Sequence[str] = (), chain: bool = False) -> Request:
    return ask_for_rule(goal.posed.premise, goal.side, goal.posed.claim, mention=mention, chain=chain)


def _ask_again(goal: Goal, tried: list[Attempt]) -> list[Request]:
    """Name the words at the end that failed, keep a condition that was met, and try a chain."""
    requests = [_ask(goal, chain=True)]
    if tried and (rule := parse_rule(tried[0].assumptions[0])):
        if tried[0].meets < tried[0].gives or tried[0].sense < 0.5:
            requests.append(_ask(goal, missing_words(goal.posed.premise, [rule.condition])[-3:]))
        else:
            request = _ask(goal, missing_words(goal.posed.claim, [rule.result])[-3:])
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
