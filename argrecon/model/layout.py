"""Layered layout, in pixels, with claims above their premises. It places nodes for OVA3 and for every picture."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import networkx as nx
import orjson

from argrecon.model.graph import ArgumentMap

Point: TypeAlias = tuple[float, float]
Size: TypeAlias = tuple[float, float]
Edge: TypeAlias = tuple[str, str]

CELL_WIDTH, CELL_HEIGHT = 260, 130  # in OVA3, room for one node and the gap to the next
NODE_GAP, LAYER_GAP, PART_GAP = 18, 34, 56
SCREEN = 1100, 750
MAX_DOT_NODES, MAX_DOT_SPANS = 1000, 3000  # in one part; beyond them, the time that Graphviz takes grows fast


class Group(NamedTuple):
    """Nodes to keep together in a frame, which has room for a heading at its top."""

    name: str
    heading: Size


@dataclass
class Drawing:
    size: Size = (0, 0)
    centres: dict[str, Point] = field(default_factory=dict)
    routes: dict[Edge, list[Point]] = field(default_factory=dict)  # a start, then three points a cubic Bézier curve
    frames: dict[Group, list[Point]] = field(default_factory=dict)  # top left and bottom right

    @property
    def scale(self) -> float:
        """The scale, at most 1, at which it fits on a screen."""
        return min(side / max(side, length) for side, length in zip(SCREEN, self.size, strict=True))

    def add(self, part: "Drawing", left: float, top: float) -> None:
        def moved(points: Iterable[Point]) -> list[Point]:
            return [(left + x, top + y) for x, y in points]

        self.centres.update(zip(part.centres, moved(part.centres.values()), strict=True))
        self.routes.update((edge, moved(points)) for edge, points in part.routes.items())
        self.frames.update((group, moved(points)) for group, points in part.frames.items())
        self.size = max(self.size[0], left + part.size[0]), max(self.size[1], top + part.size[1])


def arrange(
    sizes: Mapping[str, Size], edges: Mapping[Edge, int], groups: Mapping[str, Group], *, sideways: bool = False
) -> Drawing:
    """Lay out each connected part by itself, and set the parts in rows.

    An edge with a higher weight is kept straighter. ``sideways`` puts claims on the left.
    """
    graph = _graph_of(sizes, edges)
    layers = _layers(graph)
    parts = []
    for together in _parts(graph, list(graph), groups):
        framed = bool(groups) and _suits_dot(graph, together, layers)
        for nodes in _parts(graph, together, {}) if groups and not framed else [together]:
            if _suits_dot(graph, nodes, layers):
                parts.append(_dot(graph, nodes, sizes, groups if framed else {}, _gap(nodes, layers), sideways))
            else:
                parts.append(_tree(graph, nodes, sizes, layers, sideways=sideways))
    return _shelved(parts)


def place(sizes: Mapping[str, Size], edges: Iterable[Edge]) -> dict[str, Point]:
    """Return the centres alone, for a program that draws the edges itself. A tree then needs no Graphviz."""
    graph = _graph_of(sizes, dict.fromkeys(edges, 1))
    layers = _layers(graph)
    parts = []
    for nodes in _parts(graph, list(graph), {}):
        is_small = _suits_dot(graph, nodes, layers)
        if is_small and any(degree > 1 for _, degree in graph.out_degree(nodes)):
            parts.append(_dot(graph, nodes, sizes, {}, _gap(nodes, layers), sideways=False))
        else:
            parts.append(_tree(graph, nodes, sizes, layers, centred=is_small, routed=False))
    return _shelved(parts).centres


def layout(graph: ArgumentMap, fixed: Mapping[str, Point]) -> dict[str, Point]:
    """Give a cell to each node that is not ``fixed``: by a fixed neighbour if it has one, else right of them all."""
    placed = _beside_neighbours(graph, fixed)
    sizes = {node: (CELL_WIDTH - NODE_GAP, CELL_HEIGHT) for node in graph if node not in fixed and node not in placed}
    centres = place(sizes, (edge for edge in graph.edges(sizes) if edge[1] in sizes))
    left = max((x + CELL_WIDTH for x, _ in (*fixed.values(), *placed.values())), default=0)
    return placed | {node: (round(left + x), round(y)) for node, (x, y) in centres.items()}


def _graph_of(nodes: Iterable[str], edges: Mapping[Edge, int]) -> ArgumentMap:
    graph = ArgumentMap()
    graph.add_nodes_from(nodes)
    graph.add_weighted_edges_from((*edge, weight) for edge, weight in edges.items())
    return graph


def _gap(nodes: list[str], layers: Mapping[str, int]) -> int:
    """Edges that fan out over a wide layer need more room to be told apart."""
    widest = max(Counter(layers[node] for node in nodes).values())
    return min(max(LAYER_GAP, 5 * widest), 5 * LAYER_GAP)


def _layers(graph: ArgumentMap) -> dict[str, int]:
    """Put each node one layer below all that it points at, but for the edges that close cycles."""
    layers: dict[str, int] = {}
    for node in nx.dfs_postorder_nodes(graph):
        layers[node] = 1 + max((layers.get(target, -1) for target in graph.successors(node)), default=-1)
    return layers


def _parts(graph: ArgumentMap, nodes: list[str], groups: Mapping[str, Group]) -> Iterable[list[str]]:
    """Split nodes into the parts that no edge or group joins, keeping their order."""
    joined: nx.utils.UnionFind[object] = nx.utils.UnionFind()
    for node in nodes:
        joined.union(node, groups.get(node, node), *graph.successors(node))
    parts: dict[object, list[str]] = {}
    for node in nodes:
        parts.setdefault(joined[node], []).append(node)
    return parts.values()


def _suits_dot(graph: ArgumentMap, nodes: list[str], layers: Mapping[str, int]) -> bool:
    spans = (abs(layers[source] - layers[target]) for source in nodes for target in graph.succ[source])
    return len(nodes) <= MAX_DOT_NODES and sum(spans) <= MAX_DOT_SPANS


def _dot(
    graph: ArgumentMap,
    nodes: list[str],
    sizes: Mapping[str, Size],
    groups: Mapping[str, Group],
    gap: int,
    sideways: bool,
) -> Drawing:
    """Ask Graphviz. It is given numbers and sizes but no text, so the result does not depend on installed fonts."""
    from pygraphviz import AGraph

    numbers = {node: number for number, node in enumerate(nodes)}
    members: dict[Group, list[int]] = {}
    for node in filter(groups.__contains__, nodes):
        members.setdefault(groups[node], []).append(numbers[node])
    lines = [
        f"rankdir={'RL' if sideways else 'BT'}; nodesep={NODE_GAP / 72}; ranksep={gap / 72:.3f}; newrank=true",
        f"nslimit=20; nslimit1=20; labelloc={'t' if sideways else 'b'}",
        'node [label="", shape=box, fixedsize=true]; edge [dir=none]',
        *(f"{n} [width={sizes[node][0] / 72:.3f}, height={sizes[node][1] / 72:.3f}]" for node, n in numbers.items()),
        *(_cluster(number, group, inside) for number, (group, inside) in enumerate(members.items())),
        *(f"{numbers[a]} -> {numbers[b]} [weight={data['weight']}]" for a, b, data in graph.edges(nodes, data=True)),
    ]
    result = orjson.loads(AGraph(string=f"digraph {{ {'; '.join(lines)} }}").draw(format="json0", prog="dot"))
    left, bottom, right, top = map(float, result["bb"].split(","))

    def points(text: str) -> list[Point]:  # Graphviz's y runs upwards
        values = [float(value) for value in text.replace(",", " ").split()]
        return [(x - left, top - y) for x, y in zip(values[::2], values[1::2], strict=True)]

    drawing = Drawing((right - left, top - bottom))
    for group, cluster in zip(members, result["objects"], strict=False):
        (x0, y1), (x1, y0) = points(cluster["bb"])
        drawing.frames[group] = [(x0, y0), (x1, y1)]
    names = {}
    for entry in result["objects"][len(members) :]:
        names[entry["_gvid"]] = node = nodes[int(entry["name"])]
        drawing.centres[node] = points(entry["pos"])[0]
    for entry in result.get("edges", ()):
        drawing.routes[names[entry["tail"]], names[entry["head"]]] = points(entry["pos"])
    return drawing


def _cluster(number: int, group: Group, members: list[int]) -> str:
    width, height = map(math.ceil, group.heading)
    room = f'<<table fixedsize="true" width="{width}" height="{height}"><tr><td></td></tr></table>>'
    return f"subgraph cluster{number} {{ margin=14; label={room}; {' '.join(map(str, members))} }}"


def _tree(
    graph: ArgumentMap,
    nodes: list[str],
    sizes: Mapping[str, Size],
    layers: Mapping[str, int],
    *,
    sideways: bool = False,
    centred: bool = False,
    routed: bool = True,
) -> Drawing:
    """Hang nodes from their targets, in linear time. Other edges may pass behind nodes.

    Unless it is ``centred`` over them all, a node stands over its first child, as in an outline.
    """

    def turned(across: float, down: float) -> Point:
        return (down, across) if sideways else (across, down)

    extent = {node: turned(*sizes[node]) for node in nodes}
    downwards = sorted(nodes, key=layers.__getitem__)
    parent = {node: next((n for n in graph.successors(node) if layers[n] == layers[node] - 1), None) for node in nodes}
    under: dict[str | None, float] = dict.fromkeys([None, *nodes], 0)  # the room that a node's children take
    depths = [0.0] * (layers[downwards[-1]] + 1)
    room, offset = {}, {}  # what a node takes with all under it, and its centre within that
    first_offset: dict[str | None, float] = {}  # of a node's first child
    for node in reversed(downwards):
        offset[node] = first_offset[parent[node]] = max(extent[node][0] / 2, first_offset.get(node, 0))
        room[node] = max(under[node], offset[node] + extent[node][0] / 2 + NODE_GAP)
        under[parent[node]] += room[node]
        depths[layers[node]] = max(depths[layers[node]], extent[node][1])
    middles = list(_middles(depths, 2 * LAYER_GAP))
    free: dict[str | None, float] = {None: 0}  # where a node's next child starts
    across = {}
    for node in downwards:
        free[node] = free[parent[node]]
        across[node] = free[node] + (room[node] / 2 if centred else offset[node])
        free[parent[node]] += room[node]
    drawing = Drawing(turned(under[None], middles[-1] + depths[-1] / 2))
    for node in nodes:
        drawing.centres[node] = turned(across[node], middles[layers[node]])
        for target in graph.successors(node) if routed else ():
            up = 1 if layers[target] < layers[node] else -1
            x0, y0 = across[node], middles[layers[node]] - up * extent[node][1] / 2
            x1, y1 = across[target], middles[layers[target]] + up * extent[target][1] / 2
            trunk = middles[layers[target]] + up * (depths[layers[target]] / 2 + LAYER_GAP)
            corners = [turned(*point) for point in ((x0, y0), (x0, trunk), (x1, trunk), (x1, y1))]
            drawing.routes[node, target] = corners[:1] + [p for a, b in pairwise(corners) for p in (a, b, b)]
    return drawing


def _middles(lengths: Iterable[float], gap: float) -> Iterator[float]:
    start = 0.0
    for length in lengths:
        yield start + length / 2
        start += length + gap


def _shelved(parts: Sequence[Drawing]) -> Drawing:
    """Set the parts in rows, tallest first, so that the whole has about the shape of a screen."""
    if len(parts) == 1:
        return parts[0]
    area = sum((part.size[0] + PART_GAP) * (part.size[1] + PART_GAP) for part in parts)
    tallest_first = sorted(parts, key=lambda part: -part.size[1])
    tried = (_in_rows(tallest_first, math.sqrt(area * shape)) for shape in (1.5, 2.2, 3.5))
    return max(tried, key=lambda whole: whole.scale)


def _in_rows(parts: Sequence[Drawing], width: float) -> Drawing:
    width = max([width, *(part.size[0] for part in parts)])
    whole, left, top = Drawing(), 0.0, 0.0
    for part in parts:
        if left + part.size[0] > width:
            left, top = 0, whole.size[1] + PART_GAP
        whole.add(part, left, top)
        left += part.size[0] + PART_GAP
    return whole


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
