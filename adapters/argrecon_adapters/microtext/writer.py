"""A graph as Microtext XML that is valid against arggraph.dtd, apart from part 2's ``implicit`` attribute."""

import re
from collections import deque
from collections.abc import Iterator

from lxml import etree

from argrecon.errors import FormatError
from argrecon.model import (
    CONTEXT,
    RELATIONS,
    ArgumentMap,
    Kind,
    Report,
    implicit_premises,
    premises,
    relations,
    targets,
)
from argrecon.model.flatten import statements
from argrecon_adapters.common.ids import Ids
from argrecon_adapters.common.implicit import visible_text
from argrecon_adapters.common.json import Record
from argrecon_adapters.common.layer import carried, extras
from argrecon_adapters.common.losses import describe, report_context, report_extras
from argrecon_adapters.common.scores import SCORES
from argrecon_adapters.common.xml import dump_xml, xml_text
from argrecon_adapters.microtext.scores import comment_of
from argrecon_adapters.microtext.segments import EXAMPLE, TEXT, first_mentions, joined, source_of

_NOT_IN_NAME = re.compile(r"[^A-Za-z0-9_.\-\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u037f-\u1fff\u3001-\ud7ff]")  # XML 1.0
_NO_ANNOTATIONS = ("extras", *SCORES, *CONTEXT)
_SHOWN_BY_PREFIX = ({"implicit": {"origin": "given"}}, {"implicit": {"origin": "given", "proved": False}})


def write(graph: ArgumentMap, report: Report) -> bytes:
    return dump_xml(_Writer(graph, report).root())


