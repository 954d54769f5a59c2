"""Reads the labelled corpora into steps. docs/evaluation.md says what the data folder holds."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from argrecon.io import read
from argrecon.model import ArgumentMap, relations
from argrecon.reconstruct.steps import Segment, Step, StepReader
from argrecon.research.corpora.rows import read_rows

Row = dict[str, Any]
RELATION_OF = {"entailment": "support", "contradiction": "attack"}


def pairs(data: Path, *, dev: bool) -> list[Row]:
    return list(read_rows(data / "pairs" / ("paper-dev.jsonl" if dev else "paper-420.jsonl")))


def warrants(data: Path, *names: str) -> list[Row]:
    return [row for name in names for row in read_rows(data / "warrants" / f"{name}.jsonl")]


def microtext_maps(data: Path) -> list[ArgumentMap]:
    return [read(file) for file in sorted((data / "microtexts" / "part1-en").iterdir()) if file.suffix == ".xml"]


def microtexts(data: Path) -> list[Step]:
    return [StepReader(graph).read(relation) for graph in microtext_maps(data) for relation in relations(graph)]


def as_step(row: Row, relation: str | None = None, given: Sequence[str] | None = None) -> Step:
    """Return the step of a table's row. With ``given``, even if empty, nothing is generated."""
    premise, claim = Segment(row["premise"]), Segment(row["claim"], row["premise"])
    topic = (row.get("topic") or "").replace("_", " ")
    return Step(relation, (premise,), (claim,), topic, given=tuple(given or ()), generate=given is None)
