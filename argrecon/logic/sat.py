"""The SAT solver, for formulas that have been grounded."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from pysat.solvers import Solver

from argrecon import thresholds
from argrecon.logic.formula import And, Atom, Formula, Not, children
from argrecon.logic.grounding import BudgetError


class Sat:
    """Holds some formulas, and tells which of them can be true together. They are named by their places."""

    def __init__(self, solver: Solver, formulas: Sequence[Formula]) -> None:
        self._solver, self._count = solver, 0
        self._atoms: dict[Atom, int] = {}
        self._literals = [self._literal(formula) for formula in formulas]

    def allows(self, places: Iterable[int]) -> bool:
        self._solver.conf_budget(thresholds.MAX_CONFLICTS)
        # With expect_interrupt, PySAT leaves Ctrl-C to Python; otherwise it raises an error of its own.
        found = self._solver.solve_limited([self._literals[at] for at in places], expect_interrupt=True)
        if found is None:
            raise BudgetError
        return bool(found)

    def model(self) -> dict[Atom, bool]:
        """Return the values that the last ``allows`` found."""
        true = set(self._solver.get_model())
        return {atom: number in true for atom, number in self._atoms.items()}

    def _literal(self, formula: Formula) -> int:
        """Return a literal that forces the formula. The clauses grow in step with it (Plaisted and Greenbaum 1986)."""
        if isinstance(formula, Not):
            return -self._literal(formula.body)
        if isinstance(formula, Atom) and formula in self._atoms:
            return self._atoms[formula]
        parts = [self._literal(part) for part in children(formula)]
        self._count += 1
        if isinstance(formula, Atom):
            self._atoms[formula] = self._count
        elif isinstance(formula, And):
            self._solver.append_formula([[-self._count, part] for part in parts])
        else:
            self._solver.add_clause([-self._count, *parts])
        return self._count


@contextmanager
def solving(formulas: Sequence[Formula]) -> Iterator[Sat]:
    with Solver(name="minisat22") as solver:
        yield Sat(solver, formulas)
