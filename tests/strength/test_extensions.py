import os
import pkgutil
import random
from importlib.util import find_spec
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import argrecon
from argrecon.errors import ArgreconError
from argrecon.model import relations
from argrecon.strength.dung import SEMANTICS


def as_sets(found):
    assert len(found) == len(sets := set(map(frozenset, found)))
    return sets


def framework(seed, most):
    rng = random.Random(seed)
    names = list("abcdefghij"[: rng.randint(1, most)])
    pairs = {(rng.choice(names), rng.choice(names)) for _ in range(rng.randint(0, len(names) + 2))}
    return names, sorted(pairs | {(b, a) for a, b in sorted(pairs) if rng.random() < 0.5})


@pytest.fixture(scope="session")
def ours(maps):
    def solve(names, pairs, semantics):
        return as_sets(
            argrecon.extensions(maps.build(dict.fromkeys(names), *((a, "-", b) for a, b in pairs)), semantics)
        )

    return solve


@given(st.integers(0, 10**6))
def test_they_meet_the_definitions(ours, seed):
    names, pairs = framework(seed, 7)

    def hit(members):
        return {b for a, b in pairs if a in members}

    subsets = [frozenset(members) for size in range(len(names) + 1) for members in combinations(names, size)]
    complete = {s for s in subsets if not s & hit(s) and s == set(names) - hit(set(names) - hit(s))}
    assert ours(names, pairs, "complete") == complete
    assert ours(names, pairs, "grounded") == {min(complete, key=len)}
    assert ours(names, pairs, "preferred") == {s for s in complete if not any(s < other for other in complete)}
    assert ours(names, pairs, "stable") == {s for s in complete if s | hit(s) == set(names)}


def pyarg(names, pairs, semantics):
    from py_arg.abstract_argumentation_classes.abstract_argumentation_framework import AbstractArgumentationFramework
    from py_arg.abstract_argumentation_classes.argument import Argument
    from py_arg.abstract_argumentation_classes.defeat import Defeat

    name = f"get_{semantics}_extension" + "s" * (semantics != "grounded")
    arguments = {name: Argument(name) for name in names}
    defeats = [Defeat(arguments[a], arguments[b]) for a, b in pairs]
    solve = pkgutil.resolve_name(f"py_arg.algorithms.semantics.{name}:{name}")
    found = solve(AbstractArgumentationFramework("", list(arguments.values()), defeats))
    return [[member.name for member in members] for members in ([found] if semantics == "grounded" else found)]


def pygarg(names, pairs, semantics):
    from pygarg.dung.solver import extension_enumeration

    return extension_enumeration(names, list(map(list, pairs)), semantics[:2].upper())


@pytest.mark.parametrize("semantics", SEMANTICS)
@pytest.mark.parametrize(("peer", "module"), [(pyarg, "py_arg"), (pygarg, "pygarg")])
def test_the_peers_agree(ours, peer, module, semantics):
    if not find_spec(module):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
            "needs `pip install python-argumentation pygarg`"
        )
    for seed in range(60):
        names, pairs = framework(seed, 8)
        assert ours(names, pairs, semantics) == set(map(frozenset, peer(names, pairs, semantics))), seed


@pytest.mark.parametrize(
    ("links", "preferred"),
    [
        ([(*"a-b", {"symmetric": True})], ["acd", "bcd"]),
        ([(*"a-b", {"symmetric": True}), ("c", "-", "r1")], ["abcd"]),
        ([("a b", "-", "c")], ["abd"]),
        ([("a b", "-", "c"), "d-a"], ["bcd"]),
        (["a-b", ("c", "-", "r1")], ["abcd"]),
        (["a-b", ("c", "-", "r1"), "d-c"], ["ad"]),
        (["a+b", ("c", "-", "r1"), ("", "-", "d"), "a?b"], ["abcd"]),
        ([(*"a?b", {"reconstruction": {"status": "bridged", "verdict": "contradiction"}})], ["acd"]),
    ],
)
def test_what_a_map_has_beyond_a_framework(maps, links, preferred):
    found = argrecon.extensions(maps.build(dict.fromkeys("abcd"), *links), "preferred")
    assert list(map("".join, found)) == preferred


def test_an_attack_falls_with_its_assumption(maps):
    graph = maps.assume(maps.build(dict.fromkeys("abc"), "a-b", ("c", "-", "r1i1")), "r1", 0.5, 0.5)
    assert argrecon.extensions(graph) == [["a", "b", "c"]]


@given(st.integers(0, 10**6), st.sampled_from(SEMANTICS))
def test_enriching_changes_no_extension(maps, seed, semantics):
    graph = maps.generate(seed, cycles=True, enriched=False)
    before = argrecon.extensions(graph, semantics)
    for relation in list(relations(graph)):
        maps.assume(graph, relation, 0.3, 0.5)
    assert argrecon.extensions(graph, semantics) == before


def test_too_many_are_refused_unless_there_is_a_limit(maps):
    links = [(f"s{n}", "-", f"s{n ^ 1}") for n in range(200)]
    graph = maps.build(dict.fromkeys(f"s{n}" for n in range(200)), *links)
    with pytest.raises(ArgreconError, match="over 100,000 stable extensions"):
        argrecon.extensions(graph, "stable")
    assert len(as_sets(argrecon.extensions(graph, "stable", limit=5))) == 5
    with pytest.raises(ArgreconError, match="choose from: grounded"):
        argrecon.extensions(graph, "ideal")
