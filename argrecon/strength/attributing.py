"""How far each premise moves a statement, and what change of its score would change the verdict."""

from collections.abc import Iterator

import numpy as np

from argrecon.strength.changes import Effort, WhatIf
from argrecon.strength.influence import Attribution, Influence
from argrecon.strength.qbaf import Floats, Indices, Qbaf
from argrecon.strength.scoring import Scores
from argrecon.strength.verdict import DECIMALS, Thresholds, band

EFFECT_DECIMALS = 9
FLIP_DECIMALS = 4

_EXACT = 1e-5  # what may be left unpassed of an effect that is called exact
_FOR_EFFECTS = Effort(hops=300, width=1_000, total=30_000, tolerance=1e-9)
_FOR_FLIPS = Effort(hops=100, width=1_000, total=10_000, tolerance=1e-8)
_FOR_ALL = Effort(hops=100, width=30_000, total=1_000_000, tolerance=1e-7)
_MOST_DOUBT, _NOISE = 1e-4, 1e-11
_URGENCY = 1e-2  # that a node has even where its slope is 0
_ALWAYS_TRIED, _MOST_TRIED = 16, 128  # premises, in the search for flips
_MARGIN = 4  # by which a premise may outdo its slope


def attribute(qbaf: Qbaf, scores: Scores, goal: int, thresholds: Thresholds) -> Attribution:
    """The QBAF holds nothing but the goal and what bears on it."""
    sensitivity = _Sensitivity(WhatIf(qbaf, scores), goal)
    nodes = np.delete(np.arange(len(qbaf.ids)), goal)
    strengths, left = sensitivity.strengths(nodes, None)
    effects, exact = sensitivity.present - strengths, left < _EXACT

    low, high = band(sensitivity.present, thresholds)
    leverage = np.maximum(np.abs(sensitivity.slopes[nodes]), np.abs(effects))
    promising = np.count_nonzero(leverage * _MARGIN >= min(sensitivity.present - low, high - sensitivity.present))
    tried = np.argsort(-leverage, kind="stable")[: np.clip(promising, _ALWAYS_TRIED, _MOST_TRIED)]
    *found, own_flip = sensitivity.flips(np.append(nodes[tried], goal), low, high)
    flips = np.full(len(nodes), None)
    flips[tried] = found

    order = _ranking(qbaf, nodes, effects)
    influences = list(_records(qbaf, nodes[order], effects[order], flips[order].tolist(), exact[order].tolist()))
    strength = round(sensitivity.present, DECIMALS) + 0.0
    return Attribution(qbaf.ids[goal], strength, float(qbaf.base[goal]), own_flip, influences)


def strongest(qbaf: Qbaf, scores: Scores, count: int) -> dict[str, list[Influence]]:
    """Take away every premise, each in a case of its own, and note the largest differences at each statement."""
    nodes = np.flatnonzero(~np.isnan(scores.values[: len(qbaf.ids)]))
    found: dict[str, list[Influence]] = {node: [] for node in qbaf.ids}
    if not len(nodes):
        return found
    known = ~np.isnan(scores.values)
    what_if = WhatIf(qbaf, scores._replace(values=np.nan_to_num(scores.values)))
    goal, case, difference, pending = what_if.spread(nodes, None, _FOR_ALL, known.astype(float))
    exact = np.bincount(case, np.abs(pending) * known[goal], len(nodes)) < _EXACT
    kept = np.flatnonzero((goal < len(qbaf.ids)) & known[goal] & (goal != nodes[case]))
    kept = kept[_ranking(qbaf, nodes[case[kept]], difference[kept], goal[kept])]
    kept = kept[np.arange(len(kept)) - np.searchsorted(goal[kept], goal[kept]) < count]
    records = _records(qbaf, nodes[case[kept]], -difference[kept], [None] * len(kept), exact[case[kept]].tolist())
    for at, record in zip(goal[kept].tolist(), records, strict=True):
        found[qbaf.ids[at]].append(record)
    return found | {copy: found[qbaf.ids[at]] for copy, at in qbaf.copies.items()}


class _Sensitivity:
    """The strength of one statement, were some score different."""

    def __init__(self, what_if: WhatIf, goal: int) -> None:
        self.what_if, self.goal, self.present = what_if, goal, float(what_if.values[goal])
        self.slopes = what_if.slopes(goal)

    def strengths(self, nodes: Indices, scores: Floats | None) -> tuple[Floats, Floats]:
        """Return the strength in each case, and how much was not passed on, but counted by its slope."""
        if not len(nodes):
            return np.empty(0), np.empty(0)
        effort = _FOR_EFFECTS if scores is None else _FOR_FLIPS
        node, case, difference, pending = self.what_if.spread(nodes, scores, effort, np.abs(self.slopes) + _URGENCY)
        moved = np.bincount(case, (difference - pending) * (node == self.goal) + pending * self.slopes[node])
        left = np.bincount(case, np.abs(pending) * (np.abs(self.slopes[node]) + _URGENCY))
        return np.clip(self.present + moved, 0, 1), left.astype(float)

    def flips(self, nodes: Indices, low: float, high: float) -> list[float | None]:
        """Return for each node the nearest score that takes the strength out of the band, found a decimal at a time."""
        unit = 10**FLIP_DECIMALS
        scores = self.what_if.qbaf.base[nodes] * unit
        owner, way = np.tile(np.arange(len(nodes)), 2), np.repeat([-1, 1], len(nodes))
        held = np.concatenate([np.ceil(scores), np.floor(scores)])  # the farthest score known to keep the verdict
        flipped = held
        for stride in 10 ** np.arange(FLIP_DECIMALS)[::-1]:
            tries = np.clip(held[:, None] + way[:, None] * stride * np.arange(1, 11), 0, unit)
            strengths, left = self.strengths(np.repeat(nodes[owner], 10), tries.ravel() / unit)
            doubt = np.minimum(left, _MOST_DOUBT)  # an estimate must be clear of the threshold
            out = ((strengths + doubt < low - _NOISE) | (strengths - doubt >= high - _NOISE)).reshape(-1, 10)
            if flipped is not held:
                out[:, -1] = True  # as the round before has found
            kept = np.flatnonzero(out.any(axis=1))
            owner, way, first = owner[kept], way[kept], out[kept].argmax(axis=1)
            flipped, held = tries[kept, first], held[kept] + way * stride * first
        found: list[float | None] = [None] * len(nodes)
        for at in np.argsort(-np.abs(flipped - scores[owner]), kind="stable"):
            found[owner[at]] = float(flipped[at] / unit)
        return found


def _ranking(qbaf: Qbaf, nodes: Indices, effects: Floats, *groups: Indices) -> Indices:
    """Order by the size of the effect. Of equal ones, the implicit premise is first, and then the map's order holds."""
    return np.lexsort((nodes, qbaf.stated[nodes], -np.abs(effects).round(EFFECT_DECIMALS), *groups))


def _records(
    qbaf: Qbaf, nodes: Indices, effects: Floats, flips: list[float | None], exact: list[bool]
) -> Iterator[Influence]:
    numbers = nodes.tolist()
    return map(
        Influence,
        map(qbaf.ids.__getitem__, numbers),
        (qbaf.attributes[at].get("text", "") for at in numbers),
        (~qbaf.stated[nodes]).tolist(),
        qbaf.base[nodes].round(DECIMALS).tolist(),
        (effects.round(EFFECT_DECIMALS) + 0.0).tolist(),
        flips,
        exact,
    )
