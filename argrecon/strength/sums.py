"""The update of many nodes at once. Products are sums of logarithms here, so one term can be swapped for another."""

import numpy as np

from argrecon.strength.formulas import dfquad
from argrecon.strength.qbaf import FACTOR, ROLES, EdgeArrays, Floats, Indices, Mask, Qbaf

_TINY = 1e-20  # stands for 0 under a logarithm
_GRAIN = 1.5 * 2**12  # adding and subtracting it rounds to a multiple of 2⁻⁴⁰


class Terms:
    """What some edges add to the sums of their targets, as a function of their sources' values."""

    def __init__(self, qbaf: Qbaf, edges: EdgeArrays) -> None:
        factor = edges.role == FACTOR
        self.linear = qbaf.additive[edges.target] & ~factor
        self.scale = np.where(factor | self.linear, edges.weight, -edges.weight)
        self.offset = np.where(factor | self.linear, 0.0, 1.0)
        self.all_linear, self.any_linear = self.linear.all(), self.linear.any()

    def __call__(self, values: Floats) -> Floats:
        """The terms are rounded so that they add up exactly: their order must not tip a balanced cycle."""
        terms = values * self.scale
        if not self.all_linear:
            terms += self.offset
            logarithms = np.log(np.maximum(terms, _TINY))
            terms = np.where(self.linear, terms, logarithms) if self.any_linear else logarithms
        terms += _GRAIN
        terms -= _GRAIN
        return terms


def summed(slots: Indices, terms: Floats, count: int) -> Floats:
    """Return a row of sums for each role. A term's slot is ``role * count + place``."""
    return np.bincount(slots, terms, len(ROLES) * count).reshape(len(ROLES), count).astype(float, copy=False)


def updated(qbaf: Qbaf, base: Floats, additive: Mask, sums: Floats) -> Floats:
    factors, supports, attacks = sums
    if additive.all():
        values = qbaf.semantics.update(base, supports - attacks)
    else:
        values = dfquad(base * np.exp(factors) if factors.any() else base, _doubt(attacks) - _doubt(supports))
        if additive.any():
            values = np.where(additive, qbaf.semantics.update(base, supports - attacks), values)
    bounded: Floats = np.minimum(np.maximum(values, 0), 1)
    return bounded


def _doubt(logarithms: Floats) -> Floats:
    return np.exp(np.minimum(logarithms, 0))


class JointUpdate:
    """Some nodes that are updated together."""

    def __init__(self, qbaf: Qbaf, nodes: Indices) -> None:
        place, edges = qbaf.incoming.at(nodes)
        self.qbaf, self.nodes, self.base, self.additive = (
            qbaf,
            nodes,
            qbaf.base[nodes],
            qbaf.additive[nodes],
        )
        self.sources, self.slots, self.terms = edges.source, edges.role * len(nodes) + place, Terms(qbaf, edges)

    def sums(self, values: Floats) -> Floats:
        return summed(self.slots, self.terms(values[self.sources]), len(self.nodes))

    def __call__(self, values: Floats) -> Floats:
        return updated(self.qbaf, self.base, self.additive, self.sums(values))
