"""Kialo, brat, AML and SADFace."""

import json
import random
import re

import networkx as nx
import pytest

import argrecon
from argrecon.errors import FormatError
from argrecon.model import Report, implicit_premises, relation_type, relations

KIALO = r"""Discussion Title: Should we cycle?

1. We should cycle.
1.1. Pro: It is [cheap \(mostly\)](https://example.org/a_\(b\)).
1.1.1. Con: -> See 1.2.
1.2. Con: Bicycles get
stolen \[often\].

Sources:
1. A survey
"""
BRAT = """\
T3\tPremise 60 65;70 75\tlocks break
T1\tMajorClaim 0 15\twe should cycle
T2\tClaim 20 31\tit is cheap
T4\tPremise 80 90\tnot mine
T5\tMajorClaim 95 99\tcycle
A1\tStance T2 For
R1\tattacks Arg1:T3 Arg2:T2\t
R2\tUndercut Arg2:R1 Arg1:T4
#1\tAnnotatorNotes T2\tunsure
"""
AML = """\
<?xml version="1.0"?>
<!DOCTYPE ARG SYSTEM "argument.dtd">
<ARG><TEXT>It is cheap. Cycle. It rains. It is fun.</TEXT>
<AU><PROP identifier="A"><PROPTEXT offset="13">Cycle</PROPTEXT><INSCHEME scheme="Consequences" schid="0"/></PROP>
<REFUTATION><AU><PROP identifier="R"><PROPTEXT offset="20">It rains</PROPTEXT><OWNER name="Bo"/></PROP>
</AU></REFUTATION>
<LA><AU><PROP identifier="B"><PROPTEXT offset="0">It is cheap</PROPTEXT><INSCHEME scheme="Consequences" schid="0"/>
</PROP></AU><AU><PROP identifier="C" missing="yes"><PROPTEXT offset="-1">Thrift is good</PROPTEXT></PROP></AU></LA>
<CA><AU><PROP identifier="D" missing="yes"><PROPTEXT offset="-1">It is healthy</PROPTEXT></PROP></AU>
<AU><PROP identifier="E"><PROPTEXT offset="30">It is fun</PROPTEXT></PROP></AU></CA>
</AU></ARG>
"""
SADFACE = json.dumps(
    {
        "metadata": {"core": {"id": "7", "title": "Cycling", "analyst_name": "Bo"}},
        "nodes": [
            *({"id": name, "type": "atom", "text": f"{name}!"} for name in "abc"),
            {"id": "s", "type": "scheme", "name": "Expert Opinion"},
            {"id": "u", "type": "scheme", "name": "Conflict", "metadata": {"note": 1}},
        ],
        "edges": [{"id": ends, "source_id": ends[0], "target_id": ends[1]} for ends in ("bs", "sa", "cu", "us", "cz")],
        "resources": [],
    },
    indent=1,
)
TEXTS = {"kialo": KIALO, "brat": BRAT, "aml": AML, "sadface": SADFACE}


def outline(graph):
    def sources(relation):
        return [node for node in graph.pred[relation] if graph.nodes[node]["kind"] == "statement"]

    return [(*sources(relation), relation_type(graph, relation), *graph[relation]) for relation in relations(graph)]


def texts(graph):
    return [data["text"] for data in graph.nodes.values() if data["kind"] == "statement"]


def test_kialo_reuses_claims_and_sets_links_aside(maps):
    graph = maps.loads(KIALO)
    assert texts(graph) == ["We should cycle.", "It is cheap (mostly).", "Bicycles get stolen [often]."]
    assert outline(graph) == [("1.1", "support", "1"), ("1.2", "attack", "1.1"), ("1.2", "attack", "1")]
    assert graph.nodes["1.1"]["extras"]["kialo"]["links"] == ["https://example.org/a_(b)"]
    assert graph.graph == {"topic": "Should we cycle?", "extras": {"kialo": {"sources": ["1. A survey"]}}}


def test_kialo_with_several_theses_and_texts_below_their_labels(maps):
    graph = maps.loads("Discussion Title: Which?\n\n1.1. Thesis: Bus.\n\n1.1.1. PRO:\nCheap.\n\n1.2. Thesis: Tram.")
    assert (texts(graph), outline(graph)) == (["Bus.", "Cheap.", "Tram."], [("1.1.1", "support", "1.1")])


def test_brat_aims_stances_at_the_first_major_claim(maps):
    graph = maps.loads(BRAT)
    assert texts(graph) == ["we should cycle", "it is cheap", "locks break", "not mine", "cycle"]
    assert outline(graph) == [("T3", "attack", "T2"), ("T4", "undercut", "R1"), ("T2", "support", "T1")]
    assert (graph.nodes["T5-restates"]["kind"], *graph["T5-restates"]) == ("rephrase", "T1")
    assert graph.graph["extras"]["brat"]["other"] == ["#1\tAnnotatorNotes T2\tunsure"]


