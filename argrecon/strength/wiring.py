"""Turns a map into a QBAF.

At first every relation is a node. Its base is its plausibility, its premises are its factors and its undercuts are its
attackers, so its value is its force, with which it supports or attacks its target:

    premise ──factor──▶ relation ──support or attack──▶ target

Then a few relations are split in two, and most are folded into one weighted edge, which gives the textbook QBAF.
"""

from typing import NamedTuple

import numpy as np

from argrecon.model import ArgumentMap
from argrecon.strength.base_scores import base_scores
from argrecon.strength.formulas import Semantics
from argrecon.strength.numbering import NumberedMap
from argrecon.strength.qbaf import ATTACK, FACTOR, SUPPORT, EdgeArrays, Floats, Indices, Mask, Qbaf


class _Wiring(NamedTuple):
    """The map's nodes keep their numbers, and new relations come after them."""

    base: Floats
    is_relation: Mask
    edges: EdgeArrays


def qbaf_of(graph: ArgumentMap, semantics: Semantics) -> Qbaf:
    numbered = NumberedMap(graph)
    return _renumbered(numbered, _folded(_wired(numbered, base_scores(numbered))), semantics)


def _wired(numbered: NumberedMap, base: Floats) -> _Wiring:
    """Give a relation a second node for its force, if it is supported or runs both ways.

    A support of a relation must raise its plausibility, but not its stated premises. So the relation's own node keeps
    the plausibility and all that is aimed at it, and the new one multiplies that by the stated premises:

        implicit premise ──▶ relation ──factor──▶ force ──▶ target
                       stated premise ──factor──▶

    A symmetric attack gets a third node: the force with which its target attacks its stated premises.
    """
    stated, assumed, aims, side = numbered.stated, numbered.assumed, numbered.aims, numbered.side
    is_mutual = numbered.is_relation & numbered.is_symmetric & (side == ATTACK)
    is_supported = np.zeros(len(base), bool)
    is_supported[aims.target[side[aims.source] == SUPPORT]] = True
    split, mutual = np.flatnonzero(is_mutual | (numbered.is_relation & is_supported)), np.flatnonzero(is_mutual)

    force, backward = np.arange(len(base)), np.arange(len(base))  # for each relation, the numbers of those nodes
    force[split] = len(base) + np.arange(len(split))
    backward[mutual] = len(base) + len(split) + np.arange(len(mutual))
    attacks_back = is_mutual[aims.source] & numbered.is_statement[aims.target]
    is_attacked_back = is_mutual[stated.target]
    parts = [
        _edges(stated.source, force[stated.target], FACTOR),
        _edges(numbered.original[assumed.source], assumed.target, FACTOR),
        _edges(force[aims.source], aims.target, side[aims.source]),
        _edges(split, force[split], FACTOR),
        _edges(mutual, backward[mutual], FACTOR),
        _edges(aims.target[attacks_back], backward[aims.source[attacks_back]], FACTOR),
        _edges(backward[stated.target[is_attacked_back]], stated.source[is_attacked_back], ATTACK),
    ]
    added = len(split) + len(mutual)
    return _Wiring(
        np.append(base, np.ones(added)),
        np.append(numbered.is_relation, np.ones(added, bool)),
        EdgeArrays(*map(np.concatenate, zip(*parts, strict=True))),
    )


def _edges(source: Indices, target: Indices, role: Indices | int) -> EdgeArrays:
    return EdgeArrays(source, target, np.full(len(source), role, np.intp), np.ones(len(source)))


def _folded(wiring: _Wiring) -> _Wiring:
    """Replace each relation whose one input is a premise by edges from that premise, weighted by its plausibility."""
    base, is_relation, edges = wiring
    is_plain = is_relation & (np.bincount(edges.target, minlength=len(base)) == 1)
    is_plain[edges.target[is_relation[edges.source]]] = False
    into_plain = is_plain[edges.target]
    sender = np.arange(len(base))  # each node itself, but for a plain relation its premise
    sender[edges.target[into_plain]] = edges.source[into_plain]
    bypassing = edges._replace(source=sender[edges.source], weight=np.where(is_plain, base, 1.0)[edges.source])
    return _Wiring(base, is_relation & ~is_plain, bypassing.take(~into_plain))


def _renumbered(numbered: NumberedMap, wiring: _Wiring, semantics: Semantics) -> Qbaf:
    """Keep the statements, each once, and then the relations that are still nodes."""
    base, is_relation, edges = wiring
    is_copy = numbered.original != np.arange(len(numbered.ids))
    statements, relations = np.flatnonzero(numbered.is_statement & ~is_copy), np.flatnonzero(is_relation)
    kept = np.append(statements, relations)
    number = np.zeros(len(base), np.intp)
    number[kept] = np.arange(len(kept))
    return Qbaf(
        semantics,
        ids=list(map(numbered.ids.__getitem__, statements.tolist())),
        attributes=list(map(numbered.attributes.__getitem__, statements.tolist())),
        copies={numbered.ids[at]: int(number[numbered.original[at]]) for at in np.flatnonzero(is_copy).tolist()},
        base=base[kept],
        stated=np.append(~numbered.is_implicit[statements], np.zeros(len(relations), bool)),
        edges=edges._replace(source=number[edges.source], target=number[edges.target]),
    )
