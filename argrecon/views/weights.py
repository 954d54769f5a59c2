"""The strengths that a page shows and what they lean on, worked out on a copy of the map."""

import math
from contextlib import suppress
from dataclasses import dataclass

import networkx as nx

from argrecon.model import ArgumentMap
from argrecon.strength import ConvergenceError, Influence, score, strongest_influences
from argrecon.strength.formulas import SEMANTICS

INFLUENCES = 6  # are kept for each statement


@dataclass(frozen=True)
class Weights:
    semantics: str
    strengths: dict[str, float]
    influences: dict[str, list[Influence]]
    stale: bool  # the map has strengths that no semantics gives, as after an edit


def weigh(graph: ArgumentMap) -> Weights:
    """Use the semantics that gives the map's own strengths, or else the default one."""
    stored: dict[str, float] = nx.get_node_attributes(graph, "strength")
    tried: dict[str, dict[str, float]] = {}
    for semantics in SEMANTICS:
        tried[semantics] = found = _strengths(graph, semantics)
        if agrees := all(math.isclose(value, found.get(node, value), abs_tol=0.001) for node, value in stored.items()):
            break
    else:
        semantics = next(iter(SEMANTICS))
    return Weights(semantics, tried[semantics], strongest_influences(graph, semantics, count=INFLUENCES), not agrees)


def _strengths(graph: ArgumentMap, semantics: str) -> dict[str, float]:
    scored = graph.copy()
    with suppress(ConvergenceError):  # the page says so at each statement that is left without a strength
        score(scored, semantics)
    return nx.get_node_attributes(scored, "strength")
