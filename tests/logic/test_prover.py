import signal
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from argrecon import thresholds
from argrecon.logic.derivation import derive
from argrecon.logic.formula import (
    FALSE,
    And,
    Atom,
    Exists,
    Forall,
    Implies,
    Not,
    Or,
    Term,
    Wording,
    all_of,
    any_of,
    deny,
    instance,
    letter,
    variable,
)
from argrecon.logic.prover import counterexample, decide

X, Y, ANN = variable("x"), variable("y"), Term(("ann",), "Ann")
LETTERS = [letter(name) for name in "abcd"]
seeded = settings(derandomize=True, max_examples=120, deadline=None)


def said(verb, *terms):
    return Atom((0, verb, *range(1, len(terms))), terms, Wording(*[f"{{0}} {verb}"] * 4))


def built_from(leaves, size):
    return st.recursive(
        leaves,
        lambda parts: st.one_of(
            st.builds(deny, parts),
            st.builds(Implies, parts, parts),
            *(st.builds(join, st.tuples(parts, parts)) for join in (all_of, any_of)),
        ),
        max_leaves=size,
    )


formulas = built_from(st.sampled_from(LETTERS), 5)
of_x = built_from(st.sampled_from([said("f", X), said("g", X)]), 3)
quantified = built_from(
    st.builds(Forall, st.just(X), of_x) | st.builds(Exists, st.just(X), of_x) | st.just(said("f", ANN)), 2
)
TRUTH_TABLE = [([], {a for a, value in zip(LETTERS, row, strict=True) if value}) for row in product([0, 1], repeat=4)]
# With two one-place predicates there are four sorts of individual, and a world is Ann's sort and the sorts in it.
SORTS = {Term((sort or "-",), sort): sort for sort in ("", "f", "g", "fg")}
WORLDS = [
    ([ANN, *others], {said(verb, term) for term, sort in (SORTS | {ANN: own}).items() for verb in sort})
    for own in SORTS.values()
    for size in range(5)
    for others in combinations(SORTS, size)
]


def holds(formula, world):
    match formula:
        case Not(body):
            return not holds(body, world)
        case And(parts) | Or(parts):
            return (all if isinstance(formula, And) else any)(holds(part, world) for part in parts)
        case Implies(condition, result):
            return not holds(condition, world) or holds(result, world)
        case Forall() | Exists():
            return (all if isinstance(formula, Forall) else any)(holds(instance(formula, t), world) for t in world[0])
    return formula in world[1]


def by_enumeration(axioms, claim, worlds):
    values = {holds(claim, world) for world in worlds if all(holds(axiom, world) for axiom in axioms)}
    return {(): "inconsistent", (True,): "entailment", (False,): "contradiction"}.get(tuple(values), "neutral")


def check(axioms, claim, worlds):
    named = {str(at): axiom for at, axiom in enumerate(axioms)}
    outcome, core = decide(named, claim)
    assert outcome == by_enumeration(axioms, claim, worlds)
    if outcome == "neutral":
        case = counterexample(axioms, claim, [])
        has_ann = any(ANN in atom.terms for atom in case.values)
        world = [*[ANN] * has_ann, *case.unnamed], {atom for atom, value in case.values.items() if value}
        assert all(holds(formula, world) for formula in [*axioms, deny(claim), *case.facts])
        return []
    assert by_enumeration([named[name] for name in core], claim, worlds) == outcome
    for left_out in core:
        assert by_enumeration([named[name] for name in core if name != left_out], claim, worlds) != outcome
    goal = {"entailment": claim, "contradiction": deny(claim), "inconsistent": FALSE}[outcome]
    lines = derive({name: named[name] for name in core}, goal)
    assert (lines[-1].formula, lines[-1].rule == "checked by the solver") == (goal, False)
    return lines


@seeded
@given(st.lists(formulas, max_size=4), formulas)
def test_verdicts_cores_counterexamples_and_derivations_agree_with_truth_tables(axioms, claim):
    lines = check(axioms, claim, TRUTH_TABLE)
    for line in lines:
        in_force = [*axioms, *(supposition.formula for supposition in line.within if supposition in lines)]
        assert by_enumeration(in_force, line.formula, TRUTH_TABLE) in ("entailment", "inconsistent")


@seeded
@given(st.lists(quantified, max_size=3), quantified)
def test_verdicts_with_quantifiers_agree_with_all_worlds(axioms, claim):
    check(axioms, claim, WORLDS)


def test_the_order_of_quantifiers_counts():
    each_has_one, one_for_all = Forall(X, Exists(Y, said("loves", X, Y))), Exists(Y, Forall(X, said("loves", X, Y)))
    assert decide({"P": one_for_all}, each_has_one).outcome == "entailment"
    assert decide({"P": each_has_one}, one_for_all).outcome == "neutral"
    assert len(counterexample([each_has_one], one_for_all, []).unnamed) == 2


def test_what_is_false_only_in_endless_worlds_gets_neither_proof_nor_counterexample():
    z = variable("z")
    chain = And((said("exceeds", X, Y), said("exceeds", Y, z)))
    order = [
        Forall(X, Exists(Y, said("exceeds", Y, X))),
        Forall(X, Forall(Y, Forall(z, Implies(chain, said("exceeds", X, z))))),
    ]
    claim = Exists(X, said("exceeds", X, X))
    assert decide({str(at): axiom for at, axiom in enumerate(order)}, claim).outcome in ("neutral", "unknown")
    assert counterexample(order, claim, []) is None


def pigeons(holes):
    sits = [[letter(f"{bird} in {hole}") for hole in range(holes)] for bird in range(holes + 1)]
    apart = [Not(And((one[hole], other[hole]))) for one, other in combinations(sits, 2) for hole in range(holes)]
    return {"P": And((*(Or(tuple(row)) for row in sits), *apart))}


def test_past_its_budget_the_solver_does_not_know(monkeypatch):
    assert decide(pigeons(5), LETTERS[0]).outcome == "inconsistent"
    monkeypatch.setattr(thresholds, "MAX_CONFLICTS", 10)
    assert decide(pigeons(5), LETTERS[0]).outcome == "unknown"


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="it needs POSIX timers")
def test_ctrl_c_inside_the_solver_is_a_keyboard_interrupt():
    problem = pigeons(11)
    earlier = signal.signal(signal.SIGALRM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        with pytest.raises(KeyboardInterrupt):
            for _ in range(100):
                decide(problem, LETTERS[0])
    finally:
        signal.signal(signal.SIGALRM, earlier)
