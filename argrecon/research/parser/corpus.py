"""Read sentences with their AMRs as flat lists of words, nodes and edges."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import penman
from penman.types import Node

from argrecon.amr.bank import read_rows
from argrecon.amr.words import MAX_WORDS, split_words

SOURCE_WEIGHTS = {
    "ukp-aspect": 2.0,
    "soteu": 1.5,
    "arg-conclusions": 1.0,
    "arg-summaries": 1.0,
    "little-prince": 1.0,
    "amr-guidelines": 1.0,
    "amr-dictionary": 1.0,
    "grapes": 1.0,
    "grapes-templates": 0.3,
    "civil-code": 0.5,
    "bamboo-mrpc": 0.45,
    "bamboo-sts": 0.3,
    "sts3k": 0.4,
    "checklist": 0.15,
    "bamboo-sick": 0.05,
}
"""How often an epoch shows a sentence of each source, on average. Other sources are left out."""


class Arc(NamedTuple):
    """An edge between two nodes, by their positions, in the direction in which it is written."""

    head: int
    role: str
    dependent: int


@dataclass
class ParsedSentence:
    """A sentence and its graph. Node 0 is the top, and `tree` lists a node's edge before those of its children."""

    source: str
    words: list[str]
    labels: list[str] = field(default_factory=list)
    tree: list[Arc] = field(default_factory=list)
    reentrancies: list[Arc] = field(default_factory=list)


def read_corpus(data: Path) -> Iterator[ParsedSentence]:
    """Yield the training sentences of the sources in `SOURCE_WEIGHTS`."""
    for name in ("gold-train.jsonl.gz", "silver-train.jsonl.gz"):
        for row in read_rows(data / name):
            if row.source in SOURCE_WEIGHTS:
                sentence = read_sentence(row.sentence, row.tree, row.source)
                if 0 < len(sentence.words) <= MAX_WORDS:
                    yield sentence


def read_sentence(text: str, tree: penman.Tree, source: str) -> ParsedSentence:
    """Flatten a graph. Constants become nodes of their own."""
    sentence = ParsedSentence(source, [word.text for word in split_words(text)])
    variables = {variable for variable, _ in tree.nodes()}
    positions: dict[str, int] = {}
    references: list[tuple[int, str, str]] = []

    def visit(node: Node) -> None:
        variable, ((_, concept), *branches) = node
        head = positions[variable] = len(sentence.labels)
        sentence.labels.append(concept.strip('"'))
        for role, target in branches:
            if isinstance(target, tuple):
                sentence.tree.append(Arc(head, role, len(sentence.labels)))
                visit(target)
            elif target in variables:
                references.append((head, role, target))
            else:
                sentence.tree.append(Arc(head, role, len(sentence.labels)))
                sentence.labels.append(f"={target}")

    visit(tree.node)
    sentence.reentrancies = [Arc(head, role, positions[target]) for head, role, target in references]
    return sentence
