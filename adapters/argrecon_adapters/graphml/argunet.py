"""Argunet's export: GraphML whose nodes hold theses, and arguments with their premises and conclusions."""

import re

from lxml import etree

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Kind, Report
from argrecon_adapters.common.ids import Ids
from argrecon_adapters.common.json import Record
from argrecon_adapters.common.layer import set_extras
from argrecon_adapters.common.xml import local_name
from argrecon_adapters.graphml.elements import parts

_ARG = "{http://www.argunet.org/xml/argml}"
_KINDS = {"support": Kind.SUPPORT, "attack": Kind.ATTACK}


def has_arguments(body: etree._Element) -> bool:
    return next(body.iter(f"{_ARG}thesis", f"{_ARG}argument"), None) is not None


def edge_word(edge: etree._Element) -> str | None:
    """Return "support" or "attack", whether the edge is only sketched or follows from the reconstruction."""
    own = edge.find(f"*/{_ARG}edge")
    return None if own is None else own.get("type", "").lower().removeprefix("sketched")


def read(root: etree._Element, body: etree._Element, report: Report) -> ArgumentMap:
    debate = _Debate(report)
    elements = list(parts(body))
    for element, groups in elements:
        section = [_words(group, f"*/{_ARG}group/{_ARG}title") for group in groups]
        for own in (*element.iterfind(f"*/{_ARG}thesis"), *element.iterfind(f"*/{_ARG}argument")):
            debate.add(element.get("id"), own, [heading for heading in section if heading])
    for element, _ in elements:
        if local_name(element) == "edge":
            debate.link(element)
    graph = debate.graph
    if topic := _words(root, f"*/{_ARG}map/{_ARG}debate/{_ARG}title") or _words(root, f"*/{_ARG}map/{_ARG}mapTitle"):
        graph.graph["topic"] = topic
    if language := re.match(r"[a-z]{2}\b", _words(root, f"*/{_ARG}map/{_ARG}debate/{_ARG}language")):
        graph.graph["language"] = language[0]
    report.lost["drawings"] += 1
    return graph


class _Debate:
    """A proposition has one id in all the theses and arguments that use it, and is one statement."""

    def __init__(self, report: Report) -> None:
        self.graph, self._report = ArgumentMap(), report
        self._ids = Ids()
        self._statements: dict[str, str] = {}  # by Argunet's id
        self._ends: dict[str | None, tuple[str, str]] = {}  # for each GraphML node: what it concludes, and what it is
        self._links: set[tuple[str, Kind, str]] = set()

    def add(self, name: str | None, own: etree._Element, section: list[str]) -> None:
        title = _words(own, f"{_ARG}title")
        text = _words(own, f"{_ARG}content") or _words(own, f"{_ARG}description")
        where: Record = {"section": section} if section else {}
        titled: Record = {"title": title} if title not in ("", "Untitled") else {}
        propositions = [each for each in own.iterfind(f"{_ARG}proposition") if _words(each, f"{_ARG}content")]
        if not any(map(_is_conclusion, propositions[1:])):
            text = text or " ".join(_words(each, f"{_ARG}content") for each in propositions)
            node = self._statement(own, text or title, where)
            self.graph.nodes[node].update(where | (titled if text else {}))
            self._ends[name] = node, node
            return
        premises: list[str] = []
        for proposition in propositions:
            node = self._statement(proposition, _words(proposition, f"{_ARG}content"), where)
            if premises and _is_conclusion(proposition):
                self.graph.add_node(step := self._ids.claim(f"argument-{own.get('id')}"), kind=Kind.SUPPORT)
                self.graph.add_edges_from([*((premise, step) for premise in premises), (step, node)])
                self._ends[name], premises = (node, step), []
            premises.append(node)
        last = self.graph.nodes[self._ends[name][1]]
        last.update(titled)
        set_extras(last, "argunet", {"description": text} if text else {})

    def _statement(self, own: etree._Element, text: str, attributes: Record) -> str:
        if (name := own.get("id")) is None:
            raise FormatError(f"each <arg:{local_name(own)}> needs an id", line=own.sourceline)
        if name not in self._statements:
            self._statements[name] = self._ids.claim(name)
            self.graph.add_node(self._statements[name], kind=Kind.STATEMENT, text=text, **attributes)
        return self._statements[name]

    def link(self, edge: etree._Element) -> None:
        """Add an edge's relation, unless it only shows that one proposition is in two places."""
        start, end = self._ends.get(edge.get("source")), self._ends.get(edge.get("target"))
        if start is None or end is None:
            self._report.repaired["edges to absent nodes"] += 1
            return
        ids = {} if (own := edge.find(f"*/{_ARG}edge")) is None else dict(own.items())
        source = self._statements.get(ids.get("sourcePropositionId", ""), start[0])
        target = self._statements.get(ids.get("targetPropositionId", ""), end[1])
        kind = _KINDS.get(edge_word(edge) or "", Kind.UNDECIDED)
        if (source == target and kind is Kind.SUPPORT) or (source, kind, target) in self._links:
            return
        self._links.add((source, kind, target))
        self._report.repaired["edges not marked support or attack, read as undecided"] += kind is Kind.UNDECIDED
        self.graph.add_node(relation := self._ids.claim(edge.get("id", "edge")), kind=kind)
        self.graph.add_edges_from([(source, relation), (relation, target)])


def _is_conclusion(proposition: etree._Element) -> bool:
    return "conclusion" in proposition.get("type", "").lower()


def _words(element: etree._Element, path: str) -> str:
    return " ".join((element.findtext(path) or "").split())
