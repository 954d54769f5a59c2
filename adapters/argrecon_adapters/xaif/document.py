"""A graph from an xAIF document, and back. All but AIF's lists are kept in the map's ``xaif`` extras."""

from argrecon.errors import FormatError
from argrecon.model import UTTERANCES, ArgumentMap, Report, Source
from argrecon_adapters.aif.lists import read_lists, write_lists
from argrecon_adapters.common.json import Record, dump_json, json_object, record, records, string
from argrecon_adapters.common.layer import LAYER, Held, extras, new_layer, pack, set_extras, unpack
from argrecon_adapters.xaif import highlights
from argrecon_adapters.xaif.drawing import drawing_key, redrawn
from argrecon_adapters.xaif.numbering import NUMBERED, Id, node_numbers, numbered_edges, renamed, renamed_layer


def read(source: Source, report: Report) -> ArgumentMap:
    return read_document(json_object(source), report)


def read_document(document: Record, report: Report) -> ArgumentMap:
    if (key := next((key for key in ("AIF", "aif") if key in document), None)) is None:
        raise FormatError('not xAIF: it has no "AIF" key')
    lists, layer = record(document.pop(key), '"AIF"'), document.pop(LAYER, None)
    layer = None if layer is None else record(layer, f'"{LAYER}"')
    ids = (entry.get("nodeID") for entry in records(lists.get("nodes"), '"nodes"'))
    written: Record = {str(number): number for number in ids}
    names = _own_ids(layer or {}, written)
    if drawn := drawing_key(document):
        for name in ("nodes", "edges"):
            records(document[drawn].get(name), f'"{name}" of "OVA"')
        document[drawn] = renamed(document[drawn], names)
    graph, held = read_lists(renamed(lists, names), report)
    _forget_counted_edges(graph)

    numbers = {name: written[number] for number, name in names.items()}
    if not layer or layer.get("version") != 1:  # version 1 wrote its own ids, which are now to be numbered
        numbers = {node: node for node in graph if not NUMBERED.fullmatch(node)} | numbers
    if html := _html(document):
        _add_source(held, graph, highlights.parse_html(html), numbers)
    set_extras(graph.graph, "xaif", document | ({LAYER: numbers} if numbers else {}))
    unpack(graph, layer and renamed_layer(layer, names), report, held)
    return graph


def write(graph: ArgumentMap, report: Report) -> bytes:
    wrapper = dict(extras(graph.graph, "xaif"))
    lists, held = write_lists(graph)
    lists["edges"] = numbered_edges(lists["edges"], keep_names=bool(wrapper))
    numbers = node_numbers(lists["nodes"], wrapper.pop(LAYER, {}))
    drawing = redrawn(graph, lists, wrapper[key] if (key := drawing_key(wrapper)) else {}, report)
    lists, drawing = renamed(lists, numbers), renamed(drawing, numbers)
    text = _with_html(wrapper, _source_html(graph, _html(wrapper), lists["nodes"], numbers, held))

    document = {"AIF": lists} | wrapper | {"AIF": lists, "text": text, "OVA": drawing}
    layer = pack(graph, ("aif", "xaif"), held).get(LAYER)
    if names := {str(number): node for node, number in numbers.items() if number != node}:
        layer = renamed_layer(layer or new_layer(), numbers) | {"ids": names}
    return dump_json(document | ({LAYER: layer} if layer else {}))


def _own_ids(layer: Record, written: Record) -> dict[str, str]:
    """Return the graph's id of each node that was numbered, unless another node has come to have it."""
    listed = record(layer.get("ids", {}), f'"ids" of "{LAYER}"')
    numbers = {string(name, f'an id in "ids" of "{LAYER}"'): number for number, name in listed.items()}
    return {number: name for name, number in numbers.items() if number in written and name not in written}


def _forget_counted_edges(graph: ArgumentMap) -> None:
    """Keep no list of edges that the writer would make by itself."""
    own = extras(graph.graph, "aif")
    ends = ((source, target) for target, sources in graph.pred.items() for source in sources)
    counted = ({"edgeID": number, "fromID": u, "toID": v} for number, (u, v) in enumerate(ends, 1))
    if len(own.get("edges", ())) == graph.number_of_edges() > 0 and all(map(dict.__eq__, own["edges"], counted)):
        del own["edges"]
        if not own:
            del graph.graph["extras"]


def _html(document: Record) -> str:
    text = document.get("text")
    text = text.get("txt") if isinstance(text, dict) else text
    return text if isinstance(text, str) else ""


def _with_html(document: Record, html: str) -> object:
    old = document.get("text")
    if html == _html(document):
        return old or ""
    return old | {"txt": html} if isinstance(old, dict) else html


def _add_source(held: Held, graph: ArgumentMap, source: highlights.Highlighted, numbers: dict[str, Id]) -> None:
    if source.text.strip():
        held.map["source_text"] = source.text
        for node, span in highlights.spans_in(graph, source, numbers).items():
            held.nodes.setdefault(node, {})["span"] = span


def _source_html(graph: ArgumentMap, html: str, entries: list[Record], numbers: dict[str, Id], held: Held) -> str:
    """Return the file's own HTML while it has the map's source text, and else new HTML. ``held`` gains what it says."""
    source = highlights.parse_html(html)
    nodes = [(entry["nodeID"], data) for entry, data in zip(entries, graph.nodes.values(), strict=True)]
    if is_new := graph.graph.get("source_text", source.text) != source.text:
        spans = {name: data["span"] for name, data in nodes if "span" in data and data["kind"] in UTTERANCES}
        html = highlights.compose_html(graph.graph["source_text"], spans)
        source = highlights.parse_html(html)
    if "source_text" in graph.graph:
        _add_source(held, graph, source, numbers)
    if html and (is_new or any("reconstruction" in data or "implicit" in data for _, data in nodes)):
        html += highlights.empty_highlights(((name, data["kind"]) for name, data in nodes), source.marks)
    return html
