"""Ties assumptions to ordinary prose, whose clauses are single letters: the judge says where a rule applies.

It is asked whether the premises are a case of a rule's condition, and whether the rule's result gives the claim.
"""

from collections.abc import Sequence
from typing import NamedTuple

from argrecon import thresholds
from argrecon.language.grammar import formalise
from argrecon.language.posing import as_clause
from argrecon.language.rules import Rule, parse_rule
from argrecon.logic.argument import Argument, Clause
from argrecon.logic.formula import Forall, Formula, Implies, Not, all_of, instance, letter, unnamed
from argrecon.logic.wording import as_sentence, say
from argrecon.neural.protocols import Judge
from argrecon.neural.tasks import Answer, Question, Task
from argrecon.reconstruct.default.pose import Goal


class Applied(NamedTuple):
    argument: Argument
    meets: float  # how well the premises meet the conditions
    gives: float  # how well the assumptions then give what the relation asserts


class _Hop(NamedTuple):
    """A place where a link might be."""

    task: Task
    sources: tuple[str, ...]
    target: str


def apply_rules(tried: Sequence[tuple[Goal, tuple[str, ...]]], judge: Judge) -> list[Applied]:
    rules = {text: as_rule(text) for _, assumptions in tried for text in assumptions}
    hops = [_hops(goal, [(text, rules[text]) for text in assumptions]) for goal, assumptions in tried]
    answers = iter(judge.ask([Question(hop.task, " ".join(hop.sources), hop.target) for some in hops for hop in some]))
    return [
        _lay_out(goal, [(text, rules[text]) for text in assumptions], {hop: next(answers) for hop in some})
        for (goal, assumptions), some in zip(tried, hops, strict=True)
    ]


def as_rule(text: str) -> Rule | None:
    """Read an assumption as "If A, then B", also where it is worded with "all", "unless" or the like."""
    if rule := parse_rule(text):
        return rule
    match formalise([], text).claim.formula:
        case Implies(condition, result):
            return Rule(say(condition), say(result))
        case Forall(bound, Implies(condition, result)):
            said = say(instance(Forall(bound, condition), unnamed("it"))).replace("it ", "something ", 1)
            return Rule(said, say(instance(Forall(bound, result), unnamed("it"))))
    return None


def _hops(goal: Goal, assumptions: list[tuple[str, Rule | None]]) -> list[_Hop]:
    rules = [rule for _, rule in assumptions if rule]
    facts = tuple(as_sentence(text) for text, rule in assumptions if not rule)
    hops = [_Hop(Task.JOINTLY, goal.premises + facts, goal.claim)] if facts else []
    for at, rule in enumerate(rules):
        hops += [_Hop(Task.MEETS, goal.premises + facts, rule.condition), _Hop(Task.GIVES, (rule.result,), goal.claim)]
        hops += [_Hop(Task.MEETS, (as_sentence(earlier.result),), rule.condition) for earlier in rules[:at]]
    return hops


def _lay_out(goal: Goal, assumptions: list[tuple[str, Rule | None]], answers: dict[_Hop, Answer]) -> Applied:
    argument = Argument(Clause(goal.claim, _letter(goal.claim)))
    argument.state("premise", *(Clause(text, _letter(text)) for text in goal.premises))
    for text, rule in assumptions:
        argument.state("implicit", Clause(text, Implies(*map(_letter, rule)) if rule else _letter(text)))
    conditions: dict[str, float] = {}
    gives = 0.0
    for hop, answer in answers.items():
        if hop.task == Task.MEETS:
            conditions[hop.target] = max(answer.yes, conditions.get(hop.target, 0))
        else:
            gives = max(gives, answer.side(goal.side))
        # The judge's view of all the sentences together counts towards their fit, but is no axiom.
        conflict = hop.task == Task.GIVES and answer.no > answer.yes
        source, target = all_of(map(_letter, hop.sources)), _letter(hop.target)
        score = answer.no if conflict else answer.yes
        if hop.task != Task.JOINTLY and score >= thresholds.APPLIES and (source != target or conflict):
            formula = Implies(source, Not(target) if conflict else target)
            argument.link("clause", (" ".join(hop.sources), hop.target), formula, score, conflict)
    return Applied(argument, min(conditions.values(), default=1.0), gives)


def _letter(text: str) -> Formula:
    return letter(as_clause(text), [f"“{as_sentence(text)}”"])
