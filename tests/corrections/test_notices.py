"""What commands say, and how they end, when things go wrong."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from argrecon import progress
from argrecon.cli import terminal


def run(line, **options):
    command = [sys.executable, "-c", "from argrecon.cli import main; main()", *line.split()]
    return subprocess.run(command, capture_output=True, check=False, **options)


def test_check_says_what_it_passed_over(cli):
    Path("check-dir/notes.docx").write_text("?")
    said = cli("check check-dir --fail-on circular").stderr
    assert "passed over, as no maps: " in said
    assert all(words in said for words in ("pairs.csv", "notes.docx", "2 files were not read"))
    assert "No findings" not in said


def test_check_says_what_the_reader_repaired(cli):
    Path("twice.json").write_text(
        Path("from/a.json").read_text().replace("[{", '[{"nodeID":"1","type":"I","text":"There is fog."},{', 1)
    )
    said = cli("check twice.json --fail-on circular").stderr
    assert "twice.json: repaired: repeated nodes (1)" in said
    assert "No findings" not in said


def test_no_findings_means_that_all_was_checked(cli):
    Path("lone.argdown").write_text("[A]: Nothing supports this.")
    assert cli("check ferry.argdown").stderr == "No findings.\n"
    assert cli("check lone.argdown").stderr == "Nothing was checked: there is no support and no attack.\n"
    assert cli("check absent.json", status=2).stderr.endswith("Nothing was checked; 1 file was not read.\n")


@pytest.mark.parametrize(
    "line",
    [
        "explain {}",
        "check {} --fail-on open",
        "check {} --json --fail-on open",
        "score {} --explain 1",
        "extensions {} --text",
    ],
)
def test_no_control_character_is_printed(cli, line):
    Path("c1.json").write_text(Path("escape.json").read_text().replace("TITLE", r"\u009b2J\r"))
    for name in ("escape.json", "c1.json"):
        output = cli(line.format(name)).output
        assert "Fog." in output
        assert output.replace("\n", "").isprintable()


def test_a_map_is_escaped_for_a_terminal_alone(capsysbinary, monkeypatch):
    terminal.emit(b"a\x1b[2J\r\n")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    terminal.emit(b"a\x1b[2J\r\n")
    assert capsysbinary.readouterr().out == b"a\x1b[2J\r\na\\u001b[2J\r\n"


def test_output_is_utf8_whatever_the_platforms_encoding(cli):
    Path("greek.argdown").write_text("[A]: Ομίχλη.", encoding="utf-8")
    done = run("extensions greek.argdown --text", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert json.loads(done.stdout.decode()) == ["Ομίχλη."]


@pytest.mark.skipif(os.name != "posix", reason="it closes a file descriptor before the command starts")
@pytest.mark.parametrize(("line", "closed"), [("convert ferry.argdown", 1), ("convert -", 0)])
def test_a_closed_stream_gives_no_traceback(cli, line, closed):
    assert b"Traceback" not in run(line, preexec_fn=lambda: os.close(closed)).stderr


def test_an_unreadable_subfolder_is_reported_and_the_rest_is_converted(cli, monkeypatch):
    def iterdir(folder, real=Path.iterdir):
        if folder.name == "locked":
            raise PermissionError(13, "Permission denied", str(folder))
        return real(folder)

    Path("in/locked").mkdir()
    monkeypatch.setattr(Path, "iterdir", iterdir)
    assert cli("convert in -o out", status=1).stderr == f"argrecon: {Path('in/locked')}: Permission denied\n"
    assert Path("out/ferry.argdown").exists()


def test_an_unannotated_brat_file_is_an_empty_map(cli):
    Path("in/blank.ann").touch()
    cli("convert in -o out --to aif")
    assert json.loads(Path("out/blank.json").read_text())["nodes"] == []


def test_a_long_run_reports_to_a_log(cli, monkeypatch):
    monkeypatch.setattr(progress, "LINE_DELAY", 0)
    assert "argrecon: relations: 3 of 3 after 00:00\n" in cli("enrich in -o out").stderr


def test_a_hard_search_for_extensions_reports_and_is_given_up(cli, monkeypatch):
    rng = random.Random(0)
    attacks = {tuple(rng.sample(range(1000), 2)) for _ in range(10_000)}
    lines = [*(f"arg(a{at})." for at in range(1000)), *(f"att(a{one},a{other})." for one, other in sorted(attacks))]
    Path("hard.apx").write_text("\n".join(lines))
    monkeypatch.setattr(progress, "LINE_DELAY", 0)
    first, last = cli("extensions hard.apx --semantics preferred --timeout 0.2", status=1).stderr.splitlines()
    assert first.startswith("argrecon: preferred extensions: ")
    assert "did not end in 0.2 seconds" in last


@pytest.mark.parametrize("format", ["aif", "argdown", "csv", "turtle", "microtext"])
def test_explain_uses_the_semantics_that_the_map_was_scored_with(cli, format):
    cli(f"score in/ferry.argdown -o map --to {format} --semantics euler")
    explained = [
        json.loads(cli(f"score map --explain late --json {option}").stdout)["strength"]
        for option in ("", "--semantics euler", "--semantics dfquad")
    ]
    assert explained[0] == explained[1] != explained[2]
