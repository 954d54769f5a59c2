import io
import re
from collections import Counter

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
    theirs.nodes["a1"]["rank"] = theirs.edges["c1", "a1"]["weight"] = 2.5
    graph = maps.loads(saved_by_networkx(theirs))
    assert graph.nodes["c1"].items() >= enriched.nodes["c1"].items()
    again = nx.read_graphml(io.BytesIO(maps.dumps(graph, "graphml")))
    assert (again.nodes["a1"]["rank"], again.edges["c1", "a1"]["weight"]) == (2.5, 2.5)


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
    assert maps.dumps(graph, "graphml").count(b"<y:Geometry") == 2  # the two relations alone are drawn anew


def test_an_undirected_graph_is_refused(maps):
    with pytest.raises(FormatError, match="^6: this edge has no direction"):
        maps.loads(YED.replace('"directed"', '"undirected"'))


def texts(graph):
    return [data["text"] for data in graph.nodes.values() if data["kind"] == "statement"]


def types(graph):
    return [relation_type(graph, relation) for relation in relations(graph)]


def document(keys, body):
    spaces = 'xmlns:y="http://www.yworks.com/xml/graphml" xmlns:arg="http://www.argunet.org/xml/argml"'
    graph = f'<graph edgedefault="directed">{body}</graph>'
    return f'<graphml xmlns="http://graphml.graphdrawing.org/xmlns" {spaces}>{keys}{graph}</graphml>'


def test_every_node_has_a_label_for_gephi_and_a_place_for_yed(maps, enriched):
    data = maps.dumps(enriched, "graphml")
    assert b'<key id="label" for="node" attr.name="label"' in data
    assert data.count(b'<data key="label">') == data.count(b"<y:NodeLabel>") == len(enriched)
    theirs = nx.read_graphml(io.BytesIO(data))
    labels = {node: " ".join(label.split()) for node, label in theirs.nodes(data="label")}
    assert (labels["a1"], labels["c4"]) == (enriched.nodes["a1"]["text"], "undercut")
    assert labels["c1-implicit-1"] == "[implicit] If so, then so."
    assert len({(node["x"], node["y"]) for node in theirs.nodes.values()}) == len(enriched)


@pytest.mark.parametrize("place", ['<data key="label">', "<y:NodeLabel>"])
def test_an_edited_label_wins(maps, enriched, place):
    text = maps.dumps(enriched, "graphml").decode()
    text = text.replace(f"{place}[implicit] If so, then so.", f"{place}[implicit] Mine.", 1)
    graph = maps.loads(text.replace(f"{place}support<", f"{place}attack<", 1))
    assert graph.nodes["c1"]["kind"] == "attack"
    assert [data["text"] for data in graph.nodes.values() if "implicit" in data].count("Mine.") == 1


def test_an_edited_text_wins_and_a_persons_drawing_follows_it(maps, recycling):
    text = maps.dumps(recycling, "graphml").decode().replace("<y:NodeLabel>", '<y:NodeLabel fontSize="30">')
    graph = maps.loads(text.replace('"text">Shops say', '"text">Grocers say'))
    assert "Grocers say that returns cost them time," in texts(graph)
    again = maps.dumps(graph, "graphml")
    assert (again.count(b'fontSize="30"'), again.count(b">Shops")) == (len(graph), 0)
    assert texts(maps.loads(again)) == texts(graph)


def test_a_text_like_html_stays_text_in_yed(maps, recycling):
    recycling.nodes["a1"]["text"] = "<html><b>Bold"
    assert b"&amp;lt;b&amp;gt;Bold" in maps.dumps(recycling, "graphml")
    assert maps.through(recycling, "graphml").nodes["a1"]["text"] == "<html><b>Bold"


@pytest.mark.parametrize(
    ("key", "edge"),
    [
        ("", '><data key="label">attack</data>'),
        ('id="edgelabel" attr.name="Edge Label"', '><data key="edgelabel">Attacks</data>'),
        ('id="weight" attr.name="weight"', ' label="attack"><data key="weight">1.0</data>'),
        ('id="d4" attr.name="arg.edge"', '><data key="d4"><arg:edge type="sketchedAttack"/></data>'),
    ],
)
def test_as_gephi_and_argunet_write_it(maps, key, edge):
    keys = key and f'<key {key} for="edge" attr.type="string"/>'
    nodes = '<node id="0"><data key="label">Go.</data><data key="size">9</data></node>'
    nodes += '<node id="1"><data key="label">Rain.</data></node>'
    graph = maps.loads(document(keys, f'{nodes}<edge source="1" target="0"{edge}</edge>'), report=(report := Report()))
    assert (texts(graph), types(graph), report.lines()) == (["Go.", "Rain."], ["attack"], [])
    assert nx.read_graphml(io.BytesIO(maps.dumps(graph, "graphml"))).nodes["0"]["size"] == "9"


