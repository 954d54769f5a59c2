import math
import random
import subprocess
import sys

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import argrecon
from argrecon.errors import ArgreconError
from argrecon.model import Kind, implicit_premises, relations
from argrecon.strength import ConvergenceError
from argrecon.strength.formulas import SEMANTICS
from argrecon.strength.verdict import Thresholds, verdict

each_semantics = pytest.mark.parametrize("semantics", SEMANTICS)
seeds = st.integers(0, 10**6)


@pytest.fixture(scope="session")
def scored(maps):
    return lambda graph, semantics="dfquad": maps.strengths(argrecon.score(graph, semantics))


@pytest.mark.parametrize(
    ("supporters", "attackers", "strengths", "said"),
    [
        ([0.8, 0.6], [0.3], (0.81, 0.773756, 0.700250), "true"),
        ([0.2], [0.9, 0.5], (0.125, 0.204918, 0.348165), "false"),
        ([0.9] * 3, [0.7] * 2, (0.5445, 0.814126, 0.735417), "uncertain"),
        ([0.5] * 3, [0.5], (0.6875, 0.75, 0.682088), "true"),
        ([], [], (0.5, 0.5, 0.5), "uncertain"),
    ],
)
def test_worked_stars(maps, scored, supporters, attackers, strengths, said):
    scores = {f"+{n}": score for n, score in enumerate(supporters)} | {f"-{n}": s for n, s in enumerate(attackers)}
    graph = maps.build({"claim": None} | scores, *((name, name[0], "claim") for name in scores))
    assert [scored(graph, semantics)["claim"] for semantics in SEMANTICS] == pytest.approx(strengths, abs=1e-6)
    assert verdict(scored(graph)["claim"]) == said


@pytest.mark.parametrize(
    ("semantics", "expected"),
    [
        ("dfquad", (0.4, 0.76, 0.32, 0.615385, 0.230769)),
        ("quadratic", (0.64, 0.655172, 0.499885, 0.685797, 0.408075)),
        ("euler", (0.757612, 0.662286, 0.516132, 0.757573, 0.500500)),
    ],
)
def test_worked_tree_and_cycle(maps, scored, semantics, expected):
    scores = {"P": 0.8, "Q": 0.6, "C": 0.5, "X": 0.8, "Y": 0.6, "p": 0.5, "q": 0.4}
    found = scored(maps.build(scores, "P+C", "Q-C", "p-P", "q+Q", "X-Y", "Y-X"), semantics)
    assert [found[name] for name in "PQCXY"] == pytest.approx(expected, abs=1e-6)
    both_ways = scored(maps.build(scores, (*"X-Y", {"symmetric": True})), semantics)
    assert [both_ways["X"], both_ways["Y"]] == pytest.approx(expected[3:], abs=1e-6)


def test_the_continuous_form_settles_where_iteration_flips(maps, scored):
    assert scored(maps.build({"X": 1, "Y": 1}, "X-Y", "Y-X")) == pytest.approx({"X": 0.5, "Y": 0.5})


def test_a_slow_cycle_is_given_its_time(maps, scored):
    assert scored(maps.build({"X": 1, "Y": 0.99}, "X-Y", "Y-X")) == pytest.approx({"X": 1, "Y": 0}, abs=1e-6)


def test_a_stiff_cycle_gets_a_smaller_step(maps, scored):
    found = scored(maps.build({"X": 0.9, "Y": 0.1}, *["X+Y", "Y-X"] * 40, *["X-X", "Y-Y"] * 10), "quadratic")
    update = SEMANTICS["quadratic"].update
    assert found["X"] == pytest.approx(update(0.9, -40 * found["Y"] - 10 * found["X"]), abs=1e-6)
    assert found["Y"] == pytest.approx(update(0.1, 40 * found["X"] - 10 * found["Y"]), abs=1e-6)


def test_a_long_chain_between_two_cycles_is_exact(maps, scored):
    chain = [(f"n{n}", "-", f"n{n + 1}") for n in range(4000)]
    scores = {f"n{n}": 1 for n in range(4001)} | {"n0": 0.8, "Y": 0.6, "Z": 0}
    found = scored(
        maps.build(
            scores, *chain, *((n, "-", other, {"symmetric": True}) for n, other in [("n0", "Y"), ("n4000", "Z")])
        )
    )
    assert found["n4000"] == pytest.approx(0.615385, abs=1e-6)


