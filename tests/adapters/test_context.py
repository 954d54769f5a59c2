"""Titles, sections, speakers, spans, the source text and languages."""

import json
import random

import pytest

import argrecon
from argrecon.errors import FormatError
from argrecon.model import UTTERANCES, Report

CARRIERS = ["aif", "xaif", "arguebuf", "turtle", "ntriples", "rdfxml", "jsonld"]


def quoted(graph):
    return {node: graph.graph["source_text"][slice(*span)] for node, span in graph.nodes(data="span") if span}


def speakers(graph):
    return {node: name for node, name in graph.nodes(data="speaker") if name}


def dialogue(*turns, edges="", **lists):
    """Nodes as "id type text", and edges as paths such as "1>2>3"."""
    nodes = [dict(zip(("nodeID", "type", "text"), turn.split(" ", 2), strict=True)) for turn in turns]
    paths = [path.split(">") for path in edges.split()]
    links = [{"fromID": start, "toID": end} for path in paths for start, end in zip(path, path[1:], strict=False)]
    return {"nodes": nodes, "edges": links, **lists}


@pytest.mark.parametrize("format", CARRIERS)
def test_any_context_comes_back_exactly(maps, format):
    for seed in range(40):
        graph, rng = maps.random(seed), random.Random(seed)
        texts = [text for _, text in graph.nodes(data="text") if text]
        graph.graph |= {"source_text": (text := "\n".join(texts)), "language": "de"}
        for data in graph.nodes.values():
            context = {"title": rng.choice(texts), "section": rng.choices(texts, k=2), "language": "he"}
            if data["kind"] in UTTERANCES:
                context |= {"speaker": rng.choice(texts), "span": sorted(rng.choices(range(len(text) + 1), k=2))}
            data |= {key: value for key, value in context.items() if rng.random() < 0.6}
        back = maps.through(graph, format)
        for whole in (back, graph):  # lists that the format has gained
            whole.graph.pop("extras", None)
        assert (back.graph, dict(back.nodes.items())) == (graph.graph, dict(graph.nodes.items())), seed


@pytest.mark.parametrize("format", ["aif", "xaif", "arguebuf"])
def test_context_is_in_the_formats_own_places_and_outlasts_the_layer(maps, recycling, format):
    recycling.nodes["a4"]["speaker"] = "The Shops"
    document = json.loads(maps.dumps(recycling, format))
    del document["userdata" if format == "arguebuf" else "argrecon"]
    back = maps.loads(document)
    assert list(speakers(back).values()) == ["The Shops"]
    assert format == "aif" or list(quoted(back).values()) == list(quoted(recycling).values())
    assert maps.dumps(maps.through(recycling, format), format) == maps.dumps(recycling, format)


def test_a_microtext_is_its_segments_without_what_annotators_supplied(recycling):
    assert recycling.graph["source_text"].endswith("So bring in the deposit! Thanks for reading.")
    assert quoted(recycling) == {f"a{number}": recycling.nodes[f"a{number}"]["text"] for number in range(1, 7)}


def test_microtext_xml_reports_what_it_cannot_hold(maps, recycling):
    recycling.nodes["a1"].update(speaker="Ann", title="Deposit")
    maps.dumps(recycling, "microtext", report := Report())
    assert +report.lost == {"speakers": 1, "titles": 1}


def test_the_speaker_is_never_the_annotator(maps):
    graph = maps.loads(
        dialogue(
            "1 L Dr. Lee : It is late.",
            "2 YA Asserting",
            "3 I It is late.",
            "4 L Kim: Dr. Lee : It is late.",
            "5 YA Analysing",
            "6 L Kim: Bo : an earlier wording",
            "7 L Bo says 'no'",
            "8 YA Disagreeing",
            edges="4>5>1>2>3 7>8>3",
            locutions=[{"nodeID": "4", "personID": 9}],
            participants=[{"participantID": 9, "firstname": "Kim", "surname": ""}],
        )
    )
    assert speakers(graph) == {"1": "Dr. Lee", "3": "Dr. Lee", "7": "Bo"}


def test_what_is_reported_belongs_to_the_one_who_is_quoted(maps):
    turns = "1 L Bo : Ann : Wait.", "2 YA Asserting", "3 L Ann : Wait.", "4 YA Asserting", "5 I We should wait."
    assert speakers(maps.loads(dialogue(*turns, edges="1>2>3>4>5"))) == {"1": "Bo", "3": "Ann", "5": "Ann"}


