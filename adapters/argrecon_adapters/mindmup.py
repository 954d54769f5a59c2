"""MindMup's argument maps: a tree of ideas, in which a group of claims is one reason for or against its parent."""

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Format, Kind, Report, Source
from argrecon_adapters.common.ids import Ids
from argrecon_adapters.common.json import Record, json_object, parse_json, record, records, string
from argrecon_adapters.common.layer import set_extras
from argrecon_adapters.common.text import head

_GROUPS = {"supporting": Kind.SUPPORT, "opposing": Kind.ATTACK}
_UNMARKED = "links not marked supporting or opposing, read as undecided"


def read(source: Source, report: Report) -> ArgumentMap:
    document = json_object(source)
    if "ideas" not in document and "title" not in document:
        raise FormatError('not a MindMup map: it has no "ideas"')
    has_own_root = document.get("id") == "root" or document.get("formatVersion") == 3  # before that, the map is an idea
    graph, ids = ArgumentMap(), Ids()
    notes: list[str] = []
    dashed: list[str] = []
    waiting: list[tuple[Record, str | None]] = [
        (idea, None) for idea in reversed(_children(document) if has_own_root else [document])
    ]
    while waiting:
        idea, parent = waiting.pop()
        attributes = _attributes(idea)
        styles = attributes["styleNames"] if isinstance(attributes.get("styleNames"), list) else []
        node = parent
        if "sticky_note" in styles:
            notes.append(_text(idea))
        else:
            node = _add_idea(graph, idea, parent, ids, report)
            dashed += [node] if "attr_implicit_claim" in styles else []
        waiting += ((child, node) for child in reversed(_children(idea)))
    _mark_implicit(graph, dashed)
    title, texts = _text(document), (data.get("text") for data in graph.nodes.values())
    if title and not title.lower().startswith("untitled") and title not in texts:
        graph.graph["topic"] = title
    leftovers = {"notes": notes, "links": document.get("links")}
    set_extras(graph.graph, "mindmup", {key: value for key, value in leftovers.items() if value})
    return graph


def _add_idea(graph: ArgumentMap, idea: Record, parent: str | None, ids: Ids, report: Report) -> str:
    """Add a claim or a group. A group under a group bears on that inference."""
    attributes = _attributes(idea)
    node = ids.claim(string(idea.get("id", "idea"), "the id of an idea"))
    group = str(attributes.pop("group", None) or "").strip().lower()
    if group:
        graph.add_node(node, kind=_GROUPS.get(group, Kind.UNDECIDED))
        report.repaired[_UNMARKED] += group not in _GROUPS
    else:
        graph.add_node(node, kind=Kind.STATEMENT, text=_text(idea))
    leftovers = {key: value for key, value in attributes.items() if value and key != "contentLocked"}
    set_extras(graph.nodes[node], "mindmup", leftovers)
    if parent is None:
        return node
    if group or graph.nodes[parent]["kind"] is not Kind.STATEMENT:
        graph.add_edge(node, parent)
    else:  # a branch of an ordinary mind map
        graph.add_node(relation := ids.claim(f"{node}-{parent}"), kind=Kind.UNDECIDED)
        graph.add_edges_from([(node, relation), (relation, parent)])
        report.repaired[_UNMARKED] += 1
    return node


def _mark_implicit(graph: ArgumentMap, dashed: list[str]) -> None:
    """A claim drawn as implicit is an implicit premise where it is linked with a stated one."""
    stated = {node for node, data in graph.nodes.items() if data["kind"] is Kind.STATEMENT}.difference(dashed)
    for node in dashed:
        is_linked = any(not stated.isdisjoint(graph.pred[group]) for group in graph[node])
        if is_linked and graph.nodes[node]["kind"] is Kind.STATEMENT:
            graph.nodes[node]["implicit"] = {"origin": "given"}


def _children(idea: Record) -> list[Record]:
    """Return the ideas below one, in the order of their ranks, which are the keys."""
    children = idea.get("ideas")
    if not isinstance(children, dict):
        return records(children, '"ideas"')
    try:
        return records([children[rank] for rank in sorted(children, key=float)], '"ideas"')
    except ValueError:
        raise FormatError('the keys of "ideas" must be numbers') from None


def _attributes(idea: Record) -> Record:
    return dict(record(idea.get("attr") or {}, '"attr" of an idea'))


def _text(idea: Record) -> str:
    return " ".join(string(idea.get("title") or "", "the title of an idea").split())


def _recognise(source: Source) -> bool:
    opening = source.parsed(head)
    if not (opening.startswith("{") and '"ideas"' in opening):
        return False
    return {"id", "title", "ideas"} <= set(source.parsed(parse_json))


FORMAT = Format("MindMup argument maps", (".mup", ".json"), read, recognise=_recognise)
