"""Compares an earlier output with its successor, to tell a person's changes from the input's."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator

from argrecon.model.corrections import persons_part
from argrecon.model.graph import UTTERANCES, ArgumentMap, relations
from argrecon.model.provenance import DETAILS, OutlineEntry, is_judged, kept_details, kept_outline, outline
from argrecon.model.wording import RelationTexts, tidied, wording


def are_versions(one: ArgumentMap, other: ArgumentMap) -> bool:
    """Tell whether two maps share at least half of the smaller one's statements."""
    smaller, larger = sorted(({text for text, _ in _statements(graph)} for graph in (one, other)), key=len)
    return 2 * len(smaller & larger) >= len(smaller)


def is_edited(graph: ArgumentMap) -> bool:
    """Tell whether a map shows that a person changed it after it was enriched."""
    return kept_outline(graph) is False or any(
        data.get("reconstruction", {}).get("status") == "stale"
        or "deleted" in data.get("reconstruction", {})
        or data.get("implicit", {}).get("origin") == "edited"
        or "scored_by" in data.get("implicit", {})
        for data in graph.nodes.values()
    )


def losses(earlier: ArgumentMap, successor: ArgumentMap, changed: Container[str | None]) -> Iterator[str]:
    """Name each edit of the earlier output that its successor would undo, and what can't be told from one.

    ``changed`` has the documents whose inputs were saved after that output was.
    """
    for what, text in _corrections(earlier) - _corrections(successor):
        yield f'{what} "{text}"'
    has_own_details = not kept_details(earlier)
    yield from _lost_statements(earlier, successor, ["base_score", *(DETAILS if has_own_details else ())])
    old, new, kept = outline(earlier), outline(successor), kept_outline(earlier)
    if has_own_details:
        yield from _lost_schemes(earlier, successor, old, new)
    if not kept:
        topics = _topics(new)
        for entry, relation in old.items():
            if kept is None and is_judged(earlier, relation):
                continue  # an edit would have made it stale
            if entry.said not in topics:
                yield f'the {entry.said.side or "pair"} from "{" ".join(entry.said.premises)}"'
            elif entry.topic and entry.topic not in topics[entry.said]:
                yield f'the topic "{entry.topic}"'
    for entry in _deleted(old, new, kept, changed):
        yield f'the deletion of "{" ".join(entry.said.premises)}"'


def _deleted(
    old: dict[OutlineEntry, str], new: dict[OutlineEntry, str], kept: bool | None, changed: Container[str | None]
) -> Iterator[OutlineEntry]:
    """Yield the relations that would come back, as opposed to those that the input has gained."""
    lacking = Counter(entry.said for entry in new) - Counter(entry.said for entry in old)
    had, has = (Counter(entry.document for entry in entries) for entries in (old, new))
    for entry in new:
        if entry.said in lacking and entry not in old:
            is_on_record = kept and had[entry.document]  # a document that is deleted whole takes its record along
            is_short = had[entry.document] < has[entry.document] and entry.document not in changed
            if kept is False or (is_short and not is_on_record):
                yield entry


def _topics(entries: dict[OutlineEntry, str]) -> dict[RelationTexts, set[str]]:
    topics = defaultdict(set)
    for entry in entries:
        topics[entry.said].add(entry.topic)
    return topics


def _corrections(graph: ArgumentMap) -> Counter[tuple[str, str]]:
    found: Counter[tuple[str, str]] = Counter()
    for relation in relations(graph):
        found.update(persons_part(graph, relation))
        if (score := graph.nodes[relation].get("base_score")) is not None:
            found[f"the score {score:g} of the relation from", " ".join(wording(graph, relation).premises)] += 1
    return found


def _lost_statements(earlier: ArgumentMap, successor: ArgumentMap, keys: list[str]) -> Iterator[str]:
    """Name the statements in no relation that are gone, and those of these attributes that differ."""
    namesakes = defaultdict(list)
    for text, node in _statements(successor):
        namesakes[text].append(successor.nodes[node])
    for text, node in _statements(earlier):
        if text not in namesakes and not earlier.degree[node]:
            yield f'the statement "{text}"'
        for key in filter(earlier.nodes[node].__contains__, keys):
            if text in namesakes and all(data.get(key) != earlier.nodes[node][key] for data in namesakes[text]):
                yield f'the {key} of "{text}"'


def _lost_schemes(
    earlier: ArgumentMap, successor: ArgumentMap, old: dict[OutlineEntry, str], new: dict[OutlineEntry, str]
) -> Iterator[str]:
    schemes = defaultdict(set)
    for entry, relation in new.items():
        schemes[entry.said].add(successor.nodes[relation].get("text"))
    for entry, relation in old.items():
        if (scheme := earlier.nodes[relation].get("text")) and scheme not in schemes.get(entry.said, {scheme}):
            yield f'the scheme "{scheme}"'


def _statements(graph: ArgumentMap) -> Iterator[tuple[str, str]]:
    """Yield the text and the node of each stated statement."""
    for node, data in graph.nodes(data=True):
        if data["kind"] in UTTERANCES and "implicit" not in data:
            yield tidied(data["text"]), node
