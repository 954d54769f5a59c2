"""The best spanning tree of a dense directed graph, by the Chu-Liu-Edmonds algorithm.

networkx has the algorithm too, but takes longer over it than the network takes over the sentence.
"""

import numpy as np
from numpy.typing import NDArray

_TOP_PENALTY = 1e6  # So large that the best forest has only one top.


def best_heads(scores: NDArray[np.float64]) -> list[int]:
    """Return each node's head in the best tree, given finite scores[dependent, head]. The top is its own head.

    >>> best_heads(np.array([[1.0, 5.0], [4.0, 3.0]]))
    [1, 1]
    """
    rooted = np.pad(scores, ((1, 0), (1, 0)), constant_values=-np.inf)
    rooted[1:, 0] = scores.diagonal() - _TOP_PENALTY
    heads = _contract(rooted)[1:]
    return [head - 1 if head else node for node, head in enumerate(heads.tolist())]


def _contract(scores: NDArray[np.float64]) -> NDArray[np.intp]:
    """Give each node its best head. If that makes a cycle, solve the problem with the cycle as one node."""
    np.fill_diagonal(scores, -np.inf)
    heads: NDArray[np.intp] = scores.argmax(axis=1)
    cycle = np.array(_find_cycle(heads.tolist()))
    if not cycle.size:
        return heads
    rest = np.setdiff1d(np.arange(len(heads)), cycle)
    entering = scores[cycle][:, rest] - scores[cycle, heads[cycle], None]
    leaving = scores[rest][:, cycle]
    smaller = np.empty((len(rest) + 1, len(rest) + 1))
    smaller[:-1, :-1], smaller[-1, :-1], smaller[:-1, -1] = scores[rest][:, rest], entering.max(0), leaving.max(1)
    *rest_heads, cycle_head = _contract(smaller)
    for position, head in enumerate(rest_heads):
        heads[rest[position]] = rest[head] if head < len(rest) else cycle[leaving[position].argmax()]
    heads[cycle[entering[:, cycle_head].argmax()]] = rest[cycle_head]
    return heads


def _find_cycle(heads: list[int]) -> list[int]:
    """Return the nodes of some cycle, or none if every node leads to the root, which is node 0."""
    for node in range(1, len(heads)):
        path: list[int] = []
        while node and node not in path:
            path.append(node)
            node = heads[node]
        if node:
            return path[path.index(node) :]
    return []
