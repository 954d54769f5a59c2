"""Microtext XML to a graph. An ADU is a statement; a sup, exa, reb or und edge is a relation of the same id."""

from collections import defaultdict
from functools import cached_property

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Kind, Report, Source
from argrecon_adapters.common.building import graph_of
from argrecon_adapters.common.implicit import strip_prefix
from argrecon_adapters.common.json import Record
from argrecon_adapters.common.layer import set_extras
from argrecon_adapters.common.xml import local_name, xml_root
from argrecon_adapters.microtext.scores import scores_in
from argrecon_adapters.microtext.segments import EXAMPLE, TEXT, first_mentions, joined, source_of

_RELATIONS: dict[str, Record] = {
    "sup": {"kind": Kind.SUPPORT},
    "exa": {"kind": Kind.SUPPORT, "text": EXAMPLE},
    "reb": {"kind": Kind.ATTACK},
    "und": {"kind": Kind.ATTACK},
}
_ENDS = {  # the elements that an edge of each type may join
    "seg": {("edu", "adu"), ("edu", "joint"), ("joint", "adu")},
    **dict.fromkeys(("sup", "exa", "add", "reb"), {("adu", "adu"), ("adu", "edge")}),
    "und": {("adu", "edge")},
}


def read(source: Source, report: Report) -> ArgumentMap:
    return _Reader(source, report).graph()


