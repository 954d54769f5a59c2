"""What the official map plugin draws of an enriched text, with its default settings."""

from collections import Counter
from pathlib import Path

import pytest

from argrecon.model import relations

EXAMPLE = Path(__file__).parents[3] / "examples" / "night-trains.argdown"
RULE = "If so, then so."


def arrows(drawn):
    """The edges by the labels of their ends, as they would be with no assumptions and each junction passed through."""
    nodes, edges = drawn["nodes"], drawn["edges"]
    junctions = {name for name, node in nodes.items() if "inference" in node["tags"]}

    def label(name):
        return nodes[name]["text"] if nodes[name]["title"].startswith("Untitled") else nodes[name]["title"]

    def sources(name):
        return [start for start, end, _ in edges if end == name] if name in junctions else [name]

    signs = {"entails": "support", "contrary": "attack", "contradictory": "attack"}
    return Counter(
        (" ".join(label(source).split()), " ".join(label(end).split()), signs.get(sign, sign))
        for start, end, sign in edges
        if end not in junctions
        for source in sources(start)
        if "implicit" not in nodes[source]["tags"]
    )


def check(argdown, official, texts):
    graphs = [argdown.enrich(argdown.loads(text), RULE) for text in texts]
    before, after = official(texts, "map"), official([argdown.dumps(graph) for graph in graphs], "map")
    for text, graph, old, new in zip(texts, graphs, before, after, strict=True):
        nodes, edges = new["map"]["nodes"], new["map"]["edges"]
        assumptions = [name for name, node in nodes.items() if node["text"].startswith(RULE)]
        assert len(assumptions) == len(list(relations(graph))), text
        assert sorted(start for start, _, _ in edges if start in assumptions) == sorted(assumptions), text
        assert arrows(new["map"]) == arrows(old["map"]), text


def test_the_example_shows_every_assumption_and_each_relation_once(argdown, official):
    check(argdown, official, [EXAMPLE.read_text()])


def test_so_do_real_maps(argdown, official, samples):
    check(argdown, official, [text for text, _ in samples if "are lost" not in text])


@pytest.mark.parametrize("format", ["aif", "microtext"])
def test_so_does_a_map_from_another_format(argdown, official, maps, recycling, format):
    graph = argdown.enrich(maps.through(recycling, format), RULE)
    [model] = official([argdown.dumps(graph, lost=None)], "map")
    assert len(model["map"]["nodes"]) == len(graph)
    assert len(model["map"]["edges"]) == len(graph.edges)
