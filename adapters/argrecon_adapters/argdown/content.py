"""The part of a graph that Argdown can hold, in a form that is easy to compare."""

from dataclasses import dataclass, field
from typing import TypeAlias

from argrecon.model import RELATIONS, ArgumentMap, Kind, Report, implicit_premises, premises, relations
from argrecon_adapters.argdown.data import Data
from argrecon_adapters.common.layer import carried
from argrecon_adapters.common.losses import describe

Signature: TypeAlias = tuple[Kind, bool, tuple[str, ...], tuple[str, ...]]


@dataclass(slots=True)
class ContentNode:
    """A statement or a relation."""

    kind: Kind
    text: str = ""
    notes: Data = field(default_factory=dict)  # annotations, and any other attributes
    stated: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()  # the implicit premises
    targets: tuple[str, ...] = ()
    symmetric: bool = False
    title: str = field(default="", compare=False)
    section: tuple[str, ...] = field(default=(), compare=False)

    @property
    def premises(self) -> tuple[str, ...]:
        return self.stated + self.assumed

    @property
    def signature(self) -> Signature:
        """What a relation line and the argument that spells it out have in common."""
        return self.kind, self.symmetric, self.stated or self.assumed, self.targets

    @property
    def is_bare(self) -> bool:
        """Whether a relation line can say all of it."""
        return len(self.premises) == len(self.targets) == 1 and not (self.notes or self.text or self.is_undecided)

    @property
    def is_undecided(self) -> bool:
        return self.kind is Kind.UNDECIDED


Content: TypeAlias = dict[str, ContentNode]


def to_graph(content: Content) -> ArgumentMap:
    graph = ArgumentMap()
    graph.add_nodes_from(content)
    edges = []
    for (name, node), data in zip(content.items(), graph.nodes.values(), strict=True):
        data["kind"] = node.kind
        if node.text or node.kind is Kind.STATEMENT:
            data["text"] = node.text
        if node.symmetric:
            data["symmetric"] = True
        if node.title:
            data["title"] = node.title
        if node.section:
            data["section"] = list(node.section)
        data.update(node.notes)
        if node.kind is not Kind.STATEMENT:
            edges += [(premise, name) for premise in node.premises] + [(name, target) for target in node.targets]
    graph.add_edges_from(edges)
    return graph


def from_graph(graph: ArgumentMap, report: Report) -> Content:
    """Keep the statements and the relations between them, and count the rest as lost."""
    kinds = {name: data["kind"] for name, data in graph.nodes.items()}
    sources = {node: (premises(graph, node), implicit_premises(graph, node)) for node in relations(graph)}
    content: Content = {}
    for name, data in graph.nodes(data=True):
        kind = Kind(data["kind"])
        if kind is Kind.LOCUTION and any(kinds[other] in RELATIONS for other in (*graph[name], *graph.pred[name])):
            report.lost["the marking of statements as locutions"] += 1
            kind = Kind.STATEMENT
        if kind in RELATIONS and not any(sources[name]):
            report.lost["relations with no premise"] += 1
        elif kind is Kind.UNDECIDED and [kinds[target] for target in graph[name]] != [Kind.STATEMENT]:
            report.lost["undecided pairs with no single claim"] += 1
        elif kind in RELATIONS or kind is Kind.STATEMENT:
            notes = carried(data, native=data.get("extras", ()))
            symmetric = kind is Kind.ATTACK and bool(notes.pop("symmetric", False))
            title, section = notes.pop("title", ""), tuple(notes.pop("section", ()))
            content[name] = ContentNode(
                kind, data.get("text") or "", notes, symmetric=symmetric, title=title, section=section
            )
        else:
            report.lost[describe(kind)] += 1
    kept_edges = 0
    for name, (stated, assumed) in sources.items():
        if node := content.get(name):
            node.stated, node.assumed = tuple(stated), tuple(assumed)
            node.targets = tuple(target for target in graph[name] if target in content)
            kept_edges += len(stated) + len(assumed) + len(node.targets)
    edges = [data for source in content for target, data in graph[source].items() if target in content]
    report.lost["edges that pass through no relation"] += len(edges) - kept_edges
    report.lost["attributes of edges"] += sum(bool(data.keys() - {"extras"}) for data in edges)
    return content
