"""AIF JSON, and the formats built like it: xAIF, OVA2 and arguebuf."""

import json
from itertools import combinations

import networkx as nx
import pytest

import argrecon
from argrecon.errors import FormatError
from argrecon.model import Kind, Report, implicit_premises, premises, relation_type


def aif(nodes, edges=(), **rest):
    return {
        "nodes": [{"nodeID": node, "type": kind, "text": text} for node, kind, text in nodes],
        "edges": [{"edgeID": n, "fromID": start, "toID": end} for n, (start, end) in enumerate(edges)],
        **rest,
    }


FOG = [(0, "I", "There is fog."), (1, "RA", "Default Inference"), (2, "I", "The ferry is late.")]


def holds(written, original):
    """Whether a JSON value has all of another, in its order. An empty value may have been filled."""
    if isinstance(original, dict) and original:
        return all(key in written and holds(written[key], value) for key, value in original.items())
    if isinstance(original, list) and original:
        return len(written) >= len(original) and all(map(holds, written, original))
    return written == original or original in (None, [], {})


@pytest.mark.parametrize("format", ["aif", "xaif", "arguebuf"])
def test_real_files_keep_everything_in_their_own_format(maps, real_files, format):
    for file in real_files(format):
        report = Report()
        written = json.loads(maps.dumps(maps.loads(file.read_bytes(), report=report), format, report))
        original = json.loads(file.read_bytes())
        for node in original["nodes"] if format == "aif" else ():
            if node["text"] == "RA" and "scheme" in node:  # it is now called by its scheme
                del node["text"]
        assert holds(written, original) or file.name == "made-dirty.json", file
        assert bool(report.lines()) == (file.name == "made-dirty.json"), file


def test_the_merged_corpus_and_the_invalid_file(shared_data):
    graph = argrecon.read(shared_data / "formats/aif/araucaria-all-merged.json", report=Report())
    assert len(graph) == 5556
    with pytest.raises(FormatError, match=r"raw-newlines.json:440: not valid JSON"):
        argrecon.read(shared_data / "formats/xaif/tutorial-extra-layers.raw-newlines.json")


def test_unknown_keys_and_integer_ids_come_back(maps):
    document = aif(FOG, [(0, 1), (1, 2)], project={"year": 2020})
    document["nodes"][0]["colour"] = document["edges"][0]["colour"] = "red"
    empty = {"locutions": [], "schemefulfillments": [], "participants": []}
    assert json.loads(maps.dumps(maps.loads(document), "aif")) == document | empty


def test_new_edges_get_distinct_ids_and_name_nodes_as_the_file_does(maps):
    document = aif(FOG, [(0, 1), (1, 2)])
    document["edges"][1]["edgeID"] = 0
    edges = json.loads(maps.dumps(maps.enrich(maps.loads(document)), "aif"))["edges"]
    assert len({str(edge["edgeID"]) for edge in edges}) == 4
    assert [edge["toID"] for edge in edges] == [1, 2, 1, 1]


def test_repairs_are_counted(maps):
    report = Report()
    graph = maps.loads(aif([*FOG, FOG[0]], [(0, 1), ("0", "1"), (1, 2), (9, 1)]), report=report)
    assert list(graph.edges) == [("0", "1"), ("1", "2")]
    assert report.repaired == {"repeated nodes": 1, "repeated edges": 1, "edges to absent nodes": 1}


def test_implicit_premises_are_recognised_after_a_viewer_has_dropped_the_rest(maps, enriched):
    document = json.loads(maps.dumps(enriched, "aif"))
    del document["argrecon"]
    graph = maps.loads(document)
    assert premises(graph, "c4") == ["a5", "a6"]
    assert [graph.nodes[node] for node in implicit_premises(graph, "c4")] == [
        {"kind": "statement", "text": "If so, then so.", "implicit": {"origin": "given"}},
        {"kind": "statement", "text": "If so, then so.", "implicit": {"origin": "given", "proved": False}},
    ]


def test_an_undecided_pair_is_never_taken_for_a_support(maps):
    document = json.loads(maps.dumps(maps.loads({"premise": "Fog.", "claim": "Late."}), "aif"))
    assert relation_type(maps.loads(document | {"argrecon": None}), "r1") is None


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (aif([*FOG, (0, "I", "Sun.")]), 'two different nodes have the nodeID "0"'),
        ({"nodes": [{"nodeID": 1, "text": "x"}]}, '"type" of node "1" is missing'),
        ({"nodes": [{"nodeID": 1, "type": "I", "text": ["x"]}]}, '"text" of node "1" must be text'),
        (aif(FOG) | {"edges": [{"fromID": 0}]}, 'edge 1 needs both "fromID" and "toID"'),
        (aif(FOG, argrecon={"version": 99}), "version 99 of the format.*upgrade argrecon"),
        (aif(FOG, argrecon={"version": 1, "nodes": {"0": {"strength": "high"}}}), '"strength" of node "0"'),
        (aif(FOG, argrecon={"version": 1, "nodes": {"1": {"reconstruction": {"status": "ok"}}}}), "the status of"),
        ({"AIF": aif(FOG), "OVA": {"nodes": 3}}, '"nodes" of "OVA" must be a list'),
        ({"nodes": {"a": {}}}, 'node "a" needs "atom" or "scheme"'),
    ],
)
def test_errors_name_the_place(maps, document, message):
    with pytest.raises(FormatError, match=message):
        maps.loads(document)