def test_as_argdown_writes_it(maps):
    def node(name, *labels):
        shape = "".join(f"<y:NodeLabel><![CDATA[<html>{label} </html>]]></y:NodeLabel>" for label in labels)
        return f'<node id="{name}"><data key="d0"><y:ShapeNode>{shape}</y:ShapeNode></data>'

    def edge(source, colour, arrows=""):
        line = f'<y:PolyLineEdge><y:LineStyle color="{colour}"/>{arrows}</y:PolyLineEdge>'
        return f'<edge source="{source}" target="a"><data key="d1">{line}</data></edge>'

    picnic = node("a", "Picnic", "Eat&#x20;<br/><b>outside</b> &#x2C;&#x20;if&#x20;3&#x20;&#x3C;&#x20;4.")
    body = f"{node('g', 'Lunch')}<graph>{picnic}</node></graph></node>{node('b', 'It is <br/>sunny.')}</node>"
    body += f"{node('c', 'Untitled 1', 'Eat inside.')}</node>{edge('b', '#00ff00')}"
    body += edge("c", "#ff0000", '<y:Arrows source="diamond" target="diamond"/>')
    graph = maps.loads(document('<key id="d0" for="node" yfiles.type="nodegraphics"/>', body))
    assert texts(graph) == ["Eat outside, if 3 < 4.", "It is sunny.", "Eat inside."]
    assert [graph.nodes[name].get("title") for name in "abc"] == ["Picnic", None, None]
    assert (graph.nodes["a"]["section"], types(graph)) == (["Lunch"], ["support", "attack"])
    assert graph.nodes["c_a"]["symmetric"]


def test_an_argunet_argument_is_an_inference_between_shared_propositions(maps):
    def node(name, tag, title, inside):
        own = f'<arg:{tag} id="{name}"><arg:title>{title}</arg:title>{inside}</arg:{tag}>'
        return f'<node id="n{name}"><data>{own}</data></node>'

    def proposition(name, role, text):
        return f'<arg:proposition id="{name}" type="{role}"><arg:content>{text}</arg:content></arg:proposition>'

    def edge(source, target, details):
        return f'<edge id="e{source}" source="n{source}" target="n{target}"><data><arg:edge {details}/></data></edge>'

    steps = proposition(4, "premise", "Newts live there.") + proposition(1, "conclusion", "Keep the pond.")
    body = node(1, "thesis", "Untitled", "<arg:content>Keep the pond.</arg:content>") + node(
        2, "argument", "Newts", steps
    )
    body += node(3, "argument", "Newts can move.", "") + edge(3, 2, 'type="sketchedAttack"')
    body += edge(2, 1, 'sourcePropositionId="1" targetPropositionId="1" type="support"')
    graph = maps.loads(document("", body))
    assert texts(graph) == ["Keep the pond.", "Newts live there.", "Newts can move."]
    assert (types(graph), graph.nodes["argument-2"]["title"]) == (["support", "undercut"], "Newts")


def test_a_real_argunet_debate(shared_data):
    graph = argrecon.read(shared_data / "formats/argunet/Konsultation.graphml", report=(report := Report()))
    assert (graph.graph["topic"][:25], graph.graph["language"]) == ("Netzentwicklungsplan 2012", "de")
    assert not +report.repaired
    assert len(set(texts(graph))) == len(texts(graph)) > 62
    assert all(premises(graph, relation) and len(targets(graph, relation)) == 1 for relation in relations(graph))
    assert len({tuple(section) for _, section in graph.nodes(data="section") if section}) == 7


def test_gexf_has_the_statements_with_labels(maps, enriched):
    enriched.nodes["a1"]["text"] = "A <deposit>\x0c& more"
    theirs = nx.read_gexf(io.BytesIO(data := maps.dumps(enriched, "gexf")))
    assert set(theirs) == set(argrecon.flatten(enriched))
    assert (theirs.nodes["a1"]["label"], theirs.nodes["a1"]["strength"]) == ("A <deposit> & more", 0.625)
    edges = [edge for *_, edge in theirs.edges(data=True)]
    assert Counter(edge["label"] for edge in edges)["undercut"] == 2
    assert {edge["implicit_premises"] for edge in edges} == {"If so, then so.\nIf so, then so."}
    assert not re.search(rb"\d{4}-\d\d-\d\d", data)
