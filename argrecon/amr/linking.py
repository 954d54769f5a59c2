"""Join nodes into a graph from the linker's scores: a spanning tree, and then the re-entrancies."""

import re
from collections.abc import Sequence

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from argrecon.amr.graphs import Node
from argrecon.amr.labels import NEGATION, is_constant
from argrecon.amr.spanning import best_heads

Scores = NDArray[np.float64]

_REENTRANCY_THRESHOLD = 0.5
_FORBIDDEN = -1e4
_CORE_ROLE = re.compile(r":ARG\d")


def link_nodes(nodes: Sequence[Node], head_scores: Scores, role_odds: Scores, roles: Sequence[str]) -> Node:
    """Add the edges to the nodes, which are in word order, and return the top.

    `head_scores[dependent, head]` and `role_odds[dependent, head, role]` are a log-probability and a probability.
    Role 0 is none.
    """
    constants = np.array([is_constant(node.label) for node in nodes])
    heads = best_heads(np.where(constants, _FORBIDDEN, head_scores))
    certainty = role_odds[..., 1:].max(-1)
    edges = _Edges(nodes)

    tree = [(dependent, head) for dependent, head in enumerate(heads) if dependent != head]
    for dependent, head in sorted(tree, key=lambda pair: -certainty[pair]):
        ranked = (roles[number + 1] for number in np.argsort(-role_odds[dependent, head, 1:]).tolist())
        role = next(role for role in ranked if edges.allows(head, role, dependent))
        edges.add(head, role, dependent, nodes[head].children)

    likely = np.argwhere((certainty > _REENTRANCY_THRESHOLD) & ~constants & ~constants[:, None]).tolist()
    for dependent, head in sorted(likely, key=lambda pair: -certainty[tuple(pair)]):
        role = roles[int(role_odds[dependent, head, 1:].argmax()) + 1]
        if edges.allows_reentrancy(head, role, dependent):
            edges.add(head, role, dependent, nodes[head].references)

    for node in nodes:
        _number_operands(node, nodes)
        _cancel_double_negation(node)
    return next(nodes[node] for node, head in enumerate(heads) if node == head)


class _Edges:
    """The edges so far, with inverse roles turned round. They form no cycle, and fill no core role twice."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self._nodes = nodes
        self._graph: nx.DiGraph[int] = nx.empty_graph(len(nodes), nx.DiGraph)
        self._filled: set[tuple[int, str]] = set()

    def allows(self, head: int, role: str, dependent: int) -> bool:
        source, forward_role, _ = _turn_forward(head, role, dependent)
        return not is_constant(self._nodes[source].label) and (source, forward_role) not in self._filled

    def allows_reentrancy(self, head: int, role: str, dependent: int) -> bool:
        source, _, target = _turn_forward(head, role, dependent)
        is_new = not self._graph.has_edge(source, target) and not nx.has_path(self._graph, target, source)
        return is_new and self.allows(head, role, dependent)

    def add(self, head: int, role: str, dependent: int, branches: list[tuple[str, Node]]) -> None:
        source, forward_role, target = _turn_forward(head, role, dependent)
        self._graph.add_edge(source, target)
        if _CORE_ROLE.fullmatch(forward_role):
            self._filled.add((source, forward_role))
        branches.append((role, self._nodes[dependent]))


def _turn_forward(head: int, role: str, dependent: int) -> tuple[int, str, int]:
    return (dependent, role.removesuffix("-of"), head) if role.endswith("-of") else (head, role, dependent)


def _number_operands(node: Node, order: Sequence[Node]) -> None:
    """Number :op and :snt roles in word order. A lone :op2 of `and` stays, as in "And we left"."""
    for stem in (":op", ":snt"):
        operands = [
            (branches, position)
            for branches in (node.children, node.references)
            for position, (role, _) in enumerate(branches)
            if role[:-1] == stem
        ]
        if len(operands) > 1 or node.label not in ("and", "or"):
            operands.sort(key=lambda operand: order.index(operand[0][operand[1]][1]))
            for number, (branches, position) in enumerate(operands, 1):
                branches[position] = (f"{stem}{number}", branches[position][1])


def _cancel_double_negation(node: Node) -> None:
    """Drop both negations of "not impossible". Two separate words, as in "neither ... nor", negate only once."""
    negations = [child for role, child in node.children if role == ":polarity" and child.label == NEGATION]
    if {negation.span == node.span for negation in negations} == {True, False}:
        node.children = [(role, child) for role, child in node.children if child not in negations]
