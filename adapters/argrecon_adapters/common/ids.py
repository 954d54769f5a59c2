"""Ids that don't clash."""

from collections import Counter
from collections.abc import Iterable


class Ids:
    """Hands out each id once.

    >>> ids = Ids(["a"])
    >>> ids.claim("a"), ids.claim("a"), ids.claim("b")
    ('a-2', 'a-3', 'b')
    """

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._clashes: Counter[str] = Counter()

    def claim(self, wanted: str) -> str:
        name = wanted
        while name in self._taken:
            self._clashes[wanted] += 1
            name = f"{wanted}-{self._clashes[wanted] + 1}"
        self._taken.add(name)
        return name


def edge_id(source: str, target: str) -> str:
    """Return the id of an edge that has none. It depends on the ends alone, so the graph need not keep it."""
    return f"{source}_{target}"
