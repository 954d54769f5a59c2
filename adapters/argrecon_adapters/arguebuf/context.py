"""The source text, spans and speakers, which arguebuf calls a resource, references and participants."""

from collections.abc import Mapping

from argrecon.model import UTTERANCES, ArgumentMap
from argrecon_adapters.common.ids import Ids
from argrecon_adapters.common.json import Record, record
from argrecon_adapters.common.layer import Held, extras

_SOURCE = "source"  # the id of a resource that argrecon adds


def held_in(document: Record, entries: Mapping[str, Record]) -> Held:
    """Return what a document and its nodes' entries say. Of several resources, the first by id is the source text."""
    held = Held()
    texts = _by_id(document, "resources", "text")
    names = _by_id(document, "participants", "name")
    if (source := min(texts, default=None)) is not None:
        held.map["source_text"] = texts[source]
    for node, entry in entries.items() if texts or names else ():
        atom = entry.get("atom", {})
        match atom.get("reference"):
            case {"resource": str(resource), "text": str(words)} as place if resource == source and words:
                if type(start := place.get("offset", 0)) is int and start >= 0:
                    held.nodes[node] = {"span": [start, start + len(words)]}
        if name := names.get(str(atom.get("participant"))):
            held.nodes.setdefault(node, {})["speaker"] = name
    return held


def add_context(graph: ArgumentMap, document: Record) -> None:
    """Add the map's source text, spans and speakers to a document, where it has none of its own."""
    text = "" if document.get("resources") else graph.graph.get("source_text", "")
    if text:
        document["resources"] = {_SOURCE: {"text": text}}
    people = dict(document.get("participants") or {})
    ids, by_name = Ids(people), {name: person for person, name in _by_id(document, "participants", "name").items()}
    for node, data in graph.nodes.items():
        if data["kind"] in UTTERANCES:
            atom = document["nodes"][node]["atom"]
            if "span" in data and text[slice(*data["span"])]:
                atom.setdefault("reference", _reference(text, data["span"]))
            if name := data.get("speaker"):
                if name not in by_name:
                    by_name[name] = ids.claim(name)
                    people[by_name[name]] = {"name": name}
                atom["participant"] = by_name[name]
    if people:
        document["participants"] = people


def forget_restored(graph: ArgumentMap, document: Record, held: Held) -> None:
    """Take out of a document that was read, and out of its nodes' extras, what ``add_context`` would put back."""
    text = held.map.get("source_text", "")
    if is_our_source := document.get("resources") == {_SOURCE: {"text": text}}:
        del document["resources"]
    names = {attributes["speaker"] for attributes in held.nodes.values() if "speaker" in attributes}
    if are_our_people := document.get("participants") == {name: {"name": name} for name in names}:
        del document["participants"]
    for node, attributes in held.nodes.items():
        data = graph.nodes[node]
        atom = extras(data, "arguebuf")["atom"]
        if is_our_source and "span" in attributes and atom["reference"] == _reference(text, attributes["span"]):
            del atom["reference"]
        if are_our_people and "speaker" in attributes:
            del atom["participant"]
        if data["extras"] == {"arguebuf": {"atom": {}}}:
            del data["extras"]


def _reference(text: str, span: list[int]) -> Record:
    return {"resource": _SOURCE, "offset": span[0], "text": text[span[0] : span[1]]}


def _by_id(document: Record, part: str, key: str) -> dict[str, str]:
    entries = record(document.get(part) or {}, f'"{part}"').items()
    return {name: entry[key] for name, entry in entries if isinstance(entry, dict) and isinstance(entry.get(key), str)}
