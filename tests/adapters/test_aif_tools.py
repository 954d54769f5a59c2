"""What the xaif library, OVA3's loader and AIFdb's importer need of our output."""

import json
import re
from pathlib import Path

import pytest
import xaif

import argrecon
from argrecon.model import Report, implicit_premises, premises, relations

HERE = Path(__file__).parent
SESSION = "_164926129380455983"


def written(maps, graph, format="xaif"):
    return json.loads(maps.dumps(graph, format))


def with_ids(form):
    document = json.loads((HERE / "amf-int-ids.json").read_bytes())
    for entry in document["AIF"]["nodes"] + document["AIF"]["edges"]:
        entry |= {key: form(entry[key]) for key in ("nodeID", "fromID", "toID") if key in entry}
    return document


def attacked_by_a_service(document):
    """Have the xaif library add an attack, as a later module of a pipeline would."""
    service = xaif.AIF(document)
    first, second = [node["nodeID"] for node in service.nodes if node["type"] == "I"][:2]
    service.add_component("argument_relation", relation_type="CA", iNode_ID1=first, iNode_ID2=second)
    for name, key in (("nodes", "nodeID"), ("edges", "edgeID")):
        assert len({str(entry[key]) for entry in service.aif[name]}) == len(service.aif[name])
    return service.xaif


@pytest.mark.parametrize("form", [int, str, lambda number: f"{number}{SESSION}"])
def test_new_ids_follow_the_files_own_so_that_a_service_can_add_more(maps, form):
    document = written(maps, maps.enrich(maps.loads(with_ids(form))))
    assert [node["nodeID"] for node in document["AIF"]["nodes"]] == [form(number) for number in range(5)]
    assert [edge["edgeID"] for edge in document["AIF"]["edges"]] == [0, 1, 2, 3]
    assert document["argrecon"]["nodes"][str(form(3))]["implicit"]["step"] == 1
    back = maps.loads(attacked_by_a_service(document))
    assert list(relations(back)) == [str(form(2)), str(form(5))]
    assert len(implicit_premises(back, str(form(2)))) == 2
    assert [node["nodeID"] for node in written(maps, back)["AIF"]["nodes"]] == [form(number) for number in range(6)]


def test_a_map_from_another_format_is_numbered_and_gets_its_ids_back(maps, enriched):
    document = written(maps, enriched)
    assert {type(entry["nodeID"]) for entry in document["AIF"]["nodes"]} == {int}
    back = maps.loads(attacked_by_a_service(document))
    assert (list(back)[:-1], premises(back, "c4")) == (list(enriched), ["a5", "a6"])


def test_the_number_of_a_deleted_node_is_not_given_to_another(maps):
    graph = maps.through(maps.enrich(maps.loads(with_ids(int))), "xaif")
    graph.remove_node("2-implicit-2")
    graph.add_node("new", kind="statement", text="It is dark.")
    assert [node["nodeID"] for node in written(maps, graph)["AIF"]["nodes"]] == [0, 1, 2, 3, 5]


def test_a_files_own_names_stay_but_those_that_version_1_made_up_are_numbered(maps):
    named = with_ids(lambda number: f"n{number}")
    assert written(maps, maps.loads(named))["AIF"]["nodes"] == named["AIF"]["nodes"]
    old = written(maps, maps.loads(named | {"argrecon": {"version": 1}}))
    assert [node["nodeID"] for node in old["AIF"]["nodes"]] == [1, 2, 3]


def test_services_can_add_to_every_real_file_once_it_is_enriched(maps, real_files):
    graphs = [argrecon.read(file, report=Report()) for file in real_files("xaif", "ova", "arguebuf", "sadface")]
    for graph in graphs:
        if any(relations(graph)):
            attacked_by_a_service(written(maps, maps.enrich(graph)))


def unlinked(document):
    """Return the statements for which OVA3 finds no element in the text: by their id, else by their locution's."""
    text = document["text"]["txt"] if isinstance(document["text"], dict) else document["text"]
    elements, missing = set(re.findall('id="node([^"]*)"', text)), []
    for name in (node["nodeID"] for node in document["AIF"]["nodes"] if node["type"] == "I" and text):
        if str(name) not in elements:
            count, _, session = str(name).partition("_")
            other = str(name - 2) if isinstance(name, int) else f"{int(count) + 1}_{session}"
            missing += [] if other in elements else [name]
            elements.discard(other)
    return missing


