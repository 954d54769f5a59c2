"""The ``argrecon`` layer: the attributes that a format has no place for, as one JSON value.

schemas/layer.schema.json defines it. It holds annotations, titles, speakers and the like, and the extras of other
formats, so a map can pass through one format and come back whole to another.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from argrecon.errors import FormatError
from argrecon.model import CONTEXT, FORMAT_VERSION, RELATIONS, UTTERANCES, ArgumentMap, Kind, Report, Status, Verdict
from argrecon_adapters.common.implicit import PREFIX, strip_prefix
from argrecon_adapters.common.json import Record, record, records, shown
from argrecon_adapters.common.schemes import PLACEHOLDER, spaced

LAYER = "argrecon"
STATUSES, VERDICTS = get_args(Status), get_args(Verdict)
_LITERAL = "literal"  # marks a statement whose own words begin like the prefix of an implicit premise

_NUMBER = (int, float)
_TYPES: dict[str, Any] = {"id": str, "document": str, "topic": str, "extras": dict, "implicit": dict}
_TYPES |= {"reconstruction": dict, "base_score": _NUMBER, "strength": _NUMBER, "identity": str}
_TYPES |= {"title": str, "section": list, "speaker": str, "span": list, "language": str, "source_text": str}
_INNER_TYPES: dict[str, Any] = {
    "plausibility": _NUMBER,
    "step": _NUMBER,
    "proved": bool,
    "proof": dict,
    "generator": str,
}


@dataclass
class Held:
    """The attributes that a file has in the format's own places, so that the layer need not repeat them."""

    nodes: dict[str, Record] = field(default_factory=dict)
    map: Record = field(default_factory=dict)

    def give_to(self, graph: ArgumentMap) -> None:
        for data, attributes in [(graph.graph, self.map), *((graph.nodes[n], self.nodes[n]) for n in self.nodes)]:
            for key, value in attributes.items():
                data.setdefault(key, value)


def extras(data: Mapping[str, Any], format: str) -> Record:
    """Return what a graph, node or edge holds for one format."""
    found: Record = data["extras"].get(format, {}) if "extras" in data else {}
    return found


def set_extras(data: Record, format: str, leftovers: Record) -> None:
    if leftovers:
        data.setdefault("extras", {})[format] = leftovers


def carried(data: Mapping[str, Any], native: Collection[str] = (), held: Mapping[str, Any] | None = None) -> Record:
    """Return all attributes but the kind, the text and the extras of the ``native`` formats.

    ``held`` is what a reader will find in the format's own places. That is left out where it is right.

    >>> carried({"kind": "statement", "title": "Fog", "speaker": "Ann"}, held={"title": "Fog", "speaker": "Bob"})
    {'speaker': 'Ann'}
    """
    found = {key: value for key, value in data.items() if key not in ("kind", "text", "extras")}
    for key, value in held.items() if held else ():
        if key in found and found[key] == value:
            del found[key]
    if "extras" in data and (foreign := {name: value for name, value in data["extras"].items() if name not in native}):
        found["extras"] = foreign
    return found


def take_columns(attributes: Record, annotation: str, keys: Collection[str]) -> Record:
    """Take from ``carried`` attributes those parts of an annotation that a format shows in places of their own."""
    if annotation not in attributes:
        return {}
    parts = dict(attributes.pop(annotation))
    columns = {key: parts.pop(key) for key in keys if key in parts}
    if parts:
        attributes[annotation] = parts
    return columns


def give_columns(attributes: Record, annotation: str, columns: Record) -> None:
    """Undo ``take_columns``."""
    if columns:
        attributes[annotation] = columns | record(attributes.get(annotation, {}), f'"{annotation}"') | columns


def restore(data: Record, attributes: object, what: str) -> None:
    """Undo ``carried``, refusing values of the wrong type. What the file itself gave for ``data`` wins."""
    attributes = record(attributes, f"the {LAYER} data of {what}")
    _check(attributes, _TYPES, what)
    for name, leftovers in attributes.get("extras", {}).items():
        data.setdefault("extras", {}).setdefault(name, record(leftovers, f"the {name} extras of {what}"))
    for key in ("implicit", "reconstruction"):
        _check(attributes.get(key, {}), _INNER_TYPES, what)
    if (result := attributes.get("reconstruction")) is not None:
        for key, choices in (("status", STATUSES), ("verdict", (*VERDICTS, None))):
            if result.setdefault(key, None) not in choices:
                allowed = ", ".join(map(shown, choices))
                raise FormatError(f"the {key} of {what} is {shown(result[key])}; it must be one of {allowed}")
    if "implicit" in attributes:
        if data.get("kind", Kind.STATEMENT) not in UTTERANCES:
            raise FormatError(f'{what} is marked "implicit", but only a statement can be')
        attributes["implicit"].setdefault("origin", "given")
    for key, value in attributes.items():
        if key not in ("kind", "text", "extras"):
            data.setdefault(key, value)
    if data.get("kind") in RELATIONS and PLACEHOLDER.fullmatch(data.get("text", "")):
        scheme = extras(data, "aif").get("scheme")  # where version 1 left a scheme that AIF gave beside the text
        data["text"] = spaced(scheme) if scheme and isinstance(scheme, str) else data["text"]


