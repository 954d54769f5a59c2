"""Which statements a map argues for in the end."""

from collections.abc import Iterable

import networkx as nx

from argrecon.model import UTTERANCES, ArgumentMap, Kind, premises, relations, targets


def main_claims(graph: ArgumentMap) -> list[str]:
    """Return the statements that are argued about and serve no other, in the map's order.

    Statements that contradict or attack only each other are all main claims. So is a thesis that goes on to attack
    the opposing view, which is then none unless it has reasons of its own.
    """
    argument = _argument(graph)
    found: set[str] = set()
    merged = nx.condensation(argument)  # each circle of statements and relations becomes one node
    for circle in (merged.nodes[end]["members"] for end in merged if not merged.succ[end]):
        said = [node for node in circle if graph.nodes[node]["kind"] in UTTERANCES]
        found.update([node for node in said if not _has(graph, argument.succ[node], Kind.SUPPORT)] or said)
    for thesis in _theses(graph, argument):
        opposed = {target for attack in argument.succ[thesis] for target in argument.succ[attack]}
        found = found - {view for view in opposed if _is_only_attacked_by(graph, view, thesis)} | {thesis}
    return [node for node in graph if node in found]


def _argument(graph: ArgumentMap) -> ArgumentMap:
    """Return the edges of the relations that have a target, in both directions for a contradiction."""
    argument = ArgumentMap()
    for relation in relations(graph):
        if aims := targets(graph, relation):
            edges = [
                *((premise, relation) for premise in premises(graph, relation)),
                *((relation, aim) for aim in aims),
            ]
            argument.add_edges_from(edges)
            argument.add_edges_from((v, u) for u, v in edges if graph.nodes[relation].get("symmetric"))
    return argument


def _theses(graph: ArgumentMap, argument: ArgumentMap) -> list[str]:
    """Return the statements that head their part of an outline, are argued about, and themselves only attack.

    In prose, in a dialogue and in a table's rows, an objection may well come first.
    """
    place = {node: at for at, node in enumerate(graph) if graph.nodes[node]["kind"] in UTTERANCES}
    parts = ([node for node in part if node in place] for part in nx.weakly_connected_components(argument))
    return [
        first
        for first in (min(part, key=place.__getitem__) for part in parts if part)
        if graph.nodes[first].keys().isdisjoint(("span", "speaker", "identity"))
        and _has(graph, argument.pred[first], Kind.SUPPORT)
        and all(_rebuts(graph, relation) for relation in argument.succ[first])
    ]


def _rebuts(graph: ArgumentMap, relation: str) -> bool:
    aims = targets(graph, relation)
    return graph.nodes[relation]["kind"] == Kind.ATTACK and all(graph.nodes[n]["kind"] in UTTERANCES for n in aims)


def _is_only_attacked_by(graph: ArgumentMap, view: str, thesis: str) -> bool:
    return all(
        thesis in graph.pred[relation] and "symmetric" not in graph.nodes[relation] for relation in graph.pred[view]
    )


def _has(graph: ArgumentMap, nodes: Iterable[str], kind: Kind) -> bool:
    return any(graph.nodes[node]["kind"] == kind for node in nodes)
