import json
import subprocess
import sys
from pathlib import Path

import pytest

import argrecon
from argrecon.io import files as io_files


def test_a_pipe(cli, ferry):
    turtle = cli("convert - --to turtle", ferry)
    assert (turtle.exit_code, turtle.stderr) == (0, "")
    assert json.loads(cli("convert - --to TABLE", turtle.stdout).stdout)["claim"] == "The ferry is late."


@pytest.mark.parametrize(
    ("source", "options", "output", "mark"),
    [
        ("xaif", "-o b.json", "b.json", '"OVA"'),
        ("turtle", "-o b.json", "b.json", '"locutions"'),
        ("turtle", "-o b", "b", "@prefix"),
        ("microtext", "-o b", "b", '"locutions"'),
        ("aif", "-o b.XML", "b.XML", "<arggraph"),
        ("rdfxml", "-o b.xml", "b.xml", "<rdf:RDF"),
        ("aif", "-o b.json --to turtle", "b.json", "@prefix"),
        ("aif", "-o new/deep/ --to csv", "new/deep/a.csv", '"document","id"'),
    ],
)
def test_the_choice_of_format(cli, ferry, source, options, output, mark):
    cli(f"convert - --to {source} -o a", ferry)
    assert cli(f"convert a {options}").exit_code == 0
    assert mark in Path(output).read_text()


def test_content_counts_for_more_than_a_wrong_suffix(cli, files, ferry):
    files({"a.xml": ferry, "a.txt": ferry, "a.ttl": ferry})
    assert {cli(f"convert a.{suffix}").exit_code for suffix in ("xml", "txt", "ttl")} == {0}


def test_a_folder_with_bad_files_and_files_that_are_no_maps(cli, files, ferry):
    other = {
        "in/README.md": "# Maps",
        "in/a.expected.json": '{"mode": 1}',
        "in/.hidden.json": "{",
        "in/pom.xml": "<p/>",
    }
    given = files({"in/a.json": ferry, "in/bad.json": ferry[:50], "in/empty.xml": "", "in/sub/z.JSON": ferry} | other)
    result = cli("convert in -o out --to turtle")
    assert result.exit_code == 1
    assert files() - given == {"out/a.ttl", "out/sub/z.ttl"}
    assert result.stderr.splitlines() == [
        "argrecon: in/bad.json:1: not valid JSON at column 51: the file ends too soon",
        "argrecon: in/empty.xml: the file is empty",
        "argrecon: passed over, as no maps: README.md, a.expected.json, pom.xml",
    ]


def test_an_output_folder_inside_the_input_is_not_read_next_time(cli, files, ferry):
    files({"in/a.json": ferry})
    assert [cli("convert in -o in/out").exit_code for _ in range(2)] == [0, 0]
    assert files() == {"in/a.json", "in/out/a.json"}


def test_several_inputs_make_one_table_and_documents_stay_apart(cli, files, ferry):
    files({"x/a.json": ferry, "y/a.json": ferry, "y/b.json": ferry})
    assert cli("convert x y -o all.jsonl").exit_code == 0
    assert Path("all.jsonl").read_text() == cli("convert x y --to table").stdout
    assert [json.loads(line)["document"] for line in Path("all.jsonl").read_text().splitlines()] == [
        "a",
        "y/a.json",
        "b",
    ]


def test_two_inputs_never_share_an_output(cli, files, ferry):
    given = files(
        {"x/a.json": ferry, "y/A.json": ferry, "y/b.json": ferry, "y/b.xaif": cli("convert - --to xaif", ferry).stdout}
    )
    assert cli("convert x y -o out --to turtle").exit_code == 0
    assert files() - given == {"out/x/a.ttl", "out/y/A.ttl", "out/y/b.json.ttl", "out/y/b.xaif.ttl"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("convert in -o in", "in/a.json: the output would overwrite this input"),
        ("convert in/a.json -o in", "in/a.json: the output would overwrite this input"),
        ("convert in", "several inputs need an output folder"),
        ("convert in -o all.json", "all.json: several inputs need an output folder"),
        ("convert in -o notes.txt", "notes.txt: is a file, but the output needs a folder"),
        ("convert in/a.json -o a.docx", 'a.docx: no format is written as ".docx"'),
        ("convert in/a.json --to argdwn", 'unknown format "argdwn"; choose from: aif'),
        ("convert in/a.json --to ova", 'cannot write the format "ova"'),
        ("convert in/a.json --from microtext", "in/a.json:1: not valid XML"),
        ("convert absent.json", "absent.json: No such file or directory"),
        ("convert in --from turtle -o out", "in: no argument maps in this folder"),
        ("convert notes.txt", "notes.txt"),
    ],
)
def test_a_refusal_is_one_line_and_writes_nothing(cli, files, ferry, line, message):
    given = files({"in/a.json": ferry, "in/b.json": ferry, "notes.txt": "Buy milk."})
    result = cli(line)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert result.stderr.startswith(f"argrecon: {message}")
    assert files() == given


def test_a_file_is_overwritten_when_it_is_named_and_keeps_its_mode(cli, files, ferry):
    files({"a.json": ferry})
    Path("a.json").chmod(0o600)
    assert cli("convert a.json -o a.json --to xaif").exit_code == 0
    assert ("OVA" in json.loads(Path("a.json").read_text()), Path("a.json").stat().st_mode & 0o777) == (True, 0o600)


def test_repairs_and_losses_take_two_lines_and_strict_fails(cli, files, ferry):
    document = json.loads(ferry)
    document["nodes"] += [document["nodes"][0], {"nodeID": "4", "type": "L", "text": "Ann: fog!"}]
    given = files({"in/a.json": json.dumps(document), "in/b.json": json.dumps(document)})
    result = cli("convert in/a.json -o a.xml --strict")
    assert (result.exit_code, files()) == (1, given)
    assert result.stderr.startswith("argrecon: in/a.json: repaired: repeated nodes (1); not kept: dialogue nodes (1)")
    repaired, lost = cli("convert in -o out --to microtext").stderr.splitlines()
    assert repaired == "argrecon: repaired: repeated nodes (2)"
    assert lost.startswith("argrecon: not kept: dialogue nodes (2)")


def test_input_over_the_limit_is_refused(cli, files, ferry, monkeypatch):
    monkeypatch.setattr(io_files, "MAX_BYTES", 100)
    files({"a.json": ferry})
    assert "a.json: larger than the limit" in cli("convert a.json").stderr
    assert "standard input: larger than the limit" in cli("convert -", ferry).stderr


def test_formats_lists_every_format(cli):
    assert [line.split()[0] for line in cli("formats").stdout.splitlines()[1:]] == list(argrecon.io.formats())


def test_converting_imports_no_slow_library_and_a_closed_pipe_is_quiet(files, ferry):
    files({"a.json": ferry})
    script = (
        "import atexit, sys\n"
        "slow = {'torch', 'numpy', 'rdflib', 'pyoxigraph', 'pygraphviz', 'lxml', 'yaml', 'sympy'}\n"
        "atexit.register(lambda: sys.stderr.write(' '.join(slow & sys.modules.keys())))\n"
        "from argrecon.cli import main\n"
        "main()"
    )
    command = [sys.executable, "-c", script, "convert", "a.json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
