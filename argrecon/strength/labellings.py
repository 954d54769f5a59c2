"""The complete, preferred and stable extensions of an abstract framework, by SAT."""

from collections.abc import Callable, Iterator, Sequence

from pysat.solvers import Minisat22

_CONFLICTS = 2000  # between two pauses of the solver: a fraction of a second


def accepted_sets(
    attackers: dict[int, list[int]], semantics: str, pause: Callable[[int], None]
) -> Iterator[tuple[int, ...]]:
    """Yield each extension once. Of n arguments, variable i says that the i-th is in, and n + i that it is out.

    ``pause`` is called often, with the number of extensions found since its last call. It may raise an error.
    """
    arguments, count = sorted(attackers), len(attackers)
    variable = {argument: at for at, argument in enumerate(arguments, 1)}
    conflicts: set[tuple[int, int]] = set()
    with Minisat22() as solver:
        for argument, at in variable.items():
            enemies = [variable[attacker] for attacker in attackers[argument]]
            if semantics == "stable":  # it is in exactly when no attacker is
                conflicts.update((-at, -enemy) if at < enemy else (-enemy, -at) for enemy in enemies)
                solver.add_clause([at, *enemies])
            else:
                solver.append_formula(_complete(at, enemies, count))
        solver.append_formula(conflicts)
        if semantics == "preferred":
            solver.set_phases(range(1, count + 1))
        while _solve(solver, (), pause):
            model = solver.get_model()[:count]
            if semantics == "complete":
                solver.add_clause([-literal for literal in model])
            else:
                while True:  # rule out its subsets; a preferred one is then grown until nothing larger is left
                    solver.add_clause([-literal for literal in model if literal < 0])
                    if semantics == "stable" or not _solve(solver, [at for at in model if at > 0], pause):
                        break
                    model = solver.get_model()[:count]
            pause(1)
            yield tuple([arguments[literal - 1] for literal in model if literal > 0])


def _solve(solver: Minisat22, assumptions: Sequence[int], pause: Callable[[int], None]) -> bool:
    while True:
        solver.conf_budget(_CONFLICTS)
        # With expect_interrupt, PySAT leaves Ctrl-C to Python; otherwise it raises an error of its own.
        if (found := solver.solve_limited(assumptions, expect_interrupt=True)) is not None:
            return bool(found)
        pause(0)


def _complete(argument: int, attackers: list[int], count: int) -> list[list[int]]:
    """It is in exactly when all its attackers are out, and out exactly when one is in."""
    out = argument + count
    clauses = [[-argument, -out], [-out, *attackers], [argument, *(-attacker - count for attacker in attackers)]]
    for attacker in attackers:
        clauses += [-argument, attacker + count], [-attacker, out]
    return clauses