def _check(attributes: Record, types: dict[str, Any], what: str) -> None:
    for key, value in attributes.items():
        if key in types and not isinstance(value, types[key]):
            raise FormatError(f'"{key}" of {what} can\'t be {shown(value)}; correct or remove it')
        if key in ("plausibility", "base_score") and key in types and (isinstance(value, bool) or not 0 <= value <= 1):
            raise FormatError(f'"{key}" of {what} is {shown(value)}; it must be from 0 to 1')
        if key == "section" and key in types and not all(isinstance(heading, str) for heading in value):
            raise FormatError(f'"section" of {what} must be a list of headings, the outermost first')
        if key == "span" and key in types and not is_span(value):
            raise FormatError(f'"span" of {what} must be [start, end]: two whole numbers from 0, in that order')


def is_span(value: list[Any]) -> bool:
    return len(value) == 2 and all(type(end) is int for end in value) and 0 <= value[0] <= value[1]


def kind_named(name: object, what: str) -> Kind:
    try:
        return Kind(str(name).strip().lower())
    except ValueError:
        raise FormatError(f"the kind of {what} is {shown(name)}; choose from: {', '.join(Kind)}") from None


def check_version(version: object) -> None:
    if not isinstance(version, int | float) or version < 1:
        raise FormatError(
            f"the {LAYER} data needs a number as its version, such as {FORMAT_VERSION}, not {shown(version)}"
        )
    if version > FORMAT_VERSION:
        raise FormatError(
            f"its annotations are in version {version} of the format, and this argrecon reads up to {FORMAT_VERSION}; "
            "upgrade argrecon"
        )


def new_layer() -> Record:
    return {"version": FORMAT_VERSION}


def pack(graph: ArgumentMap, native: Collection[str], held: Held) -> Record:
    """Return ``{"argrecon": layer}`` for a file whose texts have the prefix, or ``{}`` if there is nothing to carry."""
    nodes = {}
    for node, data in graph.nodes(data=True):
        attributes = carried(data, native, own := held.nodes.get(node))
        if own:  # null denies what a reader would take from the file, such as a name that only seems to be a speaker's
            attributes |= {key: None for key in own if key not in data}
        if "implicit" not in data and PREFIX.match(data.get("text", "")):
            attributes[_LITERAL] = True
        if attributes:
            nodes[node] = attributes
    parts = {"map": carried(graph.graph, native, held.map), "nodes": nodes, "edges": carried_edges(graph, native)}
    parts = {key: part for key, part in parts.items() if part}
    return {LAYER: new_layer() | parts} if parts else {}


def unpack(graph: ArgumentMap, layer: object, report: Report, held: Held) -> None:
    """Undo ``pack`` on a graph that has its nodes and edges. With no layer, prefixes alone mark implicit premises."""
    if layer is not None:
        layer = record(layer, f'"{LAYER}"')
        check_version(layer.get("version"))
        restore(graph.graph, layer.get("map", {}), "the map")
        for node, attributes in record(layer.get("nodes", {}), f'"nodes" of "{LAYER}"').items():
            if node in graph:
                attributes = record(attributes, f"the {LAYER} data of node {shown(node)}")
                for key in [key for key in CONTEXT if attributes.get(key, "") is None]:
                    del attributes[key]
                    held.nodes.get(node, {}).pop(key, None)
                restore(graph.nodes[node], attributes, f"node {shown(node)}")
            else:
                report.repaired["annotations of absent nodes"] += 1
        restore_edges(graph, records(layer.get("edges"), f'"edges" of "{LAYER}"'))
    held.give_to(graph)
    for node, data in graph.nodes(data=True):
        if not data.pop(_LITERAL, False) and data["kind"] is Kind.STATEMENT and "[" in data["text"]:
            strip_prefix(graph, node)


def carried_edges(graph: ArgumentMap, native: Collection[str]) -> list[Record]:
    """Return the ends and the ``carried`` attributes of each edge that has some."""
    return [
        {"source": source, "target": target, "attributes": attributes}
        for source, target, data in graph.edges(data=True)
        if data and (attributes := carried(data, native))
    ]


def restore_edges(graph: ArgumentMap, edges: list[Record]) -> None:
    for edge in edges:
        if graph.has_edge(*(ends := (str(edge.get("source")), str(edge.get("target"))))):
            restore(graph.edges[ends], edge.get("attributes"), f"the edge from {shown(ends[0])}")
