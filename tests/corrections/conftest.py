"""A stand-in for the method, so that whole commands run with no model."""

import shutil
import zlib
from pathlib import Path

import pytest
from click.testing import CliRunner

import argrecon
from argrecon.cli import main
from argrecon.io import formats, maps
from argrecon.model import Report, implicit_premises, premises, relations
from argrecon.reconstruct import enricher, pipeline
from argrecon.reconstruct.settings import Settings
from argrecon.reconstruct.steps import Assumption, Result

FERRY = """\
[Late]: The ferry will be late.
  + [Fog]: There is thick fog in the harbour.
  - [Radar]: The ship has radar.
  + [Strike]: The crew is on strike.
"""
UNAIDED = 0.4  # the plausibility of a relation with no assumption, which is more than a bad assumption gets
WHOLE_FORMATS = [
    name for name, format in formats().items() if format.read and format.write and format.holds_annotations
]


def plausibility_of(text):
    return 0.05 if "strike" in text else (500 + zlib.crc32(text.encode()) % 400) / 1000


class Method:
    """It bridges every step, and notes which ones it was asked about."""

    def __init__(self):
        self.asked, self.models = [], {"judge": "judge@1"}

    def reconstruct(self, steps, models, settings):
        self.asked += steps
        return list(map(self._result, steps))

    def _result(self, step):
        texts = [f"It matters that {step.premises[0].text.lower()}"] if step.generate else step.given
        if not texts:
            return Result({"status": "open", "verdict": "neutral", "plausibility": UNAIDED})
        sentences = [
            {"id": f"I{at}", "role": "implicit", "text": text, "formula": "a"} for at, text in enumerate(texts)
        ]
        result = {
            "status": "bridged",
            "verdict": "entailment" if step.relation == "support" else "contradiction",
            "plausibility": min(map(plausibility_of, texts)),
            "proof": {"outcome": "entailment", "sentences": sentences, "links": []},
        }
        return Result(result, [Assumption(text, True, plausibility_of(text)) for text in dict.fromkeys(texts)])

    def enrich(self, graph, **settings):
        self.asked = []
        enricher.Enricher(Settings(cache=False, **settings))([graph])
        return graph


class Ferry:
    """Short ways to find the parts of a map, and to edit its file as a person would."""

    @staticmethod
    def relation(graph, word):
        return next(r for r in relations(graph) if any(word in graph.nodes[p]["text"] for p in premises(graph, r)))

    @classmethod
    def record(cls, graph, word):
        return graph.nodes[cls.relation(graph, word)]["reconstruction"]

    @classmethod
    def assumed(cls, graph, word):
        return [graph.nodes[node] for node in implicit_premises(graph, cls.relation(graph, word))]

    @classmethod
    def delete(cls, graph, word):
        graph.remove_nodes_from(implicit_premises(graph, cls.relation(graph, word)))

    @staticmethod
    def statement(graph, word):
        found = (data for data in graph.nodes.values() if "implicit" not in data and data["kind"] == "statement")
        return next(data for data in found if word in data["text"])

    @staticmethod
    def edit(path, change):
        """Unlike ``argrecon.write``, this takes no note of the change."""
        format = argrecon.io.registry.detect(maps.load(Path(path), None))
        graph = argrecon.read(path, report=Report())
        change(graph)
        Path(path).write_bytes(maps.render(graph, format, Report()))

    @staticmethod
    def replace(path, old, new):
        text = Path(path).read_text(encoding="utf-8")
        assert old in text
        Path(path).write_text(text.replace(old, new, 1), encoding="utf-8")


@pytest.fixture
def method(monkeypatch):
    fake = Method()
    monkeypatch.setattr(pipeline, "reconstruct", fake.reconstruct)
    monkeypatch.setattr(enricher, "revisions", lambda settings, models: dict(fake.models))
    monkeypatch.setattr(enricher, "identity", lambda settings, models: "")
    return fake


@pytest.fixture
def cli(method, tmp_path, monkeypatch):
    """Run a command in a folder that has in/ferry.argdown and the files of faults/."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(Path(__file__).parent / "faults", tmp_path, dirs_exist_ok=True)
    Path("in").mkdir()
    Path("in/ferry.argdown").write_text(FERRY, encoding="utf-8")

    def run(line, status=0):
        words = line.split() + ["--no-cache"] * line.startswith(("enrich", "check"))
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        return result

    return run


@pytest.fixture
def enriched(cli, method):
    return method.enrich(argrecon.read("in/ferry.argdown"))


@pytest.fixture
def ferry():
    return Ferry


@pytest.fixture(params=WHOLE_FORMATS)
def format(request):
    """Each format that holds annotations."""
    return request.param
