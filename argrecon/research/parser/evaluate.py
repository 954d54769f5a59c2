"""Score an AMR parser against reference graphs."""

import time
from collections.abc import Sequence
from pathlib import Path

import penman
import smatch

from argrecon.amr import Parser
from argrecon.amr.bank import read_rows


def evaluate_parser(file: Path, parser: Parser) -> dict[str, float]:
    """Return `smatch`, `negation_f1` and `sentences_per_second` on JSON Lines with `sentence` and `amr`.

    The file may be gzipped. The speed leaves out the loading of the parser.
    """
    rows = read_rows(file)
    sentences, references = [row.sentence for row in rows], [penman.interpret(row.tree) for row in rows]
    parser.parse(sentences[:1])  # Some of the loading waits for the first call.
    start = time.perf_counter()
    graphs = parser.parse(sentences)
    seconds = time.perf_counter() - start
    return {
        "smatch": smatch_f1(graphs, references),
        "negation_f1": negation_f1(graphs, references),
        "sentences_per_second": len(sentences) / seconds,
    }


def smatch_f1(graphs: Sequence[penman.Graph], references: Sequence[penman.Graph]) -> float:
    """Return Smatch (Cai and Knight 2013) over all the triples. Its search is random, so the last digits vary."""
    matched = total = 0
    for pair in zip(graphs, references, strict=True):
        smatch.match_triple_dict.clear()  # The library's cache holds for one pair only.
        both, found, expected = smatch.get_amr_match(*map(_one_line, pair))
        matched += both
        total += found + expected
    return 2 * matched / total


def negation_f1(graphs: Sequence[penman.Graph], references: Sequence[penman.Graph]) -> float:
    """Return F1 over each sentence's set of concepts, senses included, that carry `:polarity -`."""
    found, expected = _negated_concepts(graphs), _negated_concepts(references)
    return 2 * len(found & expected) / (len(found) + len(expected)) if found or expected else 1.0


def _negated_concepts(graphs: Sequence[penman.Graph]) -> set[tuple[int, str]]:
    return {
        (number, str(concept))
        for number, graph in enumerate(graphs)
        for variable, _, concept in graph.instances()
        if (variable, ":polarity", "-") in graph.triples
    }


def _one_line(graph: penman.Graph) -> str:
    return str(penman.format(penman.Tree(penman.configure(graph).node), indent=None))
