import re

import pytest
from argrecon_adapters.brat.writer import text_file
from click.testing import CliRunner

import argrecon
from argrecon.cli import main
from argrecon.errors import FormatError
from argrecon.model import Report, implicit_premises, premises, relation_type, relations, targets

TEXT = "Filters\r\nThe filter, we find, removes dust. Readings fell. They were\r\nchecked."
SPANS = """\
T1\town_claim 9 19\tThe filter
T2\town_claim 30 42\tremoves dust
T3\tdata 44 57\tReadings fell
T4\tdata 59 68;70 77\tThey were checked
"""


def outline(graph):
    def words(nodes):
        return [graph.nodes[node].get("text") or relation_type(graph, node) for node in nodes]

    return sorted(
        (words(premises(graph, node)), words(implicit_premises(graph, node)), words([node, *targets(graph, node)]))
        for node in relations(graph)
    )


def test_parts_of_the_same_are_one_statement(maps):
    lines = "R1\tparts_of_same Arg1:T2 Arg2:T1\t\nR2\tsupports Arg1:T3 Arg2:T2\nR3\tsupports Arg1:T3 Arg2:T1\n"
    graph = maps.loads(SPANS + lines)
    assert outline(graph) == [(["Readings fell"], [], ["support", "The filter removes dust"])]
    assert (list(graph), graph.nodes["T1"]["span"]) == (["T1", "T3", "T4", "R2"], [9, 42])


@pytest.mark.parametrize("roles", ["Premise:T3 Claim:T2", "Claim:T2 Premise:T3", "To:T2 Datum:T3", "X:T3 Y:T2"])
def test_named_roles_give_the_direction(maps, roles):
    graph = maps.loads(f"{SPANS}R1\tsupports {roles}")
    assert (premises(graph, "R1"), targets(graph, "R1")) == (["T3"], ["T2"])


def test_an_event_links_premises_and_its_trigger_is_no_statement(maps):
    graph = maps.loads(f"{SPANS}T5\tSupport 21 28\twe find\nE1\tSupport:T5 Claim:T2 Premise:T3 Premise2:T4\n")
    assert (premises(graph, "E1"), targets(graph, "E1"), "T5" in graph) == (["T3", "T4"], ["T2"], False)
    with pytest.raises(FormatError, match="^5: its roles don't tell"):
        maps.loads(f"{SPANS}E1\tSupport:T1 Premise:T2 Premise2:T3 Premise3:T4\n")


@pytest.mark.parametrize(("text", "fits"), [(TEXT, True), ("Another text.", False)])
def test_the_text_beside_it_is_the_source_if_it_fits(tmp_path, text, fits):
    (tmp_path / "a.txt").write_bytes(text.encode())
    (tmp_path / "a.ann").write_text(SPANS)
    graph = argrecon.read(tmp_path / "a.ann", report=(report := Report()))
    assert (graph.graph.get("source_text"), bool(report.lines())) == ((TEXT, False) if fits else (None, True))


def test_linked_premises_undercuts_and_assumptions_come_back(maps, enriched):
    for data in enriched.nodes.values():
        if data["kind"] == "support":
            data.pop("text", None)
    assert outline(maps.through(enriched, "brat")) == outline(enriched)


def test_every_offset_quotes_the_text_and_relations_join_spans(maps):
    for seed in range(60):
        graph = maps.random(seed)
        graph.graph["source_text"] = first = next(iter(graph.nodes.values()))["text"]
        next(iter(graph.nodes.values()))["span"] = [0, len(first)]
        text, lines = text_file(graph)[1].decode(), maps.dumps(graph, "brat").decode().split("\n")[:-1]
        for name, middle, *words in (line.split("\t", 2) for line in lines):
            if name.startswith("T"):
                parts = re.findall(r"(\d+) (\d+)", middle)
                assert [" ".join(text[int(start) : int(end)] for start, end in parts)] == words, seed
            elif name.startswith("R"):
                assert re.fullmatch(r"\w+ Arg1:T\d+ Arg2:T\d+", middle), seed
        assert len(maps.through(graph, "brat")) > 0


def test_a_corpus_with_an_unannotated_file_is_written_with_its_texts(tmp_path):
    (corpus := tmp_path / "corpus").mkdir()
    for name, annotations in (("a", SPANS), ("b", "")):
        (corpus / f"{name}.txt").write_bytes(TEXT.encode())
        (corpus / f"{name}.ann").write_text(annotations)
    assert (
        CliRunner().invoke(main, ["convert", str(corpus), "--to", "brat", "-o", str(tmp_path / "out")]).exit_code == 0
    )
    assert {file.name: file.read_bytes() for file in (tmp_path / "out").iterdir()} == {
        file.name: file.read_bytes() for file in corpus.iterdir()
    }


def test_a_real_file_comes_back(shared_data, tmp_path):
    file = shared_data / "formats" / "brat" / "made-library.ann"
    argrecon.write(argrecon.read(file), output := tmp_path / "again.ann", report=(report := Report()))
    assert (output.with_suffix(".txt").read_bytes(), report.lines()) == (file.with_suffix(".txt").read_bytes(), [])
    assert sorted(output.read_text().splitlines()) == sorted(map(str.strip, file.read_text().splitlines()))
