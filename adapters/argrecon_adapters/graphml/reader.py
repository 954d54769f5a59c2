"""GraphML to a graph: one with a ``kind`` on its nodes, or one of statements alone, whose edges are the relations."""

import re

from lxml import etree

from argrecon.errors import FormatError
from argrecon.model import CONTEXT, UTTERANCES, ArgumentMap, Kind, Report, Source
from argrecon_adapters.common.building import add_edges, graph_of
from argrecon_adapters.common.ids import Ids, edge_id
from argrecon_adapters.common.json import Record, parse_json, record, shown
from argrecon_adapters.common.layer import LAYER, check_version, give_columns, kind_named, restore, set_extras
from argrecon_adapters.common.text import at_line
from argrecon_adapters.common.xml import local_name, xml_root
from argrecon_adapters.graphml import CHECKSUM, IMPLICIT_KEYS, PLAIN_KEYS, RESULT_KEYS, VERSION, argunet, yed
from argrecon_adapters.graphml.elements import Item, Keys, parts
from argrecon_adapters.graphml.labels import KINDS, adopt_edit

_NAMING_KEYS = ("relation", "type", "kind", "label", "edge label", "edgelabel", "interaction")
"""The keys in which programs say what an edge is."""
_SYNONYMS = {"pro": "support", "for": "support", "con": "attack", "against": "attack"}

Edges = list[tuple[tuple[str, str], Item]]


def read(source: Source, report: Report) -> ArgumentMap:
    root = xml_root(source, "graphml")
    bodies = root.findall("{*}graph")
    if len(bodies) != 1:
        raise FormatError(f"holds {len(bodies)} <graph> elements; a map is exactly one", line=root.sourceline)
    if argunet.has_arguments(body := bodies[0]):
        return argunet.read(root, body, report)
    keys = Keys(root)
    graph, edges = _nodes_and_edges(body, keys, report)
    if not keys.has_kinds:
        _add_relations(graph, edges, report)
    for ends, item in add_edges(graph, edges if keys.has_kinds else (), report).items():
        if item.values or item.leftovers:
            with at_line(item.element.sourceline):
                _fill(graph.edges[ends], keys.columns(item), item, "the edge")

    item = keys.item(body, "edgedefault")
    with at_line(item.element.sourceline):
        columns = keys.columns(item)
        check_version(columns.pop(VERSION, 1))
        item.leftovers |= {key: value for key, value in (("keys", keys.declarations()), ("after", keys.after)) if value}
        _fill(graph.graph, {"id" if key == "document" else key: v for key, v in columns.items()}, item, "the graph")
    return graph


def _nodes_and_edges(body: etree._Element, keys: Keys, report: Report) -> tuple[ArgumentMap, Edges]:
    """A group is the section of the nodes inside it, and is a node itself only if an edge touches it."""
    nodes: dict[str, Record] = {}
    headings: dict[str | None, str] = {}
    edges = []
    for element, groups in parts(body):
        with at_line(element.sourceline):
            if (tag := local_name(element)) == "hyperedge":
                report.lost["hyperedges"] += 1
            elif tag == "edge":
                edges.append((_ends(element, body), keys.item(element, "source", "target")))
            elif (name := element.get("id")) is None or name in nodes:
                raise FormatError("each <node> needs an id of its own")
            else:
                nodes[name] = _node(keys, keys.item(element, "id", "yfiles.foldertype"), f"node {shown(name)}")
                if next(element.iterchildren("{*}graph"), None) is not None:
                    headings[name] = nodes[name].get("text", name)
                if groups:
                    nodes[name]["section"] = [headings[group.get("id")] for group in groups]
    for name in headings.keys() - {end for ends, _ in edges for end in ends}:
        del nodes[str(name)]
    return graph_of(nodes), edges


def _ends(edge: etree._Element, body: etree._Element) -> tuple[str, str]:
    start, end = edge.get("source"), edge.get("target")
    if start is None or end is None:
        raise FormatError("each <edge> needs a source and a target")
    if edge.get("directed", "false" if body.get("edgedefault") == "undirected" else "true") == "false":
        raise FormatError("this edge has no direction; export the graph as directed")
    return start, end