class _Writer:
    def __init__(self, graph: ArgumentMap, report: Report) -> None:
        self.graph, self.report = graph, report
        self.own = extras(graph.graph, "microtext")
        self.units = dict.fromkeys(statements(graph))
        if not self.units:
            raise FormatError("Microtext XML needs at least one statement, and the map has none")
        self.relations = self._complete_relations()
        nodes = [*self.units, *self.relations]
        self.added = {(u, v): own for u, v, data in graph.edges(data=True) if (own := extras(data, "microtext"))}
        kept = [*(self.own.get(key, ()) for key in ("edus", "joints", "segments")), self.added.values()]
        reserved = {element["id"] for elements in kept for element in elements}
        valid = {node for node in nodes if node == _name(node) and node not in reserved}
        self.ids = Ids(reserved | valid)
        self.names = {node: node if node in valid else self.ids.claim(_name(node)) for node in nodes}

    def root(self) -> etree._Element:
        edus, segments = self._segments()
        roles = self._roles()
        adus = [{"id": self.names[n], "type": roles[n], **extras(self.graph.nodes[n], "microtext")} for n in self.units]
        edges = [*(segment | {"type": "seg"} for segment in segments), *self._edges()]
        order = {name: place for place, name in enumerate(self.own.get("order", "").split())}
        for elements in (adus, edges):
            elements.sort(key=lambda element: order.get(element["id"], len(order)))

        root = etree.Element("arggraph", id=self.ids.claim(_name(self.graph.graph.get("id", "map"))))
        if topic := self.graph.graph.get("topic"):
            root.set("topic_id", _NOT_IN_NAME.sub("_", topic))
            self.report.lost["spaces and signs in the topic"] += root.get("topic_id") != topic
        root.attrib.update(self.own.get("attributes", {}))
        comments = {name: comment_of(self.graph.nodes[node]) for node, name in self.names.items()}
        for tag, elements in (("edu", edus), ("joint", self.own.get("joints", [])), ("adu", adus), ("edge", edges)):
            for attributes in elements:
                element = etree.SubElement(root, tag, {key: value for key, value in attributes.items() if key != TEXT})
                if comment := comments.get(attributes["id"]):
                    element.addprevious(etree.Comment(comment))
                if tag == "edu":
                    text = xml_text(attributes[TEXT], self.report)
                    element.text = text if "]]>" in text or "\r" in text else etree.CDATA(text)
        self._report_losses()
        self._report_context(edus)
        return root

    def _complete_relations(self) -> dict[str, tuple[list[str], list[str]]]:
        """Return the premises and targets of the supports and attacks that have both."""
        graph = self.graph
        found = {r: (premises(graph, r) + implicit_premises(graph, r), targets(graph, r)) for r in relations(graph)}
        left = {relation: len(aims) for relation, (_, aims) in found.items()}
        dropped = [r for r, ends in found.items() if not all(ends) or graph.nodes[r]["kind"] == Kind.UNDECIDED]
        while dropped:
            if found.pop(relation := dropped.pop(), None):
                for source in filter(left.__contains__, graph.pred[relation]):
                    left[source] -= 1
                    dropped += [] if left[source] else [source]
        return {r: (starts, [n for n in aims if n in found or n in self.units]) for r, (starts, aims) in found.items()}

    def _segments(self) -> tuple[list[Record], list[Record]]:
        """Return the EDUs and seg edges: those that were read, with any edited text, then one for each new unit."""
        edus = {edu["id"]: dict(edu) for edu in self.own.get("edus", ())}
        ends = {*self.names.values(), *(joint["id"] for joint in self.own.get("joints", ()))}
        links = [link for link in self.own.get("segments", ()) if link["trg"] in ends]
        mentions = first_mentions(edus, links)
        for number, node in enumerate(self.units, 1):
            data = self.graph.nodes[node]
            text = visible_text(data)
            self.report.lost["spaces around texts"] += text != text.strip()
            if not (parts := [edus[edu] for edu in mentions.get(self.names[node], ())]):
                parts = [{"id": self.ids.claim(f"e{number}")}]
                edus[parts[0]["id"]] = parts[0]
                links.append({"id": self.ids.claim(f"s{number}"), "src": parts[0]["id"], "trg": self.names[node]})
            if TEXT not in parts[0] or joined(part.get(TEXT, "") for part in parts) != text:
                for part in parts:
                    part[TEXT] = text if part is parts[0] else ""
            if "implicit" in data:
                parts[0]["implicit"] = "true"
        gone = {name for name, edu in edus.items() if TEXT not in edu}
        return [edu for edu in edus.values() if TEXT in edu], [link for link in links if link["src"] not in gone]

    def _edges(self) -> Iterator[Record]:
        for relation, (starts, aims) in self.relations.items():
            data = self.graph.nodes[relation]
            first, *others = sorted(starts, key=lambda premise: (premise, relation) in self.added)
            own = extras(data, "microtext")
            for index, target in enumerate(aims):
                name = self.ids.claim(self.names[relation]) if index else self.names[relation]
                if data["kind"] == Kind.SUPPORT:
                    kind = "exa" if data.get("text") == EXAMPLE else "sup"
                else:
                    kind = "und" if target in self.relations else "reb"
                yield {"id": name, "src": self.names[first], "trg": self.names[target], "type": kind, **own}
                for premise in others:
                    added = {} if index else self.added.get((premise, relation), {})
                    edge = {"id": added.get("id") or self.ids.claim(f"{name}-add"), "src": self.names[premise]}
                    yield edge | {"trg": name, "type": "add", **added}

    def _roles(self) -> dict[str, str]:
        """Main claims are the proponent's; a support keeps the side of its target, and an attack changes it."""
        roles: dict[str, str] = {}
        for start in sorted(self.units, key=lambda unit: any(n in self.relations for n in self.graph.succ[unit])):
            queue = deque([(start, "pro")])
            while queue:
                node, role = queue.popleft()
                if node not in roles:
                    data = self.graph.nodes[node]
                    if data["kind"] == Kind.ATTACK:
                        role = "opp" if role == "pro" else "pro"
                    roles[node] = role = extras(data, "microtext").get("type", role)
                    queue.extend((source, role) for source in self.graph.pred[node] if source in self.names)
        return roles

    def _report_losses(self) -> None:
        lost = self.report.lost
        for node, data in self.graph.nodes(data=True):
            kind = data["kind"]
            if node not in self.names and kind in RELATIONS:
                lost["relations that are undecided or lack a premise or a target"] += 1
            elif node not in self.names or kind == Kind.LOCUTION:
                lost[describe(kind)] += 1
            else:
                attributes = {key: value for key, value in carried(data).items() if key not in _NO_ANNOTATIONS}
                lost["annotations"] += bool(attributes) and attributes not in _SHOWN_BY_PREFIX
                example = kind == Kind.SUPPORT and data.get("text") == EXAMPLE
                lost["names of schemes"] += kind in RELATIONS and "text" in data and not example
        lost["relations with several targets, now one a target"] += sum(len(a) > 1 for _, a in self.relations.values())
        joining = sum(source in self.names and target in self.names for source, target in self.graph.edges)
        lost["edges that bypass a relation"] += joining - sum(len(s) + len(a) for s, a in self.relations.values())
        report_extras(self.graph, self.report, native=("microtext",))

    def _report_context(self, edus: list[Record]) -> None:
        """The EDUs are the source text, and so hold the spans, unless statements leave out or reword parts of it."""
        is_held = "edus" in self.own or self.graph.graph.get("source_text") == source_of(edus, {})[0]
        report_context(self.graph, self.report, held=("source_text", "span") if is_held else ())


def _name(text: str) -> str:
    """Return an XML name that is as close to the text as it can be."""
    name = _NOT_IN_NAME.sub("_", text)
    return name if re.match(r"[^0-9.-]", name) else f"n{name}"
