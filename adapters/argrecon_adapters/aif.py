"""AIF JSON, as AIFdb serves and accepts it. xAIF wraps the same lists."""

from collections.abc import Iterator

from argrecon.errors import FormatError
from argrecon.model import UTTERANCES, ArgumentMap, Format, Kind, Report, Source
from argrecon_adapters.common.building import add_edges, graph_of
from argrecon_adapters.common.ids import Ids, edge_id
from argrecon_adapters.common.implicit import visible_text
from argrecon_adapters.common.json import Record, dump_json, json_format, json_object, records, shown, string
from argrecon_adapters.common.layer import LAYER, extras, pack, set_extras, unpack

KINDS = {
    "I": Kind.STATEMENT,
    "RA": Kind.SUPPORT,
    "CA": Kind.ATTACK,
    "MA": Kind.REPHRASE,
    "PA": Kind.PREFERENCE,
    "L": Kind.LOCUTION,
    "TA": Kind.TRANSITION,
    "YA": Kind.ILLOCUTION,
    "": Kind.OTHER,  # as arguebuf writes an untyped node
}
TYPES = {kind: name for name, kind in KINDS.items()} | {Kind.UNDECIDED: "RA"}
DEFAULT_TEXTS = {
    Kind.SUPPORT: "Default Inference",
    Kind.ATTACK: "Default Conflict",
    Kind.UNDECIDED: "Undecided Relation",  # AIF has no such type, so the text tells it from a support
    Kind.REPHRASE: "Default Rephrase",
    Kind.PREFERENCE: "Default Preference",
    Kind.TRANSITION: "Default Transition",
    Kind.ILLOCUTION: "Default Illocuting",
    Kind.OTHER: "",
}
_ID_KEYS = ("nodeID", "edgeID", "fromID", "toID")
_REQUIRED_LISTS = ("locutions", "schemefulfillments", "participants")  # by AIFdb; ArgueMapper looks for the first


def read(source: Source, report: Report) -> ArgumentMap:
    document = json_object(source)
    layer = document.pop(LAYER, None)
    graph = build_graph(document, report)
    unpack(graph, layer, report)
    return graph


def write(graph: ArgumentMap, report: Report) -> bytes:
    document = build_document(graph)
    if extras(graph.graph, "xaif"):  # services number their nodes, but AIFdb and arguebuf expect strings
        document = {key: _with_string_ids(value) for key, value in document.items()}
    return dump_json(document | pack(graph, native=("aif",)))


def _with_string_ids(entries: object) -> object:
    if not isinstance(entries, list):
        return entries
    return [
        entry | {key: str(entry[key]) for key in _ID_KEYS if key in entry} if isinstance(entry, dict) else entry
        for entry in entries
    ]


def build_graph(document: Record, report: Report) -> ArgumentMap:
    """Return the graph of AIF's lists, whose records it takes over. Extras hold what the writer would not restore."""
    if "nodes" not in document:
        raise FormatError('not AIF: it has no "nodes" list')
    nodes: dict[str, Record] = {}
    for number, entry in enumerate(records(document.pop("nodes"), '"nodes"'), 1):
        node, data = _node(entry, number)
        if (first := nodes.setdefault(node, data)) is not data:
            if (first["kind"], first.get("text")) != (data["kind"], data.get("text")):
                raise FormatError(f"two different nodes have the nodeID {shown(node)}; give one of them another")
            report.repaired["repeated nodes"] += 1
        elif data["kind"] is Kind.OTHER and "type" in entry:
            report.repaired['nodes of an unknown type, read as "other"'] += 1

    entries = records(document.pop("edges", None), '"edges"')
    for number, entry in enumerate(entries, 1):
        if "fromID" not in entry or "toID" not in entry:
            raise FormatError(f'edge {number} needs both "fromID" and "toID"')
    graph = graph_of(nodes)
    edges = add_edges(graph, zip(map(ends_of, entries), entries, strict=True), report)
    leftovers = {key: value for key, value in document.items() if value or key not in _REQUIRED_LISTS}
    if own := [entry for ends, entry in edges.items() if len(entry) != 3 or entry.get("edgeID") != edge_id(*ends)]:
        leftovers["edges"] = own
    set_extras(graph.graph, "aif", leftovers)
    return graph


