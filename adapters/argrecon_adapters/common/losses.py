"""Counting what a writer leaves out, in words that are the same for every format."""

from collections.abc import Collection
from itertools import chain

from argrecon.model import ArgumentMap, Kind, Report

_DIALOGUE = (Kind.LOCUTION, Kind.TRANSITION, Kind.ILLOCUTION)


def describe(kind: str) -> str:
    """Return the plural noun phrase for nodes of a kind."""
    return "dialogue nodes" if kind in _DIALOGUE else f"{kind} nodes"


def report_extras(graph: ArgumentMap, report: Report, native: Collection[str]) -> None:
    """Count the map, nodes and edges that hold extras of a format other than the ``native`` ones."""
    for data in chain([graph.graph], graph.nodes.values(), (data for _, _, data in graph.edges(data=True))):
        for name in data.get("extras", ()):
            if name not in native:
                report.lost[f"details that only {name} has"] += 1
