import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import argrecon
from argrecon.cli import main

FERRY = """[Late]: The ferry will be late.
  + [Fog]: There is fog. {base_score: 0.9}
  - [Radar]: It has radar. {base_score: 0.3}

[Late]
  >< [On time]: It will be on time. {base_score: 0.1}
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ferry.argdown").write_text(FERRY)
    return lambda line, **options: CliRunner().invoke(main, line, catch_exceptions=False, **options)


def test_score_keeps_the_format_and_is_idempotent(run):
    first = run("score ferry.argdown --semantics quadratic").stdout
    assert "There is fog. {base_score: 0.9, strength: 0.9}" in first
    assert run("score - --semantics Quadratic", input=first).stdout == first


def test_explain_in_words_and_as_json(run):
    text = run("score ferry.argdown --explain 'will be late' --top 2 -o scored.json").stdout
    assert "(true)" in text and "and 1 more" in text and "smallest change that flips the verdict is [Fog]" in text
    found = json.loads(run("score ferry.argdown --explain Late --json --thresholds 0.1 0.9").stdout)
    assert found["strength"] == pytest.approx(argrecon.read("scored.json").nodes["Late"]["strength"])
    assert (found["verdict"], [item["node"] for item in found["influences"]]) == (
        "uncertain",
        ["Fog", "Radar", "On time"],
    )


def test_a_failure_to_converge_is_reported_and_the_other_files_are_scored(run, maps):
    argrecon.write(maps.ring(), "ring.json")
    result = run("score ring.json ferry.argdown -o out")
    assert result.exit_code == 1
    assert "do not converge" in result.stderr
    assert maps.strengths(argrecon.read("out/ring.json")).keys() == {"X", "Y"}
    assert "strength" in Path("out/ferry.argdown").read_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            "score ferry.argdown --explain Rain -o out.json",
            'ferry.argdown: no statement has the id or the words "Rain"',
        ),
        ("score . --explain Late", "takes one map"),
        ("score ferry.argdown --json", "goes with --explain"),
        ("score ferry.argdown --explain Late --thresholds 2 3", "from 0 to 1"),
        ("extensions absent.apx", "No such file"),
    ],
)
def test_errors(run, line, message):
    result = run(line)
    assert result.exit_code and message in result.stderr
    assert not Path("out.json").exists()


def test_extensions_are_a_json_list_a_line(run):
    assert run("extensions ferry.argdown").stdout == '["Fog", "Radar", "On time"]\n'
    assert json.loads(run("extensions ferry.argdown --text").stdout)[0] == "There is fog."
    pair = "arg(a).\narg(b).\natt(a,b).\natt(b,a).\n"
    assert run("extensions - --semantics complete", input=pair).stdout == '[]\n["a"]\n["b"]\n'
    none = run("extensions - --semantics stable", input="arg(a).\natt(a,a).\n")
    assert (none.exit_code, none.stdout, "no stable extension" in none.stderr) == (0, "", True)