def _node(entry: Record, number: int) -> tuple[str, Record]:
    node, type_name, text = entry.pop("nodeID", None), entry.pop("type", None), entry.pop("text", None)
    if type(node) is not str:
        entry["nodeID"], node = node, string(node, f'"nodeID" of node {number}')
    if type(type_name) is not str or (kind := KINDS.get(type_name)) is None:
        entry["type"] = string(type_name, f'"type" of node {shown(node)}')
        kind = _kind(entry["type"])
    if type(text) is not str and text is not None:
        text = string(text, f'"text" of node {shown(node)}')
    data = _attributes(kind, text)
    if entry:
        data["extras"] = {"aif": entry}
    return node, data


def _kind(type_name: object) -> Kind:
    return KINDS.get(str(type_name).strip().upper(), Kind.OTHER)


def _attributes(kind: Kind, text: str | None) -> Record:
    """Return the kind and text of an AIF node. A relation with the default text has none in the graph."""
    if kind in UTTERANCES:
        return {"kind": kind, "text": text or ""}
    if kind is Kind.SUPPORT and text == DEFAULT_TEXTS[Kind.UNDECIDED]:
        return {"kind": Kind.UNDECIDED}
    return {"kind": kind} if text is None or text == DEFAULT_TEXTS[kind] else {"kind": kind, "text": text}


def _text(data: Record) -> str:
    """Return the text that an AIF viewer is to show."""
    kind = data["kind"]
    if kind in UTTERANCES or ("text" in data and kind != Kind.UNDECIDED):
        return visible_text(data)
    return DEFAULT_TEXTS[kind]


def ends_of(edge: Record) -> tuple[str, str]:
    return str(edge.get("fromID")), str(edge.get("toID"))


def build_document(graph: ArgumentMap) -> Record:
    """Return AIF's lists."""
    nodes = {node: _node_entry(node, data) for node, data in graph.nodes(data=True)}
    leftovers = extras(graph.graph, "aif")
    document = {"nodes": list(nodes.values()), "edges": list(_edge_entries(graph, nodes))}
    document |= {name: [] for name in _REQUIRED_LISTS}
    return document | {key: value for key, value in leftovers.items() if key not in ("nodes", "edges")}


def _node_entry(node: str, data: Record) -> Record:
    own = extras(data, "aif")
    entry = {"nodeID": node, "text": None, "type": TYPES[data["kind"]], **own}
    entry["text"] = _text(data)
    if "nodeID" in own and str(own["nodeID"]) != node:
        entry["nodeID"] = node
    if "type" in own and _kind(own["type"]) != data["kind"]:
        entry["type"] = TYPES[data["kind"]]
    return entry


def _edge_entries(graph: ArgumentMap, nodes: dict[str, Record]) -> Iterator[Record]:
    """Yield the edges that were read, in their order, and then the new ones. All get distinct ids."""
    own = {ends_of(entry): entry for entry in extras(graph.graph, "aif").get("edges", ())}
    ids = Ids(str(entry.get("edgeID")) for entry in own.values())
    seen = {"None"}
    written = 0
    for ends, entry in own.items():
        if graph.has_edge(*ends):
            name = str(entry.get("edgeID"))
            yield entry | {"edgeID": ids.claim(edge_id(*ends))} if name in seen else entry
            seen.add(name)
            written += 1
    if written < graph.number_of_edges():
        for target, sources in graph.pred.items():
            for source in sources:
                if (source, target) not in own:
                    name = ids.claim(edge_id(source, target))
                    yield {"edgeID": name, "fromID": nodes[source]["nodeID"], "toID": nodes[target]["nodeID"]}


FORMAT = Format(
    "AIF JSON, for AIFdb and ArgueMapper",
    (".json",),
    read,
    write,
    holds_annotations=True,
    recognise=lambda source: json_format(source) == "aif",
)
