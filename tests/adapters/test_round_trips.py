"""What survives a passage through each format."""

import os
import subprocess
import sys
from collections import Counter
from itertools import permutations

import networkx as nx
import pytest

import argrecon
from argrecon.errors import FormatError
from argrecon.model import ANNOTATIONS, RELATIONS, Kind, Report, relations

EXACT = ["aif", "arguebuf", "graphml", "turtle", "rdfxml", "jsonld"]
MAIN = ["microtext", "aif", "xaif", "turtle", "argdown"]


def meaning(graph, annotations=ANNOTATIONS):
    """The statements, linked premises, undercuts and annotations, whatever the ids and the order."""
    labels = {
        node: repr((str(data["kind"]), None if data["kind"] in RELATIONS else data.get("text"), "implicit" in data))
        + repr([canonical(data.get(key)) for key in annotations])
        for node, data in graph.nodes(data=True)
    }
    texts = Counter(labels.values())
    for _ in range(3):
        sides = (graph.pred, graph.succ)
        labels = {n: hash((labels[n], *(tuple(sorted(labels[m] for m in side[n])) for side in sides))) for n in graph}
    return texts, Counter(labels.values())


def canonical(value):
    if isinstance(value, dict):
        return sorted((key, canonical(item)) for key, item in value.items())
    if isinstance(value, list):
        return [canonical(item) for item in value]
    return float(value) if type(value) is int else value


def structural(report):
    """The losses, less those of another format's own details, and of where statements stand and who said them."""
    aside = ("details", "topic", "titles", "sections", "speakers", "source text", "languages")
    return [what for what in +report.lost if not any(word in what for word in aside)]


@pytest.mark.parametrize("format", EXACT)
def test_an_enriched_map_comes_back_exactly(maps, enriched, format):
    report = Report()
    assert maps.whole(maps.through(enriched, format, report)) == maps.whole(enriched)
    assert report.lines() == []


@pytest.mark.parametrize("format", [*EXACT, "xaif"])
def test_any_generated_map_comes_back_exactly(maps, format):
    for seed in range(60):
        graph, report = maps.random(seed), Report()
        back = maps.through(graph, format, report)
        if format == "xaif":
            assert back.graph.pop("extras").keys() == {"xaif"}  # the drawing
        assert maps.whole(back) == maps.whole(graph), seed
        assert report.lines() == []


@pytest.mark.parametrize(("first", "second"), list(permutations(MAIN, 2)))
def test_generated_maps_survive_any_two_main_formats(maps, first, second):
    for seed in range(12):
        graph = maps.random(seed, tidy=True)
        for data in graph.nodes.values() if "argdown" in (first, second) else ():
            data.update({"text": " ".join(data["text"].split())} if "text" in data else {})
        report = Report()
        back = maps.through(maps.through(maps.through(graph, first, report), second, report), first, report)
        assert structural(report) in ([], ["annotations"]), seed
        kept = () if structural(report) else ANNOTATIONS
        assert meaning(back, kept) == meaning(graph, kept), seed


@pytest.mark.parametrize("format", ["microtext", "argdown", "table", "csv"])
def test_what_an_untidy_map_loses_is_reported(maps, format):
    for seed in range(60):
        graph, report = maps.random(seed), Report()
        data = maps.dumps(graph, format, report)
        if format in ("table", "csv"):  # each row has statements of its own
            back = maps.loads(data, format) if any(relations(graph)) else nx.DiGraph()
            assert structural(report) or meaning(back)[0].keys() == meaning(graph)[0].keys(), seed
        else:
            assert meaning(maps.loads(data, format)) == meaning(graph) or structural(report), seed


@pytest.mark.parametrize("format", [*MAIN, "arguebuf", "graphml", "rdfxml", "jsonld"])
def test_real_maps_survive_or_the_loss_is_reported(maps, real_files, microtexts, format):
    argdown = [file for file in real_files("argdown") if file.suffix == ".argdown" and file.stat().st_size < 4000]
    whole = 0
    for file in [*real_files("aif", "xaif", "ova", "arguebuf", "aif-rdf"), *microtexts[::15], *argdown[::3]]:
        try:
            graph = argrecon.read(file, report=Report())
        except FormatError:
            assert file.suffix == ".argdown"  # some of those are samples of errors
            continue
        if graph or format != "microtext":
            report = Report()
            back = maps.through(graph, format, report)
            if format in ("microtext", "argdown") and set(structural(report)) - {"names of schemes"}:
                continue
            assert (meaning(back), structural(report)[1:]) == (meaning(graph), []), file
            whole += 1
    assert whole > 50


def test_a_microtext_comes_back_byte_for_byte_through_other_formats(maps, recycling, recycling_xml):
    for format in [*EXACT, "xaif"]:
        recycling = maps.through(recycling, format)
    assert maps.dumps(recycling, "microtext") == recycling_xml


@pytest.mark.parametrize("format", [*EXACT, "xaif", "microtext", "table", "csv"])
def test_a_chain_deeper_than_the_stack_converts(maps, format):
    depth = 2 * sys.getrecursionlimit()
    graph = nx.DiGraph()
    graph.add_nodes_from(["claim", "premise"], kind=Kind.STATEMENT, text="So it is.")
    for number in range(depth):
        graph.add_node(f"r{number}", kind=Kind.ATTACK)
        graph.add_edges_from([("premise", f"r{number}"), (f"r{number}", f"r{number - 1}" if number else "claim")])
    assert nx.shortest_path_length(maps.through(graph, format), f"r{depth - 1}", "r0") == depth - 1


@pytest.mark.parametrize("format", ["graphml", "turtle", "rdfxml", "jsonld"])
def test_extras_longer_than_parsers_allow_one_text_to_be(maps, recycling, format):
    recycling.graph["extras"]["other"] = {"text": "long " * 3_500_000}
    assert maps.through(recycling, format).graph == recycling.graph


def test_output_is_the_same_on_every_run(maps, enriched):
    script = (
        "import argrecon, sys\n"
        "graph = argrecon.read(sys.stdin.buffer)\n"
        "for name in argrecon.io.registry.writable(): argrecon.write(graph, sys.stdout.buffer, name)"
    )
    first, second = (
        subprocess.run(
            [sys.executable, "-c", script],
            input=maps.dumps(enriched, "aif"),
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed in "12"
    )
    assert first == second != b""


@pytest.mark.parametrize("format", [*EXACT, "xaif", "microtext", "table", "csv"])
def test_an_edit_to_the_visible_text_wins(maps, enriched, format):
    data = maps.dumps(enriched, format).replace(b"Shops say", b"Grocers say")
    texts = [text for _, text in maps.through(maps.loads(data), "microtext").nodes(data="text")]
    assert "Grocers say that returns cost them time," in texts
    assert not any("Shops" in text for text in texts if text)


@pytest.mark.parametrize("format", ["microtext", "graphml", "rdfxml"])
def test_xml_reports_the_characters_that_it_cannot_hold(maps, recycling, format):
    recycling.nodes["a1"]["text"] = "A\x0cdeposit"
    report = Report()
    assert maps.through(recycling, format, report).nodes["a1"]["text"] == "A deposit"
    assert +report.lost == {"control characters": 1}
