"""One AIF node: its type, its text and its scheme."""

from argrecon.model import UTTERANCES, Kind
from argrecon_adapters.common.implicit import visible_text
from argrecon_adapters.common.json import Record, shown, string
from argrecon_adapters.common.layer import extras
from argrecon_adapters.common.schemes import PLACEHOLDER, spaced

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
SCHEME_IDS = {  # in AIFdb
    "Analogy": "1",
    "Cause To Effect": "4",
    "Example": "14",
    "Expert Opinion": "15",
    "Negative Consequences": "22",
    "Position To Know": "26",
    "Practical Reasoning": "28",
    "Sign": "30",
}
SCHEME_NAMES = {number: name for name, number in SCHEME_IDS.items()}


def read_node(entry: Record, number: int, fulfilled: dict[str, object]) -> tuple[str, Record]:
    """Return a node's id and attributes. What is left of ``entry`` becomes its extras."""
    node, type_name, text = entry.pop("nodeID", None), entry.pop("type", None), entry.pop("text", None)
    if type(node) is not str:
        entry["nodeID"], node = node, string(node, f'"nodeID" of node {number}')
    if type(type_name) is not str or (kind := KINDS.get(type_name)) is None:
        entry["type"] = string(type_name, f'"type" of node {shown(node)}')
        kind = _kind(entry["type"])
    if type(text) is not str and text is not None:
        text = string(text, f'"text" of node {shown(node)}')

    data: Record = {"kind": kind}
    if kind in UTTERANCES:
        data["text"] = text or ""
    elif kind is Kind.SUPPORT and text == DEFAULT_TEXTS[Kind.UNDECIDED]:
        data["kind"] = Kind.UNDECIDED
    elif name := text if _is_name(text, kind) else _listed_scheme(kind, entry, fulfilled.get(node)):
        data["text"] = name
    elif text is not None and text != DEFAULT_TEXTS[kind]:
        entry["text"] = text
    if entry:
        data["extras"] = {"aif": entry}
    return node, data


def write_node(node: str, data: Record) -> Record:
    kind, own = data["kind"], extras(data, "aif")
    entry = {"nodeID": node, "text": None, "type": TYPES[kind], **own}
    if kind in UTTERANCES or ("text" in data and kind != Kind.UNDECIDED):
        entry["text"] = visible_text(data)
    else:
        if kind == Kind.UNDECIDED or entry["text"] is None:
            entry["text"] = DEFAULT_TEXTS[kind]
        if own and _listed_scheme(kind, own):  # the scheme has been taken off it since
            entry = {key: value for key, value in entry.items() if key not in ("scheme", "schemeID")}
    if "nodeID" in own and str(own["nodeID"]) != node:
        entry["nodeID"] = node
    if "type" in own and _kind(own["type"]) != kind:
        entry["type"] = TYPES[kind]
    return entry


def fulfilments(nodes: dict[str, Record], own: list[Record]) -> list[Record]:
    """Return ``schemefulfillments`` for written nodes, since AIFdb and OVA3 take a node's scheme from there alone."""
    kept = [entry for entry in own if not _is_taken_off(entry, nodes)]
    listed = {str(entry.get("nodeID")) for entry in kept}
    return kept + [
        {"nodeID": entry["nodeID"], "schemeID": scheme}
        for node, entry in nodes.items()
        if (scheme := entry.get("schemeID") or (entry["type"] == "RA" and SCHEME_IDS.get(entry["text"])))
        and node not in listed
    ]


def _is_taken_off(fulfilment: Record, nodes: dict[str, Record]) -> bool:
    entry = nodes.get(str(fulfilment.get("nodeID")), {})
    names_one = str(fulfilment.get("schemeID")) in SCHEME_NAMES
    return names_one and entry.get("type") == "RA" and not _is_name(entry["text"], Kind.SUPPORT)


def _kind(type_name: object) -> Kind:
    return KINDS.get(str(type_name).strip().upper(), Kind.OTHER)


def _is_name(text: str | None, kind: Kind) -> bool:
    return bool(text and text != DEFAULT_TEXTS[kind] and not PLACEHOLDER.fullmatch(text))


def _listed_scheme(kind: Kind, entry: Record, fulfilled: object = None) -> str | None:
    """Return the scheme that a node is given beside its text, by name or by number."""
    if isinstance(name := entry.get("scheme"), str) and _is_name(spaced(name), kind):
        return spaced(name)
    return SCHEME_NAMES.get(str(entry.get("schemeID", fulfilled))) if kind is Kind.SUPPORT else None
