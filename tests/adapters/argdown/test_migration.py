"""Texts that version 1 of the format wrote."""

import json
import re
from pathlib import Path

import pytest

from argrecon.model import Report, implicit_premises, relations

FOG, LATE = "There is thick fog in the harbour.", "The ferry will be late."


def fixture(name):
    return (Path(__file__).parent / "version1" / f"{name}.argdown").read_text(encoding="utf-8")


@pytest.mark.parametrize(("name", "source"), [("night-trains", "../../../examples/night-trains"), ("debate", "debate")])
def test_an_enriched_text_opens_whole_and_is_written_in_the_new_layout(argdown, official, name, source):
    old, original = fixture(name), (Path(__file__).parent / f"{source}.argdown").read_text(encoding="utf-8")
    graph = argdown.loads(old, report := Report())
    assert (list(relations(graph)), report.lines()) == (list(relations(argdown.loads(original))), [])
    for line in map(json.loads, re.findall(r'// argrecon (\{"node".*)', old)):
        result = graph.nodes[line["node"]]["reconstruction"]
        assert result.items() >= (line["attributes"]["reconstruction"] | {"status": "bridged"}).items()
        [premise] = (graph.nodes[node] for node in implicit_premises(graph, line["node"]))
        assert [premise["text"]] == result["assumed"]
        assert premise["implicit"].keys() == {"origin", "proved", "plausibility", "generator"}
    new = argdown.dumps(graph)
    assert argdown.meaning(argdown.loads(new)) == argdown.meaning(graph)
    assert not re.search("not the case|verdict|generator", new)
    assert len(new) < len(old) * 0.7
    drawn = official([new], "map")[0]["map"]["nodes"].values()
    assert sum("implicit" in node["tags"] for node in drawn) == len(list(relations(graph)))


def test_an_attack_with_linked_premises_keeps_what_bears_on_it(argdown):
    attack = ("There is fog.", "It is dark.", "attack", "We can sail.")
    expected = [attack, ("We have radar.", "attack", attack), ("The log shows accidents.", "support", attack)]
    graph = argdown.loads(fixture("linked-attack"))
    for found in (graph, argdown.loads(argdown.dumps(graph))):
        assert (argdown.relations(found), found.nodes["r1"]["text"]) == (expected, "Danger")


@pytest.mark.parametrize(
    ("name", "kind", "origin"),
    [
        ("flipped", "attack", "generated"),
        ("edit-renamed", "support", "edited"),
        ("stale-assumption", "support", "edited"),
    ],
)
def test_an_edit_is_recognised(argdown, name, kind, origin):
    graph = argdown.loads(fixture(name))
    for found in (graph, argdown.loads(argdown.dumps(graph))):
        [relation] = relations(found)
        [premise] = implicit_premises(found, relation)
        assert argdown.relations(found) == [(FOG, found.nodes[premise]["text"], kind, LATE)]
        assert found.nodes[relation]["reconstruction"]["status"] == "stale"
        assert found.nodes[premise]["implicit"]["origin"] == origin


def test_an_objection_stays_under_its_assumption(argdown):
    lines = argdown.dumps(argdown.loads(fixture("objection"))).splitlines()
    assert lines[2].startswith("    <+ If the harbour")
    assert lines[3:5] == ["      <- [Obj]: Modern ferries have radar.", f"    <+ [Fog]: {FOG}"]


def test_the_assumption_of_a_removed_block_counts_as_deleted(argdown):
    graph = argdown.loads(re.sub(r"<Fog supports Late>.*\(3\) \[Late\]\n", "", fixture("objection"), flags=re.DOTALL))
    result = argdown.loads(argdown.dumps(graph)).nodes["Fog supports Late"]["reconstruction"]
    assert (result["status"], result["deleted"]) == (
        "stale",
        ["If the harbour is shrouded in fog, then a ferry will be late."],
    )


def test_a_renamed_structure_of_the_authors_finds_its_record(argdown):
    text = fixture("night-trains").replace("<Sleep>", "<Rest>").replace("(3) If passengers arrive", "(3) If all arrive")
    graph = argdown.loads(text)
    assert graph.nodes["Rest-implicit-1"]["implicit"]["origin"] == "edited"
