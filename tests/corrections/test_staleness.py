import io
import json
from pathlib import Path

import networkx as nx
import pytest

import argrecon
from argrecon.errors import FormatError
from argrecon.model import Kind, Report, relations
from argrecon.model.staleness import refreshed
from argrecon.strength import attribution

EDITS = {
    "premise": lambda f, graph: f.statement(graph, "fog").update(text="There is no fog in the harbour."),
    "assumption": lambda f, graph: f.assumed(graph, "fog")[0].update(text="The moon is cheese."),
    "deletion": lambda f, graph: f.delete(graph, "fog"),
    "side": lambda f, graph: graph.nodes[f.relation(graph, "fog")].update(kind=Kind.ATTACK),
    "topic": lambda f, graph: graph.nodes[f.relation(graph, "fog")].update(topic="Trains"),
}


def statuses(graph):
    return sorted(graph.nodes[relation]["reconstruction"]["status"] for relation in relations(graph))


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_in_a_file_leaves_no_verdict_proof_or_score(cli, ferry, format, edit):
    cli(f"enrich in/ferry.argdown -o map --to {format}")
    assert statuses(argrecon.read("map")) == ["bridged"] * 3
    ferry.edit("map", lambda graph: EDITS[edit](ferry, graph))
    graph = argrecon.read("map")
    assert statuses(graph) == ["bridged", "bridged", "stale"]
    assert ferry.record(graph, "fog")["verdict"] is None
    assert not ferry.record(graph, "fog").keys() & {"proof", "plausibility", "digest"}
    assert not any(data["implicit"].keys() & {"proved", "plausibility"} for data in ferry.assumed(graph, "fog"))


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_in_memory_is_written_as_stale_and_the_graph_is_left_alone(enriched, ferry, edit):
    EDITS[edit](ferry, enriched)
    argrecon.write(enriched, file := io.BytesIO(), "table", report=Report())
    assert json.loads(file.getvalue().splitlines()[0])["status"] == "stale"
    assert argrecon.flatten(enriched).edges["Fog", "Late", "Fog supports Late"]["status"] == "stale"
    assert statuses(enriched) == ["bridged"] * 3
    assert ferry.assumed(enriched, "fog") == [] or ferry.assumed(enriched, "fog")[0]["implicit"]["proved"]
    assert attribution(enriched, "Late").strength == argrecon.score(enriched).nodes["Late"]["strength"]
    assert statuses(enriched) == ["bridged", "bridged", "stale"]


def test_ids_spacing_and_accents_are_no_edits(cli, method, ferry):
    graph = argrecon.read("in/ferry.argdown")
    graph.nodes["Fog"]["text"] = "There is fog at the café."
    graph = nx.relabel_nodes(method.enrich(graph), lambda node: f"{node}!")
    graph.nodes["Fog!"]["text"] = "There is fog  at the cafe\u0301. "
    assert refreshed(graph) is graph


def test_strengths_go_when_a_relation_becomes_stale(enriched, ferry):
    ferry.delete(argrecon.score(enriched), "fog")
    assert not nx.get_node_attributes(refreshed(enriched), "strength")


@pytest.mark.parametrize("command", ["explain {}", "score {}", "convert {} --to csv", "convert {} --to html"])
def test_every_command_sees_a_stale_assumption(cli, command):
    output = cli(command.format("stale-assumption.argdown")).stdout
    assert "stale" in output
    assert not any(old in output for old in ("0.828", "0.83", "0.616", "shrouded"))


def test_a_damaged_record_is_an_error(cli):
    row = json.loads(cli("enrich in/ferry.argdown --to table").stdout.splitlines()[0])
    row["argrecon"]["reconstruction"]["judged"] = 7
    with pytest.raises(FormatError, match="damaged"):
        argrecon.read(io.StringIO(json.dumps(row)))


VERSION_1 = sorted((Path(__file__).parent / "version1").iterdir())


@pytest.mark.parametrize("file", VERSION_1, ids=lambda file: file.name)
@pytest.mark.parametrize("settings", ["usual", "others"])
class TestVersion1:
    """Release 0.1 wrote these files. Its proofs have "Besides," set aside, and a pronoun filled in."""

    @pytest.fixture
    def graph(self, file, settings):
        graph = argrecon.read(file)
        for relation in relations(graph) if settings == "others" else ():
            graph.nodes[relation]["reconstruction"]["digest"] = "0" * 24
        return graph

    def test_it_opens_whole(self, graph, ferry):
        assert refreshed(graph) is graph
        assert statuses(graph) == ["bridged", "open"]
        assert ferry.record(graph, "fog")["proof"]["core"] == ["P1", "I1", "L1"]
        assert ferry.assumed(graph, "fog")[0]["implicit"]["plausibility"] == 0.616

    @pytest.mark.parametrize("edit", ["premise", "assumption", "deletion", "side"])
    def test_an_edit_is_found(self, graph, ferry, edit):
        EDITS[edit](ferry, graph)
        assert statuses(refreshed(graph)) == ["open", "stale"]

    def test_a_changed_claim_is_found(self, graph, ferry):
        for data in graph.nodes.values():
            if data.get("text") == "The ferry will be late.":
                data["text"] = "The ferry will not be late."
        assert statuses(refreshed(graph)) == ["stale", "stale"]


def test_saving_on_windows_is_no_edit(cli, format):
    cli(f"enrich in/ferry.argdown -o map --to {format}")
    text = Path("map").read_text(encoding="utf-8-sig")
    Path("map").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert statuses(argrecon.read("map")) == ["bridged"] * 3
    cli(f"enrich in/ferry.argdown -o map --to {format}")
