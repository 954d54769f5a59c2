"""brat annotations to a graph. The .ann file quotes every span, so the .txt file is used only where it is at hand."""

import re
from contextlib import suppress
from pathlib import Path

from networkx.utils import UnionFind

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Kind, Report, Source
from argrecon.model.decoding import decode, decode_lines
from argrecon_adapters.brat import AIMED, IMPLICIT, LINKED
from argrecon_adapters.brat.labels import kind_of, letters
from argrecon_adapters.brat.standoff import Span, Standoff, offsets_of, parse, quotes
from argrecon_adapters.common.ids import Ids
from argrecon_adapters.common.json import Record, shown
from argrecon_adapters.common.layer import set_extras

_NOTE = re.compile(rf"#\S*\s+AnnotatorNotes\s+(R\S*)\s+({LINKED}|{AIMED}) (R\S*)")


def read(source: Source, report: Report) -> ArgumentMap:
    file = parse(decode_lines(source.data))
    graph = ArgumentMap()
    if source.path and (text := _source_text(source.path, file, report)) is not None:
        graph.graph["source_text"] = text
    _check_names(file)
    _apply_notes(file)
    whole = _join_parts(file)
    ends = {name for link in file.links.values() for name in (*link.sources, *link.targets)}
    triggers = {link.trigger for link in file.links.values()} - ends
    for name, span in sorted(file.spans.items(), key=lambda item: item[1].fragments[0][0]):
        if name not in triggers:
            graph.add_node(name, **_statement(span))
    _add_relations(graph, file, whole, report)
    for attribute in file.attributes:
        if (owner := whole.get(attribute.owner, attribute.owner)) in graph:
            graph.nodes[owner]["extras"]["brat"].setdefault("attributes", {})[attribute.key] = attribute.value
        else:
            file.others.append(attribute.written)
    _add_stances(graph, report)
    set_extras(graph.graph, "brat", {"other": file.others} if file.others else {})
    return graph


def _source_text(path: Path, file: Standoff, report: Report) -> str | None:
    """Return the text beside a file, if it has the spans' words at their offsets. A line end counts as one or two."""
    if not (beside := path.with_suffix(".txt")).is_file() or beside == path:
        return None
    with suppress(FormatError):
        data = beside.read_bytes()
        for text in (decode(data), decode_lines(data)):
            if all(quotes(text, span.fragments, span.text) for span in file.spans.values()):
                return text
    report.repaired["text files that do not fit their annotations, left out"] += 1
    return None


def _check_names(file: Standoff) -> None:
    uses = [
        *((link.line, name) for link in file.links.values() for name in (*link.sources, *link.targets)),
        *((item.line, item.owner) for item in file.attributes if not item.owner.startswith("E")),
    ]
    absent = [(line, name) for line, name in uses if name not in file.spans and name not in file.links]
    absent += [(line, name) for line, names in file.parts for name in names if name not in file.spans]
    for line, name in sorted(absent):
        raise FormatError(f"no span or relation has the id {shown(name)}; correct or remove this line", line=line)


def _apply_notes(file: Standoff) -> None:
    """Read the notes that link a relation with another, or aim it at another."""
    others, file.others = file.others, []
    for line in others:
        note = _NOTE.fullmatch(line)
        if not (note and note[1] != note[3] and note[1] in file.links and note[3] in file.links):
            file.others.append(line)
        elif note[2] == AIMED:
            file.links[note[1]].targets = [note[3]]
        elif kind_of(file.links[note[1]].label) == kind_of(file.links[note[3]].label):
            file.links[note[3]].sources += file.links.pop(note[1]).sources


def _join_parts(file: Standoff) -> dict[str, str]:
    """Make one span of those that are parts of the same, and map the id of each part to that of the first."""
    groups: UnionFind[str] = UnionFind()
    for _, names in file.parts:
        groups.union(*names)
    whole: dict[str, str] = {}
    for group in groups.to_sets():
        names = sorted(group, key=lambda name: (file.spans[name].fragments, name))
        parts = [file.spans.pop(name) for name in names]
        fragments = [fragment for part in parts for fragment in part.fragments]
        file.spans[names[0]] = Span(parts[0].type, fragments, " ".join(part.text for part in parts))
        whole |= dict.fromkeys(names, names[0])
    return whole


def _statement(span: Span) -> Record:
    offsets = [offset for fragment in span.fragments for offset in fragment]
    details = {"type": span.type} | ({"span": offsets_of(span.fragments)} if span.fragments[1:] else {})
    return {
        "kind": Kind.STATEMENT,
        "text": span.text,
        "span": [min(offsets), max(offsets)],
        "extras": {"brat": details},
    }


def _add_relations(graph: ArgumentMap, file: Standoff, whole: dict[str, str], report: Report) -> None:
    """Add the links. Where several parts of a statement have the same one, it counts once."""

    def joined(names: list[str]) -> tuple[str, ...]:
        return tuple(whole.get(name, name) for name in names)

    first: dict[object, str] = {}
    for name, link in file.links.items():
        same = letters(link.label), joined(link.sources), joined(link.targets)
        if first.setdefault(same, name) != name:
            report.repaired["repeated relations"] += 1
            whole[name] = first[same]
            continue
        graph.add_node(name, kind=kind_of(link.label) or Kind.OTHER, extras={"brat": {"type": link.label}})
        report.places[name] = link.line
        if graph.nodes[name]["kind"] is Kind.OTHER:
            graph.nodes[name]["text"] = link.label
            report.repaired[f"{shown(link.label)} relations, read as neither support nor attack"] += 1
    for name in first.values():
        sources, targets = joined(file.links[name].sources), joined(file.links[name].targets)
        edges = [*((source, name) for source in sources), *((name, target) for target in targets)]
        graph.add_edges_from(edge for edge in edges if edge[0] in graph and edge[1] in graph)
        for data in (graph.nodes[source] for source in sources if source in graph):
            if data["extras"]["brat"]["type"] == IMPLICIT and data["kind"] is Kind.STATEMENT:
                data["implicit"] = {"origin": "given"}


def _add_stances(graph: ArgumentMap, report: Report) -> None:
    """Aim each stance at the first major claim, which any later one restates."""
    details = {name: data["extras"]["brat"] for name, data in graph.nodes.items() if data["kind"] is Kind.STATEMENT}
    theses = [name for name, own in details.items() if letters(own["type"]) == "majorclaim"]
    links: list[tuple[str, str, Kind, Record]] = [(name, "restates", Kind.REPHRASE, {}) for name in theses[1:]]
    for name, own in details.items():
        for key in [key for key in own.get("attributes", ()) if letters(key) == "stance"]:
            if theses and name != theses[0] and (kind := kind_of(str(own["attributes"][key]))):
                links.append((name, "stance", kind, {key: own["attributes"].pop(key)}))
            else:
                report.repaired["stances with no side or no major claim, read as no relation"] += 1
    ids = Ids(graph)
    for name, role, kind, attributes in links:
        relation = ids.claim(f"{name}-{role}")
        graph.add_node(relation, kind=kind, extras={"brat": {"implied by": attributes}})
        graph.add_edges_from([(name, relation), (relation, theses[0])])
