"""Graphs under construction, and their conversion to penman's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import penman
from penman.types import Branch

from argrecon.amr.labels import is_constant

EMPTY = "amr-empty"


@dataclass(eq=False)
class Node:
    """A labelled node, with the characters of the sentence that it stands for, if they are known.

    Each node but the top is among the `children` of one node. Further edges to it are `references`.
    """

    label: str
    span: tuple[int, int] | None = None
    children: list[tuple[str, "Node"]] = field(default_factory=list)
    references: list[tuple[str, "Node"]] = field(default_factory=list)

    def walk(self) -> Iterator["Node"]:
        """Yield this node and all those below it."""
        yield self
        for _, child in self.children:
            yield from child.walk()


def join_passages(tops: Sequence[Node]) -> Node:
    """Return one top for the passages of a text."""
    if len(tops) == 1:
        return tops[0]
    children = [(f":snt{number}", top) for number, top in enumerate(tops, 1)]
    return Node("multi-sentence" if tops else EMPTY, children=children)


def to_graph(top: Node) -> penman.Graph:
    """Name the variables and return the graph. Its metadata `alignments` lists each `variable:start-end`.

    >>> penman.encode(to_graph(Node("rain-01", children=[(":polarity", Node("=-"))])), indent=None)
    '(r / rain-01 :polarity -)'
    """
    variables: dict[Node, str] = {}
    counts: Counter[str] = Counter()
    for node in top.walk():
        if not is_constant(node.label):
            letter = node.label[0].lower() if node.label[0].isascii() and node.label[0].isalpha() else "x"
            counts[letter] += 1
            variables[node] = letter if counts[letter] == 1 else f"{letter}{counts[letter]}"

    def branches(node: Node) -> list[Branch]:
        edges: list[Branch] = [(role, variables[target]) for role, target in node.references]
        for role, child in node.children:
            edges.append((role, (variables[child], branches(child)) if child in variables else child.label[1:]))
        distinct = [edge for position, edge in enumerate(edges) if edge not in edges[:position]]
        return [("/", node.label), *sorted(distinct, key=lambda edge: _role_order(edge[0]))]

    spans = " ".join(f"{name}:{node.span[0]}-{node.span[1]}" for node, name in variables.items() if node.span)
    return penman.interpret(penman.Tree((variables[top], branches(top)), {"alignments": spans} if spans else {}))


def _role_order(role: str) -> tuple[bool, bool, str, int]:
    """Put polarity first and inverse roles last, and :op2 before :op10."""
    stem = role.rstrip("0123456789")
    return role != ":polarity", role.endswith("-of"), stem, int(role[len(stem) :] or 0)
