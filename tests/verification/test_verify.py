import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import argrecon
from argrecon.errors import ArgreconError
from argrecon.io import formats
from argrecon.verification import outcome, outcomes

BATS = {
    "id": "1",
    "claim": "Bats are blind.",
    "verdict": "false",
    "strength": 0.15,
    "arguments": [
        {"text": "They hunt by sound (0.2)", "relation": "support", "base_score": 0.2},
        {"text": "They have eyes (0.9)", "relation": "attack", "base_score": 0.9},
    ],
}
NOTES = "The bridge is shut (0.8)\n\nLunch was good.\n\nThe bridge\nhas visitors (-0.2)\n\nThe bridge is shut (0.8)\n"
LOSSLESS = [name for name, form in formats().items() if form.holds_annotations and form.read]


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_command_and_the_library_agree(fakes, run):
    assert rows(run("verify", "Bats are blind.", "--json")) == [BATS]
    assert outcome(argrecon.verify("Bats are blind.")) == BATS
    assert run("verify", "Bats are blind.").stdout.splitlines()[1:3] == [
        "  false (strength 0.15)",
        "  + 0.20  They hunt by sound (0.2)",
    ]


def test_depth_argues_about_the_arguments(fakes):
    fakes.script["They have eyes (0.9)"] = {"support": [], "attack": ["Tiny ones (0.5)", "Bats are blind."]}
    found = outcome(argrecon.verify("Bats are blind.", depth=2))
    assert (found["verdict"], found["strength"]) == ("uncertain", 0.375)
    assert [argument["text"] for argument in found["arguments"][1]["arguments"]] == ["Tiny ones (0.5)"]


def test_evidence_is_quoted_and_cited_once(fakes, run):
    Path("notes.txt").write_bytes(NOTES.replace("\n", "\r\n").encode("utf-16"))
    [found] = rows(run("verify", "The bridge is closed.", "--evidence", "notes.txt", "--json"))
    assert (found["verdict"], found["strength"]) == ("true", 0.8)
    assert [(a["text"], a["relation"], a["citation"]) for a in found["arguments"]] == [
        ("The bridge is shut (0.8)", "support", {"source": "notes.txt", "lines": [1, 1]}),
        ("The bridge has visitors (-0.2)", "attack", {"source": "notes.txt", "lines": [5, 6]}),
    ]


def test_the_relevant_passage_of_a_long_text_is_found(fakes):
    text = "".join(f"Filler {number} (-0.9)\n\n" for number in range(50)) + "The bridge is shut (0.8)"
    [argument] = outcome(argrecon.verify("The bridge is closed.", evidence=text, passages=1))["arguments"]
    assert argument["citation"]["lines"] == [101, 101]


def test_evidence_that_says_nothing_is_not_replaced_by_made_up_arguments(fakes):
    found = outcome(argrecon.verify("Bats are blind.", evidence="Lunch was good."))
    assert (found["verdict"], found["arguments"]) == ("uncertain", [])
    assert "no passage" in found["reason"]


def test_another_language_is_not_judged(fakes):
    found = outcome(argrecon.verify("Die Brücke ist seit April für alle Fußgänger geschlossen.", evidence="Zu (0.9)"))
    assert found["verdict"] == "uncertain" and '"de"' in found["reason"]


def test_rows_keep_their_order_ids_and_context(fakes, run):
    lines = [{"id": 7, "claim": "It is shut.", "context": ["Shut (0.9)"]}, {"Claim": "Bats are blind.", "context": ""}]
    Path("c.JSONL").write_text("\ufeff" + "\r\n\r\n".join(map(json.dumps, lines)))
    found = rows(run("verify", "c.JSONL", "--json", "-o", "all.json"))
    assert [(row["id"], row["verdict"]) for row in found] == [(7, "true"), ("3", "false")]
    assert outcomes(argrecon.read("all.json")) == found
    assert rows(run("verify", "-", "--json", input="Bats are blind.\n")) == [BATS]


@pytest.mark.parametrize("format", LOSSLESS)
@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.integers(-99, 99).filter(lambda n: abs(n) > 15), min_size=1, max_size=4), st.floats(0, 0.5))
def test_the_verdict_follows_from_the_exported_map_alone(fakes, format, forces, low):
    evidence = "\n\n".join(f"Note {at} ({force / 100})" for at, force in enumerate(forces))
    graph = argrecon.verify("It is so.", evidence=evidence, thresholds=(low, 1 - low))
    expected = outcome(graph)
    for data in graph.nodes.values():
        data.pop("strength", None)
    argrecon.write(graph, file := io.BytesIO(), format)
    found = outcome(argrecon.read(io.BytesIO(file.getvalue()), format))
    for record in found, expected:
        record["arguments"].sort(key=lambda argument: argument["text"])
    assert found == expected


def test_an_edit_changes_the_verdict(fakes):
    graph = argrecon.verify("Bats are blind.")
    graph.nodes["a2"]["base_score"] = 0.2
    assert outcome(graph)["verdict"] == "uncertain"


def test_thresholds_are_a_setting(fakes, run):
    row = json.dumps({"claim": "It is so.", "context": "Perhaps (0.2)"})
    options = [(), ("--fitted",), ("--thresholds", "0.4", "0.6")]
    verdicts = [rows(run("verify", "-", "--json", *option, input=row))[0]["verdict"] for option in options]
    assert verdicts == ["uncertain", "true", "true"]


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        ('{"claim": "Fine."}\n{"claim": ', ["c.jsonl"], "c.jsonl:2: each line must be one JSON object"),
        ('{"text": "Fine."}', ["c.jsonl"], 'c.jsonl:1: the row has no "claim" (its keys: text)'),
        ('{"claim": 3}', ["c.jsonl"], "c.jsonl:1: there is no claim"),
        ('{"claim": "Fine.", "context": {"a": 1}}', ["c.jsonl"], '"context" must be text'),
        ('{"claim": "Fine."}', ["c.jsonl", "-o", "c.jsonl", "--to", "aif"], "would overwrite this input"),
        ("", ["It is so.", "-o", "out.jsonl"], "use --json > FILE"),
        ("", ["c.jsonl"], "the file is empty"),
        ("%PDF-1.7", ["It is so.", "--evidence", "c.jsonl"], "must be plain text"),
        ("", ["other.jsonl"], "other.jsonl: No such file"),
        ("", ["claims.csv"], "claims.csv: no such file"),
        ("", [" "], "there is no claim"),
        ("", ["word " * 300], "over 1,000 characters"),
        ("", ["It is so.", "--depth", "0"], "from 1 to 3"),
        ("", ["It is so.", "--thresholds", "0.7", "0.2"], "the lower one first"),
        ("", ["It is so.", "--to", "aif", "--json"], "can't share standard output"),
        ("", ["It is so.", "--endpoint", "http://localhost:1/v1"], "needs --generator"),
    ],
)
def test_bad_input_gets_one_line(fakes, run, content, arguments, message):
    Path("c.jsonl").write_text(content)
    result = run("verify", *arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert message in result.stderr
    assert Path("c.jsonl").read_text() == content


def test_a_folder_with_no_scorer_is_refused(tmp_path):
    with pytest.raises(ArgreconError, match="holds no scorer"):
        argrecon.verify("It is so.", scorer=tmp_path)


def test_importing_stays_light():
    code = "import sys, argrecon.cli.verify; assert not {'numpy', 'torch'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