def test_what_does_not_converge_is_reported_and_the_rest_is_scored(maps):
    graph = maps.ring()
    nx.set_node_attributes(graph, 0.123, "strength")
    with pytest.raises(ConvergenceError, match='"a", "b", "c", "d", "e", "z" do not converge') as caught:
        argrecon.score(graph)
    assert all("strength" not in graph.nodes[node] for node in caught.value.statements)
    assert graph.nodes["X"]["strength"] == pytest.approx(0.615385, abs=1e-6)


@each_semantics
def test_linked_premises_undercuts_and_plausibility_multiply(maps, scored, semantics):
    graph = maps.build({"a": 0.9, "b": 0.8, "u": 0.25, "c": 0.5}, ("a b", "+", "c"), ("u", "-", "r1"))
    maps.assume(graph, "r2", 1)
    alone = maps.build({"a": 0.9 * 0.8 * 0.6 * 0.75, "c": 0.5}, "a+c")
    found = scored(maps.assume(graph, "r1", 0.6, 0.9), semantics)
    assert found["c"] == pytest.approx(scored(alone, semantics)["c"])
    assert (found["a"], found["r1i1"]) == (0.9, 0.6)


def test_a_supported_inference_is_no_stronger_than_its_premise(maps, scored):
    graph = maps.build({"a": 0.4, "b": 1, "c": 0}, (*"a+c", {"base_score": 0.1}), ("b", "+", "r1"))
    assert scored(graph)["c"] == 0.4


def test_a_chain_of_assumptions_shares_the_plausibility(maps, scored):
    graph = maps.assume(maps.build({"a": 1, "c": 0}, "a+c"), "r1", 0.5, 0.9, 0.3)
    found = scored(graph)
    assert found["c"] == pytest.approx(0.5) == found["r1i1"] * found["r1i2"]
    assert found["r1i2"] < found["r1i1"]
    graph.nodes["r1i2"]["base_score"] = 1
    assert scored(graph)["c"] == found["r1i1"]


@each_semantics
def test_an_attack_on_an_assumption_is_an_undercut(maps, scored, semantics):
    scores = {"a": 0.9, "u": 0.7, "c": 0.5}
    disputed = maps.assume(maps.build(scores, "a+c", ("u", "-", "r1i1")), "r1", 1, 1)
    undercut = maps.build(scores, "a+c", ("u", "-", "r1"))
    assert scored(disputed, semantics)["c"] == pytest.approx(scored(undercut, semantics)["c"])


def test_an_assumption_of_two_relations_leaves_each_its_plausibility(maps, scored):
    graph = maps.assume(maps.assume(maps.build({"a": 1, "c": 0, "d": 0}, "a+c", "a+d"), "r1", 0.8, 0.9), "r2", 0.2)
    graph.add_edge("r1i1", "r2")
    assert scored(graph) == pytest.approx({"a": 1, "c": 0.8, "d": 0.2, "r1i1": 0.8})


def test_assumptions_that_are_not_judged(maps, scored):
    graph = maps.assume(
        maps.assume(maps.build({"a": 1, "c": 0, "d": 0}, "a+c", ("", "+", "d")), "r1", 1, 0.5, 0.4), "r2", 1, 1
    )
    del graph.nodes["r1"]["reconstruction"], graph.nodes["r2"]["reconstruction"]
    del graph.nodes["r2i1"]["implicit"]["plausibility"]
    assert [scored(graph)[node] for node in "cd"] == [0.2, 0.5]


def test_a_persons_score_on_a_relation_wins(maps, scored):
    graph = maps.assume(maps.build({"a": 1, "c": 0}, (*"a+c", {"base_score": 0.3})), "r1", 0.9, 0.9)
    assert scored(graph)["c"] == 0.3


@pytest.mark.parametrize(
    ("said", "strength"), [("entailment", 0.7), ("contradiction", 0.3), ("neutral", 0.5), (None, 0.5)]
)
def test_an_undecided_pair_counts_as_its_verdict_says(maps, scored, said, strength):
    result = {"reconstruction": {"status": "open", "verdict": said, "plausibility": 0.8}} if said else {}
    assert scored(maps.build({"a": None, "c": None}, (*"a?c", result)))["c"] == strength


