"""Microtext XML to a graph. An ADU is a statement; a sup, exa, reb or und edge is a relation of the same id."""

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Kind, Report, Source
from argrecon_adapters.common.implicit import strip_prefix
from argrecon_adapters.common.json import Record
from argrecon_adapters.common.layer import set_extras
from argrecon_adapters.common.xml import local_name, xml_root
from argrecon_adapters.microtext.segments import EXAMPLE, TEXT, first_mentions, joined

_KINDS = {"sup": Kind.SUPPORT, "exa": Kind.SUPPORT, "reb": Kind.ATTACK, "und": Kind.ATTACK}
_GRAPH_KEYS = (("id", "id"), ("topic", "topic_id"))


def read(source: Source, report: Report) -> ArgumentMap:
    return _Reader(source, report).graph


class _Reader:
    def __init__(self, source: Source, report: Report) -> None:
        root = xml_root(source, "arggraph")
        self.report = report
        self.lines: dict[str, int | None] = {}
        self.elements: dict[str, dict[str, Record]] = {tag: {} for tag in ("edu", "joint", "adu", "edge")}
        for element in root:
            if (tag := local_name(element)) not in self.elements:
                report.lost["XML comments and unknown elements"] += 1
                continue
            name = element.get("id")
            if name is None or name in self.lines:
                cause = f'the id "{name}" is used twice; give each element its own' if name else f"<{tag}> needs an id"
                raise FormatError(cause, line=element.sourceline)
            self.lines[name] = element.sourceline
            self.elements[tag][name] = dict(element.items())
            if tag == "edu":
                self.elements[tag][name][TEXT] = "".join(map(str, element.itertext()))
        self.edus, self.joints, self.adus, self.edges = self.elements.values()
        if not self.adus:
            raise FormatError("<arggraph> holds no <adu>, so there is no argument in it", line=root.sourceline)
        for name, edge in self.edges.items():
            self._check(name, edge)

        attributes = dict(root.items())
        self.graph = ArgumentMap()
        self.graph.graph.update({key: attributes.pop(old) for key, old in _GRAPH_KEYS if old in attributes})
        links = [
            {k: v for k, v in edge.items() if k != "type"} for edge in self.edges.values() if edge["type"] == "seg"
        ]
        mentions = self._add_statements(links)
        self._add_relations()
        for adu, edus in mentions.items():
            if self.edus[edus[0]].get("implicit") == "true":
                strip_prefix(self.graph, adu)
        leftovers = {"attributes": attributes, "edus": list(self.edus.values()), "joints": list(self.joints.values())}
        leftovers |= {"segments": links, "order": " ".join([*self.adus, *self.edges])}
        set_extras(self.graph.graph, "microtext", {key: value for key, value in leftovers.items() if value})

    def _fail(self, edge: str, cause: str) -> FormatError:
        return FormatError(f'edge "{edge}" {cause}', line=self.lines[edge])

    def _check(self, name: str, edge: Record) -> None:
        for key in ("src", "trg", "type"):
            if key not in edge:
                raise self._fail(name, f'needs the attribute "{key}"')
        edge["type"] = edge["type"].strip().lower()
        if edge["type"] not in (*_KINDS, "seg", "add"):
            raise self._fail(name, f'has the type "{edge["type"]}"; choose from: seg, sup, exa, add, reb, und')
        if edge["type"] == "seg":
            allowed = {"src": ("edu", "joint"), "trg": ("adu",) if edge["src"] in self.joints else ("joint", "adu")}
        else:
            allowed = {"src": ("adu",), "trg": ("edge",) if edge["type"] == "und" else ("adu", "edge")}
        for key, tags in allowed.items():
            if not any(edge[key] in self.elements[tag] for tag in tags):
                raise self._fail(name, f'has {key}="{edge[key]}", but no {" or ".join(tags)} has that id')

    def _add_statements(self, links: list[Record]) -> dict[str, list[str]]:
        mentions = {adu: edus for adu, edus in first_mentions(self.edus, links).items() if adu in self.adus}
        for adu in mentions | self.adus:
            texts = [self.edus[edu][TEXT] for edu in mentions.get(adu, ())]
            self.graph.add_node(adu, kind=Kind.STATEMENT, text=joined(texts))
            set_extras(self.graph.nodes[adu], "microtext", _without(self.adus[adu], "id"))
        for adu, (edu, *rest) in mentions.items():
            if not rest and self.edus[edu].get(TEXT) == self.graph.nodes[adu]["text"]:
                del self.edus[edu][TEXT]  # the statement has it
        return mentions

    def _add_relations(self) -> None:
        self.relations = relations = {name: edge for name, edge in self.edges.items() if edge["type"] in _KINDS}
        self.owners = {name: name for name in relations}
        self.outgoing: dict[str, list[str]] = {}
        for name, edge in relations.items():
            self.graph.add_node(name, kind=_KINDS[edge["type"]], **({"text": EXAMPLE} if edge["type"] == "exa" else {}))
            self.graph.add_edge(edge["src"], name)
            self.outgoing.setdefault(edge["src"], []).append(name)
        for name, edge in relations.items():
            target = edge["trg"] if edge["trg"] in self.adus else self._owner(edge["trg"], name)
            self.graph.add_edge(name, target)
            set_extras(self.graph.nodes[name], "microtext", _without(edge, "id", "src", "trg", "type"))
        for name, edge in self.edges.items():
            if edge["type"] == "add":
                ends = edge["src"], self._owner(name, name)
                if self.graph.has_edge(*ends):
                    self.report.repaired["repeated edges"] += 1
                else:
                    self.graph.add_edge(*ends, extras={"microtext": _without(edge, "src", "trg", "type")})

    def _owner(self, name: str, asker: str) -> str:
        """Return the relation that an edge belongs to, following ``add`` edges."""
        direct = name in self.graph or (name == asker and self.edges[name]["trg"] in self.relations)
        self.report.repaired["edges that reached a relation through one of its premises"] += not direct
        path: dict[str, None] = {}
        while name not in self.owners:
            if name in path or (name in self.edges and self.edges[name]["type"] != "add"):
                raise self._fail(asker, "must lead to a sup, exa, reb or und edge")
            path[name] = None
            if name in self.edges:
                name = self.edges[name]["trg"]
            elif len(self.outgoing.get(name, ())) == 1:  # the DTD's comment lets add point at the other premise
                name = self.outgoing[name][0]
            else:
                raise self._fail(asker, f'points at "{name}"; point it at the edge that it adds a premise to')
        self.owners.update(dict.fromkeys(path, self.owners[name]))
        return self.owners[name]


def _without(attributes: Record, *keys: str) -> Record:
    return {key: value for key, value in attributes.items() if key not in keys}