def test_a_listed_speaker_outranks_words_that_only_seem_to_name_one(maps):
    people = [{"participantID": 0, "firstname": "Bob", "surname": "None"}]
    said = [{"nodeID": "1", "personID": 0}, {"nodeID": "2", "personID": "Wilma:"}]
    document = dialogue(
        "1 L Note: it rains.", "2 L Why?", "3 L How about this: go.", locutions=said, participants=people
    )
    assert speakers(maps.loads({"AIF": document})) == {"1": "Bob", "2": "Wilma"}


def test_real_debates_have_their_speakers_and_none_of_their_annotators(shared_data):
    annotators = {
        "Barbara",
        "Jacky",
        "Rory",
        "Anna",
        "M",
        "Joanne",
        "Clara",
        "Steffi",
        "Martyna",
        "Hyewon",
        "Joanna",
        "Qi",
    }
    statements = []
    for file in (shared_data / "debates").glob("*/*.json"):
        graph = argrecon.read(file, report=Report())
        assert annotators.isdisjoint(speakers(graph).values()), file
        statements += [data for data in graph.nodes.values() if data["kind"] == "statement"]
    assert sum("speaker" in data for data in statements) > 0.95 * len(statements)


def test_xaif_highlights_give_spans_in_plain_text(maps):
    html = (
        'Ann<div><br></div><div><span id="node1">It&#39;s <b>late</b></span> &amp; <span id="node9">dark</span></div>'
    )
    lists = dialogue("1 L Ann : It's late", "2 YA Asserting", "3 I It is late.", edges="1>2>3")
    graph = maps.loads({"AIF": lists, "text": {"txt": html, "url": "u"}})
    assert (graph.graph["source_text"], quoted(graph)) == ("Ann\n\nIt's late & dark", dict.fromkeys("13", "It's late"))
    assert json.loads(maps.dumps(graph, "xaif"))["text"] == {"txt": html, "url": "u"}
    graph.graph["source_text"] = "<b>  It's late"
    text = json.loads(maps.dumps(graph, "xaif"))["text"]["txt"]
    assert text.startswith('&lt;b&gt;  <span class="highlighted" id="node1">')


def test_a_services_marks_are_checked_against_the_words(maps):
    html = '<span id="0">We should eat.</span> <span id="1">Why?</span>'
    graph = maps.loads({"AIF": dialogue("1 L We should eat.", "9 L Why?", "0 L Unsaid"), "text": html})
    assert quoted(graph) == {"1": "We should eat.", "9": "Why?"}


def test_spans_in_real_files_quote_their_statements(real_files):
    pairs = []
    for file in real_files("ova", "aml"):
        graph = argrecon.read(file, report=Report())
        pairs += [(words.strip(), graph.nodes[node]["text"].strip()) for node, words in quoted(graph).items()]
    assert sum(words == text for words, text in pairs) > 0.7 * len(pairs) > 20


def test_sadface_and_aml_give_their_sources(maps):
    atom = {"id": "a", "type": "atom", "text": "Late.", "sources": [{"resource_id": "r", "offset": 3, "length": 4}]}
    sadface = maps.loads({"nodes": [atom], "resources": [{"id": "r", "type": "text", "content": "So late."}]})
    unit = '<PROP identifier="a"><PROPTEXT offset="3">late</PROPTEXT><OWNER name="Ann"/></PROP>'
    aml = maps.loads(f"<ARG><TEXT>So late.</TEXT><AU>{unit}</AU></ARG>")
    assert (quoted(sadface), quoted(aml), speakers(aml)) == ({"a": "late"}, {"a": "late"}, {"a": "Ann"})


@pytest.mark.parametrize("wrong", [{"span": [4, 2]}, {"span": "1-2"}, {"section": [1]}, {"speaker": 3}])
def test_context_of_the_wrong_shape_is_an_error(maps, wrong):
    with pytest.raises(FormatError, match=f'"{next(iter(wrong))}" of node "1"'):
        maps.loads(dialogue("1 I Late.", argrecon={"version": 2, "nodes": {"1": wrong}}))
