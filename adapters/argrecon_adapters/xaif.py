"""xAIF: AIF's lists under ``AIF``, beside the source text, OVA3's drawing and any service's own layer."""

import math

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Format, Report, Source
from argrecon.model.layout import Point, layout
from argrecon_adapters import aif
from argrecon_adapters.common.json import Record, dump_json, json_format, json_object, record, records
from argrecon_adapters.common.layer import LAYER, extras, pack, set_extras, unpack


def read(source: Source, report: Report) -> ArgumentMap:
    return build_graph(json_object(source), report)


def build_graph(document: Record, report: Report) -> ArgumentMap:
    if (key := next((key for key in ("AIF", "aif") if key in document), None)) is None:
        raise FormatError('not xAIF: it has no "AIF" key')
    graph = aif.build_graph(record(document.pop(key), '"AIF"'), report)
    layer = document.pop(LAYER, None)
    for name in ("nodes", "edges"):
        records(_drawing(document).get(name), f'"{name}" of "OVA"')
    set_extras(graph.graph, "xaif", document)
    unpack(graph, layer, report)
    return graph


def write(graph: ArgumentMap, report: Report) -> bytes:
    lists = aif.build_document(graph)
    wrapper = extras(graph.graph, "xaif")
    old = _drawing(wrapper)
    drawing = {"firstname": "", "surname": "", "url": "", **old}
    drawing["nodes"] = _drawn_nodes(graph, lists["nodes"], old.get("nodes") or [])
    known = {aif.ends_of(edge): edge for edge in old.get("edges") or []}
    ordered = dict.fromkeys(known) | {aif.ends_of(edge): edge for edge in lists["edges"]}
    drawing["edges"] = [
        known.get(ends, {"visible": True}) | {"fromID": edge["fromID"], "toID": edge["toID"]}
        for ends, edge in ordered.items()
        if edge
    ]
    report.repaired["drawings of absent nodes and edges"] += (
        len(ordered)
        - len(drawing["edges"])
        + sum(str(entry.get("nodeID")) not in graph for entry in old.get("nodes") or [])
    )
    document = {"AIF": lists, **wrapper, "text": wrapper.get("text") or "", "OVA": drawing}
    return dump_json(document | {"AIF": lists} | pack(graph, native=("aif", "xaif")))


def _drawing(document: Record) -> Record:
    """Return OVA's part. Services put null, a list or a lower-case key in its place."""
    return next((part for key in ("OVA", "ova") if isinstance(part := document.get(key), dict)), {})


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


FORMAT = Format(
    "xAIF, for OVA3 and argument-mining services",
    (".json", ".xaif"),
    read,
    write,
    holds_annotations=True,
    recognise=lambda source: json_format(source) == "xaif",
)
