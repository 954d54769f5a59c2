"""arguebuf's JSON, which ArgueMapper saves. It admits no unknown key, so our layer goes in ``userdata``."""

from argrecon.errors import FormatError
from argrecon.model import UTTERANCES, ArgumentMap, Format, Kind, Report, Source
from argrecon_adapters.arguebuf.context import add_context, forget_restored, held_in
from argrecon_adapters.common.building import add_edges, graph_of
from argrecon_adapters.common.ids import Ids, edge_id
from argrecon_adapters.common.implicit import visible_text
from argrecon_adapters.common.json import Record, dump_json, json_format, json_object, record, shown, string
from argrecon_adapters.common.layer import LAYER, extras, kind_named, pack, set_extras, unpack

_SCHEME_KINDS = (Kind.SUPPORT, Kind.ATTACK, Kind.REPHRASE, Kind.PREFERENCE)  # whose values are arguebuf's keys too
_SUPPORT_SCHEMES = frozenset(
    """ABDUCTIVE ALTERNATIVES ANALOGY BIAS BIAS_AD_HOMINEM CAUSE_TO_EFFECT CIRCUMSTANTIAL_AD_HOMINEM COMMITMENT
    COMPOSITION CONSEQUENCES CONSTITUTIVE_RULE_CLAIMS CORRELATION_TO_CAUSE DANGER_APPEAL DISTRESS DIVISION
    EPISTEMIC_IGNORANCE ETHOTIC EVIDENCE_TO_HYPOTHESIS EXAMPLE EXCEPTIONAL_CASE EXPERT_OPINION FEAR_APPEAL
    FULL_SLIPPERY_SLOPE GENERIC_AD_HOMINEM GRADUALISM IGNORANCE INCONSISTENT_COMMITMENT INTERACTION_OF_ACT_AND_PERSON
    MEMORY NEED_FOR_HELP NEGATIVE_CONSEQUENCES NEGATIVE_VALUES OPPOSITIONS PERCEPTION PLEA_FOR_EXCUSE POPULAR_OPINION
    POPULAR_PRACTICE POSITION_TO_KNOW POSITIVE_CONSEQUENCES POSITIVE_VALUES PRACTICAL_REASONING
    PRACTICAL_REASONING_FROM_ANALOGY PRAGMATIC_ALTERNATIVES PRAGMATIC_INCONSISTENCY PRECEDENT PRECEDENT_SLIPPERY_SLOPE
    RHETORICAL_OPPOSITIONS RULES SACRIFICE SIGN SLIPPERY_SLOPE SORITES_SLIPPERY_SLOPE SUNK_COSTS
    THE_GROUP_AND_ITS_MEMBERS THREAT TWO_PERSON_PRACTICAL_REASONING VALUES VERBAL_CLASSIFICATION
    VERBAL_CLASSIFICATION_ARBITRARINESS VERBAL_CLASSIFICATION_DEFINITION VERBAL_CLASSIFICATION_VAGUENESS
    VERBAL_SLIPPERY_SLOPE WASTE WITNESS_TESTIMONY""".split()  # noqa: SIM905
)
_SCHEMA = {"schemaVersion": 1}


def read(source: Source, report: Report) -> ArgumentMap:
    document = json_object(source)
    if "nodes" not in document and "schemaVersion" not in document:
        raise FormatError('not arguebuf JSON: it has no "nodes"')
    nodes = record(document.pop("nodes", None) or {}, '"nodes"')
    nodes = {name: _node(record(entry, f"node {shown(name)}"), name) for name, entry in nodes.items()}
    graph = graph_of(_in_reading_order(nodes))
    edges = []
    for name, entry in record(document.pop("edges", None) or {}, '"edges"').items():
        what = f"edge {shown(name)}"
        start, end = (string(record(entry, what).pop(key, None), f'"{key}" of {what}') for key in ("source", "target"))
        edges.append(((start, end), entry if name == edge_id(start, end) else entry | {"id": name}))
    for ends, entry in add_edges(graph, edges, report).items():
        set_extras(graph.edges[ends], "arguebuf", entry)
    layer = _take_layer(document)
    held = held_in(document, {node: extras(data, "arguebuf") for node, data in graph.nodes.items()})
    forget_restored(graph, document, held)
    set_extras(graph.graph, "arguebuf", {key: value for key, value in document.items() if {key: value} != _SCHEMA})
    unpack(graph, layer, report, held)
    return graph


