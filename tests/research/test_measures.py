"""The code behind the README's figures, on systems whose figures are known."""

import json

import networkx as nx
import pytest

from argrecon.model import relations
from argrecon.reconstruct.steps import VERDICTS, Result
from argrecon.research.evaluation import measures
from argrecon.research.evaluation.check import on_maps

SIDES = {"entailment": "support", "contradiction": "attack", "neutral": None}


@pytest.fixture
def data(tmp_path):
    """Each premise says its own side and topic."""
    rows = [
        {
            "premise": f"{side} {topic}",
            "claim": topic,
            "topic": topic,
            "label": label,
            "chain": ["A."] * 6 if side else [],
        }
        for topic in ("parks", "buses")
        for label, side in SIDES.items()
    ]
    (tmp_path / "pairs").mkdir()
    (tmp_path / "pairs" / "paper-dev.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return tmp_path


def oracle(steps):
    results = []
    for step in steps:
        side, topic = step.premises[0].text.split()
        sound = (side, topic) == (step.relation, step.topic)
        results.append(
            Result({"status": "open", "verdict": VERDICTS.get(side, "neutral"), "plausibility": float(sound)})
        )
    return results


def values(figures):
    return [round(figure.value, 3) for _, figure in figures]


def test_an_oracle_scores_one_and_a_constant_scores_chance(data):
    def constant(steps):
        return [Result({"status": "bridged", "verdict": "entailment", "plausibility": 0.9}) for _ in steps]

    assert values(measures.on_pairs(oracle, data, dev=True)) == [1, 1, 1, 1, 1]
    assert values(measures.on_pairs(constant, data, dev=True)) == [0.333, 0.333, 0.5, 0.5, 0.5]


def test_the_label_is_hidden_where_accuracy_is_measured(data):
    calls = []
    list(measures.on_pairs(lambda steps: calls.append(steps) or oracle(steps), data, dev=True))
    supplied, bare = calls[:2]
    assert {step.relation for step in supplied + bare} == {None}
    assert {len(step.given) for step in supplied} == {0, measures.SUPPLIED_STEPS}
    assert not any(step.generate for step in supplied) and not any(step.given for step in bare)


def test_only_bridged_and_explicit_count_as_closed(shared_data):
    statuses = ["bridged", "explicit", "open", "reversed"]

    def system(steps):
        assert len(steps) == 112
        return [Result({"status": statuses[at % 4], "verdict": None}) for at in range(len(steps))]

    assert values(measures.on_microtexts(system, shared_data)) == [0.5]


@pytest.mark.parametrize(("sees_flips", "expected"), [(True, [1, 0, 0]), (False, [0, 0, 0])])
def test_check_is_credited_only_for_ranking_the_flipped_relation_first(sees_flips, expected):
    def enrich(graphs):
        for graph in graphs:
            for relation in relations(graph):
                is_flipped = sees_flips and graph.nodes[relation]["kind"] == "attack"
                status = "reversed" if is_flipped else "explicit"
                graph.nodes[relation]["reconstruction"] = {"status": status, "verdict": "entailment"}

    graph = nx.DiGraph([("a", "r1"), ("r1", "c"), ("b", "r2"), ("r2", "c")])
    for node, attributes in graph.nodes.items():
        attributes |= {"kind": "support"} if node.startswith("r") else {"kind": "statement", "text": f"Say {node}."}
    assert values(on_maps([graph, graph.copy()], enrich)) == expected
