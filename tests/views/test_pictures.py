import copy
import json
import re
import subprocess
import sys

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from pygraphviz import AGraph

import argrecon
from argrecon.model import Report
from argrecon.strength import score
from argrecon.views.scene import scene
from argrecon.views.text import printable, width, wrap
from argrecon.views.weights import weigh


def boxes(svg):
    """Return the words in each node, as drawn by argrecon or by Graphviz."""
    nodes = etree.fromstring(svg).xpath("//*[starts-with(@class, 'node ')]")
    return [" ".join(line.text for line in node.iter("{*}text")) for node in nodes]


@pytest.fixture(params=["svg", "dot"])
def drawn(request, dumps):
    def draw(graph):
        text = dumps(graph, request.param)
        return boxes(text.encode() if request.param == "svg" else AGraph(string=text).draw(format="svg", prog="dot"))

    return draw


def test_words_tell_relations_and_assumptions_apart(drawn, debate):
    assert {
        "supports plausibility 0.90",
        "attacks plausibility 0.30",
        "undercuts",
        "jointly support",
        "Fog There is fog on the sound.",
        "ASSUMED, NOT STATED If a ship has radar, then it is on time. plausibility 0.30",
    } <= set(drawn(debate))


def test_strengths_are_drawn_once_a_map_is_scored(drawn, debate):
    assert "Fog There is fog on the sound. strength 0.50" in drawn(score(debate))


def test_markup_and_escapes_stay_text(drawn, map_of, hostile):
    graph = map_of(hostile)
    found = [words.replace(" ", "") for words in drawn(graph)]
    assert len(found) == len(graph)
    assert all(text.replace(" ", "") in found for text in hostile)


def test_svg_is_shapes_and_text_on_a_sheet_of_its_own(dumps, debate):
    root = etree.fromstring(dumps(debate, "svg"))
    assert {etree.QName(part).localname for part in root.iter()} == {
        "svg",
        "title",
        "g",
        "rect",
        "path",
        "polygon",
        "text",
    }
    assert root[1].get("fill") == "#ffffff"
    assert [root[1].get(name) for name in ("x", "y", "width", "height")] == root.get("viewBox").split()


def test_argdown_sections_hold_their_statements_and_the_assumptions_beside_them(debate):
    sections = scene(debate).sections
    assert sections["Fog"] == sections["Fog supports Late-implicit-1"] == "The weather"
    assert sections["Night"] == sections["Tired"] == "The crew"


def test_a_heading_that_is_no_group_ends_the_section_before_it(tmp_path):
    (path := tmp_path / "a.argdown").write_text(
        "# A\n\n[1]: x\n\n## B {isGroup: false}\n\n[2]: y\n\n# C {isGroup: false}\n\n[3]: z"
    )
    assert scene(argrecon.read(path)).sections == {"1": "A", "2": "A"}


def test_a_dialogue_is_drawn_as_its_argument_with_the_speakers(dumps):
    graph = nx.DiGraph([("said", "force"), ("force", "meant")])
    graph.add_node("said", kind="locution", text="Ann : Is it late?")
    graph.add_node("force", kind="illocution", text="Questioning")
    graph.add_node("meant", kind="statement", text="It is late.")
    assert boxes(dumps(graph, "svg", report := Report())) == ["Ann, questioning It is late."]
    assert report.lines() == ["not kept: dialogue nodes (2)"]
    assert "Ann : Is it late?" in dumps(graph, "html")


@pytest.mark.parametrize("format", ["html", "svg", "dot", "mermaid"])
def test_writing_leaves_the_graph_as_it_was(dumps, debate, format):
    before = copy.deepcopy(debate)
    dumps(debate, format)
    assert nx.utils.graphs_equal(debate, before)


def test_the_page_keeps_the_semantics_that_a_map_was_scored_with_and_notices_an_edit(debate):
    weights = weigh(score(debate, "euler"))
    assert (weights.semantics, weights.stale) == ("euler", False)
    assert weights.strengths["Late"] == debate.nodes["Late"]["strength"]
    debate.remove_node("Fog supports Late")
    assert (weigh(debate).semantics, weigh(debate).stale) == ("euler", True)


@given(st.text(), st.integers(3, 20))
def test_wrapping_loses_no_character(text, ems):
    assert "".join(wrap(text, ems)).replace(" ", "") == printable(text).replace(" ", "")


def test_lines_break_between_ideographs_but_not_before_their_punctuation():
    assert wrap("夜行列車、復活", 4.2) == ["夜行列", "車、復活"]
    assert all(width(line) <= 5 for line in wrap("m" * 40, 5))


@given(st.data())
def test_any_untidy_map_is_drawn(data):
    kinds = data.draw(st.lists(st.sampled_from(list(argrecon.model.Kind)), min_size=1, max_size=7))
    graph = nx.DiGraph()
    graph.add_nodes_from((str(at), {"kind": kind, "text": ""}) for at, kind in enumerate(kinds))
    graph.add_edges_from(data.draw(st.lists(st.tuples(*[st.sampled_from(list(graph))] * 2), max_size=12)))
    page = argrecon.io.maps.render(graph, "html", Report()).decode()
    details = json.loads(re.search('application/json">(.*)</script>', page)[1])
    assert (page.count('class="node '), page.count('class="edge"')) == (len(details["nodes"]), len(details["edges"]))


def test_declaring_the_formats_imports_no_drawing_code():
    script = "import argrecon, sys; argrecon.io.formats(); print([m for m in sys.modules if 'views.' in m])"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"
