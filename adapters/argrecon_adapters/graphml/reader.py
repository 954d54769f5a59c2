"""GraphML to a graph: one with a ``kind`` on its nodes, or one of statements alone, whose edges are the relations."""

from collections.abc import Collection
from dataclasses import dataclass

from lxml import etree

from argrecon.errors import FormatError
from argrecon.model import UTTERANCES, ArgumentMap, Kind, Report, Source
from argrecon_adapters.common.building import add_edges, graph_of
from argrecon_adapters.common.ids import Ids, edge_id
from argrecon_adapters.common.json import Record, parse_json, record, shown
from argrecon_adapters.common.layer import LAYER, check_version, give_columns, kind_named, restore, set_extras
from argrecon_adapters.common.text import at_line
from argrecon_adapters.common.xml import local_name, xml_root
from argrecon_adapters.graphml import IMPLICIT_KEYS, PLAIN_KEYS, RESULT_KEYS, TYPES, VERSION

_OURS = {
    "graph": (VERSION, "document", "topic", LAYER),
    "node": ("kind", "text", *PLAIN_KEYS, *IMPLICIT_KEYS, *RESULT_KEYS, LAYER),
    "edge": (LAYER,),
}
_FOREIGN = {"graph": ("topic",), "node": ("text", "base_score", "strength"), "edge": ()}
"""The keys that mean the same in a graph of statements alone."""


@dataclass
class _Item:
    """A graph, node or edge element, with its data by the name of the key."""

    element: etree._Element
    values: dict[str, str]
    leftovers: Record

    def first(self, *names: str) -> str | None:
        return next((self.values[name] for name in names if name in self.values), None)


def read(source: Source, report: Report) -> ArgumentMap:
    root = xml_root(source, "graphml")
    bodies = root.findall("{*}graph")
    if len(bodies) != 1:
        raise FormatError(f"holds {len(bodies)} <graph> elements; a map is exactly one", line=root.sourceline)
    keys = _Keys(root)
    report.lost["groups of nodes"] += len(bodies[0].findall(".//{*}graph"))
    report.lost["hyperedges"] += len(bodies[0].findall(".//{*}hyperedge"))
    nodes: dict[str, Record] = {}
    for element in bodies[0].iter("{*}node"):
        with at_line(element.sourceline):
            if (name := element.get("id")) is None or name in nodes:
                raise FormatError("each <node> needs an id of its own")
            nodes[name] = _node(keys, keys.item(element, "id"), f"node {shown(name)}")
    graph = graph_of(nodes)

    edges = []
    for element in bodies[0].iter("{*}edge"):
        start, end = element.get("source"), element.get("target")
        if start is None or end is None:
            raise FormatError("each <edge> needs a source and a target", line=element.sourceline)
        if element.get("directed", "false" if bodies[0].get("edgedefault") == "undirected" else "true") == "false":
            raise FormatError("this edge has no direction; export the graph as directed", line=element.sourceline)
        edges.append(((start, end), keys.item(element, "source", "target")))
    if not keys.has_kinds:
        _add_relations(graph, edges, report)
    for ends, item in add_edges(graph, edges if keys.has_kinds else (), report).items():
        with at_line(item.element.sourceline):
            _fill(graph.edges[ends], keys.columns(item), item, "the edge")

    item = keys.item(bodies[0], "edgedefault")
    with at_line(item.element.sourceline):
        columns = keys.columns(item)
        check_version(columns.pop(VERSION, 1))
        item.leftovers |= {key: value for key, value in (("keys", keys.foreign), ("after", keys.after)) if value}
        _fill(graph.graph, {"id" if key == "document" else key: v for key, v in columns.items()}, item, "the graph")
    return graph


