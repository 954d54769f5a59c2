"""SADFace JSON: atoms and schemes, joined as in AIF."""

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Format, Kind, Report, Source
from argrecon_adapters.common.json import Record, json_format, json_object, records, shown, string
from argrecon_adapters.common.layer import extras, set_extras

# Any other name is that of an argumentation scheme, and so of a support.
_KINDS = {"support": Kind.SUPPORT, "inference": Kind.SUPPORT, "conflict": Kind.ATTACK, "attack": Kind.ATTACK}
_KINDS |= {"rephrase": Kind.REPHRASE, "preference": Kind.PREFERENCE}


def read(source: Source, report: Report) -> ArgumentMap:
    document = json_object(source)
    if "nodes" not in document:
        raise FormatError('not SADFace: it has no "nodes" list')
    graph = ArgumentMap()
    for number, entry in enumerate(records(document.pop("nodes"), '"nodes"'), 1):
        name = string(entry.pop("id", None), f'"id" of node {number}')
        data = _node(entry, name)
        if name in graph and graph.nodes[name] != data:
            raise FormatError(f"two different nodes have the id {shown(name)}; give one of them another")
        report.repaired["repeated nodes"] += name in graph
        graph.add_node(name, **data)
    for number, entry in enumerate(records(document.pop("edges", None), '"edges"'), 1):
        start, end = (string(entry.pop(key, None), f'"{key}" of edge {number}') for key in ("source_id", "target_id"))
        if start not in graph or end not in graph:
            report.repaired["edges to absent nodes"] += 1
        elif graph.has_edge(start, end):
            report.repaired["repeated edges"] += 1
        else:
            graph.add_edge(start, end)
            set_extras(graph.edges[start, end], "sadface", entry)
    metadata = document.get("metadata")
    core = metadata.get("core") if isinstance(metadata, dict) else None
    about = core if isinstance(core, dict) else document  # before version 0.2, it stood at the top
    for attribute, key in (("id", "id"), ("topic", "title")):
        if isinstance(about.get(key), str) and about[key]:
            graph.graph[attribute] = about.pop(key)
    _add_source(graph, records(document.get("resources"), '"resources"'))
    set_extras(graph.graph, "sadface", _filled(document))
    return graph


def _add_source(graph: ArgumentMap, resources: list[Record]) -> None:
    """Take the first text among the resources as the source text, and the atoms' first places in it as their spans."""
    texts = (found for found in resources if found.get("type") == "text" and isinstance(found.get("content"), str))
    if resource := next(texts, None):
        graph.graph["source_text"] = resource["content"]
        for node, data in graph.nodes.items():
            for place in records(extras(data, "sadface").get("sources"), f'"sources" of node {shown(node)}'):
                match place:
                    case {"offset": int(start), "length": int(length)} if start >= 0 and length > 0:
                        if place.get("resource_id") == resource.get("id"):
                            data.setdefault("span", [start, start + length])


def _node(entry: Record, name: str) -> Record:
    sort = string(entry.pop("type", None), f'"type" of node {shown(name)}').strip().lower()
    data: Record
    if sort == "atom":
        data = {"kind": Kind.STATEMENT, "text": string(entry.pop("text", None) or "", f'"text" of node {shown(name)}')}
    elif sort == "scheme" or sort in _KINDS:
        scheme = string(entry.pop("name", None) or "", f'"name" of node {shown(name)}').strip()
        data = {"kind": _KINDS.get(sort) or _KINDS.get(scheme.lower(), Kind.SUPPORT)}
        if scheme and scheme.lower() not in _KINDS:
            data["text"] = scheme
    else:
        raise FormatError(f'node {shown(name)} has the type {shown(sort)}; it must be "atom" or "scheme"')
    set_extras(data, "sadface", _filled(entry))
    return data


def _filled(entry: Record) -> Record:
    return {key: value for key, value in entry.items() if value not in ({}, [])}


FORMAT = Format("SADFace JSON", (".json",), read, recognise=lambda source: json_format(source) == "sadface")
