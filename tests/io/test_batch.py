from pathlib import Path

import pytest

import argrecon
from argrecon.cli import batch, convert
from argrecon.cli.batch import run_batch
from argrecon.errors import FormatError, ModelError
from argrecon.io.inputs import find_inputs


def test_a_transform_gets_chunks_that_span_files_and_each_is_written_before_the_next(files, ferry, monkeypatch):
    monkeypatch.setattr(batch, "CHUNK_RELATIONS", 2)
    files({f"in/{name}.json": ferry for name in "abcde"} | {"in/bb.json": ferry.replace('"RA"', "[]")})
    calls = []

    def transform(graphs):
        calls.append(([graph.graph["id"] for graph in graphs], len(list(Path().glob("out/*")))))
        for graph in graphs:
            graph.nodes["1"]["strength"] = 0.5

    assert run_batch(["in"], "out", None, None, transform=transform) == 1
    assert calls == [(["a", "b"], 0), (["c", "d"], 2), (["e"], 4)]
    assert argrecon.read("out/e.json").nodes["1"]["strength"] == 0.5


@pytest.mark.parametrize(("output", "format"), [("a.json/b.json", None), ("b.docx", None), (None, "ova")])
def test_outputs_are_checked_before_any_transform(files, ferry, output, format):
    files({"a.json": ferry})
    with pytest.raises(FormatError):
        run_batch(["a.json"], output, None, format, transform=lambda graphs: pytest.fail("it ran"))


def test_a_run_that_stops_leaves_the_old_table_as_it_was(files, ferry, monkeypatch):
    monkeypatch.setattr(batch, "CHUNK_RELATIONS", 1)
    given = files({"in/a.json": ferry, "in/b.json": ferry, "all.jsonl": "old"})

    def transform(graphs):
        if graphs[0].graph["id"] == "b":
            raise ModelError("no model")

    with pytest.raises(ModelError):
        run_batch(["in"], "all.jsonl", None, None, transform=transform)
    assert (files(), Path("all.jsonl").read_text()) == (given, "old")


def test_ctrl_c_is_quiet(cli, monkeypatch):
    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr(convert, "run_batch", interrupt)
    result = cli("convert a")
    assert (result.exit_code, result.output) == (130, "")


def test_a_table_in_markdown_is_a_map_in_a_folder_too_but_not_in_its_readme(tmp_path):
    table = "# Pairs\n\n| Premise | Claim |\n|---|---|\n| There is fog. | It is late. |\n"
    for name, text in {
        "pairs.md": table,
        "README.md": table,
        "notes.md": "# Notes\n\n- a claim\n  - a premise\n",
    }.items():
        (tmp_path / name).write_text(text)
    found = find_inputs([str(tmp_path)])
    assert [item.path.name for item in found.maps] == ["pairs.md"]
    assert ([path.name for path in found.passed_over], found.errors) == (["README.md", "notes.md"], [])