def _node(keys: Keys, item: Item, what: str) -> Record:
    columns = keys.columns(item)
    data: Record = {"kind": kind_named(columns.pop("kind", None) or Kind.STATEMENT, what)}
    labels = list(dict.fromkeys(filter(None, [*item.drawn, columns.get("label")])))
    if "text" in columns:
        data["text"] = columns.pop("text")
    elif data["kind"] in UTTERANCES:
        data["text"] = labels[-1] if labels else item.first("name", "description", "title") or item.element.get("id")
    _fill(data, {name: value for name, value in columns.items() if value != "" or name not in CONTEXT}, item, what)
    if CHECKSUM in columns:
        adopt_edit(data, labels, columns[CHECKSUM])
    elif data["kind"] in UTTERANCES and labels and _is_title(labels[0], data["text"], item):
        data.setdefault("title", labels[0])
    return data


def _is_title(label: str, text: str, item: Item) -> bool:
    """Tell whether a label says something else than the text, and no program made it up."""
    is_made_up = label == item.element.get("id") or re.fullmatch(r"Untitled( \d+)?", label)
    return label.split() != text.split() and not is_made_up


def _fill(data: Record, columns: Record, item: Item, what: str) -> None:
    attributes = record(parse_json(columns.pop(LAYER, None) or "{}"), f'"{LAYER}"')
    for annotation, names in (("implicit", IMPLICIT_KEYS), ("reconstruction", RESULT_KEYS)):
        if columns.get(names[0]):
            give_columns(attributes, annotation, {name: columns.pop(name) for name in names if name in columns})
    set_extras(data, "graphml", item.leftovers)
    restore(data, attributes | {name: value for name, value in columns.items() if name in ("id", *PLAIN_KEYS)}, what)


def _add_relations(graph: ArgumentMap, edges: Edges, report: Report) -> None:
    """Make a relation of each edge. As in ``flatten``'s result, edges of one id to one claim are linked premises."""
    ids, stated = Ids(graph), set(graph)
    made: dict[tuple[str, str, str | None], str] = {}
    aims = {}
    for (start, end), item in edges:
        if not stated.issuperset((start, end)):
            report.repaired["edges to absent nodes"] += 1
            continue
        word = _word(item)
        name = item.element.get("id", "")
        named = name and not name.isdigit()  # networkx numbers parallel edges from 0
        if (key := (name if named else ids.claim(edge_id(start, end)), end, word)) not in made:
            made[key] = ids.claim(name) if named else key[0]
            graph.add_node(made[key], **_relation(item, word, report))
            aims[made[key]] = item.values.get("target"), end
        graph.add_edge(start, made[key])
    graph.add_edges_from((relation, aim if aim in aims else end) for relation, (aim, end) in aims.items())


def _word(edge: Item) -> str | None:
    """Return "support", "attack", "undercut" or "undecided", if the edge says so anywhere."""
    said = [
        *map(edge.values.get, _NAMING_KEYS),
        *edge.drawn,
        edge.element.get("label"),
        argunet.edge_word(edge.element),
    ]
    words = (word.strip().lower().removesuffix("s") for word in said if word)
    return next((_SYNONYMS.get(word, word) for word in words if word in KINDS or word in _SYNONYMS), None)


def _relation(edge: Item, word: str | None, report: Report) -> Record:
    unused = {name for name, value in edge.values.items() if value and (name, value) != ("weight", "1.0")}
    report.lost["other data on edges"] += bool(unused - {"target", "scheme", *(_NAMING_KEYS if word else ())})
    if word is None and not edge.drawn and (word := yed.word_of_colour(edge.element)):
        report.repaired["edges with no label, read by Argdown's colours"] += 1
    report.repaired["edges not marked support or attack, read as undecided"] += word is None
    data: Record = {"kind": KINDS[word or "undecided"]}
    if scheme := edge.first("scheme"):
        data["text"] = scheme
    if word == "attack" and yed.runs_both_ways(edge.element):
        data["symmetric"] = True
    return data
