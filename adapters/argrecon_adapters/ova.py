"""OVA2's JSON. It is read as the xAIF that OVA3 would make of it, so positions and schemes reach that format."""

import re

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Format, Report, Source
from argrecon_adapters.common.json import Record, json_format, json_object, record, records, string
from argrecon_adapters.common.layer import set_extras

_NONE = (None, "", "0", 0)  # as a scheme or a participant


def read(source: Source, report: Report) -> ArgumentMap:
    from argrecon_adapters.xaif.document import read_document

    document = json_object(source)
    if "nodes" not in document:
        raise FormatError('not OVA2: it has no "nodes" list')
    analysis = record(document.get("analysis") or {}, '"analysis"')
    text = string(analysis.pop("txt", None) or "", '"txt" of "analysis"')
    nodes = records(document.pop("nodes"), '"nodes"')
    for number, node in enumerate(nodes, 1):
        string(node.get("id"), f'"id" of node {number}')
    spans = {name: place for place, name in enumerate(re.findall(r'\bid="node([^"<>]*)"', text))}
    nodes.sort(key=lambda node: spans.get(str(node["id"]), len(spans)))
    edges = [
        (_ends(edge, number), edge) for number, edge in enumerate(records(document.pop("edges", []), '"edges"'), 1)
    ]

    lists: Record = {"nodes": [], "locutions": [], "schemefulfillments": []}
    drawing: Record = {"nodes": [], "edges": []}
    leftovers = {}
    for node in nodes:
        name = {"nodeID": str(node.pop("id"))}
        leftovers[name["nodeID"]] = node
        lists["nodes"].append(name | _take(node, "text", "type"))
        drawing["nodes"].append(name | {"visible": True, "timestamp": ""} | _take(node, "visible", "x", "y"))
        if (scheme := node.pop("scheme", None)) not in _NONE:
            lists["schemefulfillments"].append(name | {"schemeID": scheme})
        if lists["nodes"][-1].get("type") == "L" and node.get("participantID") not in _NONE:
            lists["locutions"].append(name | {"personID": node.pop("participantID")})
    lists["participants"] = [
        {"participantID" if key == "id" else key: value for key, value in person.items()}
        for person in records(document.pop("participants", None), '"participants"')
    ]
    lists["edges"] = [{"edgeID": number, "fromID": u, "toID": v} for number, ((u, v), _) in enumerate(edges, 1)]
    drawing["edges"] = [{"fromID": u, "toID": v, "visible": edge.pop("visible", True)} for (u, v), edge in edges]

    graph = read_document({"AIF": lists, "text": text, "OVA": drawing}, report)
    set_extras(graph.graph, "ova", document)
    for node_id, node in leftovers.items():
        set_extras(graph.nodes[node_id], "ova", node)
    for ends, edge in edges:
        if graph.has_edge(*ends):
            set_extras(graph.edges[ends], "ova", edge)
    return graph


def _ends(edge: Record, number: int) -> tuple[str, str]:
    """Take an edge's ends, which are whole copies of the nodes."""
    source, target = (
        string(record(edge.pop(key, None), f'"{key}" of edge {number}').get("id"), f"an id in edge {number}")
        for key in ("from", "to")
    )
    return source, target


def _take(node: Record, *keys: str) -> Record:
    return {key: node.pop(key) for key in keys if key in node}


FORMAT = Format("OVA2 JSON", (".json",), read, recognise=lambda source: json_format(source) == "ova")
