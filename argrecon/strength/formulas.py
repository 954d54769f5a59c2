"""The gradual semantics, as arithmetic with no branch: each works alike on floats, numpy arrays and torch tensors.

A semantics sums up a statement's supporters and attackers as one ``balance``, which then moves its base score.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from argrecon.errors import ArgreconError

Numbers: TypeAlias = Any  # a float, an array or a tensor

_LARGEST_EXPONENT = 700  # a float holds no higher power of e


def dfquad(base: Numbers, balance: Numbers) -> Numbers:
    """Move ``base`` that share of the way to 1, or to 0 if negative. The balance is ∏(1 − attacker) − ∏(1 − supporter).

    >>> round(dfquad(0.5, (1 - 0.3) - (1 - 0.8) * (1 - 0.6)), 6)
    0.81
    """
    return base + (balance + (1 - 2 * base) * abs(balance)) / 2


def quadratic(base: Numbers, balance: Numbers) -> Numbers:
    """Quadratic energy. The balance is ∑ supporters − ∑ attackers."""
    return dfquad(base, balance * abs(balance) / (1 + balance * balance))


def euler(base: Numbers, balance: Numbers) -> Numbers:
    """The Euler-based strength. The balance is ∑ supporters − ∑ attackers."""
    excess = balance - _LARGEST_EXPONENT
    return 1 - (1 - base * base) / (1 + base * math.e ** (balance - (excess + abs(excess)) / 2))


class Semantics(NamedTuple):
    update: Callable[[Numbers, Numbers], Numbers]
    additive: bool  # whether the balance is a difference of sums, or of products


DEFAULT = "dfquad"
SEMANTICS = {
    "dfquad": Semantics(dfquad, additive=False),
    "quadratic": Semantics(quadratic, additive=True),
    "euler": Semantics(euler, additive=True),
}


def semantics_named(name: str) -> Semantics:
    if name not in SEMANTICS:
        raise ArgreconError(f'unknown semantics "{name}"; choose from: {", ".join(SEMANTICS)}')
    return SEMANTICS[name]
