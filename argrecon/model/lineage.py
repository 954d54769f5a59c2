"""Compares an earlier output with its input and with its successor, to tell a person's changes from the input's."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from argrecon.model.annotations import Provenance
from argrecon.model.corrections import persons_part
from argrecon.model.graph import UTTERANCES, ArgumentMap, relations, targets
from argrecon.model.wording import RelationTexts, digest_of, tidied, wording


def note_input(graph: ArgumentMap, release: str) -> None:
    """Record what a map is like before it is enriched, unless that is on record.

    Release 0.1 and joined files keep no such record. If one of those was edited, what is stale or new is left out of
    its outline, which shows the edit even after it has been judged.
    """
    provenance = _provenance(graph)
    if "input" in provenance:
        return
    outline = _outline(graph)
    judged = [said for said, relation in outline.items() if _is_judged(graph, relation)]
    is_enriched = any("reconstruction" in graph.nodes[relation] for relation in outline.values())
    if not provenance or len(judged) < len(outline):
        digests = {"input": _content_digest(graph), "outline": _outline_digest(judged if is_enriched else outline)}
        graph.graph["provenance"] = {"release": release, "models": {}} | provenance | digests


def note_models(graph: ArgumentMap, release: str, models: dict[str, str]) -> None:
    graph.graph["provenance"] = _provenance(graph) | Provenance(release=release, models=models)


def was_enriched_from(earlier: ArgumentMap, graph: ArgumentMap) -> bool:
    """Tell whether a map is, in every attribute, what an earlier output was before it was enriched and edited."""
    return "input" in _provenance(earlier) and _provenance(earlier)["input"] == _content_digest(graph)


def are_versions(one: ArgumentMap, other: ArgumentMap) -> bool:
    """Tell whether two maps share at least half of the smaller one's statements."""
    smaller, larger = sorted(({text for text, _ in _statements(graph)} for graph in (one, other)), key=len)
    return 2 * len(smaller & larger) >= len(smaller)


def is_edited(graph: ArgumentMap) -> bool:
    """Tell whether a map shows that a person changed it after it was enriched."""
    return _kept_outline(graph) is False or any(
        data.get("reconstruction", {}).get("status") == "stale"
        or "deleted" in data.get("reconstruction", {})
        or data.get("implicit", {}).get("origin") == "edited"
        or "scored_by" in data.get("implicit", {})
        for data in graph.nodes.values()
    )


def losses(earlier: ArgumentMap, successor: ArgumentMap) -> Iterator[str]:
    """Name what the earlier output holds and its successor lacks, unless it is known to have come from the input."""
    for what, text in _persons_part(earlier) - _persons_part(successor):
        yield f'{what} "{text}"'
    yield from _lost_statements(earlier, successor)
    if kept := _kept_outline(earlier):
        return
    old, new = _outline(earlier), _outline(successor)
    for said, relation in old.items():
        if said not in new and (kept is False or not _is_judged(earlier, relation)):
            yield f'the {said.side or "pair"} from "{" ".join(said.premises)}"'
    if kept is False:
        yield from (f'the deletion of "{" ".join(said.premises)}"' for said in new if said not in old)


def _persons_part(graph: ArgumentMap) -> Counter[tuple[str, str]]:
    found: Counter[tuple[str, str]] = Counter()
    for relation in relations(graph):
        found.update(persons_part(graph, relation))
        if (score := graph.nodes[relation].get("base_score")) is not None:
            found[f"the score {score:g} of the relation from", " ".join(wording(graph, relation).premises)] += 1
    return found


def _lost_statements(earlier: ArgumentMap, successor: ArgumentMap) -> Iterator[str]:
    """Name the statements in no relation that are gone, and the titles and base scores that differ."""
    namesakes = defaultdict(list)
    for text, node in _statements(successor):
        namesakes[text].append(successor.nodes[node])
    for text, node in _statements(earlier):
        if text not in namesakes and not earlier.degree[node]:
            yield f'the statement "{text}"'
        for key in earlier.nodes[node].keys() & {"title", "base_score"}:
            if text in namesakes and all(data.get(key) != earlier.nodes[node][key] for data in namesakes[text]):
                yield f'the {key} of "{text}"'


def _provenance(graph: ArgumentMap) -> dict[str, object]:
    found = graph.graph.get("provenance")
    return found if isinstance(found, dict) else {}


def _content_digest(graph: ArgumentMap) -> str:
    return digest_of(graph.graph | {"id": None}, list(graph.nodes(data=True)), list(graph.edges(data=True)))


def _outline(graph: ArgumentMap) -> dict[RelationTexts, str]:
    """Return the relations between stated statements, by their wordings. As in a table, each target counts apart."""
    return {
        said._replace(claim=claim): relation
        for relation in relations(graph)
        if not any("implicit" in graph.nodes[end] for end in targets(graph, relation))
        for said in [wording(graph, relation)]
        for claim in ([said.claim] if said.aimed_at else zip(said.claim, strict=True))
    }


def _outline_digest(outline: Iterable[RelationTexts]) -> str:
    return digest_of(sorted(map(digest_of, outline)))


def _is_judged(graph: ArgumentMap, relation: str) -> bool:
    return bool(graph.nodes[relation].get("reconstruction", {}).get("status", "stale") != "stale")


def _kept_outline(graph: ArgumentMap) -> bool | None:
    """Tell whether an output's relations are still those of its input, or return None if it does not say."""
    provenance = _provenance(graph)
    return provenance.get("outline") == _outline_digest(_outline(graph)) if "input" in provenance else None


def _statements(graph: ArgumentMap) -> Iterator[tuple[str, str]]:
    """Yield the text and the node of each stated statement."""
    for node, data in graph.nodes(data=True):
        if data["kind"] in UTTERANCES and "implicit" not in data:
            yield tidied(data["text"]), node
