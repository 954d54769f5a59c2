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
    """Use the semantics that the map names, or else the one that gives its strengths, or else the default."""
    stored: dict[str, float] = nx.get_node_attributes(graph, "strength")
    tried: dict[str, dict[str, float]] = {}
    named = graph.graph.get("semantics")  # which files of format version 1 do not say
    choices = [named] if named in SEMANTICS else list(SEMANTICS)
    for semantics in choices:
        tried[semantics] = found = _strengths(graph, semantics)
        if agrees := all(math.isclose(value, found.get(node, value), abs_tol=0.001) for node, value in stored.items()):
            break
    else:
        semantics = choices[0]
    return Weights(semantics, tried[semantics], strongest_influences(graph, semantics, count=INFLUENCES), not agrees)


def _strengths(graph: ArgumentMap, semantics: str) -> dict[str, float]:
    scored = graph.copy()
    with suppress(ConvergenceError):  # the page says so at each statement that is left without a strength
        score(scored, semantics)
    return nx.get_node_attributes(scored, "strength")
