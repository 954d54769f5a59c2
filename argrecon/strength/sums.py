"""The update of many nodes at once. Products are sums of logarithms here, so one term can be swapped for another."""

import numpy as np

from argrecon.strength.formulas import dfquad
from argrecon.strength.network import FACTOR, ROLES, Edges, Floats, Indices, Mask, Network

_TINY = 1e-20  # stands for 0 under a logarithm
_GRAIN = 1.5 * 2**12  # adding and subtracting it rounds to a multiple of 2⁻⁴⁰


class Terms:
    """What some edges add to the sums of their targets, as a function of their sources' values."""

    def __init__(self, network: Network, edges: Edges) -> None:
        factor = edges.role == FACTOR
        self.linear = network.additive[edges.target] & ~factor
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


def updated(network: Network, base: Floats, additive: Mask, sums: Floats) -> Floats:
    factors, supports, attacks = sums
    if additive.all():
        values = network.semantics.update(base, supports - attacks)
    else:
        values = dfquad(base * np.exp(factors) if factors.any() else base, _doubt(attacks) - _doubt(supports))
        if additive.any():
            values = np.where(additive, network.semantics.update(base, supports - attacks), values)
    bounded: Floats = np.minimum(np.maximum(values, 0), 1)
    return bounded


def _doubt(logarithms: Floats) -> Floats:
    return np.exp(np.minimum(logarithms, 0))


class Block:
    """Some nodes that are updated together."""

    def __init__(self, network: Network, nodes: Indices) -> None:
        place, edges = network.incoming.at(nodes)
        self.network, self.nodes, self.base, self.additive = (
            network,
            nodes,
            network.base[nodes],
            network.additive[nodes],
        )
        self.sources, self.slots, self.terms = edges.source, edges.role * len(nodes) + place, Terms(network, edges)

    def sums(self, values: Floats) -> Floats:
        return summed(self.slots, self.terms(values[self.sources]), len(self.nodes))

    def __call__(self, values: Floats) -> Floats:
        return updated(self.network, self.base, self.additive, self.sums(values))