def test_an_unknown_brat_label_is_never_taken_for_support(maps):
    graph = maps.loads(BRAT.replace("attacks", "elaborates"), report=(report := Report()))
    assert graph.nodes["R1"]["kind"] == "other"
    assert "elaborates" in report.lines()[0]


def test_aml_links_premises_and_marks_the_missing_ones(maps):
    graph = maps.loads(AML)
    assert texts(graph) == ["It is cheap", "Cycle", "It rains", "It is fun", "Thrift is good", "It is healthy"]
    assert outline(graph) == [
        ("R", "attack", "A"),
        ("B", "C", "support", "A"),
        ("D", "support", "A"),
        ("E", "support", "A"),
    ]
    assert [implicit_premises(graph, relation) for relation in relations(graph)] == [[], ["C"], [], []]
    assert graph.nodes["B-A"]["text"] == "Consequences"
    assert graph.nodes["R"]["extras"]["aml"]["OWNER"] == [{"name": "Bo"}]


def test_sadface_keeps_schemes_and_undercuts(maps):
    graph = maps.loads(SADFACE, report=(report := Report()))
    assert outline(graph) == [("b", "support", "a"), ("c", "undercut", "s")]
    assert (graph.graph["id"], graph.graph["topic"], graph.nodes["s"]["text"]) == ("7", "Cycling", "Expert Opinion")
    assert graph.nodes["u"]["extras"] == {"sadface": {"metadata": {"note": 1}}}
    assert report.lines() == ["repaired: edges to absent nodes (1)"]


@pytest.mark.parametrize(
    ("file", "statements", "supports", "attacks"),
    [
        ("brat/made-library.ann", 6, 2, 2),
        ("aml/made-coat.aml", 5, 2, 1),
        ("sadface/hangback.json", 4, 1, 1),
        ("sadface/minimal.json", 0, 0, 0),
    ],
)
def test_real_files(shared_data, file, statements, supports, attacks):
    kinds = [kind for _, kind in argrecon.read(shared_data / "formats" / file).nodes(data="kind")]
    assert [kinds.count(kind) for kind in ("statement", "support", "attack")] == [statements, supports, attacks]


@pytest.mark.parametrize("name", ["free-speech-2867.txt", "hate-speech-6148.txt"])
def test_real_kialo_debates(shared_data, name):
    file = shared_data / "formats" / "kialo" / name
    graph, text = argrecon.read(file), file.read_text(encoding="utf-8")
    types = [relation[1] for relation in outline(graph)]
    assert [types.count("support"), types.count("attack")] == [text.count(". Pro: "), text.count(". Con: ")]
    assert len(texts(graph)) == len(types) + 1 - text.count(": -> See ")
    assert not [text for text in texts(graph) if re.search(r"\\|\]\(|\r", text)]


@pytest.mark.parametrize("format", TEXTS)
def test_a_byte_order_mark_and_crlf_make_no_difference(maps, format):
    assert nx.utils.graphs_equal(
        maps.loads("\ufeff" + TEXTS[format].replace("\n", "\r\n")), maps.loads(TEXTS[format], format)
    )


@pytest.mark.parametrize(
    ("format", "old", "new", "message"),
    [
        ("kialo", "1.1.1.", "1.3.1.", "5: claim 1.3.1 has no parent"),
        ("kialo", "See 1.2.", "See 1.1.1.", "5: claim 1.1.1 refers to"),
        ("kialo", "1.2. Con:", "1.2. Maybe:", "6: claim 1.2 takes no side"),
        ("kialo", "1.2. Con:", "1.1. Con:", "6: two claims"),
        ("brat", "Arg1:T3", "Arg1:T9", '7: no span or relation has the id "T9"'),
        ("brat", "T4\t", "T3\t", "4: two annotations"),
        ("brat", "80 90", "eighty", "4: .* is no brat annotation"),
        ("aml", '<PROPTEXT offset="30">It is fun</PROPTEXT>', "", "10: an <AU> needs"),
        ("sadface", '"atom"', '"molecule"', 'node "a" has the type "molecule"'),
        ("sadface", '"id": "b"', '"id": "a"', "two different nodes"),
    ],
)
def test_errors(maps, format, old, new, message):
    with pytest.raises(FormatError, match=message):
        maps.loads(TEXTS[format].replace(old, new), format)


@pytest.mark.parametrize("format", TEXTS)
def test_damaged_files_give_a_map_or_our_own_error(maps, format):
    rng, pieces, outcomes = random.Random(0), re.findall(r'"[^"]*"|\w+|\W', TEXTS[format]), set()
    for _ in range(300):
        damaged = list(pieces)
        damaged[rng.randrange(len(pieces))] = rng.choice([*rng.sample(pieces, 4), "", "[]", "null"])
        try:
            outcomes.add(type(maps.loads("".join(damaged), format)))
        except FormatError as error:
            outcomes.add(type(error))
    assert outcomes == {nx.DiGraph, FormatError}
