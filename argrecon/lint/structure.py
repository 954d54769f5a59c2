"""Faults that show in a map's shape alone."""

from collections.abc import Iterator

import networkx as nx

from argrecon.lint.finding import Finding, quoted
from argrecon.model import ArgumentMap, Kind, premises, relations, targets

SHOWN = 4  # statements of a circle


def structural_findings(graph: ArgumentMap) -> Iterator[Finding]:
    supports = ArgumentMap()
    for relation in relations(graph):
        stated, ends = premises(graph, relation), targets(graph, relation)
        if not stated:
            yield Finding(relation, "no-premise", f"the relation to {quoted(graph, ends) or 'nothing'} has no premise")
        if graph.nodes[relation]["kind"] == Kind.SUPPORT:
            supports.add_edges_from([*((node, relation) for node in stated), *((relation, node) for node in ends)])
    yield from _circles(graph, supports)


def _circles(graph: ArgumentMap, supports: ArgumentMap) -> Iterator[Finding]:
    """Report one circle of each tangle, at its first relation."""
    order = {node: at for at, node in enumerate(graph)}
    for tangle in nx.strongly_connected_components(supports):
        if len(tangle) > 1 or any(supports.has_edge(node, node) for node in tangle):
            first = min((node for node in tangle if graph.nodes[node]["kind"] == Kind.SUPPORT), key=order.__getitem__)
            onward = next(node for node in supports[first] if node in tangle)
            path = nx.shortest_path(supports, onward, first)
            circle = [node for node in path if graph.nodes[node]["kind"] != Kind.SUPPORT] or path
            names = [quoted(graph, [node]) for node in circle[:SHOWN]] + ["…"] * (len(circle) > SHOWN)
            yield Finding(first, "circular", f"support runs in a circle: {' → '.join([*names, names[0]])}")
