"""Decides a claim from named axioms, and finds a case against it where it does not follow."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from argrecon import thresholds
from argrecon.logic.formula import (
    And,
    Atom,
    Exists,
    Forall,
    Formula,
    Not,
    Term,
    atoms,
    children,
    deny,
    instance,
    names,
    subformulas,
)
from argrecon.logic.grounding import BudgetError, for_refuting, in_world
from argrecon.logic.sat import solving
from argrecon.logic.wording import fresh_individuals
from argrecon.model.proof import Outcome


class Decision(NamedTuple):
    outcome: Outcome  # "neutral" says only that there is no proof; ``counterexample`` shows that there can be none
    core: tuple[str, ...] = ()  # a minimal set of axioms that forces the outcome


class Counterexample(NamedTuple):
    unnamed: list[Term]  # the individuals that it needs besides those that the argument names
    values: dict[Atom, bool]
    facts: list[Formula]  # the atoms and denied atoms that make it one


def decide(axioms: Mapping[str, Formula], claim: Formula) -> Decision:
    """Say whether the axioms entail the claim, contradict it, leave it open, or conflict among themselves.

    Where several cores are minimal, the one that can do without the later axioms is returned.

    >>> from argrecon.logic.formula import Implies, letter
    >>> p, q, r = map(letter, "pqr")
    >>> decide({"fact": p, "rule": Implies(p, q), "idle": r}, q)
    Decision(outcome='entailment', core=('fact', 'rule'))
    """
    places = list(range(len(axioms)))
    refuted: dict[Outcome, list[int]] = {
        "inconsistent": [],
        "entailment": [len(axioms)],
        "contradiction": [len(axioms) + 1],
    }
    try:
        with solving(for_refuting([*axioms.values(), deny(claim), claim])) as sat:
            for outcome, goal in refuted.items():
                if not sat.allows(places + goal):
                    core = places
                    for place in reversed(places):
                        rest = [other for other in core if other != place]
                        core = core if sat.allows(rest + goal) else rest
                    return Decision(outcome, tuple(name for at, name in enumerate(axioms) if at in core))
    except BudgetError:
        return Decision("unknown")
    return Decision("neutral")


def counterexample(stated: Sequence[Formula], goal: Formula, background: Sequence[Formula]) -> Counterexample | None:
    """Return a smallest world in which all holds but the goal, or None if no small one does."""
    formulas = [*stated, deny(goal), *background]
    named, fresh = names(*formulas), fresh_individuals(formulas)
    is_quantified = any(isinstance(part, Forall | Exists) for formula in formulas for part in subformulas(formula))
    unnamed = [next(fresh)] if is_quantified and not named else []  # no world is empty
    try:
        while len(unnamed) <= thresholds.MAX_UNNAMED:
            grounded = in_world(formulas, named + unnamed)
            with solving(grounded) as sat:
                if sat.allows(range(len(grounded))):
                    pairs = list(zip(formulas[: len(stated) + 1], grounded, strict=False))
                    return Counterexample(unnamed, sat.model(), _telling(pairs, sat.model()))
            unnamed.append(next(fresh))
    except BudgetError:
        pass
    return None


def _telling(pairs: Sequence[tuple[Formula, Formula]], values: dict[Atom, bool]) -> list[Formula]:
    """Given formulas with their grounded forms, return the facts that matter.

    That a rule holds is shown only of the individuals at stake: it goes without saying that the hospital is no drug.
    """
    rules = [formula for formula, _ in pairs if isinstance(formula, Forall)]
    particular = _facts([grounded for formula, grounded in pairs if formula not in rules], values)
    stated = set(atoms(*particular))
    at_stake = {term for term in names(*particular) if stated & set(atoms(*(instance(rule, term) for rule in rules)))}
    general = _facts([And(tuple(particular)), *(grounded for _, grounded in pairs)], values)
    return [fact for fact in general if fact in particular or at_stake >= set(names(fact))] or general


def _facts(grounded: Sequence[Formula], values: dict[Atom, bool]) -> list[Formula]:
    """Pick few literals that make the formulas true: first those that are forced, then one for each choice left."""
    forced = dict.fromkeys(part for formula in grounded for part in _forced(formula))

    def reasons(formula: Formula) -> list[Formula] | None:
        if isinstance(formula, Atom | Not):
            atom = formula if isinstance(formula, Atom) else formula.body
            assert isinstance(atom, Atom)
            return [formula] if values[atom] == (atom is formula) else None
        found = [some for part in children(formula) if (some := reasons(part)) is not None]
        if isinstance(formula, And):
            return [fact for some in found for fact in some] if len(found) == len(formula.parts) else None
        return min(found, key=lambda some: sum(fact not in forced for fact in some), default=None)

    for formula in grounded:
        forced.update(dict.fromkeys(reasons(formula) or ()))
    return list(forced)


def _forced(formula: Formula) -> Iterator[Formula]:
    if isinstance(formula, Atom | Not):
        yield formula
    elif isinstance(formula, And):
        for part in formula.parts:
            yield from _forced(part)
