"""Reads the sets of labelled arguments. docs/logic.md says where they come from."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from argrecon.language.grammar.tokens import sentences
from argrecon.research.corpora.rows import DATA, read_rows


class LabelledArgument(NamedTuple):
    premises: list[str]
    claim: str
    label: str  # "entailment", "contradiction", "neutral", or "invalid" for either of the last two

    def agrees(self, verdict: str) -> bool:
        return verdict == self.label or (self.label == "invalid" and verdict != "entailment")


def labelled_sets(data: Path) -> dict[str, list[LabelledArgument]]:
    folder = data / "validity"
    return {
        "semeval-dev": list(map(_syllogism, read_rows(folder / "semeval-dev.jsonl"))),
        "justlogic-dev, depth 1 and 2": [
            _plain(r) for r in read_rows(folder / "justlogic-dev.jsonl") if r["depth"] <= 2
        ],
        "folio-dev": list(map(_plain, read_rows(folder / "folio-dev.jsonl"))),
        "logicbench-dev, deductive": [one for row in read_rows(folder / "logicbench-dev.jsonl") for one in _asked(row)],
        "everyday-dev": everyday("dev"),
    }


def everyday(split: str) -> list[LabelledArgument]:
    return list(map(_plain, read_rows(DATA / f"everyday-{split}.jsonl")))


def _plain(row: dict[str, Any]) -> LabelledArgument:
    return LabelledArgument(row["premises"], row["claim"], row["label"])


def _syllogism(row: dict[str, Any]) -> LabelledArgument:
    *premises, claim = sentences(row["text"])
    return LabelledArgument(premises, claim, "entailment" if row["valid"] else "invalid")


def _asked(row: dict[str, Any]) -> Iterator[LabelledArgument]:
    """A context with yes-no questions. Those on default reasoning are no deduction."""
    for question, answer in row["questions"] if row["logic"] != "nm_logic" else ():
        yield LabelledArgument([row["context"]], question, "entailment" if answer == "yes" else "invalid")
