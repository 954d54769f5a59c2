"""The statement-to-statement view of a map, for tools and algorithms that know nothing of relation nodes."""

from typing import Any

import networkx as nx

from argrecon.model.copies import merged
from argrecon.model.graph import (
    RELATIONS,
    ArgumentMap,
    Kind,
    implicit_premises,
    premises,
    relation_type,
    relations,
    targets,
)
from argrecon.model.staleness import refreshed


def flatten(graph: ArgumentMap) -> "nx.MultiDiGraph[str]":
    """Return the stated statements, with an edge from each premise to each claim, keyed by the relation's id.

    An undercut's edge ends at the claim of the relation that it attacks, and names that relation in ``target``.
    Attributes are strings and numbers, so every networkx writer accepts the result.

    >>> graph = nx.DiGraph([("fog", "r"), ("r", "late")])
    >>> nx.set_node_attributes(graph, {"fog": "statement", "late": "statement", "r": "support"}, "kind")
    >>> list(flatten(graph).edges(keys=True, data="relation"))
    [('fog', 'late', 'r', 'support')]
    """
    graph = merged(refreshed(graph))
    flat: nx.MultiDiGraph[str] = nx.MultiDiGraph(**_chosen(graph.graph, "id", "topic", "language"))
    for node in statements(graph):
        if "implicit" not in graph.nodes[node]:
            flat.add_node(node, **_node_attributes(graph.nodes[node]))
    final = final_claims(graph)
    for relation in relations(graph):
        attributes = _edge_attributes(graph, relation)
        for target in targets(graph, relation):
            claim = final.get(target, target)
            if claim is not None and claim in flat:
                aim = {"target": target} if target in final else {}
                for premise in premises(graph, relation):
                    flat.add_edge(premise, claim, key=relation, **attributes, **aim)
    return flat


def statements(graph: ArgumentMap) -> list[str]:
    """Return the statements, and the locutions that are premises or claims, in the map's order."""
    kinds = nx.get_node_attributes(graph, "kind")
    return [
        node
        for node, kind in kinds.items()
        if kind == Kind.STATEMENT
        or (kind == Kind.LOCUTION and any(kinds[other] in RELATIONS for other in nx.all_neighbors(graph, node)))
    ]


def final_claims(graph: ArgumentMap) -> dict[str, str | None]:
    """Map each relation to the statement reached by following first targets, or to None if there is none."""
    claims: dict[str, str | None] = {}
    for relation in relations(graph):
        path = []
        node: str | None = relation
        while node is not None and node not in claims and graph.nodes[node]["kind"] in RELATIONS:
            claims[node] = None
            path.append(node)
            node = next(iter(targets(graph, node)), None)
        claims.update(dict.fromkeys(path, None if node is None else claims.get(node, node)))
    return claims


def _node_attributes(data: dict[str, Any]) -> dict[str, Any]:
    attributes = _chosen(data, "text", "title", "speaker", "language", "base_score", "strength")
    if section := data.get("section"):
        attributes["section"] = " / ".join(section)
    return attributes


def _edge_attributes(graph: ArgumentMap, relation: str) -> dict[str, Any]:
    data = graph.nodes[relation]
    attributes = {
        "relation": relation_type(graph, relation) or "undecided",
        **_chosen(data, "document", "topic"),
        **_chosen(data.get("reconstruction", {}), "status", "verdict", "plausibility", "basis", "fallacy"),
    }
    if scheme := data.get("text"):
        attributes["scheme"] = scheme
    if assumed := implicit_premises(graph, relation):
        attributes["implicit_premises"] = "\n".join(graph.nodes[node]["text"] for node in assumed)
    return attributes


def _chosen(data: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: data[key] for key in keys if data.get(key) is not None}
