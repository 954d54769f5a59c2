"""A map as arrays, in which statements and relations obey one rule: ``update(base × ∏ factors, balance)``.

A relation's base is its plausibility, its factors are its premises, and its attackers are its undercuts. The usual
relation, which has one premise and nothing aimed at it, becomes a mere weighted edge.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from argrecon.errors import ArgreconError
from argrecon.model import ArgumentMap, Kind
from argrecon.strength import rules
from argrecon.strength.formulas import Semantics

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]

FACTOR, SUPPORT, ATTACK = ROLES = range(3)  # of an edge; the last two are also codes of nodes
_UNDECIDED, _STATEMENT, _LOCUTION, _IGNORED = range(3, 7)
_CODES: dict[str | None, int] = dict.fromkeys(Kind, _IGNORED) | {
    None: _UNDECIDED,
    Kind.SUPPORT: SUPPORT,
    Kind.ATTACK: ATTACK,
    Kind.UNDECIDED: _UNDECIDED,
    Kind.STATEMENT: _STATEMENT,
    Kind.LOCUTION: _LOCUTION,
}
_LEAST_DOUBT = 1e-15  # so that certain premises still share what doubt there is
_TELLING = frozenset({"implicit", "reconstruction", "symmetric", "identity"})


class Edges(NamedTuple):
    source: Indices
    target: Indices
    role: Indices
    weight: Floats

    def take(self, which: Indices | Mask) -> "Edges":
        chosen = np.flatnonzero(which) if which.dtype == bool else which
        return Edges(self.source[chosen], self.target[chosen], self.role[chosen], self.weight[chosen])


class Adjacency(NamedTuple):
    """The edges at node ``n`` are ``edges[start[n] : start[n + 1]]``."""

    start: Indices
    edges: Edges

    @classmethod
    def of(cls, edges: Edges, ends: Indices, size: int) -> "Adjacency":
        start = np.concatenate([[0], np.bincount(ends, minlength=size).cumsum()])
        order = np.sort(ends << 32 | np.arange(len(ends))) & 0xFFFFFFFF  # a stable argsort, several times faster
        return cls(start, edges.take(order))

    def at(self, nodes: Indices) -> tuple[Indices, Edges]:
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
class Network:
    """Nodes are numbered: the statements first, then those relations that are no mere edges."""

    semantics: Semantics
    ids: list[str]  # of the statements
    attributes: list[dict[str, Any]]  # the map's own, of the statements
    copies: dict[str, int]  # statements that another stands for
    base: Floats
    stated: Mask  # these follow the semantics; relations and implicit premises always follow DF-QuAD
    edges: Edges

    @cached_property
    def incoming(self) -> Adjacency:
        return Adjacency.of(self.edges, self.edges.target, len(self.base))

    @cached_property
    def outgoing(self) -> Adjacency:
        return Adjacency.of(self.edges, self.edges.source, len(self.base))

    @cached_property
    def additive(self) -> Mask:
        return self.stated & self.semantics.additive

    def above(self, node: int) -> tuple["Network", int]:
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


def network_of(graph: ArgumentMap, semantics: Semantics) -> Network:
    builder = _Builder(graph)
    builder.read_scores()
    builder.split_relations()
    return builder.network(semantics)


class _Builder:
    """Here a node's number is its place in the map."""

    def __init__(self, graph: ArgumentMap) -> None:
        self.graph, self.ids, size = graph, list(graph), len(graph)
        self.attributes: list[dict[str, Any]] = list(map(itemgetter(1), graph.nodes(data=True)))
        try:
            self.code = np.fromiter(map(_CODES.__getitem__, map(itemgetter("kind"), self.attributes)), np.int8, size)
        except KeyError:
            raise ArgreconError(f'each node needs as its "kind" one of: {", ".join(Kind)}') from None
        self.telling = [at for at, data in enumerate(self.attributes) if not _TELLING.isdisjoint(data)]
        self.originals = rules.originals((self.ids[at], self.attributes[at]) for at in self.telling)
        self.original = np.arange(size)
        self.original[self._numbers(self.originals)] = self._numbers(self.originals.values())
        self.implicit, self.symmetric = np.zeros(size, bool), np.zeros(size, bool)
        self.implicit[[at for at in self.telling if "implicit" in self.attributes[at]]] = True
        self.symmetric[[at for at in self.telling if self.attributes[at].get("symmetric")]] = True
        for at in np.flatnonzero(self.code == _UNDECIDED):
            self.code[at] = _CODES[rules.side(self.attributes[at])]
        self._read_edges()

    @cached_property
    def number(self) -> dict[str, int]:
        return {node: at for at, node in enumerate(self.ids)}

    def _numbers(self, nodes: Iterable[str]) -> Indices:
        return np.array([self.number[node] for node in nodes], np.intp)

    def _numbers_in_bulk(self, groups: list[Iterable[str]]) -> Indices:
        """Match sorted hashes, which on a large map takes a third of the time of looking each node up."""
        known = np.fromiter(map(hash, self.ids), np.int64)
        places = known.argsort()
        known = known[places]
        if (known[1:] == known[:-1]).any():
            return self._numbers(chain.from_iterable(groups))
        wanted = np.fromiter(map(hash, chain.from_iterable(groups)), np.int64)
        order, numbers = wanted.argsort(), np.empty(len(wanted), np.intp)
        numbers[order] = places[known.searchsorted(wanted[order])]
        return numbers

    def _read_edges(self) -> None:
        """Keep the edges from premises to relations, and from relations that have premises to their targets."""
        code, size = self.code, len(self.code)
        successors = list(map(itemgetter(1), self.graph.adjacency()))
        source = np.repeat(np.arange(size), np.fromiter(map(len, successors), np.intp, size))
        target = self._numbers_in_bulk(successors)
        relation, argued = code < _STATEMENT, np.zeros(size, bool)
        argued[source[relation[target]]] = argued[target[relation[source]]] = True
        self.statement = (code == _STATEMENT) | ((code == _LOCUTION) & argued)
        is_premise = self.statement[source] & (code < _UNDECIDED)[target]
        self.counted = np.bincount(target[is_premise], minlength=size) > 0  # the relations that have a force
        kept = is_premise | (self.counted[source] & (self.statement | self.counted)[target])
        source, target = source[kept], target[kept]
        self.source, self.target, self.assumed = self.original[source], self.original[target], self.implicit[source]
        self.assumptions = source[self.assumed]  # as in the map, where each copy has a plausibility of its own

    def read_scores(self) -> None:
        base = self.base = np.where(self.statement, rules.NEUTRAL, np.nan)  # NaN: a relation that is not judged
        judged = [at for at in self.telling if "reconstruction" in self.attributes[at]]
        judged = [at for at in judged if self.counted[at]]
        base[judged] = [self._plausibility(at, "reconstruction") for at in judged]
        given = {at: data["base_score"] for at, data in enumerate(self.attributes) if "base_score" in data}
        scores = np.array([rules.checked(value, "base_score", self.ids[at]) for at, value in given.items()])
        places = np.fromiter(given, np.intp)
        nodes = self.original[places]
        base[nodes] = scores
        for at in places[base[nodes] != scores]:
            raise ArgreconError(f'the base_score of "{self.ids[at]}" differs from that of its copies; give them one')
        self._share_plausibilities()
        base[nodes[self.statement[nodes]]] = scores[self.statement[nodes]]  # a person's score replaces a share

    def _plausibility(self, at: int, annotation: str) -> float:
        found = self.attributes[at][annotation].get("plausibility")
        return np.nan if found is None else rules.checked(found, "plausibility", self.ids[at])

    def _share_plausibilities(self) -> None:
        """Move each relation's plausibility onto its implicit premises, as shares that multiply to it.

        The less plausible a premise is by itself, the more of the doubt it bears. A relation that is not judged takes
        its premises' own plausibilities. A premise of several relations starts from its best share.
        """
        base, size = self.base, len(self.base)
        premise, relation = self.source[self.assumed], self.target[self.assumed]
        own = np.array([self._plausibility(at, "implicit") for at in self.assumptions.tolist()])
        whole = base[relation]
        stated = np.bincount(self.target[self.statement[self.source] & ~self.assumed], minlength=size)[relation] > 0
        own = np.where(np.isnan(own), np.where(stated | ~np.isnan(whole), 1.0, rules.NEUTRAL), own)
        doubt = _LEAST_DOUBT - np.log(np.maximum(own, _LEAST_DOUBT))
        shares = np.where(np.isnan(whole), own, whole ** (doubt / np.bincount(relation, doubt)[relation]))
        base[np.isnan(base)] = base[relation] = 1
        base[premise] = 0
        np.maximum.at(base, premise, shares)
        np.multiply.at(base, relation, np.divide(shares, base[premise], np.ones(len(shares)), where=base[premise] > 0))

    def split_relations(self) -> None:
        """Part an inference from its force if it runs both ways, or has a support, which must not raise its premises.

        The relation keeps its plausibility and all that is aimed at it, and is a factor of each new node.
        """
        source, target, size = self.source, self.target, len(self.code)
        mutual = self.symmetric & (self.code == ATTACK)
        split = self.counted & (mutual | (np.bincount(target[self.code[source] == SUPPORT], minlength=size) > 0))
        relations, both = np.flatnonzero(split), np.flatnonzero(split & mutual)
        force, back = np.arange(size), np.arange(size)
        force[relations] = size + np.arange(len(relations))
        back[both] = size + len(relations) + np.arange(len(both))
        stated = self.statement[source] & ~self.assumed
        into, out = stated & mutual[target], mutual[source] & self.statement[target]
        moved = np.where(stated, force[target], target)
        self.source = np.concatenate([force[source], relations, both, target[out], back[target[into]]])
        self.target = np.concatenate([moved, force[relations], back[both], back[source[out]], source[into]])
        new = np.concatenate([relations, both])
        self.code = np.concatenate([self.code, self.code[new]])
        self.base = np.concatenate([self.base, np.ones(len(new))])

    def network(self, semantics: Semantics) -> Network:
        source, target, size = self.source, self.target, len(self.code)
        relation = self.code < _UNDECIDED
        role = np.where(relation[source], self.code[source], FACTOR).astype(np.intp)
        role[(source < len(self.ids)) & (target >= len(self.ids))] = FACTOR
        inputs, only = np.bincount(target, minlength=size), np.arange(size)
        mere = relation & (inputs == 1)
        mere[target[relation[source]]] = False
        folded = mere[target]
        only[target[folded]] = source[folded]
        edges = Edges(only[source], target, role, np.where(mere, self.base, 1.0)[source]).take(~folded)

        statements = np.flatnonzero(self.statement & (self.original == np.arange(len(self.ids))))
        nodes = np.concatenate(
            [statements, np.flatnonzero(relation & ~mere & (np.bincount(source, minlength=size) + inputs > 0))]
        )
        number = np.zeros(size, np.intp)
        number[nodes] = np.arange(len(nodes))
        return Network(
            semantics,
            ids=list(map(self.ids.__getitem__, statements.tolist())),
            attributes=list(map(self.attributes.__getitem__, statements.tolist())),
            copies={copy: int(number[self.number[node]]) for copy, node in self.originals.items() if copy != node},
            base=self.base[nodes],
            stated=np.concatenate([~self.implicit[statements], np.zeros(len(nodes) - len(statements), bool)]),
            edges=edges._replace(source=number[edges.source], target=number[edges.target]),
        )
