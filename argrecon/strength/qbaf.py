"""A map as a quantitative bipolar argumentation framework (QBAF), held in arrays.

The textbook QBAF has statements with base scores, and supports and attacks between them. A map also has linked
premises, plausibilities and undercuts, so this one has two things more: an edge has a weight, and it may be a *factor*
of its target. Then every node, be it a statement or a relation, obeys one rule:

    value = update(base × ∏ factors, balance of supporters and attackers)

where each edge passes on its source's value times its weight. ``wiring`` builds it from a map.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from argrecon.strength.formulas import Semantics

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]

FACTOR, SUPPORT, ATTACK = ROLES = range(3)  # of an edge


class EdgeArrays(NamedTuple):
    """Parallel arrays, with an entry for each edge."""

    source: Indices
    target: Indices
    role: Indices
    weight: Floats

    def take(self, which: Indices | Mask) -> "EdgeArrays":
        chosen = np.flatnonzero(which) if which.dtype == bool else which
        return EdgeArrays(self.source[chosen], self.target[chosen], self.role[chosen], self.weight[chosen])


class Adjacency(NamedTuple):
    """The edges at node ``n`` are ``edges[start[n] : start[n + 1]]``."""

    start: Indices
    edges: EdgeArrays

    @classmethod
    def of(cls, edges: EdgeArrays, ends: Indices, size: int) -> "Adjacency":
        start = np.concatenate([[0], np.bincount(ends, minlength=size).cumsum()])
        order = np.sort(ends << 32 | np.arange(len(ends))) & 0xFFFFFFFF  # a stable argsort, several times faster
        return cls(start, edges.take(order))

    def at(self, nodes: Indices) -> tuple[Indices, EdgeArrays]:
        """Return the edges at the nodes, and for each the place of its node among them."""
        counts = self.start[nodes + 1] - self.start[nodes]
        place = np.repeat(np.arange(len(nodes)), counts)
        return place, self.edges.take(np.arange(len(place)) + (self.start[nodes + 1] - counts.cumsum())[place])

    def reach(self, far_ends: Indices, nodes: list[int]) -> Mask:
        """Mark the nodes, and all that their edges lead to, however far."""
        mask, found = np.zeros(len(self.start) - 1, bool), list(nodes)
        mask[found] = True
        start, ends, marked = self.start.data, far_ends.data, mask.data
        for node in found:
            for other in ends[start[node] : start[node + 1]]:
                if not marked[other]:
                    marked[other] = True
                    found.append(other)
        return mask


@dataclass(frozen=True)
class Qbaf:
    """Nodes are numbered: the statements first, then the relations that are more than an edge."""

    semantics: Semantics
    ids: list[str]  # of the statements
    attributes: list[dict[str, Any]]  # the map's own, of the statements
    copies: dict[str, int]  # statements that another stands for
    base: Floats
    stated: Mask  # these follow the semantics; relations and implicit premises always follow DF-QuAD
    edges: EdgeArrays

    @cached_property
    def incoming(self) -> Adjacency:
        return Adjacency.of(self.edges, self.edges.target, len(self.base))

    @cached_property
    def outgoing(self) -> Adjacency:
        return Adjacency.of(self.edges, self.edges.source, len(self.base))

    @cached_property
    def additive(self) -> Mask:
        return self.stated & self.semantics.additive

    def above(self, node: int) -> tuple["Qbaf", int]:
        """Return the part that bears on a node, and the node's number there."""
        mask = self.incoming.reach(self.incoming.edges.source, [node])
        if mask.all():
            return self, node
        number, statements = mask.cumsum() - 1, np.flatnonzero(mask[: len(self.ids)]).tolist()
        edges = self.edges.take(mask[self.edges.target])
        part = replace(
            self,
            ids=[self.ids[at] for at in statements],
            attributes=[self.attributes[at] for at in statements],
            copies={},
            base=self.base[mask],
            stated=self.stated[mask],
            edges=edges._replace(source=number[edges.source], target=number[edges.target]),
        )
        return part, int(number[node])
