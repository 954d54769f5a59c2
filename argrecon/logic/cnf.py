"""Tseitin's encoding: one variable a subformula, so the clauses grow in step with the formula."""

from pysat.formula import IDPool
from sympy import And, Implies, Not, Or, Symbol, true

from argrecon.logic.formula import Formula


class Cnf:
    """Collects the clauses that define each formula's literal."""

    def __init__(self) -> None:
        self.clauses: list[list[int]] = []
        self._variables = IDPool()

    def literal(self, formula: Formula) -> int:
        """Return a literal that is true exactly when the formula is."""
        if isinstance(formula, Not):
            return -self.literal(formula.args[0])
        known = formula in self._variables.obj2id
        variable: int = self._variables.id(formula)
        if known:
            return variable
        parts = [] if isinstance(formula, Symbol) else [self.literal(part) for part in formula.args]
        if isinstance(formula, Symbol):
            self.clauses.append([variable, -variable])  # makes the atom known to the solver
        elif isinstance(formula, And):
            self._define_any(-variable, [-part for part in parts])
        elif isinstance(formula, Or):
            self._define_any(variable, parts)
        elif isinstance(formula, Implies):
            self._define_any(variable, [-parts[0], parts[1]])
        else:
            self.clauses.append([variable if formula == true else -variable])
        return variable

    def _define_any(self, literal: int, parts: list[int]) -> None:
        self.clauses.append([-literal, *parts])
        self.clauses.extend([literal, -part] for part in parts)
