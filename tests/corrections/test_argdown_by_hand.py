"""Edits as they are typed into an Argdown output, each followed by the command that made it."""

import re
from pathlib import Path

import pytest

import argrecon
from argrecon.model import relations

MINE = "Ships must slow down when they cannot see."
RULE = "It matters that there is thick fog in the harbour."


@pytest.fixture
def after(cli):
    def edit(*changes):
        cli("enrich in -o out")
        text = (file := Path("out/ferry.argdown")).read_text(encoding="utf-8")
        for pattern, replacement in changes:
            text, count = re.subn(pattern, replacement, text)
            assert count
        file.write_text(text, encoding="utf-8")
        cli("enrich in -o out")
        return argrecon.read(file)

    return edit


@pytest.mark.parametrize("also", [[], [("<From Fog>", "<Weather>")], [("// argrecon.*\n", "")]])
def test_a_reworded_rule_is_kept_and_judged(after, ferry, also):
    [rule] = ferry.assumed(after((RULE, MINE), *also), "fog")
    assert (rule["text"], rule["implicit"]["origin"], rule["implicit"]["proved"]) == (MINE, "edited", True)
    assert "scored_by" not in rule["implicit"]


@pytest.mark.parametrize(
    "deletion",
    [
        [(r".*<\+ It matters that the crew.*\n", "")],
        [(r".*<\+ It matters that the crew.*\n", ""), ("// argrecon.*\n", "")],
        [(r"<From Strike>.*\n.*\n *<\+ (\[Strike\])", r"\1")],
    ],
    ids=["the rule", "the rule and our data", "the whole block"],
)
def test_a_deleted_rule_stays_deleted(after, ferry, deletion):
    graph = after(*deletion)
    assert (ferry.assumed(graph, "strike"), ferry.record(graph, "strike")["plausibility"]) == ([], 0.05)


def test_a_flipped_sign_gives_one_attack(after, ferry):
    graph = after((r"\+ <From Fog>", "- <From Fog>"))
    assert (ferry.record(graph, "fog")["verdict"], len(list(relations(graph)))) == ("contradiction", 3)


def test_so_it_does_in_a_file_of_the_first_release(cli):
    cli("enrich flipped.argdown -o out.jsonl")
    assert [kind for _, kind in argrecon.read("out.jsonl").nodes(data="kind") if kind != "statement"] == ["attack"]


def test_an_attacked_assumption_is_in_a_table_once(cli):
    cli("convert objection.argdown -o out.csv")
    assert [
        "implicit" in data for data in argrecon.read("out.csv").nodes.values() if "shrouded" in data.get("text", "")
    ] == [True]
