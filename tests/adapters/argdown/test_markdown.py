import pytest

import argrecon
from argrecon.errors import FormatError
from argrecon.model import Report, relations

BEFORE = "# Notes\n\nA list:\n\n- first\n  - second\n\n"
MAP = "```argdown-map\n[Walk]: Walk.\n  + <Fit>: It keeps you fit.\n  - <Road>: It has no crossing.\n```\n"
AFTER = "\nMore  prose.  \n\n```python\nx = [1]\n```"


@pytest.fixture
def notes(tmp_path):
    def load(text, report=None):
        (tmp_path / "notes.md").write_bytes(text.encode())
        return argrecon.read(tmp_path / "notes.md", report=report or Report())

    return load


@pytest.fixture
def written(maps):
    return lambda graph: maps.dumps(graph, "argdown-markdown").decode()


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("opening", "margin"), [("", ""), ("> ", "> "), ("1. ", "   ")])
def test_a_block_is_read_and_written_back_in_place(argdown, notes, written, line_end, opening, margin):
    block = opening + MAP.replace("\n", f"\n{margin}").removesuffix(margin)
    before, block, after = (part.replace("\n", line_end) for part in (BEFORE, block, AFTER))
    graph = notes(before + block + after, report := Report())
    assert [relation[1] for relation in argdown.relations(graph)] == ["support", "attack"]
    assert report.places == {"Fit supports Walk": 10, "Road attacks Walk": 11}
    assert written(graph) == before + block + after
    text = written(argdown.enrich(graph))
    assert text.startswith(f"{before}{opening}```argdown-map{line_end}")
    assert text.endswith(f"{margin}```{line_end}{after}")
    assert text.count("\n") == text.count(line_end)
    assert argdown.meaning(notes(text)) == argdown.meaning(graph)


def test_blocks_keep_their_own_statements_and_share_those_that_they_only_name(argdown, notes, written):
    second = "~~~argdown\n===\ntitle: Two\n===\n\n[Walk]\n  + <Fit>: It is cheap.\n~~~\n"
    graph = notes(f"{MAP}\nBetween.\n\n{second}")
    assert argdown.relations(graph)[2] == ("It is cheap.", "support", "Walk.")
    assert written(graph) == f"{MAP}\nBetween.\n\n{second}"
    text = written(argdown.enrich(graph))
    assert [part.count("#implicit") for part in text.split("Between.")] == [2, 1]
    again = notes(text)
    assert argdown.meaning(again) == argdown.meaning(graph)
    assert written(again) == text


def test_an_error_has_the_line_of_the_file(notes):
    with pytest.raises(FormatError, match=r"notes\.md:10: "):
        notes(BEFORE + MAP.replace("  + ", "+ "))


def test_any_map_can_be_written_as_a_block(argdown, notes, written, recycling):
    assert len(list(relations(notes(written(recycling))))) == len(list(relations(recycling)))


def test_written_as_argdown_the_block_stays_and_the_prose_is_reported(argdown, notes):
    text = argdown.dumps(notes(BEFORE + MAP), lost=["the Markdown around the map"])
    assert text.splitlines() == MAP.splitlines()[1:-1]


@pytest.mark.parametrize("text", [BEFORE + MAP, MAP.replace("```argdown-map", "").replace("```", "")])
def test_named_as_argdown_a_file_gives_its_blocks_or_else_all_of_its_text(tmp_path, text):
    (tmp_path / "notes.md").write_text(text)
    assert len(list(relations(argrecon.read(tmp_path / "notes.md", "argdown")))) == 2