def _node(entry: Record, name: str) -> Record:
    what = f"node {shown(name)}"
    if (part := next((part for part in ("atom", "scheme") if part in entry), None)) is None:
        raise FormatError(f'{what} needs "atom" or "scheme"')
    body = record(entry[part], f'"{part}" of {what}')
    data: Record
    if part == "atom":
        data = {"kind": Kind.STATEMENT, "text": string(body.pop("text", ""), f'"text" of {what}')}
    else:
        kind = next((kind for kind in _SCHEME_KINDS if kind in body), Kind.OTHER)
        data = {"kind": kind}
        scheme = str(body.get(kind)).removeprefix(f"{kind.upper()}_")
        if scheme == "DEFAULT" or (kind is Kind.SUPPORT and scheme in _SUPPORT_SCHEMES):
            data |= _scheme_text(body.pop(kind))
    if not body:
        del entry[part]
    exact = record(_take_layer(entry) or {}, f'"{LAYER}" of {what}')
    if "kind" in exact and data["kind"] in (Kind.STATEMENT, Kind.OTHER):
        kind = kind_named(exact["kind"], what)
        data["kind"] = kind if (kind in UTTERANCES) == (part == "atom") else data["kind"]
    if "text" in exact:
        data.setdefault("text", string(exact["text"], f'"text" of {what}'))
    set_extras(data, "arguebuf", entry)
    return data


def _in_reading_order(nodes: dict[str, Record]) -> dict[str, Record]:
    """Sort the statements by their offsets, if all have a place in a source text. The file's order is arbitrary."""
    places = {}
    for name, data in nodes.items():
        if data["kind"] in UTTERANCES:
            match extras(data, "arguebuf"):
                case {"atom": {"reference": {"resource": str(resource)} as place}} if (
                    type(place.get("offset", 0)) is int
                ):
                    places[name] = resource, place.get("offset", 0)
                case _:
                    return nodes
    ordered = sorted(places, key=places.__getitem__)
    return nodes if ordered == list(places) else {name: nodes[name] for name in ordered} | nodes


def _scheme_text(scheme: str) -> Record:
    name = scheme.partition("_")[2]
    return {} if name == "DEFAULT" else {"text": name.replace("_", " ").title()}


def _take_layer(entry: Record) -> object:
    userdata = record(entry.get("userdata") or {}, '"userdata"')
    layer = userdata.pop(LAYER, None)
    if layer is not None and not userdata:
        del entry["userdata"]
    return layer


def write(graph: ArgumentMap, report: Report) -> bytes:
    edges = {}
    ids = Ids()
    for target, sources in graph.pred.items():
        for source, data in sources.items():
            entry = {"source": source, "target": target, **extras(data, "arguebuf")}
            edges[ids.claim(entry.pop("id", edge_id(source, target)))] = entry
    document: Record = {"nodes": {node: _entry(data) for node, data in graph.nodes.items()}, "edges": edges, **_SCHEMA}
    document |= extras(graph.graph, "arguebuf")
    if "majorClaim" in document and document["majorClaim"] not in graph:
        del document["majorClaim"]
    add_context(graph, document)
    return dump_json(_with_layer(document, pack(graph, ("arguebuf",), held_in(document, document["nodes"]))))


def _entry(data: Record) -> Record:
    """Return a node. Where arguebuf lacks its kind or its scheme, those go in ``userdata``."""
    kind, own = data["kind"], extras(data, "arguebuf")
    exact = {} if kind in (Kind.STATEMENT, Kind.OTHER, *_SCHEME_KINDS) else {"kind": kind}
    if kind in UTTERANCES:
        part, body = "atom", {"text": visible_text(data)}
    else:
        name = data.get("text", "").upper().replace(" ", "_")
        scheme = f"{kind.upper()}_{name if kind == Kind.SUPPORT and name in _SUPPORT_SCHEMES else 'DEFAULT'}"
        if "text" in data and _scheme_text(scheme).get("text") != data["text"]:
            exact["text"] = data["text"]
            scheme = f"{kind.upper()}_DEFAULT"
        part, body = "scheme", {str(kind): scheme} if kind in _SCHEME_KINDS else {}
    return _with_layer({part: body} | own | {part: body | own.get(part, {})}, {LAYER: exact} if exact else {})


def _with_layer(entry: Record, layer: Record) -> Record:
    return entry | {"userdata": (entry.get("userdata") or {}) | layer} if layer else entry


FORMAT = Format(
    "arguebuf JSON, as ArgueMapper saves it",
    (".json",),
    read,
    write,
    holds_annotations=True,
    recognise=lambda source: json_format(source) == "arguebuf",
)
