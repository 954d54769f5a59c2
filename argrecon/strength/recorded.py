"""Which semantics gave the strengths that a map holds."""

import math
from contextlib import suppress

import networkx as nx

from argrecon.model import ArgumentMap
from argrecon.strength.formulas import DEFAULT, SEMANTICS
from argrecon.strength.gradual import ConvergenceError, score


def scored_with(graph: ArgumentMap) -> str:
    """Return the semantics that a map names. Not every file can, so else the one that gives its strengths."""
    if (named := str(graph.graph.get("semantics"))) in SEMANTICS:
        return named
    if not nx.get_node_attributes(graph, "strength"):
        return DEFAULT
    return next((name for name in SEMANTICS if agrees_with(graph, strengths_under(graph, name))), DEFAULT)


def strengths_under(graph: ArgumentMap, semantics: str) -> dict[str, float]:
    """Score a copy of the map. A statement that depends on a cycle that does not settle is left out."""
    scored = graph.copy()
    with suppress(ConvergenceError):
        score(scored, semantics)
    return nx.get_node_attributes(scored, "strength")


def agrees_with(graph: ArgumentMap, strengths: dict[str, float]) -> bool:
    held: dict[str, float] = nx.get_node_attributes(graph, "strength")
    return all(math.isclose(value, strengths.get(node, value), abs_tol=0.001) for node, value in held.items())
