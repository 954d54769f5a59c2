import pytest
from click.testing import CliRunner

import argrecon
from argrecon.cli import main


@pytest.fixture
def convert(debate, tmp_path, monkeypatch):
    """Convert a folder of maps with these names, and return the names in the output folder."""
    monkeypatch.chdir(tmp_path)

    def run(*names, format="html"):
        for name in names:
            argrecon.write(debate, f"in/{name}.json")
        CliRunner().invoke(main, ["convert", "in", "-o", "out", "--to", format], catch_exceptions=False)
        return {file.name for file in (tmp_path / "out").iterdir()}

    return run


def test_a_second_run_replaces_the_index(convert, tmp_path):
    assert convert("a") == {"a.html", "index.html"}
    assert convert("b") == {"a.html", "b.html", "index.html"}
    assert "2 argument maps" in (tmp_path / "out/index.html").read_text()


def test_the_index_replaces_neither_a_map_nor_a_page_of_the_users(convert, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/index-2.html").write_text("my own")
    assert convert("index") == {"index.html", "index-2.html", "index-3.html"}
    assert (tmp_path / "out/index-2.html").read_text() == "my own"
    assert 'href="index.html"' in (tmp_path / "out/index-3.html").read_text()


def test_a_file_that_fails_is_not_listed(convert, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/bad.argdown").write_text("(1) no conclusion")
    assert convert("a") == {"a.html", "index.html"}
    assert "bad.html" not in (tmp_path / "out/index.html").read_text()


def test_other_formats_get_no_index(convert):
    assert convert("a", "b", format="svg") == {"a.svg", "b.svg"}
