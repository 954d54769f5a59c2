import io
import json
from pathlib import Path

import networkx as nx
import pytest

import argrecon
from argrecon.errors import ConversionWarning, FormatError


def test_paths_and_open_files(files, ferry):
    files({"ferry.json": ferry})
    graph = argrecon.read("ferry.json")
    assert (type(graph), graph.graph["id"]) == (nx.DiGraph, "ferry")
    argrecon.write(graph, Path("b.ttl"))
    with Path("c.ttl").open("w", encoding="utf-8") as text, Path("d.ttl").open("wb") as binary:
        argrecon.write(graph, text)
        argrecon.write(graph, binary)
    assert Path("b.ttl").read_text() == Path("c.ttl").read_text() == Path("d.ttl").read_text()
    with Path("c.ttl").open(encoding="utf-8") as text:
        assert nx.utils.graphs_equal(argrecon.read(text), graph)


def test_a_loss_is_a_warning(ferry):
    graph = argrecon.read(io.StringIO(ferry))
    graph.add_node("4", kind="statement", text="Alone.")
    with pytest.warns(ConversionWarning, match=r"not kept: statements in no relation \(1\)") as caught:
        argrecon.write(graph, io.StringIO(), "table")
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("node", "attributes", "message"),
    [
        (1, {"kind": "statement", "text": "x"}, "a string as its id"),
        ("a", {"kind": "claim", "text": "x"}, "one of: statement, support"),
        ("a", {"kind": "statement"}, 'a string as its "text"'),
        ("a", {"kind": "support", "seen": {1}}, "can't be written as JSON"),
    ],
)
def test_a_badly_built_graph_is_refused_and_nothing_is_written(files, node, attributes, message):
    graph = nx.DiGraph()
    graph.add_node(node, **attributes)
    with pytest.raises(FormatError, match=message):
        argrecon.write(graph, "a.json")
    assert files() == set()


def test_flatten():
    rows = [
        {"id": "s", "relation": "support", "premises": ["Fog.", "Dark."], "claim": "Late.", "status": "bridged"}
        | {"verdict": "entailment", "implicit_premises": ["Fog slows ships."]},
        {"id": "u", "relation": "undercut", "premise": "Radar.", "target": "s", "claim": None},
    ]
    flat = argrecon.flatten(argrecon.read(io.StringIO(json.dumps(rows))))
    support = {
        "relation": "support",
        "status": "bridged",
        "verdict": "entailment",
        "implicit_premises": "Fog slows ships.",
    }
    assert [text for _, text in flat.nodes(data="text")] == ["Fog.", "Dark.", "Late.", "Radar."]
    assert list(flat.edges(keys=True, data=True)) == [
        ("s-premise-1", "s-claim", "s", support),
        ("s-premise-2", "s-claim", "s", support),
        ("u-premise-1", "s-claim", "u", {"relation": "undercut", "target": "s"}),
    ]
