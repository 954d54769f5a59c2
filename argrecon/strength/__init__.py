"""How strong each statement is, what it leans on, and which statements can stand together."""

from argrecon.model import ArgumentMap
from argrecon.model.flatten import statements
from argrecon.strength import first
from argrecon.strength.influence import Influence

__all__ = ["Influence", "influences", "score", "strongest_influences"]


def score(graph: ArgumentMap, semantics: str = "dfquad") -> ArgumentMap:
    """Set ``strength`` on every statement, in place, and return the map."""
    for node, strength in first.strengths(graph, semantics).items():
        graph.nodes[node]["strength"] = strength
    return graph


def influences(graph: ArgumentMap, statement: str, semantics: str = "dfquad") -> list[Influence]:
    """Return how each premise bears on a statement, the largest effect first."""
    return first.influences(graph, statement, semantics)


def strongest_influences(graph: ArgumentMap, semantics: str = "dfquad", *, count: int = 3) -> dict[str, list[Influence]]:
    """Return the ``count`` largest influences on every statement, with no ``flip``."""
    return {node: influences(graph, node, semantics)[:count] for node in statements(graph)}
