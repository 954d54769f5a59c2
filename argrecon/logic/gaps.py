"""Finds the missing premise of an argument where its form shows which one that is."""

from collections.abc import Iterator, Sequence
from itertools import product

from argrecon import thresholds
from argrecon.logic.formula import (
    And,
    Atom,
    Exists,
    Forall,
    Formula,
    Implies,
    Not,
    Or,
    all_of,
    atoms,
    conjuncts,
    deny,
    instance,
    names,
    substitute,
    variable,
)
from argrecon.logic.prover import decide
from argrecon.logic.wording import is_plain

_ANY = variable("x")


def missing_premises(
    premises: Sequence[Formula], goal: Formula, background: Sequence[Formula] = ()
) -> list[tuple[Formula, ...]]:
    """Return sets of premises that each give the goal, together with the stated ones and not without them.

    Those that put the most stated premises to use come first.

    >>> from argrecon.logic.formula import letter, show
    >>> p, q, r = map(letter, "pqr")
    >>> [show(*found) for found in missing_premises([Implies(And((p, q)), r), p], r)]
    ['q']
    """
    granted = {f"B{at}": formula for at, formula in enumerate(background)}
    stated = {f"P{at}": formula for at, formula in enumerate(premises)}
    parts = [part for premise in premises for part in conjuncts(premise)]
    uses: dict[tuple[Formula, ...], int] = {}
    for needed in list(dict.fromkeys([*_conditions(parts, goal), *_generalisations(parts, goal)]))[
        : thresholds.MAX_GAPS
    ]:
        assumed = {f"I{at}": formula for at, formula in enumerate(needed)}
        outcome, core = decide(granted | stated | assumed, goal)
        missing = tuple(formula for name, formula in assumed.items() if name in core)
        if outcome == "entailment" and 0 < len(missing) <= thresholds.MAX_MISSING:
            does_it_alone = decide(granted | assumed, goal).outcome != "neutral"
            uses |= {} if does_it_alone or not all(map(is_plain, missing)) else {missing: len(stated.keys() & core)}
    return sorted(uses, key=lambda missing: -uses[missing])


def _conditions(premises: Sequence[Formula], goal: Formula) -> Iterator[tuple[Formula, ...]]:
    """What would set a stated rule or choice going: its condition, the denial of its result, or of an alternative."""
    individuals = names(goal) or names(*premises)
    for premise in premises:
        for case in [instance(premise, term) for term in individuals] if isinstance(premise, Forall) else [premise]:
            match case:
                case Implies(condition, result):
                    yield from ((part,) for part in (condition.parts if isinstance(condition, Or) else ()))
                    yield conjuncts(condition)
                    yield (deny(result),)
                case Or(parts):
                    yield from (tuple(deny(other) for other in parts if other != part) for part in parts)
                case Not(And(parts)):
                    yield from (tuple(other for other in parts if other != part) for part in parts)


def _generalisations(premises: Sequence[Formula], goal: Formula) -> Iterator[tuple[Formula, ...]]:
    """The major premise, from a class that the subject is said to be in to what is claimed of it; or the minor."""
    classes: list[Formula] = []
    rules = [terms for premise in premises if (terms := _terms(premise))]
    if claimed := _terms(goal):
        subject, predicate = claimed
        yield from ((Forall(_ANY, Implies(subject, condition)),) for condition, _ in rules if condition != subject)
        predicates = [predicate]
    else:
        facts = [part for part in premises if isinstance(part, Atom) and part.wording.is_class]
        shared = [term for term in names(goal) if any(fact.terms[0] == term for fact in facts)][:1]
        classes = [substitute(fact, term, _ANY) for term in shared for fact in facts if fact.terms[0] == term]
        predicates = [substitute(goal, term, _ANY) for term in shared if _ANY not in _variables(goal)]
    classes += [result for _, result in rules]
    yield from ((Forall(_ANY, Implies(kind, said)),) for kind, said in product(classes, predicates) if kind != said)


def _terms(formula: Formula) -> tuple[Formula, Formula] | None:
    """Return the subject and predicate of "all A are B" or "some A are B"."""
    match formula:
        case Forall(bound, Implies(subject, predicate)) | Exists(bound, And((subject, predicate))):
            return substitute(subject, bound, _ANY), substitute(predicate, bound, _ANY)
        case Not(Forall(bound, Implies(subject, predicate))):
            return _terms(Exists(bound, all_of([subject, deny(predicate)])))
    return None


def _variables(formula: Formula) -> set[object]:
    return {term for atom in atoms(formula) for term in atom.terms if term.kind == "variable"}