def test_ova3_links_every_statement_of_an_enriched_map_to_its_text(maps, enriched, real_files):
    graphs = [enriched, *(maps.enrich(argrecon.read(file)) for file in real_files("xaif", "ova", "aml"))]
    graphs = [graph for graph in graphs if "source_text" in graph.graph and any(relations(graph))]
    assert len(graphs) > 15
    for graph in graphs:
        document = written(maps, graph)
        assert unlinked(document) == []
        back = maps.loads(document)
        assert back.graph["source_text"] == graph.graph["source_text"]
        assert dict(back.nodes(data="span")) == dict(graph.nodes(data="span"))
        assert written(maps, back) == document


def test_aifdbs_importer_finds_each_speaker_and_time(maps):
    nodes = [
        {"nodeID": "1", "type": "L", "text": "Ann van Lee : Wait."},
        {"nodeID": "2", "type": "L", "text": "Bo : No."},
    ]
    served = {
        "nodes": nodes,
        "edges": [],
        "locutions": [{"nodeID": "1", "personID": "1", "start": "2020-05-28 23:41:10"}],
    }
    document = written(maps, graph := maps.loads(served), "aif")
    assert document["locutions"] == [
        {"nodeID": "1", "personID": "1", "start": 1590709270},
        {"nodeID": "2", "personID": 2},
    ]
    assert document["participants"] == [
        {"participantID": "1", "firstname": "Ann", "surname": "van Lee"},
        {"participantID": 2, "firstname": "Bo", "surname": ""},
    ]
    for same in (graph, maps.loads(document)):
        assert written(maps, same)["AIF"]["locutions"][0]["start"] == "2020-05-28 23:41:10"


def test_every_real_debate_has_its_participants_and_times(maps, shared_data):
    for file in sorted((shared_data / "debates").glob("*/*.json")):
        document = written(maps, argrecon.read(file, report=Report()), "aif")
        people = {person["participantID"] for person in document["participants"]}
        assert set() < {locution["personID"] for locution in document["locutions"]} <= people, file
        assert all(isinstance(locution.get("start") or 0, int) for locution in document["locutions"]), file


@pytest.mark.parametrize("format", argrecon.io.registry.writable())
def test_the_scheme_key_is_the_scheme_in_every_output(maps, format):
    report = Report()
    output = maps.dumps(argrecon.read(HERE / "scheme-key.json"), format, report)
    if argrecon.io.formats()[format].holds_annotations:
        back = maps.loads(output, format)
        assert [back.nodes[relation]["text"] for relation in relations(back)] == ["Expert Opinion"]
    assert not re.search(rb'(?<!"type": )[">]RA["<]', output)
    assert b"ExpertOpinion_Scheme" in output or format not in ("turtle", "rdfxml", "jsonld")


def test_schemes_reach_aifdb_by_number_until_they_are_taken_off(maps, recycling):
    assert written(maps, recycling, "aif")["schemefulfillments"] == [{"nodeID": "c2", "schemeID": "14"}]
    graph = argrecon.read(HERE / "scheme-key.json")
    assert written(maps, graph, "aif")["schemefulfillments"] == [{"nodeID": "3", "schemeID": "15"}]
    del graph.nodes["3"]["text"]
    assert "text" not in maps.through(graph, "aif").nodes["3"]


def test_a_scheme_that_version_1_left_among_the_extras_is_found(maps):
    old = {"nodes": {"r": {"scheme": {"support": "SUPPORT_DEFAULT"}, "userdata": {"argrecon": {"text": "RA"}}}}}
    layer = {"version": 1, "nodes": {"r": {"extras": {"aif": {"scheme": "CauseToEffect"}}}}}
    assert maps.loads(old | {"userdata": {"argrecon": layer}}).nodes["r"]["text"] == "Cause To Effect"


def test_araucarias_relations_have_their_schemes_and_no_other_has_one(shared_data):
    graph = argrecon.read(shared_data / "formats/aif/araucaria-all-merged.json", report=Report())
    names = [graph.nodes[relation].get("text") for relation in relations(graph)]
    assert (len(names) - names.count(None), "RA" in names, "CA" in names) == (729, False, False)
