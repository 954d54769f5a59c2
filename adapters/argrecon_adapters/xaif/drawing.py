"""OVA3's part: where each node is drawn, and the edges once more."""

import math

from argrecon.model import ArgumentMap, Report
from argrecon.model.layout import Point, layout
from argrecon_adapters.aif.lists import ends_of
from argrecon_adapters.common.json import Record


def drawing_key(document: Record) -> str | None:
    """Services put null, a list or a lower-case key in its place."""
    return next((key for key in ("OVA", "ova") if isinstance(document.get(key), dict)), None)


def redrawn(graph: ArgumentMap, lists: Record, old: Record, report: Report) -> Record:
    """Return the old drawing with every node and edge of AIF's lists, and no other."""
    old_nodes = old.get("nodes") or []
    known = {ends_of(edge): edge for edge in old.get("edges") or []}
    ordered = dict.fromkeys(known) | {ends_of(edge): edge for edge in lists["edges"]}
    edges = [
        known.get(ends, {"visible": True}) | {"fromID": edge["fromID"], "toID": edge["toID"]}
        for ends, edge in ordered.items()
        if edge
    ]
    absent = sum(str(entry.get("nodeID")) not in graph for entry in old_nodes)
    report.repaired["drawings of absent nodes and edges"] += absent + len(ordered) - len(edges)
    nodes = _drawn_nodes(graph, lists["nodes"], old_nodes)
    return {"firstname": "", "surname": "", "url": "", **old, "nodes": nodes, "edges": edges}


def _drawn_nodes(graph: ArgumentMap, nodes: list[Record], old: list[Record]) -> list[Record]:
    drawn = {node: entry for entry in old if (node := str(entry.get("nodeID"))) in graph}
    fixed = {node: point for node, entry in drawn.items() if (point := _position(entry))}
    placed = layout(graph, fixed)
    for node, entry in zip(graph, nodes, strict=True):
        drawn[node] = drawn.get(node, {"nodeID": None, "visible": True, "timestamp": ""}) | {"nodeID": entry["nodeID"]}
        if node in placed:
            drawn[node]["x"], drawn[node]["y"] = placed[node]
    return list(drawn.values())


def _position(entry: Record) -> Point | None:
    try:
        x, y = float(entry["x"]), float(entry["y"])
    except (KeyError, TypeError, ValueError):
        return None
    return (x, y) if math.hypot(x, y) < 2**53 else None
