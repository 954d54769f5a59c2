"""A graph from a file's lists of nodes and edges."""

from collections.abc import Iterable
from typing import TypeVar

from argrecon.model import ArgumentMap, Report
from argrecon_adapters.common.json import Record

T = TypeVar("T")


def graph_of(nodes: dict[str, Record]) -> ArgumentMap:
    """Return a graph of these nodes. The dict is emptied on the way, so that a large map is never held twice."""
    graph = ArgumentMap()
    graph.add_nodes_from(nodes)
    for node, data in graph.nodes(data=True):
        data.update(nodes.pop(node))
    return graph


def add_edges(
    graph: ArgumentMap, edges: Iterable[tuple[tuple[str, str], T]], report: Report
) -> dict[tuple[str, str], T]:
    """Add the edges that join two nodes, once each, and return them with whatever came with them."""
    nodes = set(graph)
    kept: dict[tuple[str, str], T] = {}
    for ends, entry in edges:
        if not nodes.issuperset(ends):
            report.repaired["edges to absent nodes"] += 1
        elif ends in kept:
            report.repaired["repeated edges"] += 1
        else:
            kept[ends] = entry
    graph.add_edges_from(kept)
    return kept