def test_untidy_nodes(maps, scored):
    graph = maps.build(dict.fromkeys("abcdel"), ("", "+", "c"), ("a", "+", "c", {"kind": Kind.REPHRASE}), "l+d")
    graph.nodes["l"]["kind"] = Kind.LOCUTION
    graph.add_node("aside", kind=Kind.LOCUTION, text="Hello.")
    graph.add_edges_from([("a", "b"), ("r3", "e"), ("aside", "a")])
    assert scored(graph) == dict.fromkeys("abcl", 0.5) | {"d": 0.75, "e": 0.75}
    assert scored(nx.DiGraph()) == {}


@each_semantics
def test_thousands_of_supporters_overflow_nothing(maps, scored, semantics):
    scores = {f"s{n}": 1 for n in range(2000)}
    assert scored(maps.build(scores | {"c": 0.5}, *((s, "+", "c") for s in scores)), semantics)["c"] > 0.999


@pytest.mark.parametrize("value", [-0.1, 80, math.nan, "0.8", True, None])
def test_bad_base_scores_are_refused(maps, value):
    graph = maps.build({"a": 0.5})
    graph.nodes["a"]["base_score"] = value
    with pytest.raises(ArgreconError, match='the base_score of "a" is .*from 0 to 1'):
        argrecon.score(graph)


def test_bad_settings_are_refused(maps):
    with pytest.raises(ArgreconError, match="choose from: dfquad, quadratic, euler"):
        argrecon.score(maps.build({}), "dfquat")
    with pytest.raises(ArgreconError, match="the lower one first"):
        Thresholds(0.7, 0.3)


@given(seeds, st.sampled_from(list(SEMANTICS)), st.booleans())
def test_it_is_what_the_manual_says(maps, scored, seed, semantics, cycles):
    graph = maps.generate(seed, cycles=cycles)
    assert scored(graph, semantics) == pytest.approx(maps.by_the_book(graph, semantics), abs=1e-7)


@given(seeds, st.sampled_from(list(SEMANTICS)), st.floats(0, 1), st.booleans())
def test_a_new_supporter_never_lowers_a_strength(maps, scored, seed, semantics, score, cycles):
    graph = maps.generate(seed, cycles=cycles)
    before = scored(graph, semantics)
    target = random.Random(seed).choice(list(before))
    graph.add_nodes_from([("new", {"kind": Kind.STATEMENT, "base_score": score}), ("link", {"kind": Kind.SUPPORT})])
    graph.add_edges_from([("new", "link"), ("link", target)])
    assert scored(graph, semantics)[target] >= before[target] - 1e-7


@given(seeds, st.sampled_from(list(SEMANTICS)), st.booleans())
def test_node_order_never_matters(maps, scored, seed, semantics, cycles):
    graph, rng, shuffled = maps.generate(seed, cycles=cycles), random.Random(seed), nx.DiGraph()
    shuffled.add_nodes_from(rng.sample(list(graph.nodes(data=True)), len(graph)))
    shuffled.add_edges_from(rng.sample(list(graph.edges), len(graph.edges)))
    assert scored(shuffled, semantics) == pytest.approx(scored(graph, semantics), abs=1e-11)


def test_rounding_does_not_tip_a_cycle_of_equals(maps, scored):
    weights = [0.91, 0.73, 0.87, 0.99, 0.61, 0.95]
    links = [(*"X-Y", {"base_score": w}) for w in weights] + [(*"Y-X", {"base_score": w}) for w in weights[::-1]]
    found = scored(maps.build({"X": 0.9, "Y": 0.9, "P": 1, "Q": 0.9}, *links, "P-Q", "Q-P"))
    assert found["X"] == found["Y"]


@given(seeds, st.sampled_from(list(SEMANTICS)), st.booleans())
def test_enriching_at_plausibility_one_changes_no_strength(maps, scored, seed, semantics, cycles):
    graph = maps.generate(seed, cycles=cycles, enriched=False)
    before = scored(graph, semantics)
    for relation in list(relations(graph)):
        maps.assume(graph, relation, 1, *[0.7, 0.4][: seed % 3])
        before |= dict.fromkeys(implicit_premises(graph, relation), 1)
    assert scored(graph, semantics) == pytest.approx(before, abs=1e-7)


@each_semantics
def test_the_formulas_take_arrays(semantics):
    update, balances = SEMANTICS[semantics].update, [-1, -0.3, 0, 0.6]
    assert update(0.4, np.array(balances)).tolist() == pytest.approx([update(0.4, one) for one in balances])


def test_importing_and_grounded_extensions_need_no_numpy():
    script = "import argrecon, networkx, sys; argrecon.extensions(networkx.DiGraph()); print('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"
