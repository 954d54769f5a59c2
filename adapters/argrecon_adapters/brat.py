"""brat standoff annotations. The .ann file quotes every span, so the .txt file beside it is not needed."""

import re

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Format, Kind, Report, Source
from argrecon.model.decoding import decode_lines
from argrecon_adapters.common.ids import Ids
from argrecon_adapters.common.json import Record, shown
from argrecon_adapters.common.layer import set_extras
from argrecon_adapters.common.text import head

# Labels vary by corpus. These are compared by their letters alone, in lower case.
_LABELS = {
    Kind.SUPPORT: "support supports for pro agree agrees agreement justifies reason evidence example",
    Kind.ATTACK: "attack attacks partialattack against con disagree disagrees disagreement contradicts "
    "rebut rebuts rebuttal rebuttalattack undercut undercuts undercutter undercutterattack",
    Kind.REPHRASE: "rephrase rephrases restatement restates semanticallysame",
}
_KINDS = {label: kind for kind, labels in _LABELS.items() for label in labels.split()}

_SPAN = r"(T\S*)\s+(\S+)\s+(([0-9]{1,18})\s+[0-9]+(?:;[0-9]+ [0-9]+)*+)\s+(\S.*)"
_RELATION = r"(R\S*)\s+(\S+)\s+([^\s:]+):(\S+)\s+([^\s:]+):(\S+)"
_ATTRIBUTE = r"[AM]\S*\s+(\S+)\s+(\S+)(?:\s+(.+))?"
_OTHER = r"(?:[EN][0-9]+|#\S*|\*)\s.*"  # events, normalisations, notes and equivalences


def read(source: Source, report: Report) -> ArgumentMap:
    spans: list[tuple[int, str, Record]] = []
    relations: list[tuple[int, str, str, str, str]] = []
    attributes: list[tuple[int, re.Match[str]]] = []
    others: list[str] = []
    ids = Ids()
    for number, line in enumerate(map(str.strip, decode_lines(source.data).split("\n")), 1):
        if found := re.fullmatch(_SPAN, line) or re.fullmatch(_RELATION, line):
            if ids.claim(found[1]) != found[1]:
                raise FormatError(f"two annotations have the id {shown(found[1])}; renumber one", line=number)
            if line.startswith("T"):
                details = {"brat": {"type": found[2], "span": found[3]}}
                spans.append((int(found[4]), found[1], {"kind": Kind.STATEMENT, "text": found[5], "extras": details}))
            else:
                first, second = found.group(6, 4) if found[3].lower() == "arg2" else found.group(4, 6)
                relations.append((number, found[1], found[2], first, second))
        elif found := re.fullmatch(_ATTRIBUTE, line):
            attributes.append((number, found))
        elif re.fullmatch(_OTHER, line):
            others.append(line)
        elif line:
            cause = f"{shown(line)} is no brat annotation such as `T1 Claim 0 9 its words`; correct or remove it"
            raise FormatError(cause, line=number)
    if not spans:
        raise FormatError("it marks no span of text, so it has no statements")

    graph = ArgumentMap()
    graph.add_nodes_from((name, data) for _, name, data in sorted(spans, key=lambda span: span[0]))
    _add_relations(graph, relations, report)
    for number, found in attributes:
        if found[2] in graph:
            graph.nodes[found[2]]["extras"]["brat"].setdefault("attributes", {})[found[1]] = found[3] or True
        elif found[2].startswith("E"):
            others.append(found[0])
        else:
            raise _absent(found[2], number)
    _add_stances(graph, ids, report)
    set_extras(graph.graph, "brat", {"other": others} if others else {})
    return graph


def _add_relations(graph: ArgumentMap, relations: list[tuple[int, str, str, str, str]], report: Report) -> None:
    for _, name, label, _, _ in relations:
        graph.add_node(name, kind=_KINDS.get(_letters(label), Kind.OTHER), extras={"brat": {"type": label}})
        if graph.nodes[name]["kind"] is Kind.OTHER:
            graph.nodes[name]["text"] = label
            report.repaired[f"{shown(label)} relations, read as neither support nor attack"] += 1
    for number, name, _, source, target in relations:
        for end in (source, target):
            if end not in graph:
                raise _absent(end, number)
        graph.add_edges_from([(source, name), (name, target)])
        report.places[name] = number


def _add_stances(graph: ArgumentMap, ids: Ids, report: Report) -> None:
    """Aim each stance at the first major claim, which any later one restates."""
    details = {name: data["extras"]["brat"] for name, data in graph.nodes.items() if data["kind"] is Kind.STATEMENT}
    theses = [name for name, own in details.items() if _letters(own["type"]) == "majorclaim"]
    links = [(name, "restates", Kind.REPHRASE) for name in theses[1:]]
    for name, own in details.items():
        for key, value in own.get("attributes", {}).items():
            if _letters(key) == "stance":
                if theses and name != theses[0] and (kind := _KINDS.get(_letters(str(value)))):
                    links.append((name, "stance", kind))
                else:
                    report.repaired["stances with no side or no major claim, read as no relation"] += 1
    for name, role, kind in links:
        relation = ids.claim(f"{name}-{role}")
        graph.add_node(relation, kind=kind)
        graph.add_edges_from([(name, relation), (relation, theses[0])])


def _letters(label: str) -> str:
    return re.sub(r"[\W_]", "", label).lower()


def _absent(name: str, line: int) -> FormatError:
    return FormatError(f"no span or relation has the id {shown(name)}; correct or remove this line", line=line)


def _recognise(source: Source) -> bool:
    return bool(re.match(r"(?:[RAM#][0-9]+\t.*\s+)*+T[0-9]+\s+\S+ [0-9]+ [0-9]", source.parsed(head)))


FORMAT = Format("brat standoff annotations", (".ann",), read, recognise=_recognise)
