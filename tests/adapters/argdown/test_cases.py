"""Small inputs that other tools get wrong."""

import json

import networkx as nx
import pytest

import argrecon
from argrecon.errors import FormatError
from argrecon.model import Report, premises


@pytest.fixture
def case(shared_data):
    return lambda number: next((shared_data / "formats" / "cases").glob(f"{number}-*"))


@pytest.fixture
def through(maps):
    """Convert without the source text, which would otherwise ride along and hide a fault."""

    def convert(graph, format):
        graph.graph.pop("extras", None)
        return maps.through(graph, format)

    return convert


def test_a_contradiction_stated_twice_is_one(case, through):
    graph = argrecon.read(case("02"))
    for result in (graph, through(graph, "argdown"), through(through(graph, "aif"), "argdown")):
        assert [data.get("symmetric") for data in result.nodes.values() if data["kind"] != "statement"] == [True]


@pytest.mark.parametrize("format", ["argdown", "aif"])
def test_a_contradicted_premise_keeps_its_conflict_and_its_argument(argdown, case, through, format):
    found = [set(relation) for relation in argdown.relations(through(argrecon.read(case("03")), format))]
    assert len(found) == 2
    assert {"There is fog.", "attack", "There is no fog."} in found
    assert {"There is no fog.", "support", "We can sail."} in found


def test_crlf(argdown, case):
    data = case("05").read_bytes()
    assert b"\r\n" in data
    assert nx.utils.graphs_equal(argdown.loads(data), argdown.loads(data.replace(b"\r", b"")))


def test_brackets_in_text(argdown, case, official):
    [model] = official([argdown.dumps(argrecon.read(case("06")), lost=None)])
    texts = {node["text"] for node in json.loads(case("06").read_bytes())["nodes"] if node["type"] == "I"}
    assert {statement["text"] for statement in model["statements"]} == texts


def test_bad_yaml_and_a_stray_relation_name_their_line(case, shared_data):
    for file in (case("08"), shared_data / "formats" / "argdown" / "lexer-relation-after-emptyline.argdown"):
        with pytest.raises(FormatError, match=f"{file.name}:3: "):
            argrecon.read(file)


def test_indented_json_is_read_and_never_written(argdown, case):
    graph = argrecon.read(case("09b"), report=Report())
    assert argdown.dumps(graph).startswith("[Tea]: Tea is ready. {source: kitchen, sure: true}\n  + [Whistle]")


def test_support_and_attack_on_an_inference(argdown, case, through):
    graph = argrecon.read(case("12"))
    again = through(through(graph, "argdown"), "aif")
    assert premises(again, "3") == ["2"]
    assert argdown.relations(again) == argdown.relations(graph)