class _Keys:
    def __init__(self, root: etree._Element) -> None:
        declared = root.findall("{*}key")
        self.names = {key.get("id"): (key.get("attr.name") or key.get("id", "")).strip().lower() for key in declared}
        domains = {(key.get("for", "all"), self.names[key.get("id")]): key for key in declared}
        self.has_kinds = ("node", "kind") in domains or ("all", "kind") in domains
        self.known = _OURS if self.has_kinds or ("graph", VERSION) in domains else _FOREIGN
        self.defaults: dict[str, dict[str, str]] = {}
        for (domain, name), key in domains.items():
            if default := key.findtext("{*}default"):
                self.defaults.setdefault(domain, {})[name] = default
        self.foreign = [_xml(key) for key in declared if self.names[key.get("id")] not in self._known(key.get("for"))]
        self.after = [_xml(child) for child in root.findall("{*}data")]

    def _known(self, domain: str | None) -> Collection[str]:
        return self.known.get(domain or "all", ())

    def item(self, element: etree._Element, *known_attributes: str) -> _Item:
        domain = local_name(element)
        values = self.defaults.get("all", {}) | self.defaults.get(domain, {})
        children = []
        for child in element:
            tag, name = local_name(child), self.names.get(child.get("key"), "")
            if tag == "data" and len(child):  # yEd keeps its labels among its graphics
                label = child.findtext(".//{*}NodeLabel") or child.findtext(".//{*}EdgeLabel")
                values |= {"label": label} if label else {}
            elif tag == "data":
                values[name] = child.text or ""
            if tag in ("desc", "port") or (tag == "data" and name not in self._known(domain)):
                children.append(_xml(child))
        attributes = {key: value for key, value in element.items() if key not in known_attributes}
        return _Item(element, values, {k: v for k, v in (("attributes", attributes), ("children", children)) if v})

    def columns(self, item: _Item) -> Record:
        known = self._known(local_name(item.element))
        return {name: _typed(name, value) for name, value in item.values.items() if name in known}


def _typed(name: str, text: str) -> object:
    if name not in TYPES:
        return text
    try:
        return parse_json(text.lower())
    except FormatError:
        raise FormatError(f'"{name}" must be of the type {TYPES[name]}, not {shown(text)}') from None


def _node(keys: _Keys, item: _Item, what: str) -> Record:
    columns = keys.columns(item)
    data: Record = {"kind": kind_named(columns.pop("kind", None) or Kind.STATEMENT, what)}
    if "text" in columns:
        data["text"] = columns.pop("text")
    elif data["kind"] in UTTERANCES:
        data["text"] = item.first("label", "name", "description") or item.element.get("id")
    _fill(data, columns, item, what)
    return data


def _fill(data: Record, columns: Record, item: _Item, what: str) -> None:
    attributes = record(parse_json(columns.pop(LAYER, None) or "{}"), f'"{LAYER}"')
    for annotation, names in (("implicit", IMPLICIT_KEYS), ("reconstruction", RESULT_KEYS)):
        found = {name: columns.pop(name) for name in names if name in columns} if columns.get(names[0]) else {}
        give_columns(attributes, annotation, found)
    set_extras(data, "graphml", item.leftovers)
    restore(data, attributes | {name: value for name, value in columns.items() if name in ("id", *PLAIN_KEYS)}, what)


def _add_relations(graph: ArgumentMap, edges: list[tuple[tuple[str, str], _Item]], report: Report) -> None:
    """Make a relation of each edge. As in ``flatten``'s result, edges of one id to one claim are linked premises."""
    kinds = {"support": Kind.SUPPORT, "attack": Kind.ATTACK, "undercut": Kind.ATTACK, "undecided": Kind.UNDECIDED}
    ids, stated = Ids(graph), set(graph)
    made: dict[tuple[str, str, str], str] = {}
    aims = {}
    for (start, end), item in edges:
        if not stated.issuperset((start, end)):
            report.repaired["edges to absent nodes"] += 1
            continue
        word = (item.first("relation", "type", "label", "interaction") or "").strip().lower().removesuffix("s")
        name = item.element.get("id", "")
        named = name and not name.isdigit()  # networkx numbers parallel edges from 0
        if (key := (name if named else ids.claim(edge_id(start, end)), end, word)) not in made:
            made[key] = ids.claim(name) if named else key[0]
            graph.add_node(made[key], kind=kinds.get(word, Kind.UNDECIDED))
            report.repaired["edges not marked support or attack, read as undecided"] += word not in kinds
            report.lost["other data on edges"] += len(item.values.keys() - {"target"}) > (word in kinds)
            aims[made[key]] = item.values.get("target"), end
        graph.add_edge(start, made[key])
    graph.add_edges_from((relation, aim if aim in aims else end) for relation, (aim, end) in aims.items())


def _xml(element: etree._Element) -> str:
    return etree.tostring(element, encoding="unicode", with_tail=False)
