"""How a map's nodes count, in the gradual semantics and in Dung's alike."""

import math
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from argrecon.errors import ArgreconError
from argrecon.model import UTTERANCES, ArgumentMap, Kind, implicit_premises, premises

NEUTRAL = 0.5  # the base score of a statement that has none

_DECIDED = {"entailment": Kind.SUPPORT, "contradiction": Kind.ATTACK}
_LEAST = 1e-9  # stands for a plausibility of 0 under a logarithm

Attributes = Mapping[str, Any]


def side(data: Attributes) -> str | None:
    """Return a node's kind or, for an undecided pair, the kind that its verdict gives it, if any."""
    kind: str = data["kind"]
    return _DECIDED.get(data.get("reconstruction", {}).get("verdict")) if kind == Kind.UNDECIDED else kind


def originals(nodes: Iterable[tuple[str, Attributes]]) -> dict[str, str]:
    """Map each statement that has an ``identity`` to the one of its copies that stands for them all."""
    copies = [(node, data) for node, data in nodes if "identity" in data and data["kind"] in UTTERANCES]
    first: dict[str, str] = {}
    for node, data in sorted(copies, key=lambda copy: "implicit" not in copy[1]):
        first.setdefault(data["identity"], node)
    return {node: first[data["identity"]] for node, data in copies}


def checked(value: Any, name: str, node: str) -> float:
    if (type(value) is float or (isinstance(value, Real) and not isinstance(value, bool))) and 0 <= float(value) <= 1:
        return float(value)
    raise ArgreconError(f'the {name} of "{node}" is {value!r}; it must be a number from 0 to 1')


def plausibility(relation: str, data: Attributes) -> float | None:
    """Return a relation's plausibility: a person's ``base_score``, else what enriching found."""
    if "base_score" in data:
        return checked(data["base_score"], "base_score", relation)
    found = data.get("reconstruction", {}).get("plausibility")
    return None if found is None else checked(found, "plausibility", relation)


def shares(graph: ArgumentMap, relation: str) -> dict[str, float]:
    """Divide a relation's plausibility among its implicit premises, so that the shares multiply to it.

    The less plausible a premise is by itself, the more of the doubt it bears.
    """
    nodes = graph.nodes
    own = {node: nodes[node]["implicit"].get("plausibility") for node in implicit_premises(graph, relation)}
    whole = plausibility(relation, nodes[relation])
    if whole is not None and len(own) == 1:
        return dict.fromkeys(own, whole)
    unjudged = 1.0 if whole is not None or premises(graph, relation) else NEUTRAL
    own = {node: unjudged if value is None else checked(value, "plausibility", node) for node, value in own.items()}
    if whole is None:
        return own
    doubts = {node: -math.log(max(value, _LEAST)) for node, value in own.items()}
    total = math.fsum(doubts.values())
    return {node: whole ** (doubt / total if total else 1 / len(own)) for node, doubt in doubts.items()}
