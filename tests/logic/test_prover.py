from itertools import product

from hypothesis import given
from hypothesis import strategies as st
from pysat.solvers import Solver
from sympy import And, Implies, Not, Or, false, symbols, true

from argrecon.logic.cnf import Cnf
from argrecon.logic.prover import decide

LETTERS = symbols("a b c d")
WORLDS = [dict(zip(LETTERS, values, strict=True)) for values in product([true, false], repeat=len(LETTERS))]
formulas = st.recursive(
    st.sampled_from([*LETTERS, *LETTERS, true, false]),
    lambda parts: st.one_of(st.builds(Not, parts), *(st.builds(join, parts, parts) for join in (And, Or, Implies))),
    max_leaves=6,
)


def holds(formula, world):
    return bool(formula.xreplace(world))


def by_truth_table(axioms, claim):
    values = {holds(claim, world) for world in WORLDS if all(holds(axiom, world) for axiom in axioms)}
    return {(): "inconsistent", (True,): "entailment", (False,): "contradiction"}.get(tuple(values), "neutral")


@given(formulas)
def test_the_cnf_has_the_formulas_truth_table(formula):
    cnf = Cnf()
    root, letters = cnf.literal(formula), [cnf.literal(letter) for letter in LETTERS]
    with Solver(bootstrap_with=cnf.clauses) as solver:
        for world in WORLDS:
            fixed = [literal if value else -literal for literal, value in zip(letters, world.values(), strict=True)]
            assert solver.solve([*fixed, root]) == holds(formula, world)
            assert solver.solve([*fixed, -root]) != holds(formula, world)


@given(st.lists(formulas, max_size=4), formulas, st.booleans())
def test_verdicts_cores_and_countermodels_agree_with_truth_tables(axioms, claim, wanted):
    named = {str(at): axiom for at, axiom in enumerate(axioms)}
    decision = decide(named, claim, wanted=wanted)
    assert decision.outcome == by_truth_table(axioms, claim)
    if decision.outcome == "neutral":
        world = {letter: true if decision.countermodel.get(letter.name) else false for letter in LETTERS}
        assert all(holds(axiom, world) for axiom in axioms)
        assert holds(claim, world) != wanted
    else:
        assert by_truth_table([named[name] for name in decision.core], claim) == decision.outcome
        for left_out in decision.core:
            rest = [named[name] for name in decision.core if name != left_out]
            assert by_truth_table(rest, claim) != decision.outcome


def test_the_cnf_is_linear_where_distribution_would_be_exponential():
    cnf = Cnf()
    cnf.literal(Or(*(And(*symbols(f"x{at} y{at}")) for at in range(200))))
    assert sum(map(len, cnf.clauses)) < 20 * 200


def test_inconsistent_premises_prove_nothing():
    a, b, c, _ = LETTERS
    decision = decide({"yes": a, "other": c, "no": ~a}, b)
    assert (decision.outcome, decision.core) == ("inconsistent", ["yes", "no"])
