"""An argument map is a plain ``networkx.DiGraph``: premises → relation → target. docs/graph.md lists the attributes."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import networkx as nx

if TYPE_CHECKING:
    ArgumentMap: TypeAlias = nx.DiGraph[str]
else:
    ArgumentMap = nx.DiGraph

RelationType = Literal["support", "attack", "undercut"]


class Kind(StrEnum):
    """The values of a node's ``kind``."""

    STATEMENT = "statement"
    SUPPORT = "support"
    ATTACK = "attack"  # an undercut, when its target is a relation
    UNDECIDED = "undecided"  # a pair whose relation argrecon is asked to predict
    REPHRASE = "rephrase"
    PREFERENCE = "preference"
    LOCUTION = "locution"
    TRANSITION = "transition"
    ILLOCUTION = "illocution"
    OTHER = "other"


RELATIONS = frozenset({Kind.SUPPORT, Kind.ATTACK, Kind.UNDECIDED})
UTTERANCES = frozenset({Kind.STATEMENT, Kind.LOCUTION})
DIALOGUE = frozenset({Kind.LOCUTION, Kind.TRANSITION, Kind.ILLOCUTION})

CONTEXT = ("title", "section", "speaker", "span", "language")
"""The optional attributes that say where a node stands and who said it. A span counts in the map's ``source_text``."""


def attributes_of(graph: ArgumentMap) -> Mapping[str, dict[str, Any]]:
    """Return what ``graph.nodes`` is a view of. A look-up in it takes a third of the time."""
    return graph._node  # type: ignore[attr-defined, no-any-return]


def relations(graph: ArgumentMap) -> Iterator[str]:
    """Yield the supports, attacks and undecided pairs, in the map's order."""
    return (node for node, data in graph.nodes.items() if data["kind"] in RELATIONS)


def premises(graph: ArgumentMap, relation: str) -> list[str]:
    """Return the stated premises, leaving out implicit ones, anchors and relations aimed at this one."""
    nodes = attributes_of(graph)
    return [n for n in graph.predecessors(relation) if nodes[n]["kind"] in UTTERANCES and "implicit" not in nodes[n]]


def implicit_premises(graph: ArgumentMap, relation: str) -> list[str]:
    """Return the implicit premises, in the order of their chain."""
    nodes = attributes_of(graph)
    found = [node for node in graph.predecessors(relation) if "implicit" in nodes[node]]
    return sorted(found, key=lambda node: nodes[node]["implicit"].get("step", 0)) if found[1:] else found


def targets(graph: ArgumentMap, relation: str) -> list[str]:
    """Return the statements and relations that a relation bears on. A tidy map has exactly one."""
    nodes = attributes_of(graph)
    return [n for n in graph.successors(relation) if nodes[n]["kind"] in UTTERANCES or nodes[n]["kind"] in RELATIONS]


def relation_type(graph: ArgumentMap, relation: str) -> RelationType | None:
    """Return "support", "attack" or "undercut", or None for an undecided pair."""
    match graph.nodes[relation]["kind"]:
        case Kind.SUPPORT:
            return "support"
        case Kind.ATTACK:
            undercuts = any(graph.nodes[target]["kind"] in RELATIONS for target in graph.successors(relation))
            return "undercut" if undercuts else "attack"
        case _:
            return None
