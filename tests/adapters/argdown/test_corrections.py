"""What a person does to an enriched text."""

import re

import pytest

from argrecon.errors import FormatError
from argrecon.model import Report, implicit_premises, relations

FERRY = "[Late]: The ferry is late.\n  + [Fog]: There is fog.\n    - [Sun]: The sun is out.\n"
RULE_LINE = r"    <\+ A rule.*\n"


@pytest.fixture
def enriched(argdown):
    return argdown.dumps(argdown.enrich(argdown.loads(FERRY), "A rule."))


def first(graph):
    """The first relation's kind, its record, and its assumptions."""
    name = next(relations(graph))
    assumed = [(graph.nodes[n]["text"], graph.nodes[n]["implicit"]["origin"]) for n in implicit_premises(graph, name)]
    return graph.nodes[name]["kind"], graph.nodes[name]["reconstruction"], assumed


@pytest.mark.parametrize(
    "other_edits",
    [
        {},
        {"<From Fog>": "<Fog argument>"},
        {"[Fog]": "[Mist]", "[Late]": "[Delay]", "<From Fog>": "<Fog argument>"},
        {"[Fog]: There is fog": "[Mist]: There is mist"},
        {" {status: bridged, plausibility: 0.75}": "", " {origin: generated, plausibility: 1e-05}": ""},
    ],
)
def test_a_reworded_assumption_is_recognised_whatever_else_changed(argdown, enriched, other_edits):
    text = enriched.replace("A rule.", "Ships slow down.", 1)
    for old, new in other_edits.items():
        text = text.replace(old, new)
    graph = argdown.loads(text, report := Report())
    _, result, assumed = first(graph)
    assert (result["status"], assumed, report.lines()) == ("stale", [("Ships slow down.", "edited")], [])
    assert argdown.meaning(argdown.loads(argdown.dumps(graph))) == argdown.meaning(graph)


def test_new_titles_alone_change_no_result(argdown, enriched):
    renamed = enriched.replace("[Fog]", "[Mist]").replace("[Late]", "[Delay]").replace("From Fog", "Weather")
    assert argdown.meaning(argdown.loads(renamed)) == argdown.meaning(argdown.loads(enriched))


def test_without_the_stored_data_the_assumptions_stay_and_no_result_is_vouched_for(argdown, enriched):
    _, result, assumed = first(graph := argdown.loads(re.sub("// argrecon.*\n", "", enriched)))
    assert "plausibility" not in graph.nodes["Fog supports Late-implicit-1"]["implicit"]
    assert (result["status"], "plausibility" in result, [text for text, _ in assumed]) == ("stale", False, ["A rule."])


def test_an_assumption_that_is_deleted_with_the_stored_data_counts_as_deleted(argdown, enriched):
    _, result, _ = first(argdown.loads(re.sub(f"// argrecon.*\n|{RULE_LINE}", "", enriched)))
    assert (result["status"], len(result["deleted"]), result["ceiling"]) == ("stale", 1, 0.75)


def test_an_added_assumption_is_the_persons(argdown, enriched):
    text = enriched.replace("    <+ A rule", "    + Mine. #implicit\n    <+ A rule", 1)
    assert first(argdown.loads(text))[2] == [("Mine.", "given"), ("A rule.", "generated")]


@pytest.mark.parametrize("removed", [RULE_LINE, rf"  \+ <From Fog>.*\n{RULE_LINE}"])
def test_a_deleted_assumption_is_remembered_even_if_its_junction_went_with_it(argdown, enriched, removed):
    graph = argdown.loads(re.sub(removed, "", enriched, count=1))
    for found in (graph, argdown.loads(argdown.dumps(graph))):
        kind, result, assumed = first(found)
        assert (kind, result["deleted"], assumed) == ("support", ["A rule."], [])


@pytest.mark.parametrize(("old", "new"), [("+ <From Fog>", "- <From Fog>"), ("<+ [Fog]", "<- [Fog]")])
def test_flipping_a_sign_flips_the_relation(argdown, enriched, old, new):
    graph = argdown.loads(enriched.replace(old, new))
    assert argdown.relations(graph)[0] == ("There is fog.", "A rule.", "attack", "The ferry is late.")
    assert (len(argdown.relations(graph)), first(graph)[1]["status"]) == (2, "stale")
    lines = argdown.dumps(graph).splitlines()
    assert (lines[1], lines[3]) == ("  - <From Fog> #inference {status: stale}", "    <+ [Fog]: There is fog.")


@pytest.mark.parametrize("is_enriched", [False, True])
def test_a_relation_that_a_program_flips_is_flipped_in_place(argdown, enriched, is_enriched):
    graph = argdown.loads(enriched if is_enriched else FERRY)
    graph.nodes["Fog supports Late"]["kind"] = "attack"
    assert argdown.dumps(graph).splitlines()[1].startswith("  - <From Fog>" if is_enriched else "  - [Fog]")


def test_an_objection_to_an_assumption_hangs_under_it(argdown, enriched):
    graph = argdown.loads(re.sub(RULE_LINE, r"\g<0>      - Ferries have radar.\n", enriched, count=1))
    assert ("Ferries have radar.", "attack", "A rule.") in argdown.relations(graph)
    assert first(graph)[1]["status"] == "bridged"


def test_a_plausibility_can_be_typed_over_and_taken_back(argdown, enriched):
    text = argdown.dumps(argdown.loads(enriched.replace("1e-05", "0.9", 1)))
    for edited, expected in ((text, 0.9), (text.replace(", plausibility: 0.9", ""), None)):
        assert argdown.loads(edited).nodes["Fog supports Late-implicit-1"]["implicit"].get("plausibility") == expected


def test_a_junction_links_premises_that_a_person_writes(argdown):
    graph = argdown.loads("c\n  - <Both> #inference {rule: Sign}\n    + a\n    + b\n    _ u\n\n<Note>: n #inference")
    assert argdown.relations(graph) == [("a", "b", "attack", "c"), ("u", "attack", ("a", "b", "attack", "c"))]
    assert (graph.nodes["Both"]["text"], graph.nodes["Note"]["kind"]) == ("Sign", "statement")


def test_a_junction_with_two_signs_is_refused(argdown):
    with pytest.raises(FormatError, match="2: <J> is one relation"):
        argdown.loads("a\n  +> <J> #inference\n    +> b\n    -> c")


@pytest.mark.parametrize("damage", ['"nodes":"A', '"nodes":"é', '"nodes":"","x":"'])
def test_damaged_stored_data_is_named(argdown, enriched, damage):
    with pytest.raises(FormatError, match=r"damaged.*or delete this line"):
        argdown.loads(enriched.replace('"nodes":"', damage))