def test_damaged_extras_are_an_error(maps, recycling):
    recycling.graph["extras"]["microtext"]["edus"] = [3]
    with pytest.raises(FormatError, match="can't be written as microtext"):
        maps.dumps(recycling, "microtext")


def drawing(maps, graph):
    """Check what OVA3 needs, and return the positions."""
    document = json.loads(maps.dumps(graph, "xaif"))
    ids = {str(entry["nodeID"]): node for entry, node in zip(document["AIF"]["nodes"], graph, strict=True)}
    ends = [{(ids[str(e["fromID"])], ids[str(e["toID"])]) for e in document[part]["edges"]} for part in ("AIF", "OVA")]
    points = {ids[str(node["nodeID"])]: (float(node["x"]), float(node["y"])) for node in document["OVA"]["nodes"]}
    assert ends[0] == ends[1] == set(graph.edges)
    assert points.keys() == set(graph)
    assert "text" in document
    return points


def apart(first, second):
    return abs(first[0] - second[0]) >= 250 or abs(first[1] - second[1]) >= 120


def test_xaif_draws_claims_above_premises_with_no_overlap(maps, enriched):
    points = drawing(maps, enriched)
    assert all(points[start][1] > points[end][1] for start, end in enriched.edges)
    assert all(apart(*pair) for pair in combinations(points.values(), 2))


def test_new_nodes_are_drawn_by_their_relation_and_old_ones_stay(maps, recycling):
    before = drawing(maps, recycling)
    graph = maps.enrich(maps.through(recycling, "xaif"))
    graph.add_node("alone", kind=Kind.STATEMENT, text="Unrelated.")
    after = drawing(maps, graph)
    assert before.items() <= after.items()
    assert all(apart(*pair) for pair in combinations(after.values(), 2))
    assert 0 < after["c1-implicit-1"][1] - after["c1"][1] < 260


def test_a_large_map_is_drawn_in_rows(maps):
    graph = nx.relabel_nodes(nx.balanced_tree(2, 9, nx.DiGraph).reverse(), str)
    graph.add_nodes_from([*graph, "alone"], kind=Kind.STATEMENT, text="x")
    points = drawing(maps, graph)
    assert len(set(points.values())) == len(graph)
    assert all(points[start][1] > points[end][1] for start, end in graph.edges)


def test_every_real_map_can_be_drawn_once_enriched(maps, real_files):
    for file in real_files("xaif", "ova"):
        drawing(maps, maps.enrich(argrecon.read(file)))


def test_ova2_gives_reading_order_positions_and_schemes(maps):
    nodes = [
        {"id": 1, "type": "I", "text": "Late.", "x": 5, "y": 6, "scheme": "0", "majorClaim": True},
        {"id": 2, "type": "I", "text": "Fog.", "x": 5, "y": 300, "scheme": "0"},
        {"id": 3, "type": "RA", "text": "Sign", "x": 5, "y": 150, "scheme": "30"},
    ]
    edges = [{"from": nodes[1], "to": nodes[2]}, {"from": nodes[2], "to": nodes[0]}]
    text = '<span id="node2">Fog.</span> <span id="node1">Late.</span>'
    graph = maps.loads({"nodes": nodes, "edges": edges, "analysis": {"txt": text}})
    assert list(graph) == ["2", "1", "3"]
    assert graph.nodes["1"]["extras"] == {"ova": {"majorClaim": True}}
    assert drawing(maps, graph)["1"] == (5, 6)
    assert json.loads(maps.dumps(graph, "aif"))["schemefulfillments"] == [{"nodeID": "3", "schemeID": "30"}]


def test_arguebuf_gets_its_own_names_of_schemes(maps, recycling):
    nodes = json.loads(maps.dumps(recycling, "arguebuf"))["nodes"]
    assert [nodes["c2"], nodes["c4"]] == [
        {"scheme": {"support": "SUPPORT_EXAMPLE"}},
        {"scheme": {"attack": "ATTACK_DEFAULT"}},
    ]


def test_arguebufs_offsets_give_the_reading_order(maps):
    atoms = {name: {"atom": {"text": name, "reference": {"resource": "r"}}} for name in "ba"}
    atoms["b"]["atom"]["reference"]["offset"] = 9
    assert list(maps.loads({"nodes": {"s": {"scheme": {}}, **atoms}})) == ["a", "b", "s"]


def test_an_unknown_type_is_kept_and_reported(maps):
    report = Report()
    graph = maps.loads(aif([(0, "ra", "x"), (1, "EX", "y")]), report=report)
    assert [kind for _, kind in graph.nodes(data="kind")] == ["support", "other"]
    assert report.lines() == ['repaired: nodes of an unknown type, read as "other" (1)']
    assert [node["type"] for node in json.loads(maps.dumps(graph, "aif"))["nodes"]] == ["ra", "EX"]


def test_the_cases_that_other_tools_get_wrong(maps, shared_data):
    graph = argrecon.read(shared_data / "formats/cases/12-support-and-attack-on-inference.json")
    assert premises(graph, "3") == ["2"]
    flat = json.loads(maps.dumps(argrecon.read(shared_data / "formats/cases/14-xaif-for-arguemapper.json"), "aif"))
    assert "locutions" in flat
    assert len({edge["edgeID"] for edge in flat["edges"]}) == 2
