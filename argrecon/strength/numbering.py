"""The part of a map that bears on strengths, with each node numbered by its place in the map."""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from argrecon.errors import ArgreconError
from argrecon.model import ArgumentMap, Kind
from argrecon.strength import rules
from argrecon.strength.qbaf import ATTACK, SUPPORT, Indices, Mask

_UNDECIDED, _STATEMENT, _LOCUTION, _IGNORED = range(3, 7)
_CODES: dict[str | None, int] = dict.fromkeys(Kind, _IGNORED) | {
    Kind.SUPPORT: SUPPORT,
    Kind.ATTACK: ATTACK,
    Kind.UNDECIDED: _UNDECIDED,
    None: _UNDECIDED,
    Kind.STATEMENT: _STATEMENT,
    Kind.LOCUTION: _LOCUTION,
}
_ANNOTATIONS = frozenset({"implicit", "reconstruction", "symmetric", "identity"})


class Arrows(NamedTuple):
    """Some edges of the map."""

    source: Indices
    target: Indices


class NumberedMap:
    """Masks have an entry for each node. In arrows, a statement's copies are replaced by their original."""

    ids: list[str]
    attributes: list[dict[str, Any]]
    annotated: list[int]  # the nodes that a plain map lacks, so that it is spared every loop over them
    original: Indices  # each node itself, or the copy that stands for it
    side: Indices  # for a relation, SUPPORT or ATTACK
    is_statement: Mask
    is_relation: Mask  # a support or an attack that has a premise
    is_implicit: Mask
    is_symmetric: Mask
    stated: Arrows  # from each stated premise to its relation
    assumed: Arrows  # from each implicit premise to its relation; here alone the copies stay apart
    aims: Arrows  # from each relation to its target

    def __init__(self, graph: ArgumentMap) -> None:
        self.ids, self.attributes = list(graph), list(map(itemgetter(1), graph.nodes(data=True)))
        self.annotated = [at for at, data in enumerate(self.attributes) if not _ANNOTATIONS.isdisjoint(data)]
        self.is_implicit = self._mask(at for at in self.annotated if "implicit" in self.attributes[at])
        self.is_symmetric = self._mask(at for at in self.annotated if self.attributes[at].get("symmetric"))
        originals = rules.originals((self.ids[at], self.attributes[at]) for at in self.annotated)
        self.original = np.arange(len(graph))
        self.original[self._numbers(originals)] = self._numbers(originals.values())
        self._read_edges(graph, self._codes())

    def _codes(self) -> Indices:
        try:
            codes = np.fromiter(map(_CODES.__getitem__, map(itemgetter("kind"), self.attributes)), np.intp)
        except KeyError:
            raise ArgreconError(f'each node needs as its "kind" one of: {", ".join(Kind)}') from None
        for at in np.flatnonzero(codes == _UNDECIDED):
            codes[at] = _CODES[rules.side(self.attributes[at])]
        return codes

    def _read_edges(self, graph: ArgumentMap, codes: Indices) -> None:
        successors = list(map(itemgetter(1), graph.adjacency()))
        source = np.repeat(np.arange(len(graph)), np.fromiter(map(len, successors), np.intp))
        target = self._numbers_in_bulk(successors)

        has_side = (codes == SUPPORT) | (codes == ATTACK)
        argues = has_side | (codes == _UNDECIDED)
        is_argued = self._mask(source[argues[target]]) | self._mask(target[argues[source]])
        self.side = codes
        self.is_statement = (codes == _STATEMENT) | ((codes == _LOCUTION) & is_argued)
        is_premise = self.is_statement[source] & has_side[target]
        self.is_relation = self._mask(target[is_premise])

        stated, assumed = is_premise & ~self.is_implicit[source], is_premise & self.is_implicit[source]
        aims = self.is_relation[source] & (self.is_statement | self.is_relation)[target]
        self.stated = Arrows(self.original[source[stated]], target[stated])
        self.assumed = Arrows(source[assumed], target[assumed])
        self.aims = Arrows(source[aims], self.original[target[aims]])

    def _mask(self, nodes: Indices | Iterable[int]) -> Mask:
        mask = np.zeros(len(self.ids), bool)
        mask[nodes if isinstance(nodes, np.ndarray) else list(nodes)] = True
        return mask

    @cached_property
    def _number(self) -> dict[str, int]:
        return {node: at for at, node in enumerate(self.ids)}

    def _numbers(self, nodes: Iterable[str]) -> Indices:
        return np.array([self._number[node] for node in nodes], np.intp)

    def _numbers_in_bulk(self, groups: list[Iterable[str]]) -> Indices:
        """Do as ``_numbers`` by matching sorted hashes, which on a large map takes a third of the time."""
        known = np.fromiter(map(hash, self.ids), np.int64)
        places = known.argsort()
        known = known[places]
        if (known[1:] == known[:-1]).any():
            return self._numbers(chain.from_iterable(groups))
        wanted = np.fromiter(map(hash, chain.from_iterable(groups)), np.int64)
        order, numbers = wanted.argsort(), np.empty(len(wanted), np.intp)
        numbers[order] = places[known.searchsorted(wanted[order])]
        return numbers
