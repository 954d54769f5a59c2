"""The value of every node: in one pass where nothing is circular, and by the continuous form in cycles."""

from collections.abc import Iterable
from typing import NamedTuple, cast

import networkx as nx
import numpy as np

from argrecon.strength.formulas import dfquad
from argrecon.strength.qbaf import FACTOR, SUPPORT, Adjacency, Floats, Indices, Qbaf
from argrecon.strength.sums import JointUpdate

TOLERANCE = 1e-9  # the change that an update may still make to a settled value
FIRST_STEP = 0.5

_WINDOW = 25  # the stretch of time after which progress is judged
_LEAST_STEP = 2**-8
_ROUNDS, _NODES_A_ROUND = 8, 2_500  # for all cycles together, and more for many nodes; then each is taken by itself
_STEPS_A_ROUND, _UPDATES_A_ROUND = (100, 2_000), 5_000_000
_NEAR = 3  # hops
_MOST_STEPS, _MOST_UPDATES = 200_000, 300_000_000  # for one cycle, of all its nodes and of single ones
_LAYERS = 8  # of relations upon relations that follow their premises at once


class Order(NamedTuple):
    """``before`` and ``after`` have sources first. The cycles, and what lies between them, are the ``core``."""

    before: list[int]
    core: Indices
    after: list[int]


class Scores(NamedTuple):
    values: Floats  # NaN in a cycle that does not settle, and in all that it bears on
    order: Order


def scores_of(qbaf: Qbaf) -> Scores:
    order, values = _order(qbaf), qbaf.base.copy()
    _pass(qbaf, order.before, values)
    if len(order.core):
        _settle_core(qbaf, order.core, values)
        _pass(qbaf, order.after, values)
    return Scores(values, order)


def _order(qbaf: Qbaf) -> Order:
    incoming, outgoing = qbaf.incoming, qbaf.outgoing
    before = _peel(outgoing, outgoing.edges.target, np.diff(incoming.start))
    if len(before) == len(qbaf.base):
        return Order(before, np.empty(0, np.intp), [])
    waiting = np.diff(outgoing.start)
    waiting[before] = -1
    after = _peel(incoming, incoming.edges.source, waiting)
    return Order(before, np.flatnonzero(waiting > 0), after[::-1])


def _peel(adjacency: Adjacency, far_ends: Indices, waiting: Indices) -> list[int]:
    """Kahn's algorithm: list each node once the count of those that it is ``waiting`` for comes down to 0."""
    order: list[int] = np.flatnonzero(waiting == 0).tolist()
    start, ends, counts = adjacency.start.data, far_ends.data, waiting.data
    for node in order:
        for other in ends[start[node] : start[node + 1]]:
            counts[other] = left = counts[other] - 1
            if not left:
                order.append(other)
    return order


def _pass(qbaf: Qbaf, nodes: Iterable[int], into: Floats) -> None:
    """Update one node after another. On a deep map numpy would spend far longer on each level than this does."""
    edges, update = qbaf.incoming.edges, qbaf.semantics.update
    start, additive = qbaf.incoming.start.data, qbaf.additive.data
    sources, roles, weights = edges.source.data, edges.role.data, edges.weight.data
    values = cast("memoryview[float]", into.data)
    for node in nodes:
        if (first := start[node]) == (last := start[node + 1]):
            continue
        base, balance, unsupported, unattacked = values[node], 0.0, 1.0, 1.0
        for edge in range(first, last):
            force, role = values[sources[edge]] * weights[edge], roles[edge]
            if role == FACTOR:
                base *= force
            elif role == SUPPORT:
                balance += force
                unsupported *= 1 - force
            else:
                balance -= force
                unattacked *= 1 - force
        values[node] = update(base, balance) if additive[node] else dfquad(base, unattacked - unsupported)


def _settle_core(qbaf: Qbaf, core: Indices, values: Floats) -> None:
    """Work on only those nodes that still move and their neighbours, and when they rest, check all again."""
    active = core
    for _ in range(_ROUNDS + len(core) // _NODES_A_ROUND):
        steps = int(np.clip(_UPDATES_A_ROUND // len(active), *_STEPS_A_ROUND))
        if len(moving := _settle(qbaf, active, values, steps)):
            for _ in range(_NEAR):
                moving = np.union1d(moving, qbaf.outgoing.at(moving)[1].target)
            active = np.intersect1d(moving, core, assume_unique=True)
        elif len(active) < len(core):
            active = core
        else:
            return
    _settle_one_by_one(qbaf, core, values)


def _settle(qbaf: Qbaf, nodes: Indices, values: Floats, steps: int) -> Indices:
    """Follow ds/dt = update(s) − s by Euler's method, with a smaller step whenever it goes round in circles.

    Return the nodes that still move.
    """
    at_once, gradual = _joint_updates(qbaf, nodes)
    now, step = values[gradual.nodes], FIRST_STEP
    start, travelled, elapsed, earlier = now, 0.0, 0.0, np.inf
    for _ in range(steps):
        for layer in at_once:
            values[layer.nodes] = layer(values)
        change = gradual(values) - now
        largest = np.abs(change).max()
        values[gradual.nodes] = now = now + step * change
        if largest < TOLERANCE:
            break
        travelled, elapsed = travelled + step * largest, elapsed + step
        if elapsed >= _WINDOW:
            if travelled > earlier / 2 and np.abs(now - start).max() < travelled / 4:
                if step == _LEAST_STEP:
                    break
                step /= 2
            start, travelled, elapsed, earlier = now, 0.0, 0.0, travelled
    return gradual.nodes[np.abs(change) >= TOLERANCE]


def _joint_updates(qbaf: Qbaf, nodes: Indices) -> tuple[list[JointUpdate], JointUpdate]:
    """Part the relations, which follow their premises with no lag, from the nodes that move gradually."""
    layers: list[JointUpdate] = []
    waiting = nodes[nodes >= len(qbaf.ids)]
    while len(waiting) and len(layers) < _LAYERS:
        place, edges = qbaf.incoming.at(waiting)
        ready = np.bincount(place[np.isin(edges.source, waiting)], minlength=len(waiting)) == 0
        if not ready.any():
            break
        layers.append(JointUpdate(qbaf, waiting[ready]))
        waiting = waiting[~ready]
    return layers, JointUpdate(qbaf, np.concatenate([nodes[nodes < len(qbaf.ids)], waiting]))


def _settle_one_by_one(qbaf: Qbaf, core: Indices, values: Floats) -> None:
    """Take the strongly connected parts in order, so that a slow one holds up no other."""
    edges = qbaf.incoming.at(core)[1]
    edges = edges.take(np.isin(edges.source, core))
    links = nx.DiGraph(zip(edges.source.tolist(), edges.target.tolist(), strict=True))
    parts = nx.condensation(links)
    values[core] = qbaf.base[core]
    for part in nx.topological_sort(parts):
        members = sorted(parts.nodes[part]["members"])
        if len(members) == 1 and not links.has_edge(members[0], members[0]):
            _pass(qbaf, members, values)
            continue
        nodes = np.array(members)
        is_known = not np.isnan(values[qbaf.incoming.at(nodes)[1].source]).any()
        if not is_known or len(_settle(qbaf, nodes, values, min(_MOST_STEPS, _MOST_UPDATES // len(nodes)))):
            values[nodes] = np.nan
