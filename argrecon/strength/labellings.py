"""The complete, preferred and stable extensions of an abstract framework, by SAT."""

from collections.abc import Iterator

from pysat.solvers import Solver


def accepted_sets(attackers: dict[int, list[int]], semantics: str) -> Iterator[list[int]]:
    """Yield each extension once. Of n arguments, variable i says that the i-th is in, and n + i that it is out."""
    arguments, count = list(attackers), len(attackers)
    variable = {argument: at for at, argument in enumerate(arguments, 1)}
    with Solver(name="glucose4") as solver:
        for argument, at in variable.items():
            enemies = [variable[attacker] for attacker in attackers[argument]]
            solver.append_formula(_stable(at, enemies) if semantics == "stable" else _complete(at, enemies, count))
        if semantics == "preferred":
            solver.set_phases(range(1, count + 1))
        while solver.solve():
            model = solver.get_model()[:count]
            if semantics == "complete":
                solver.add_clause([-literal for literal in model])
            else:
                while True:  # rule out its subsets; a preferred one is then grown until nothing larger is left
                    solver.add_clause([-literal for literal in model if literal < 0])
                    if semantics == "stable" or not solver.solve([literal for literal in model if literal > 0]):
                        break
                    model = solver.get_model()[:count]
            yield [arguments[literal - 1] for literal in model if literal > 0]


def _stable(argument: int, attackers: list[int]) -> list[list[int]]:
    """It is in exactly when no attacker is."""
    return [[argument, *attackers], *([-argument, -attacker] for attacker in attackers)]


def _complete(argument: int, attackers: list[int], count: int) -> list[list[int]]:
    """It is in exactly when all its attackers are out, and out exactly when one is in."""
    out = argument + count
    clauses = [[-argument, -out], [-out, *attackers], [argument, *(-attacker - count for attacker in attackers)]]
    for attacker in attackers:
        clauses += [-argument, attacker + count], [-attacker, out]
    return clauses
