"""A graph from AIF's lists, and back. Extras hold what the writer would not restore."""

from collections.abc import Iterator

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Kind, Report
from argrecon_adapters.aif import people
from argrecon_adapters.aif.nodes import fulfilments, read_node, write_node
from argrecon_adapters.common.building import add_edges, graph_of
from argrecon_adapters.common.ids import Ids, edge_id
from argrecon_adapters.common.json import Record, records, shown
from argrecon_adapters.common.layer import Held, extras, set_extras

NODE_KEYS = ("nodeID", "fromID", "toID", "selectedID")  # those that name a node, in any list
ID_KEYS = ("edgeID", *NODE_KEYS)
_REQUIRED_LISTS = ("locutions", "schemefulfillments", "participants")  # by AIFdb; ArgueMapper looks for the first


def read_lists(document: Record, report: Report) -> tuple[ArgumentMap, Held]:
    """Return the graph, which takes over the document's records, and the speakers that the lists give."""
    if "nodes" not in document:
        raise FormatError('not AIF: it has no "nodes" list')
    locutions, schemes, participants = (records(document.get(name), f'"{name}"') for name in _REQUIRED_LISTS)
    graph = graph_of(_read_nodes(document.pop("nodes"), schemes, report))
    entries = records(document.pop("edges", None), '"edges"')
    for number, entry in enumerate(entries, 1):
        if "fromID" not in entry or "toID" not in entry:
            raise FormatError(f'edge {number} needs both "fromID" and "toID"')
    edges = add_edges(graph, zip(map(ends_of, entries), entries, strict=True), report)

    spoken = people.speakers_in(graph, locutions, participants)
    leftovers = {key: value for key, value in document.items() if value or key not in _REQUIRED_LISTS}
    for name in _restored_lists(graph, spoken, leftovers):
        del leftovers[name]
    if own := [entry for ends, entry in edges.items() if len(entry) != 3 or entry.get("edgeID") != edge_id(*ends)]:
        leftovers["edges"] = own
    set_extras(graph.graph, "aif", leftovers)
    return graph, Held({node: {"speaker": name} for node, name in spoken.items()})


def write_lists(graph: ArgumentMap) -> tuple[Record, Held]:
    """Return the lists, and the speakers that they give."""
    nodes = {node: write_node(node, data) for node, data in graph.nodes(data=True)}
    leftovers = extras(graph.graph, "aif")
    locutions, schemes, participants = (leftovers.get(name, []) for name in _REQUIRED_LISTS)
    document = {"nodes": list(nodes.values()), "edges": list(_edge_entries(graph, nodes))}
    document |= dict.fromkeys(_REQUIRED_LISTS, []) | {key: leftovers[key] for key in leftovers if key not in document}
    document["schemefulfillments"] = fulfilments(nodes, schemes)
    if (spoken := people.spoken_in(graph)) or locutions:
        ids = {node: nodes[node]["nodeID"] for node in spoken}
        document |= people.completed(graph, spoken, ids, locutions, participants)
    spoken = people.speakers_in(graph, document["locutions"], document["participants"])
    return document, Held({node: {"speaker": name} for node, name in spoken.items()})


def ends_of(edge: Record) -> tuple[str, str]:
    return str(edge.get("fromID")), str(edge.get("toID"))


def _read_nodes(entries: object, schemes: list[Record], report: Report) -> dict[str, Record]:
    fulfilled = {str(entry.get("nodeID")): entry.get("schemeID") for entry in schemes}
    nodes: dict[str, Record] = {}
    for number, entry in enumerate(records(entries, '"nodes"'), 1):
        node, data = read_node(entry, number, fulfilled)
        if (first := nodes.setdefault(node, data)) is not data:
            if (first["kind"], first.get("text")) != (data["kind"], data.get("text")):
                raise FormatError(f"two different nodes have the nodeID {shown(node)}; give one of them another")
            report.repaired["repeated nodes"] += 1
        elif data["kind"] is Kind.OTHER and "type" in entry:
            report.repaired['nodes of an unknown type, read as "other"'] += 1
    return nodes


def _restored_lists(graph: ArgumentMap, spoken: dict[str, str], lists: Record) -> Iterator[str]:
    """Yield the names of the lists that say no more than the graph does."""
    if schemes := lists.get("schemefulfillments"):
        named = (str(entry.get("nodeID")) for entry in schemes)
        if schemes == fulfilments({node: write_node(node, graph.nodes[node]) for node in named if node in graph}, []):
            yield "schemefulfillments"
    if "locutions" in lists and "participants" in lists:
        spoken = {node: spoken[node] for node in graph if node in spoken}
        ids = {node: extras(graph.nodes[node], "aif").get("nodeID", node) for node in spoken}
        if all(lists[name] == made for name, made in people.completed(graph, spoken, ids, [], []).items()):
            yield from ("locutions", "participants")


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
