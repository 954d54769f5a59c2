"""Finds what a person has changed since a relation was judged, by comparing it with its record. No model is needed.

Reading, writing, scoring and enriching all come through here, so none of them shows a proof of other texts.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from argrecon.model import version1
from argrecon.model.annotations import Implicit, Judged, Reconstruction
from argrecon.model.graph import RELATIONS, ArgumentMap, attributes_of, implicit_premises
from argrecon.model.wording import checksum, texts_digest, tidied


class _Edits(NamedTuple):
    """How a relation differs from its record."""

    relation: str
    restated: bool  # its side, premises, target or topic
    written: list[str]  # the nodes of the implicit premises that are new or reworded
    deleted: list[str]  # texts
    scored: list[str]  # the nodes of the implicit premises whose plausibility is not the recorded one


def mark_stale(graph: ArgumentMap) -> None:
    """Take note of every edit, in place. A relation whose texts or assumptions changed becomes ``stale``."""
    _note_all(graph, list(_edits(graph, graph)))


def refreshed(graph: ArgumentMap, relation: str | None = None) -> ArgumentMap:
    """Return the map itself or, if it or that one relation has edits to take note of, a copy on which that is done."""
    if found := list(_edits(graph, graph if relation is None else [relation])):
        graph = graph.copy()  # the two share their records, so these are replaced and never changed
        _note_all(graph, found)
    return graph


def record(graph: ArgumentMap, relation: str, result: Reconstruction) -> None:
    """Give a relation a reconstruction, with a record of the relation as it now is."""
    assumed = [graph.nodes[node] for node in implicit_premises(graph, relation)]
    texts, judged = [data["text"] for data in assumed], _judged(graph, relation, result, assumed)
    graph.nodes[relation]["reconstruction"] = {**result, "assumed": texts, "judged": judged}


def own_score(premise: dict[str, Any]) -> float | None:
    """Return the score that a person gave an implicit premise, if they did."""
    score: float | None = premise["implicit"].get("plausibility") if "scored_by" in premise["implicit"] else None
    return premise.get("base_score", score)


def is_typed(implicit: Implicit, result: Mapping[str, Any]) -> bool:
    """Tell, where no record says so, whether a premise's plausibility is a person's: it shows no sign of judging."""
    return "plausibility" in implicit and "proved" not in implicit and result.get("status") != "stale"


def unjudged(implicit: Implicit) -> Implicit:
    """Return the mark of an implicit premise without what the models and the solver said of it."""
    left = implicit.copy()
    left.pop("proved", None)
    if "scored_by" not in left or "plausibility" not in left:
        left.pop("plausibility", None)
        left.pop("scored_by", None)
    return left


def _judged(graph: ArgumentMap, relation: str, result: Reconstruction, assumed: Iterable[dict[str, Any]]) -> Judged:
    judged: Judged = {"texts": texts_digest(graph, relation), "assumptions": [], "checksums": []}
    if "plausibility" in result:
        judged["plausibility"] = result["plausibility"]
    for data in assumed:
        judged["checksums"].append(checksum(data["text"]))
        judged["assumptions"].append(data["implicit"].get("plausibility"))
        if (score := own_score(data)) is not None:
            judged["overruled"] = judged.get("overruled", 1) * score
    return judged


def _edits(graph: ArgumentMap, among: Iterable[str]) -> Iterator[_Edits]:
    nodes = attributes_of(graph)
    records = {
        node: nodes[node]["reconstruction"]
        for node in among
        if "assumed" in nodes[node].get("reconstruction", ()) and nodes[node]["kind"] in RELATIONS
    }
    reworded = version1.reworded(graph, (relation for relation in records if "judged" not in records[relation]))
    for relation, result in records.items():
        assumed = {node: nodes[node] for node in implicit_premises(graph, relation)}
        restated = differs = relation in reworded
        if "judged" in result:
            now = _judged(graph, relation, result, assumed.values())
            restated, differs = now["texts"] != result["judged"]["texts"], now != result["judged"]
        if differs or result["assumed"] != [data["text"] for data in assumed.values()]:
            yield _Edits(relation, restated, *_compare(result, assumed))


def _compare(result: Reconstruction, assumed: dict[str, dict[str, Any]]) -> tuple[list[str], list[str], list[str]]:
    """Return the implicit premises that were written, deleted and scored."""
    from difflib import get_close_matches

    gone, written = Counter(map(tidied, result["assumed"])), []
    for node, data in assumed.items():
        if gone[text := tidied(data["text"])]:
            gone[text] -= 1
        else:
            written.append(node)
    kept = {node: tidied(data["text"]) for node, data in assumed.items()}
    deleted = list(gone.elements())
    for node in written[: len(deleted)]:  # each is a rewording of the one that it is most like
        kept[node] = get_close_matches(kept[node], deleted, 1, cutoff=0)[0]
        deleted.remove(kept[node])

    judged = result.get("judged", Judged(texts=""))
    if "checksums" in judged:  # an editor's "replace all" rewords the record too
        written += [n for n in assumed if n not in written and checksum(assumed[n]["text"]) not in judged["checksums"]]

    scores = judged.get("assumptions", [])
    recorded = set(zip(map(tidied, result["assumed"]), scores, strict=False))
    scored = [
        node
        for node, data in assumed.items()
        if (score := data["implicit"].get("plausibility")) is not None
        and (kept[node], score) not in recorded
        and ("judged" in result or is_typed(data["implicit"], result))
    ]
    return written, deleted, scored


def _note_all(graph: ArgumentMap, found: list[_Edits]) -> None:
    outdated = [_note(graph, edits) for edits in found]
    if any(outdated):
        for data in graph.nodes.values():
            if "verification" not in data:
                data.pop("strength", None)


def _note(graph: ArgumentMap, edits: _Edits) -> bool:
    """Bring a relation's record up to date, and tell whether strengths that were computed from it are wrong now."""
    data = graph.nodes[edits.relation]
    result: Reconstruction = data["reconstruction"]
    is_stale = bool(edits.restated or edits.written or edits.deleted)
    for node in implicit_premises(graph, edits.relation):
        implicit: Implicit = graph.nodes[node]["implicit"].copy()
        if node in edits.written and implicit["origin"] == "generated":
            implicit["origin"] = "edited"
        if node in edits.scored:
            implicit["scored_by"] = "person"
        elif "scored_by" in implicit and "plausibility" not in implicit:  # they took their score back
            del implicit["scored_by"]
            result = result.copy()
            result.pop("digest", None)
        graph.nodes[node]["implicit"] = unjudged(implicit) if is_stale else implicit
    judged = result.get("judged")
    is_rescored = bool(judged and "plausibility" in result and result["plausibility"] != judged.get("plausibility"))
    if is_rescored:
        data["base_score"] = result["plausibility"]
    if is_stale or judged:
        record(graph, edits.relation, _stale(graph, result, edits) if is_stale else result)
    return is_stale or is_rescored or bool(edits.scored)


def _stale(graph: ArgumentMap, earlier: Reconstruction, edits: _Edits) -> Reconstruction:
    if edits.restated:
        change = "its statements, side or topic changed"
    else:
        change = "an assumption was edited" if edits.written else "an assumption was deleted"
    result = Reconstruction(status="stale", verdict=None, reason=f"{change} after it was judged; enrich it again")
    restored = {tidied(graph.nodes[node]["text"]) for node in edits.written}
    deleted = [text for text in dict.fromkeys(earlier.get("deleted", []) + edits.deleted) if text not in restored]
    if deleted or earlier.get("deleted") == []:
        result["deleted"] = deleted
    if not edits.restated and not edits.written and (ceiling := _ceiling(earlier)) is not None:
        result["ceiling"] = ceiling
    return result


def _ceiling(earlier: Reconstruction) -> float | None:
    """Return no more than the relation counted before a deletion, with the person's own scores."""
    judged = earlier.get("judged", Judged(texts=""))
    plausibility = earlier.get("plausibility", judged.get("plausibility", earlier.get("ceiling")))
    return None if plausibility is None else plausibility * judged.get("overruled", 1)
