"""The record of what made an enriched map, and of what its input said."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from argrecon.model.annotations import Provenance
from argrecon.model.graph import UTTERANCES, ArgumentMap, relations, targets
from argrecon.model.wording import RelationTexts, digest_of, tidied, topic_of, wording

DETAILS = ("title", "section", "speaker")
_DIGITS = 24


class OutlineEntry(NamedTuple):
    """A relation between stated statements. As in a table, each target counts apart."""

    document: str | None
    topic: str
    said: RelationTexts


def outline(graph: ArgumentMap) -> dict[OutlineEntry, str]:
    """Return what every format keeps of a map's relations, each with its node."""
    return {
        OutlineEntry(document, topic_of(graph, relation), said._replace(claim=claim)): relation
        for relation in relations(graph)
        if not any("implicit" in graph.nodes[end] for end in targets(graph, relation))
        for document, said in [(graph.nodes[relation].get("document", graph.graph.get("id")), wording(graph, relation))]
        for claim in ([said.claim] if said.aimed_at else zip(said.claim, strict=True))
    }


def note_input(graph: ArgumentMap, release: str) -> None:
    """Record what a map is like before it is enriched, unless that is on record.

    Release 0.1 kept no such record. If one of its files was edited, what is stale or new is left out of its outline,
    which shows the edit even after it has been judged.
    """
    provenance = _provenance(graph)
    if "outline" in provenance:
        return
    entries = outline(graph)
    judged = [entry for entry, relation in entries.items() if is_judged(graph, relation)]
    is_enriched = any("reconstruction" in graph.nodes[relation] for relation in entries.values())
    if not provenance or len(judged) < len(entries):
        digests = {"input": _content_digest(graph), "outline": _outline_digest(judged if is_enriched else entries)}
        digests |= {} if is_enriched else {"details": _details_digest(graph)}
        graph.graph["provenance"] = {"release": release, "models": {}} | provenance | digests


def note_models(graph: ArgumentMap, release: str, models: dict[str, str]) -> None:
    graph.graph["provenance"] = _provenance(graph) | Provenance(release=release, models=models)


def joined_provenance(records: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """Return the record of a file of several maps: the first one's release and models, and the outline of them all."""
    joined = {key: value for key, value in records[0].items() if key not in ("input", "outline", "details")}
    with suppress(KeyError, TypeError, ValueError):  # one has no outline
        joined["outline"] = _total(record["outline"] for record in records)
    return joined


def was_enriched_from(earlier: ArgumentMap, graph: ArgumentMap) -> bool:
    """Tell whether a map is, in every attribute, what an earlier output was before it was enriched and edited."""
    return "input" in _provenance(earlier) and _provenance(earlier)["input"] == _content_digest(graph)


def kept_outline(graph: ArgumentMap) -> bool | None:
    """Tell whether an output's relations are still those of its input, or return None if it does not say."""
    provenance = _provenance(graph)
    return provenance["outline"] == _outline_digest(outline(graph)) if "outline" in provenance else None


def kept_details(graph: ArgumentMap) -> bool:
    """Tell whether an output's titles, sections, speakers and schemes are known to be those of its input."""
    return _provenance(graph).get("details") == _details_digest(graph)


def is_judged(graph: ArgumentMap, relation: str) -> bool:
    return bool(graph.nodes[relation].get("reconstruction", {}).get("status", "stale") != "stale")


def _provenance(graph: ArgumentMap) -> dict[str, object]:
    found = graph.graph.get("provenance")
    return found if isinstance(found, dict) else {}


def _content_digest(graph: ArgumentMap) -> str:
    return digest_of(graph.graph | {"id": None}, list(graph.nodes(data=True)), list(graph.edges(data=True)))


def _details_digest(graph: ArgumentMap) -> str:
    schemes = {(wording(graph, node), scheme) for node in relations(graph) if (scheme := graph.nodes[node].get("text"))}
    stated = (data for data in graph.nodes.values() if data["kind"] in UTTERANCES and "implicit" not in data)
    details = {digest_of(tidied(data["text"]), key, data[key]) for data in stated for key in DETAILS if key in data}
    return digest_of(sorted(details), sorted(map(digest_of, schemes)))


def _outline_digest(entries: Iterable[OutlineEntry]) -> str:
    """It is a sum, so that of several maps in one file follows from their own."""
    return _total(digest_of(entry.topic, entry.said) for entry in entries)


def _total(digests: Iterable[str]) -> str:
    return f"{sum(int(digest, 16) for digest in digests) % 16**_DIGITS:0{_DIGITS}x}"
