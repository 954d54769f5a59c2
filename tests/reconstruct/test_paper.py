import pytest

import argrecon
from argrecon.model import implicit_premises, relations
from argrecon.neural.tasks import Task
from argrecon.reconstruct.steps import StepReader

WALKS, MOVES, SLEEPS = "A tiger is walking in the cage.", "A tiger is moving.", "The tiger is sleeping in the cage."


@pytest.fixture
def tiger(fakes):
    fakes.amr = {
        WALKS: "(w / walk-01 :ARG0 (t / tiger) :location (c / cage))",
        MOVES: "(m / move-01 :ARG0 (t / tiger))",
        SLEEPS: "(s / sleep-01 :ARG0 (t / tiger) :location (c / cage))",
        "No tiger is walking.": "(w / walk-01 :ARG0 (t / tiger) :polarity -)",
    }
    fakes.vectors = {
        "tiger walk": (1, 0, 0, 0),
        "tiger move": (0.8483, 0, 0.5295, 0),
        "tiger sleep": (0.8, 0, 0, 0.6),
        "walk in cage": (0, 1, 0, 0),
        "sleep in cage": (0, 0.8, 0, 0.6),
    }
    fakes.knows(Task.ENTAILS, "tiger walk", "tiger sleep", no=0.85)
    fakes.knows(Task.ENTAILS, "walk in cage", "sleep in cage", no=0.82)
    return lambda graph, **settings: fakes.enrich(graph, method="paper", **settings)


def links(result):
    return [(link["source"], link["kind"], link["target"], link["score"]) for link in result["proof"]["links"]]


def test_a_walking_tiger_moves(tiger, pair):
    result = tiger(pair(WALKS, "support", MOVES))
    assert (result["verdict"], result["status"]) == ("entailment", "explicit")
    assert links(result) == [("arg0(walk,tiger)", "match", "arg0(move,tiger)", 0.848)]
    assert result["proof"]["core"] == ["P1", "L1"]


def test_a_walking_tiger_does_not_sleep(tiger, pair):
    result = tiger(pair(WALKS, "attack", SLEEPS))
    assert result["verdict"] == "contradiction"
    assert links(result) == [
        ("arg0(walk,tiger)", "conflict", "arg0(sleep,tiger)", 0.85),
        ("location(walk,cage)", "conflict", "location(sleep,cage)", 0.82),
    ]


def test_the_thresholds_decide_what_is_linked(tiger, pair):
    result = tiger(pair(WALKS, "support", MOVES), match_threshold=0.85)
    assert (result["verdict"], result["uncovered"]) == ("neutral", ["tiger move"])
    assert result["proof"]["countermodel"]["arg0(move,tiger)"] is False
    assert tiger(pair(WALKS, "undecided", SLEEPS), conflict_threshold=0.9)["verdict"] == "entailment"


def test_the_label_does_not_reach_the_prover(tiger, pair):
    result = tiger(pair(WALKS, "support", SLEEPS))
    assert (result["verdict"], result["status"]) == ("contradiction", "reversed")


def test_inconsistent_premises_are_no_proof(tiger, pair):
    result = tiger(pair(WALKS, "support", MOVES, "No tiger is walking."))
    assert (result["verdict"], result["proof"]["outcome"]) == ("neutral", "inconsistent")


@pytest.mark.parametrize(("steps", "expected"), [(0, ["Single."]), (2, ["One.", "Two."])])
def test_one_statement_or_a_chain(tiger, fakes, pair, steps, expected):
    fakes.lines = {"Chain:": ["One. Two. Three. Four. Five. Six."], "Statement:": ["Single."]}
    tiger(graph := pair(WALKS, "support", MOVES), steps=steps)
    assert [graph.nodes[node]["text"] for node in implicit_premises(graph, "r")] == expected


def test_the_pairs_of_micro_c008(shared_data):
    graph = argrecon.read(shared_data / "microtexts" / "part2-en" / "micro_c008.xml")
    number = {" ".join(d["text"].split()): int(n[1:]) for n, d in graph.nodes(data=True) if d["kind"] == "statement"}
    steps = [StepReader(graph).read(relation) for relation in relations(graph)]
    assert {(tuple(number[p.text] for p in s.premises), s.relation, number[s.claim[0].text]) for s in steps} == {
        ((2,), "support", 1),
        ((4,), "support", 1),
        ((3,), "support", 4),
        ((5,), "attack", 1),
        ((6, 7), "attack", 5),
    }
