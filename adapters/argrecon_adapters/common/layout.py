"""Positions for nodes, in pixels, with claims above their premises."""

from collections.abc import Mapping
from typing import TypeAlias

import networkx as nx

from argrecon.model import ArgumentMap

Point: TypeAlias = tuple[float, float]

CELL_WIDTH, CELL_HEIGHT = 260, 130  # room for one node and the gap to the next
MAX_DOT_SIZE = 1200  # nodes plus edges; beyond it, the time that Graphviz takes grows fast


def layout(graph: ArgumentMap, fixed: Mapping[str, Point]) -> dict[str, Point]:
    """Place each node that is not ``fixed``: by a fixed neighbour if it has one, else to the right of them all."""
    placed = _beside_neighbours(graph, fixed)
    rest = [node for node in graph if node not in fixed and node not in placed]
    if rest:
        part = ArgumentMap()  # not a subgraph view, whose order changes from run to run
        part.add_nodes_from(rest)
        part.add_edges_from((source, target) for source, target in graph.edges(rest) if target in part)
        left = max((x + CELL_WIDTH for x, _ in (*fixed.values(), *placed.values())), default=CELL_WIDTH / 2)
        points = _dot(part) if len(part) + part.number_of_edges() <= MAX_DOT_SIZE else _rows(part)
        placed |= {node: (round(left + x), round(CELL_HEIGHT / 2 + y)) for node, (x, y) in points.items()}
    return placed


def _dot(graph: ArgumentMap) -> dict[str, Point]:
    from pygraphviz import AGraph

    numbers = {node: number for number, node in enumerate(graph)}
    drawing = AGraph(directed=True, splines="none", nodesep=0.1, ranksep=0.1, nslimit=2, nslimit1=2)
    drawing.node_attr.update(label="", shape="box", width=CELL_WIDTH / 72, height=CELL_HEIGHT / 72)
    drawing.add_nodes_from(numbers.values())
    drawing.add_edges_from((numbers[source], numbers[target]) for source, target in graph.edges)
    drawing.layout("dot")
    # Graphviz puts premises at a higher y, which on a screen is further down.
    points = {node: [float(part) for part in drawing.get_node(n).attr["pos"].split(",")] for node, n in numbers.items()}
    left, top = map(min, zip(*points.values(), strict=True))
    return {node: (x - left, y - top) for node, (x, y) in points.items()}


def _rows(graph: ArgumentMap) -> dict[str, Point]:
    """Put each node in the row of its distance from a main claim, and unconnected parts side by side. Linear time."""
    points: dict[str, Point] = {}
    undirected = graph.to_undirected()
    left = 0
    for start in sorted(graph, key=lambda node: bool(graph.succ[node])):
        if start not in points:
            rows = list(nx.bfs_layers(undirected, start))
            for row, nodes in enumerate(rows):
                points |= {node: ((left + i) * CELL_WIDTH, row * CELL_HEIGHT) for i, node in enumerate(nodes)}
            left += max(map(len, rows))
    return points


def _beside_neighbours(graph: ArgumentMap, fixed: Mapping[str, Point]) -> dict[str, Point]:
    """Put nodes in the nearest free cell of a grid, below a fixed neighbour or to the right of that."""
    taken: dict[tuple[int, int], int] = {}  # a cell, and the next column that may be free
    for x, y in fixed.values():
        for column in {int(x // CELL_WIDTH), -int(-x // CELL_WIDTH)}:
            for row in {int(y // CELL_HEIGHT), -int(-y // CELL_HEIGHT)}:
                taken[column, row] = column + 1
    placed: dict[str, Point] = {}
    for node in graph if fixed else ():
        if node in fixed or not (near := next((fixed[n] for n in nx.all_neighbors(graph, node) if n in fixed), None)):
            continue
        column, row = round(near[0] / CELL_WIDTH), round(near[1] / CELL_HEIGHT) + 1
        passed = []
        while (column, row) in taken:
            passed.append(column)
            column = taken[column, row]
        taken |= {(old, row): column + 1 for old in (*passed, column)}
        placed[node] = column * CELL_WIDTH, row * CELL_HEIGHT
    return placed
