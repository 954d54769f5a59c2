"""Takes the quantifiers out of formulas, so that a SAT solver can decide them."""

from collections.abc import Sequence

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
    Term,
    instance,
    names,
    unnamed,
)


class BudgetError(Exception):
    """The problem is too large to be decided."""


def for_refuting(formulas: Sequence[Formula]) -> list[Formula]:
    """Return instances that can all be true if the formulas can (Herbrand): what refutes these refutes those.

    Each "some" gets a witness of its own, and "all" ranges over the names and the witnesses. Witnesses for what is said
    of witnesses go on without end, so they stop after three rounds; a model of the instances may then be none.
    """
    witnesses: dict[Formula, Term] = {}
    individuals = names(*formulas)
    domain = individuals or [unnamed("0")]
    for _ in range(3):
        grounder = _Grounder(domain, witnesses)
        grounded = [grounder.ground(formula) for formula in formulas]
        wider = [*individuals, *list(witnesses.values())[: thresholds.MAX_INDIVIDUALS]]
        if not witnesses or wider == domain:
            break
        domain = wider
    return grounded


def in_world(formulas: Sequence[Formula], domain: Sequence[Term]) -> list[Formula]:
    """Return what the formulas say of a world with just these individuals: a model of these is a model of those."""
    grounder = _Grounder(domain, None)
    return [grounder.ground(formula) for formula in formulas]


class _Grounder:
    def __init__(self, domain: Sequence[Term], witnesses: dict[Formula, Term] | None) -> None:
        self._domain, self._witnesses, self._instances = domain, witnesses, 0

    def ground(self, formula: Formula, holds: bool = True) -> Formula:
        """Return the formula, or its denial, with ∧ and ∨ over atoms and their denials alone."""
        every, some = (And, Or) if holds else (Or, And)
        match formula:
            case Atom():
                self._instances += 1
                if self._instances > thresholds.MAX_INSTANCES:
                    raise BudgetError
                return formula if holds else Not(formula)
            case Not(body):
                return self.ground(body, not holds)
            case And(parts):
                return every(tuple(self.ground(part, holds) for part in parts))
            case Or(parts):
                return some(tuple(self.ground(part, holds) for part in parts))
            case Implies(condition, result):
                return some((self.ground(condition, not holds), self.ground(result, holds)))
        if self._witnesses is not None and isinstance(formula, Exists) == holds:
            witness = self._witnesses.setdefault(formula, unnamed(str(len(self._witnesses) + 1)))
            return self.ground(instance(formula, witness), holds)
        join = every if isinstance(formula, Forall) else some
        return join(tuple(self.ground(instance(formula, term), holds) for term in self._domain))
