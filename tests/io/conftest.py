import json

import pytest
from click.testing import CliRunner

from argrecon.cli import main


@pytest.fixture
def ferry():
    """A small map in AIF."""
    nodes = [("1", "I", "There is fog."), ("2", "RA", "Default Inference"), ("3", "I", "The ferry is late.")]
    return json.dumps(
        {
            "nodes": [{"nodeID": node, "type": kind, "text": text} for node, kind, text in nodes],
            "edges": [{"edgeID": "1", "fromID": "1", "toID": "2"}, {"edgeID": "2", "fromID": "2", "toID": "3"}],
        }
    )


@pytest.fixture
def files(tmp_path, monkeypatch):
    """Work in an empty folder. Write the given files, and return the names of all that are there."""
    monkeypatch.chdir(tmp_path)

    def make(contents=()):
        for name, text in dict(contents).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        return {file.relative_to(tmp_path).as_posix() for file in tmp_path.rglob("*") if file.is_file()}

    return make


@pytest.fixture
def cli(files):
    return lambda line, input=None: CliRunner().invoke(main, line.split(), input=input, catch_exceptions=False)
