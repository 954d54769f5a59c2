"""Counting what a writer leaves out, in words that are the same for every format."""

from collections.abc import Collection
from itertools import chain

from argrecon.model import DIALOGUE, ArgumentMap, Report

_CONTEXT_WORDS = {
    "title": "titles",
    "section": "places in sections",
    "speaker": "speakers",
    "span": "places in the source text",
    "source_text": "source texts",
    "language": "languages",
}


def describe(kind: str) -> str:
    """Return the plural noun phrase for nodes of a kind."""
    return "dialogue nodes" if kind in DIALOGUE else f"{kind} nodes"


def report_context(graph: ArgumentMap, report: Report, held: Collection[str] = ()) -> None:
    """Count the titles, sections, speakers, spans, source text and languages, but for the attributes ``held``."""
    for data in chain([graph.graph], graph.nodes.values()):
        report.lost.update(words for key, words in _CONTEXT_WORDS.items() if key in data and key not in held)


def report_extras(graph: ArgumentMap, report: Report, native: Collection[str]) -> None:
    """Count the map, nodes and edges that hold extras of a format other than the ``native`` ones."""
    for data in chain([graph.graph], graph.nodes.values(), (data for _, _, data in graph.edges(data=True))):
        for name in data.get("extras", ()):
            if name not in native:
                report.lost[f"details that only {name} has"] += 1
