"""Edits that leave no trace in a map's statements: what is typed beside it, and what is taken out of it."""

import os
import re
import time
from pathlib import Path

import pytest

import argrecon
from argrecon.io import formats
from argrecon.model import Report, implicit_premises, premises, relations

MINE = "Ships must slow down when they cannot see."
REMARK = "thick fog in the harbour"  # all its words are in the map as well
COMMENTS = {
    "argdown": f"\n/* {REMARK} */\n",
    "argdown-markdown": f"\n{REMARK}\n",
    "turtle": f"# {REMARK}\n",
    "ntriples": f"# {REMARK}\n",
    "rdfxml": f"<!-- {REMARK} -->\n",
    "graphml": f"<!-- {REMARK} -->\n",
    "microtext": f"<!-- {REMARK} -->\n",
    "apx": f"% {REMARK}\n",
    "i23": f"# {REMARK}\n",
    "brat": f"#9\tAnnotatorNotes T1\t{REMARK}\n",
}


def append(path, text):
    Path(path).write_text(Path(path).read_text(encoding="utf-8") + text, encoding="utf-8")


def add_storm():
    append("in/ferry.argdown", "  + [Storm]: A storm is coming.\n")


def saved_last(path):
    os.utime(path, (time.time() + 1,) * 2)


def output_of(format):
    return Path("out/ferry" + formats()[format].suffixes[0])


def remove_relation(graph, relation):
    graph.remove_nodes_from([*premises(graph, relation), *implicit_premises(graph, relation), relation])


@pytest.mark.parametrize("name", COMMENTS)
@pytest.mark.parametrize("command", ["enrich", "convert"])
@pytest.mark.parametrize("input_changes", [False, True])
def test_a_comment_stays_or_its_file_is_left(cli, name, command, input_changes):
    cli(line := f"{command} in -o out/ --to {name}")
    append(output := output_of(name), COMMENTS[name])
    before = output.read_text(encoding="utf-8").count(REMARK)
    if input_changes:
        add_storm()
    is_kept = command == "enrich" and name.startswith("argdown") and not input_changes
    assert ("lack the remark" in cli(line, status=0 if is_kept else 1).stderr) != is_kept
    assert output.read_text(encoding="utf-8").count(REMARK) == before
    cli(f"{line} --force")


def test_a_file_is_not_rewritten_in_place_without_its_comments(cli):
    cli("convert in/ferry.argdown -o map.ttl")
    append("map.ttl", COMMENTS["turtle"])
    assert REMARK in cli("enrich map.ttl -o map.ttl", status=1).stderr
    cli("enrich map.ttl -o map.ttl --force")


@pytest.mark.parametrize("name", COMMENTS)
def test_the_marks_of_a_comment_in_a_text_are_no_comment(cli, name):
    Path("in/ferry.argdown").write_text(
        '[Late]: It is late.\n  - [Tag]: See "no\\. # 5" at https://a.org/#b, 5 % up.\n'
    )
    cli(line := f"enrich in -o out/ --to {name}")
    assert not any(formats()[name].remarks(argrecon.io.maps.load(output_of(name), name)))
    cli(line)


def test_a_number_typed_into_a_column_of_ones_own_is_spared(cli, ferry):
    Path("pairs.csv").write_text("premise,claim,relation,rating\nThere is fog.,It is late.,support,\n")
    cli("convert pairs.csv -o out.csv")
    ferry.edit("out.csv", lambda graph: graph.nodes["r1"].update(extras={"table": {"rating": "4"}}))
    assert 'the remark "4"' in cli("convert pairs.csv -o out.csv", status=1).stderr


@pytest.mark.parametrize("command", ["convert", "score"])
def test_a_relation_deleted_from_a_plain_output_does_not_come_back(cli, ferry, format, command):
    cli(line := f"{command} in -o out/ --to {format}")
    ferry.edit(output_of(format), lambda graph: remove_relation(graph, ferry.relation(graph, "radar")))
    saved_last(output_of(format))
    assert 'the deletion of "The ship has radar."' in cli(line, status=1).stderr


def test_a_copied_plain_output_follows_an_input_that_was_saved_later(cli, format):
    cli(line := f"convert in -o out/ --to {format}")
    os.utime(output_of(format), (1e9, 1e9))
    add_storm()
    cli(line)
    assert len(list(relations(argrecon.read(output_of(format))))) == 4


@pytest.mark.parametrize("output", ["all.jsonl", "all.csv", "all.nt"])
@pytest.mark.parametrize("word", ["Fog", "Radar", "Noise"])  # a map's first row, a later one, and its only one
def test_nor_does_one_deleted_from_a_joined_file(cli, output, word):
    Path("in/other.argdown").write_text("[Ban]: Ban cars.\n  + [Noise]: Cars are loud.\n")
    cli(f"enrich in -o {output}")
    lines = Path(output).read_text(encoding="utf-8").splitlines(keepends=True)
    Path(output).write_text(
        "".join(line for line in lines if not re.search(f"{word}( |%20)(supports|attacks)|:{word}>", line)),
        encoding="utf-8",
    )
    saved_last(output)
    if word != "Noise":
        add_storm()
        os.utime(output, (1e9, 1e9))
    assert "the deletion of" in cli(f"enrich in -o {output}", status=1).stderr


@pytest.mark.parametrize("output", ["all.jsonl", "all.csv", "all.ttl"])
def test_a_joined_file_that_was_corrected_last_still_gains_what_its_input_did(cli, ferry, output):
    Path("in/other.argdown").write_text("[Ban]: Ban cars.\n  + [Noise]: Cars are loud.\n")
    cli(f"enrich in -o {output}")
    add_storm()
    ferry.edit(output, lambda graph: ferry.assumed(graph, "fog")[0].update(text=MINE))
    saved_last(output)
    cli(f"enrich in -o {output}")
    graph = argrecon.read(output, report=Report())
    assert (ferry.assumed(graph, "fog")[0]["text"], len(list(relations(graph)))) == (MINE, 5)


@pytest.mark.parametrize("command", ["enrich", "convert"])
@pytest.mark.parametrize("what", ["topic", "speaker", "scheme"])
def test_a_topic_a_speaker_or_a_scheme_is_spared(cli, ferry, format, command, what):
    def change(graph):
        if what == "topic":
            graph.graph["topic"] = "The ferry"
        elif what == "speaker":
            ferry.statement(graph, "fog")["speaker"] = "Fog"
        else:
            graph.nodes[ferry.relation(graph, "fog")]["text"] = "Sign"

    cli(line := f"{command} in -o out/ --to {format}")
    ferry.edit(output_of(format), change)
    add_storm()
    assert "left as it is" in cli(line, status=1).stderr
