"""What a relation says, apart from the ids, order and spacing that a change of format may not keep."""

import hashlib
import json
import zlib
from typing import NamedTuple
from unicodedata import normalize

from argrecon.model.graph import RELATIONS, UTTERANCES, ArgumentMap, Kind, attributes_of, relation_type

Texts = tuple[str, ...]
_SIDES: dict[str, str] = {Kind.SUPPORT: "support", Kind.ATTACK: "attack"}


class RelationTexts(NamedTuple):
    """Aimed at another relation, a relation has that one's premises as its ``claim``."""

    side: str | None  # "support", "attack", or None for an undecided pair
    premises: Texts
    claim: Texts
    aimed_at: str | None = None  # the type of that other relation
    beyond: Texts = ()  # what that one bears on


def wording(graph: ArgumentMap, relation: str) -> RelationTexts:
    side, stated = _SIDES.get(attributes_of(graph)[relation]["kind"]), _premises(graph, relation)
    aimed, claim = _goal(graph, relation)
    if aimed is None:
        return RelationTexts(side, stated, claim)
    return RelationTexts(side, stated, claim, relation_type(graph, aimed) or "support", _goal(graph, aimed)[1])


def topic_of(graph: ArgumentMap, relation: str) -> str:
    topic = attributes_of(graph)[relation].get("topic") or graph.graph.get("topic")
    return tidied(str(topic)) if topic else ""


def texts_digest(graph: ArgumentMap, relation: str) -> str:
    """Return a short name for a relation's wording and topic. Files hold these, so it must never change."""
    side, premises, claim, aimed_at, beyond = wording(graph, relation)
    lines = [f"{side} {aimed_at} {topic_of(graph, relation)}", *premises, "\t", *claim, "\t", *beyond]
    return _hashed("\n".join(lines))


def digest_of(*parts: object) -> str:
    """Return a short name for some JSON values."""
    return _hashed(json.dumps(parts, skipkeys=True, default=repr))


def checksum(text: str, start: int = 0) -> str:
    """Return a mark that shows whether a text has been edited, other than in its spacing."""
    return f"crc-{zlib.crc32(tidied(text).encode(errors='replace'), start):08x}"


def tidied(text: str) -> str:
    """Return a text with composed accents and single spaces."""
    return " ".join(normalize("NFC", text).split())


def _hashed(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=12).hexdigest()


def _premises(graph: ArgumentMap, relation: str) -> Texts:
    nodes, texts = attributes_of(graph), []
    for node in graph.predecessors(relation):
        if (data := nodes[node])["kind"] in UTTERANCES and "implicit" not in data:
            texts.append(tidied(data.get("text") or ""))
    return tuple(sorted(texts))


def _goal(graph: ArgumentMap, relation: str) -> tuple[str | None, Texts]:
    """Return the relation that this one is aimed at, if any, and the texts of its claim."""
    nodes, texts = attributes_of(graph), []
    for end in graph.successors(relation):
        if (data := nodes[end])["kind"] in RELATIONS:
            return end, _premises(graph, end)
        if data["kind"] in UTTERANCES:
            texts.append(tidied(data.get("text") or ""))
    return None, tuple(sorted(texts))
