"""Decides a claim from named axioms with a SAT solver, and keeps the evidence."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from pysat.solvers import Solver

from argrecon.logic.cnf import Cnf
from argrecon.logic.formula import Formula, atoms


@dataclass(frozen=True)
class Decision:
    outcome: Literal["entailment", "contradiction", "neutral", "inconsistent"]
    core: list[str] = field(default_factory=list)  # a minimal set of axioms that forces the outcome
    countermodel: dict[str, bool] = field(default_factory=dict)


def decide(axioms: Mapping[str, Formula], claim: Formula, *, wanted: bool = True) -> Decision:
    """Say whether the axioms entail the claim, contradict it, leave it open, or conflict among themselves.

    An open claim comes with a countermodel, in which it lacks the ``wanted`` value.
    Where several cores are minimal, the one that can do without the later axioms is returned.

    >>> from sympy.abc import p, q, r
    >>> decide({"fact": p, "rule": p >> q, "idle": r}, q)
    Decision(outcome='entailment', core=['fact', 'rule'], countermodel={})
    """
    cnf = Cnf()
    literals = {name: cnf.literal(formula) for name, formula in axioms.items()}
    goal = cnf.literal(claim)
    with Solver(name="minisat22", bootstrap_with=cnf.clauses) as solver:

        def satisfiable(names: list[str], *extra: int) -> bool:
            return bool(solver.solve(assumptions=[*(literals[name] for name in names), *extra]))

        def minimal_core(*extra: int) -> list[str]:
            core = list(literals)
            for name in reversed(literals):
                rest = [other for other in core if other != name]
                core = core if satisfiable(rest, *extra) else rest
            return core

        everything = list(literals)
        if not satisfiable(everything):
            return Decision("inconsistent", minimal_core())
        if not satisfiable(everything, -goal):
            return Decision("entailment", minimal_core(-goal))
        if not satisfiable(everything, goal):
            return Decision("contradiction", minimal_core(goal))
        satisfiable(everything, -goal if wanted else goal)
        model = set(solver.get_model())
    return Decision("neutral", countermodel={a.name: cnf.literal(a) in model for a in atoms(claim, *axioms.values())})
