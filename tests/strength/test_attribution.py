import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import argrecon
from argrecon.errors import ArgreconError
from argrecon.model import Kind
from argrecon.strength import ConvergenceError, attribution, strongest_influences
from argrecon.strength.formulas import SEMANTICS
from argrecon.strength.verdict import Thresholds, verdict

cases = st.integers(0, 10**6), st.sampled_from(list(SEMANTICS)), st.booleans()


@pytest.fixture
def star(maps):
    return maps.build({"claim": 0.5, "a": 0.8, "b": 0.6, "c": 0.3}, *((n, s, "claim") for n, s in ["a+", "b+", "c-"]))


def test_a_star_by_hand(star):
    found = attribution(star, "claim")
    assert found.strength == 0.81
    assert [(i.node, i.effect, i.flip) for i in found.influences] == [
        ("a", 0.16, 0.0833),
        ("c", -0.15, 0.5867),
        ("b", 0.06, None),
    ]
    assert (found.smallest_change.node, found.flip) == ("c", 0.1228)
    assert "strength" not in star.nodes["claim"]
    assert attribution(star, "claim", thresholds=Thresholds(0.2, 0.8)).smallest_change.flip == 0.3201


def test_the_assumption_that_a_conclusion_leans_on_most(maps, star):
    maps.assume(maps.assume(star, "r1", 0.2, 0.9), "r2", 0.9, 0.9)
    first, second, *_ = argrecon.influences(star, "claim")
    assert (first.node, first.implicit, first.score, second.node) == ("r2i1", True, 0.9, "b")


def test_balanced_premises_have_an_effect_where_the_slope_is_flat(maps):
    found = argrecon.influences(maps.build(dict.fromkeys("abc"), "a+c", "b-c"), "c", "quadratic")
    assert [influence.effect for influence in found] == [0.1, -0.1]


@settings(max_examples=60)
@given(*cases)
def test_effects_are_those_of_scoring_again(maps, seed, semantics, cycles):
    graph = maps.generate(seed, cycles=cycles)
    now = maps.by_the_book(graph, semantics)
    effects = {n: now["s0"] - maps.by_the_book(graph, semantics, without=n)["s0"] for n in now if n != "s0"}
    found = argrecon.influences(graph, "s0", semantics)
    assert dict.fromkeys(effects, 0) | {i.node: i.effect for i in found} == pytest.approx(effects, abs=1e-6)
    sizes = [abs(influence.effect) for influence in found]
    assert sizes == sorted(sizes, reverse=True)
    top = [abs(influence.effect) for influence in strongest_influences(graph, semantics)["s0"]]
    assert top + [0] * (3 - len(top)) == pytest.approx((sizes + [0] * 3)[:3], abs=1e-4)


@settings(max_examples=40)
@given(*cases)
def test_a_flip_changes_the_verdict_and_nothing_nearer_does(maps, seed, semantics, cycles):
    graph = maps.generate(seed, cycles=cycles, size=6)

    def said(node, score):
        changed = graph.copy()
        changed.nodes[node]["base_score"] = min(max(score, 0), 1)
        return verdict(argrecon.score(changed, semantics).nodes["s0"]["strength"])

    found = attribution(graph, "s0", semantics)
    for node, score, flip in [("s0", found.score, found.flip), *((i.node, i.score, i.flip) for i in found.influences)]:
        reach = 1 if flip is None else max(abs(flip - score) - 2e-4, 0)
        assert {said(node, score + reach * part) for part in (-1, -0.5, 0.5, 1)} == {verdict(found.strength)}
        assert flip is None or said(node, flip) != verdict(found.strength)


def test_estimates_in_a_large_tangle_are_close(maps):
    edges = list(nx.gnm_random_graph(400, 800, seed=1, directed=True).edges)
    links = [(f"s{a}", "+-"[(a + b) % 2], f"s{b}") for a, b in edges]
    graph = maps.build({f"s{n}": (n % 9 + 1) / 10 for n in range(400)}, *links)
    goal = max(graph, key=graph.in_degree)
    found = attribution(graph, goal)
    assert not all(influence.exact for influence in found.influences)
    for influence in found.influences[:5] + found.influences[5::60]:
        without = graph.copy()
        without.remove_nodes_from(graph[influence.node])
        assert found.strength - argrecon.score(without).nodes[goal]["strength"] == pytest.approx(
            influence.effect, abs=1e-3
        )


def test_an_effect_from_afar_does_not_fade_in_a_chain_of_certainties(maps):
    graph = maps.build({f"s{n}": 1 for n in range(1001)}, *((f"s{n + 1}", "-", f"s{n}") for n in range(1000)))
    assert {i.node: i.effect for i in argrecon.influences(graph, "s0")}["s1000"] == pytest.approx(1)


def test_only_a_cycle_that_bears_on_the_statement_has_to_converge(maps):
    assert argrecon.influences(maps.ring(), "X")[0].node == "Y"
    with pytest.raises(ConvergenceError):
        argrecon.influences(maps.ring(), "z")
    found = strongest_influences(maps.ring())
    assert (found["z"], found["X"][0].node) == ([], "Y")


def test_a_statement_is_found_by_its_words(star):
    assert attribution(star, "statement  CLAIM").statement == attribution(star, "[Claim]").statement == "claim"
    assert argrecon.influences(star, "a") == []
    star.add_node("aside", kind=Kind.LOCUTION, text="Hello.")
    for name, message in [
        ("nope", "no statement has"),
        ("state", "several"),
        ("r1", "kind support"),
        ("aside", "locution"),
    ]:
        with pytest.raises(ArgreconError, match=message):
            argrecon.influences(star, name)