class _Reader:
    """Takes what it understands out of each element's attributes. The rest become extras."""

    def __init__(self, source: Source, report: Report) -> None:
        self.root = xml_root(source, "arggraph")
        self.report = report
        self.tags: dict[str, str] = {}
        elements: dict[str, dict[str, Record]] = {"edu": {}, "joint": {}, "adu": {}, "edge": {}}
        self.scores: dict[str, Record] = {}
        for element in self.root:
            if not local_name(element) and (scored := scores_in(element)):
                self.scores |= scored
                continue
            if (tag := local_name(element)) not in elements:
                report.lost["XML comments and unknown elements"] += 1
                continue
            attributes: Record = dict(element.items())
            if (name := attributes.get("id")) is None or name in self.tags:
                cause = f'the id "{name}" is used twice; give each element its own' if name else f"<{tag}> needs an id"
                raise FormatError(cause, line=element.sourceline)
            if tag == "edu":
                attributes[TEXT] = "".join(element.itertext()) if len(element) else element.text or ""
            elif tag == "edge":
                report.places[name] = element.sourceline
            self.tags[name], elements[tag][name] = tag, attributes
        self.edus, self.joints, self.adus, self.edges = elements.values()
        if not self.adus:
            raise FormatError("<arggraph> holds no <adu>, so there is no argument in it", line=self.root.sourceline)
        self.types = {name: self._take_type(name, edge) for name, edge in self.edges.items()}
        self.owners = {name: name for name, type in self.types.items() if type in _RELATIONS}

    def graph(self) -> ArgumentMap:
        links = [edge for name, edge in self.edges.items() if self.types[name] == "seg"]
        mentions = {adu: edus for adu, edus in first_mentions(self.edus, links).items() if adu in self.adus}
        source_text, spans = source_of(self.edus.values(), mentions)
        nodes = self._statements(mentions)
        for adu, span in spans.items():
            nodes[adu]["span"] = span
        edges = self._relations(nodes)
        for name, scores in self.scores.items():
            nodes.get(name, {}).update(scores)
        self.report.lost["scores of what is no statement or relation"] += len(self.scores.keys() - nodes.keys())
        graph = graph_of(nodes)
        graph.add_edges_from((*ends, data) for ends, data in edges.items())
        for adu, edus in mentions.items():
            if self.edus[edus[0]].get("implicit") == "true":
                strip_prefix(graph, adu)

        attributes = dict(self.root.items())
        graph.graph |= {
            key: attributes.pop(old) for key, old in (("id", "id"), ("topic", "topic_id")) if old in attributes
        }
        if source_text:
            graph.graph["source_text"] = source_text
        leftovers = {
            "attributes": attributes,
            "edus": list(self.edus.values()),
            "joints": list(self.joints.values()),
            "segments": links,
            "order": " ".join([*self.adus, *self.edges]),
        }
        set_extras(graph.graph, "microtext", {key: value for key, value in leftovers.items() if value})
        return graph

    def _take_type(self, name: str, edge: Record) -> str:
        try:
            type: str = edge.pop("type").strip().lower()
            ends = self.tags.get(edge["src"]), self.tags.get(edge["trg"])
        except KeyError as error:
            raise self._fail(name, f'needs the attribute "{error.args[0]}"') from None
        if type not in _ENDS:
            raise self._fail(name, f'has the type "{type}"; choose from: {", ".join(_ENDS)}')
        if None in ends:
            key = "trg" if ends[0] else "src"
            raise self._fail(name, f'has {key}="{edge[key]}", but no element has that id')
        if ends not in _ENDS[type]:
            allowed = " or ".join(f"<{start}> to <{end}>" for start, end in sorted(_ENDS[type]))
            raise self._fail(name, f'runs from <{ends[0]}> to <{ends[1]}>, but "{type}" runs from {allowed}')
        return type

    def _fail(self, edge: str, cause: str) -> FormatError:
        return FormatError(f'edge "{edge}" {cause}', line=self.report.places[edge])

    def _statements(self, mentions: dict[str, list[str]]) -> dict[str, Record]:
        texts = {adu: joined([self.edus[edu][TEXT] for edu in edus]) for adu, edus in mentions.items()}
        nodes = {}
        for adu in mentions | self.adus:
            nodes[adu] = {"kind": Kind.STATEMENT, "text": texts.get(adu, "")}
            del self.adus[adu]["id"]
            set_extras(nodes[adu], "microtext", self.adus[adu])
        for adu, edus in mentions.items():
            if len(edus) == 1 and self.edus[edus[0]].get(TEXT) == texts[adu]:
                del self.edus[edus[0]][TEXT]  # the statement has it
        return nodes

    def _relations(self, nodes: dict[str, Record]) -> dict[tuple[str, str], Record]:
        """Add the relations to ``nodes``, and return the edges."""
        relations = list(self.owners)
        targets = {name: self._target(name) for name, type in self.types.items() if type != "seg"}
        edges: dict[tuple[str, str], Record] = {}
        for name in relations:
            edge = self.edges[name]
            del edge["id"], edge["trg"]
            edges[edge.pop("src"), name], edges[name, targets.pop(name)] = {}, {}
            nodes[name] = dict(_RELATIONS[self.types[name]])
            set_extras(nodes[name], "microtext", edge)
        for name, relation in targets.items():
            edge = self.edges[name]
            del edge["trg"]
            if (ends := (edge.pop("src"), relation)) in edges:
                self.report.repaired["repeated edges"] += 1
            else:
                edges[ends] = {"extras": {"microtext": edge}}
        return edges

    def _target(self, edge: str) -> str:
        """Return the statement or relation that an edge bears on, following any ``add`` edges that it points at."""
        name: str = self.edges[edge]["trg"]
        if self.types.get(name) in _RELATIONS or (name in self.adus and self.types[edge] != "add"):
            return name
        self.report.repaired["edges that reached a relation through one of its premises"] += 1
        path: dict[str, None] = {}
        while name not in self.owners:
            if name in path or self.types.get(name) == "seg":
                raise self._fail(edge, "must lead to a sup, exa, reb or und edge")
            path[name] = None
            if name in self.edges:
                name = self.edges[name]["trg"]
            elif len(self._outgoing[name]) == 1:  # the DTD's comment lets add point at the other premise
                name = self._outgoing[name][0]
            else:
                raise self._fail(edge, f'points at "{name}"; point it at the edge that it adds a premise to')
        self.owners.update(dict.fromkeys(path, self.owners[name]))
        return self.owners[name]

    @cached_property
    def _outgoing(self) -> dict[str, list[str]]:
        outgoing = defaultdict(list)
        for name, edge in self.edges.items():
            if self.types[name] in _RELATIONS:
                outgoing[edge["src"]].append(name)
        return outgoing
