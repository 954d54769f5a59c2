"""Names the formal fallacy that an invalid argument commits, and finds the premise that would make it valid."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from argrecon.logic.formula import (
    And,
    Atom,
    Exists,
    Forall,
    Formula,
    Implies,
    Not,
    Or,
    Term,
    all_of,
    atoms,
    conjuncts,
    deny,
    substitute,
    variable,
)
from argrecon.logic.prover import decide

_ANY = variable("x")


class Fallacy(NamedTuple):
    name: str
    needs: tuple[Formula, ...] = ()  # what the arguer has taken a stated premise to say as well


def fallacy_of(
    premises: Sequence[Formula], goal: Formula, background: Sequence[Formula] = (), *, has_if: bool = False
) -> Fallacy | None:
    """Name the fallacy of an argument that is known not to be valid, if it has the form of one.

    One that is worded with "if" gets the names of the conditional's fallacies, and not the syllogism's.

    >>> from argrecon.logic.formula import letter
    >>> p, q = map(letter, "pq")
    >>> fallacy_of([Implies(p, q), q], p).name, fallacy_of([Implies(p, q)], q)
    ('affirming the consequent', None)
    """
    misread = _misreading([part for premise in premises for part in conjuncts(premise)], goal, background)
    if not (has_if and misread) and (name := _syllogistic(premises, goal)):
        return Fallacy(name, misread.needs if misread else ())
    return misread


def _misreading(premises: Sequence[Formula], goal: Formula, background: Sequence[Formula]) -> Fallacy | None:
    """Most fallacies are valid once a conditional is read both ways, or "or" as "just one of"."""
    stated = {f"P{at}": formula for at, formula in enumerate([*background, *premises])}
    turned = {name: other for name, formula in stated.items() if formula in premises and (other := _turned(formula))}
    for chosen in [*({name: turned[name]} for name in turned), *[turned] * (len(turned) > 1)]:
        outcome, core = decide(stated | {f"T{name}": other for name, other in chosen.items()}, goal)
        used = [name for name in chosen if f"T{name}" in core]
        if outcome == "entailment" and used:
            others = {name: formula for name, formula in stated.items() if name not in used}
            if name := next((name for rule in used for name in _names(stated[rule], others, goal)), None):
                return Fallacy(name, tuple(turned[rule] for rule in used))
    return None


def _turned(formula: Formula) -> Formula | None:
    match formula:
        case Implies(condition, result):
            return Implies(result, condition)
        case Or((one, other)):
            return Not(And((one, other)))
        case Not(And(parts)) if len(parts) == 2:
            return Or(parts)
        case Forall(bound, body) if turned := _turned(body):
            return Forall(bound, turned)
    return None


def _names(rule: Formula, others: dict[str, Formula], goal: Formula) -> Iterator[str]:
    bound: list[Term] = []
    while isinstance(rule, Forall):
        bound, rule = [*bound, rule.variable], rule.body

    def is_stated(formula: Formula) -> bool:
        for term in bound:
            formula = Exists(term, formula)
        return decide(others, formula).outcome == "entailment"

    while isinstance(goal, Forall):
        goal = substitute(goal.body, goal.variable, bound[0]) if bound else goal.body
    match rule:
        case Implies(condition, result):
            if goal == Implies(result, condition):
                yield "illicit conversion"
            elif goal == Implies(deny(condition), deny(result)):
                yield "denying the antecedent"
            elif is_stated(result):
                yield "affirming the consequent"
            elif is_stated(deny(condition)):
                yield "denying the antecedent"
            elif isinstance(goal, Implies) and goal.result == condition:
                yield "undistributed middle"
        case Or(parts) if any(map(is_stated, parts)):
            yield "affirming a disjunct"
        case Not(And(parts)) if any(is_stated(deny(part)) for part in parts):
            yield "denying a conjunct"


class _Categorical(NamedTuple):
    """All, some or no S is P; or, of one individual, that it is P or is not."""

    subject: Formula | Term
    predicate: Formula
    is_universal: bool
    is_negative: bool

    def distributes(self, term: Formula | Term) -> bool:
        return self.is_universal if term == self.subject else self.is_negative


def _syllogistic(premises: Sequence[Formula], goal: Formula) -> str | None:
    """Apply the traditional rules to two categorical premises and a conclusion with three terms between them."""
    *stated, conclusion = [_categorical(formula) for formula in (*premises, goal)]
    if conclusion is None or len(stated) != 2:
        return None
    major, minor = (next((s for s in stated if s and end in s[:2]), None) for end in conclusion[1::-1])
    if major is None or minor is None or major is minor:
        return None
    middles = set(major[:2]) & set(minor[:2]) - set(conclusion[:2])
    if len(middles) != 1:
        return None
    middle, negatives = middles.pop(), major.is_negative + minor.is_negative
    is_singular = isinstance(conclusion.subject, Term)
    faults = {
        "denying the antecedent": is_singular and major.is_universal and middle == major.subject and minor.is_negative,
        "exclusive premises": negatives == 2,
        "undistributed middle": not (major.distributes(middle) or minor.distributes(middle)),
        "affirmative conclusion from a negative premise": negatives and not conclusion.is_negative,
        "negative conclusion from affirmative premises": conclusion.is_negative and not negatives,
        "illicit major": conclusion.is_negative and not major.distributes(conclusion.predicate),
        "illicit minor": conclusion.is_universal and not minor.distributes(conclusion.subject),
    }
    return next((name for name, is_committed in faults.items() if is_committed), None)


def _categorical(formula: Formula) -> _Categorical | None:
    match formula:
        case Forall(bound, Implies(subject, predicate)):
            is_universal = True
        case Exists(bound, And((*first, predicate))) if first:
            subject, is_universal = all_of(first), False
        case Not(Forall(bound, Implies(subject, predicate))):
            return _categorical(Exists(bound, And((subject, deny(predicate)))))
        case Not(Exists(bound, And((subject, predicate)))):
            return _categorical(Forall(bound, Implies(subject, deny(predicate))))
        case Atom() | Not(Atom()) if terms := atoms(formula)[0].terms:
            return _Categorical(terms[0], substitute(atoms(formula)[0], terms[0], _ANY), True, isinstance(formula, Not))
        case _:
            return None
    is_negative = isinstance(predicate, Not)
    subject, predicate = (
        substitute(part, bound, _ANY) for part in (subject, deny(predicate) if is_negative else predicate)
    )
    return _Categorical(subject, predicate, is_universal, is_negative)
