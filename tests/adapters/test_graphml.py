import io

import networkx as nx
import pytest

import argrecon
from argrecon.errors import FormatError
from argrecon.model import Report, premises, relation_type, relations, targets

YED = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml">
<key id="d0" for="node" yfiles.type="nodegraphics"/><key id="d1" for="edge" attr.name="Label" attr.type="string"/>
<graph id="G" edgedefault="directed">
<node id="n0"><data key="d0"><y:ShapeNode><y:NodeLabel>There is fog.</y:NodeLabel></y:ShapeNode></data></node>
<node id="n1"><data key="d0"><y:ShapeNode><y:NodeLabel>The ferry is late.</y:NodeLabel></y:ShapeNode></data></node>
<edge id="e0" source="n0" target="n1"><data key="d1">Supports</data></edge><edge id="e1" source="n1" target="n0"/>
</graph></graphml>"""


def saved_by_networkx(graph):
    file = io.BytesIO()
    nx.write_graphml(graph, file)
    return file.getvalue()


def test_networkx_reads_typed_columns_and_its_own_keys_come_back(maps, enriched):
    theirs = nx.read_graphml(io.BytesIO(maps.dumps(enriched, "graphml")))
    assert set(theirs.edges) == set(enriched.edges)
    assert (theirs.nodes["c1"]["verdict"], theirs.nodes["c1"]["plausibility"]) == ("entailment", 0.75)
    theirs.nodes["a1"]["x"] = theirs.edges["c1", "a1"]["weight"] = 2.5
    graph = maps.loads(saved_by_networkx(theirs))
    assert graph.nodes["c1"] == enriched.nodes["c1"]
    again = nx.read_graphml(io.BytesIO(maps.dumps(graph, "graphml")))
    assert (again.nodes["a1"]["x"], again.edges["c1", "a1"]["weight"]) == (2.5, 2.5)


def test_a_flattened_map_gets_its_relations_back(maps, recycling):
    graph = maps.loads(saved_by_networkx(argrecon.flatten(recycling)))
    assert set(graph.edges) == set(recycling.edges)
    assert (premises(graph, "c4"), relation_type(graph, "c4"), targets(graph, "c4")) == (
        ["a5", "a6"],
        "undercut",
        ["c3"],
    )


def test_a_drawing_from_yed(maps):
    report = Report()
    graph = maps.loads(YED, report=report)
    assert graph.nodes["n0"]["text"] == "There is fog."
    assert [relation_type(graph, relation) for relation in relations(graph)] == ["support", None]
    assert report.lines() == ["repaired: edges not marked support or attack, read as undecided (1)"]
    assert maps.dumps(graph, "graphml").count(b"</y:ShapeNode>") == 2


def test_an_undirected_graph_is_refused(maps):
    with pytest.raises(FormatError, match="^6: this edge has no direction"):
        maps.loads(YED.replace('"directed"', '"undirected"'))
