"""What would be if one score were different, for many such cases at once.

Only differences from the present values are kept, each under the key ``node * cases + case``. They are passed on hop
by hop, the most telling first, so the work is a small multiple of the map's size however many cases there are.
"""

from itertools import count
from typing import NamedTuple

import numpy as np

from argrecon.strength.qbaf import ROLES, Floats, Indices, Qbaf
from argrecon.strength.scoring import FIRST_STEP, TOLERANCE, Scores
from argrecon.strength.sums import JointUpdate, Terms, summed, updated

_NUDGE = 0.02  # slopes are taken over this much either way, which sees past the flat spot of quadratic energy
_STEEPEST = 1e3
_ROUNDS = 200


class Effort(NamedTuple):
    """Bounds on the passing on of differences. Beyond them it has an allowance of about ten for each case."""

    hops: int
    width: int  # differences a hop
    total: int
    tolerance: float  # a difference that is less urgent stays where it is


class Differences(NamedTuple):
    """For each node that a case has reached."""

    node: Indices
    case: Indices
    difference: Floats
    pending: Floats  # the part of it that has not been passed on


class WhatIf:
    def __init__(self, qbaf: Qbaf, scores: Scores) -> None:
        self.qbaf, self.values, self.order = qbaf, scores.values, scores.order
        self.sums = JointUpdate(qbaf, np.arange(len(qbaf.base))).sums(self.values)
        self.resting = updated(qbaf, qbaf.base, qbaf.additive, self.sums)
        self.step = np.ones(len(qbaf.base))
        self.step[scores.order.core] = FIRST_STEP

    def _moved(self, nodes: Indices, base: Floats, sums: Floats) -> Floats:
        """Return how far the nodes move with these base scores, and these additions to their sums."""
        qbaf = self.qbaf
        return updated(qbaf, base, qbaf.additive[nodes], self.sums[:, nodes] + sums) - self.resting[nodes]

    def spread(self, nodes: Indices, scores: Floats | None, effort: Effort, urgency: Floats) -> Differences:
        """Give each node in turn that base score or, with no ``scores``, no strength at all.

        Differences are ranked by their size times their node's ``urgency``.
        """
        qbaf, cases = self.qbaf, len(nodes)
        active = np.sort(nodes * cases + np.arange(cases))
        table, rows = _Table(active), np.arange(cases)
        left = effort.total + 10 * cases
        for hop in count():
            node, case = np.divmod(active, cases)
            own = node == nodes[case]
            base = qbaf.base[node] if scores is None else np.where(own, scores[case], qbaf.base[node])
            moved = self._moved(node, base, table.sums[:, rows])
            table.difference[rows] = moved = np.where(own, -self.values[node], moved) if scores is None else moved
            pending = moved - table.passed[rows]
            width = effort.width + int(cases * 0.9**hop)
            chosen = _largest(np.abs(pending) * urgency[node], effort.tolerance, width)
            if not len(chosen) or hop == effort.hops or left <= 0:
                break
            left -= len(chosen)
            node, case, rows = node[chosen], case[chosen], rows[chosen]
            step = np.where(own[chosen] & (scores is None), 1.0, self.step[node])
            old = self.values[node] + table.passed[rows]
            table.passed[rows] += step * pending[chosen]
            new = self.values[node] + table.passed[rows]

            place, edges = qbaf.outgoing.at(node)
            terms, reached = Terms(qbaf, edges), edges.target * cases + case[place]
            active, slot = np.unique(np.concatenate([reached, active[chosen[step < 1]]]), return_inverse=True)
            rows = table.rows(active)
            slots = edges.role * len(active) + slot[: len(reached)]
            table.sums[:, rows] += summed(slots, terms(new[place]) - terms(old[place]), len(active))
        difference, passed = table.difference[table.row], table.passed[table.row]
        return Differences(*np.divmod(table.keys, cases), difference, difference - passed)

    def slopes(self, goal: int) -> Floats:
        """Return how fast the goal's value moves with each node's, from one pass backwards."""
        qbaf, (start, edges) = self.qbaf, self.qbaf.incoming
        values, terms, size = self.values[edges.source], Terms(qbaf, edges), len(edges.source)
        ends = np.clip(values - _NUDGE, 0, 1), np.clip(values + _NUDGE, 0, 1)
        slots = edges.role * size + np.arange(size)
        low, high = (
            self._moved(edges.target, qbaf.base[edges.target], summed(slots, terms(end) - terms(values), size))
            for end in ends
        )
        local = (high - low) / (ends[1] - ends[0])
        slopes = np.zeros(len(qbaf.base))
        slopes[goal] = 1

        def pass_back(nodes: list[int]) -> None:
            starts, sources, rates, found = start.tolist(), edges.source.tolist(), local.tolist(), slopes.tolist()
            for node in reversed(nodes):
                for edge in range(starts[node], starts[node + 1]):
                    found[sources[edge]] += found[node] * rates[edge]
            slopes[:] = found

        pass_back(self.order.after)
        if len(self.order.core):
            inside = self.step[edges.target] < 1
            source, target, rates, direct = edges.source[inside], edges.target[inside], local[inside], slopes.copy()
            for _ in range(_ROUNDS):
                change = direct + np.bincount(source, slopes[target] * rates, len(slopes)) - slopes
                slopes[:] = np.clip(slopes + FIRST_STEP * change, -_STEEPEST, _STEEPEST)
                if np.abs(change).max() < TOLERANCE**0.5:
                    break
        pass_back(self.order.before)
        return np.clip(np.nan_to_num(slopes), -_STEEPEST, _STEEPEST)


def _largest(needs: Floats, least: float, most: int) -> Indices:
    found = np.flatnonzero(needs > least)
    return found if len(found) <= most else np.sort(found[np.argpartition(-needs[found], most)[:most]])


class _Table:
    """A row for each key. Rows never move, so adding keys shifts only the sorted index."""

    def __init__(self, keys: Indices) -> None:
        self.keys, self.row = keys, np.arange(len(keys))
        self._hold(np.zeros((len(ROLES) + 2, len(keys))))

    def _hold(self, columns: Floats) -> None:
        self._columns, self.sums, self.difference, self.passed = columns, columns[:-2], columns[-2], columns[-1]

    def rows(self, keys: Indices) -> Indices:
        """Return the rows of sorted keys, adding those that are new."""
        size = len(self.keys)
        place = np.searchsorted(self.keys, keys)
        nearest = np.minimum(place, size - 1)
        rows, new = self.row[nearest], np.flatnonzero(self.keys[nearest] != keys)
        if len(new):
            rows[new] = size + np.arange(len(new))
            self.keys, self.row = (
                np.insert(self.keys, place[new], keys[new]),
                np.insert(self.row, place[new], rows[new]),
            )
        if len(self.keys) > len(self.passed):
            self._hold(np.hstack([self._columns, np.zeros((len(self._columns), len(self.keys)))]))
        return rows
