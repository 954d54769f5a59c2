"""A Dung framework, between a graph and the lines of a file."""

import re
from dataclasses import dataclass, field

from argrecon.errors import FormatError
from argrecon.model import ANNOTATIONS, ArgumentMap, Kind, Report, premises
from argrecon.model.copies import merged
from argrecon_adapters.common.ids import Ids
from argrecon_adapters.common.json import shown
from argrecon_adapters.common.layer import extras, set_extras
from argrecon_adapters.common.losses import describe, report_context, report_extras

EXTRAS = "iccma"
_NOT_IN_NAMES = re.compile(r"[^\w.-]+|^$")


@dataclass
class Framework:
    arguments: dict[str, str] = field(default_factory=dict)  # each with its label, which only tgf has
    attacks: dict[tuple[str, str], str] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)


class Builder:
    """Collects what a reader finds. An attack may come before the arguments that it names."""

    def __init__(self, report: Report) -> None:
        self.framework, self._report = Framework(), report
        self._first_line: dict[str, int] = {}

    def argument(self, name: str, label: str = "") -> None:
        self._report.repaired["repeated arguments"] += name in self.framework.arguments
        self.framework.arguments.setdefault(name, label)

    def attack(self, source: str, target: str, line: int, label: str = "") -> None:
        self._report.repaired["repeated attacks"] += (source, target) in self.framework.attacks
        self.framework.attacks.setdefault((source, target), label)
        self._first_line.setdefault(source, line)
        self._first_line.setdefault(target, line)

    def graph(self) -> ArgumentMap:
        arguments = self.framework.arguments
        for name, line in self._first_line.items():
            if name not in arguments:
                raise FormatError(f"an attack names {shown(name)}, which is no argument; declare it", line=line)
        graph, ids = ArgumentMap(), Ids(arguments)
        for name, label in arguments.items():
            graph.add_node(name, kind=Kind.STATEMENT, text=label or name)
            set_extras(graph.nodes[name], EXTRAS, {"labelled": True} if label else {})
        for (source, target), label in self.framework.attacks.items():
            attack = ids.claim(f"{source}-attacks-{target}")
            graph.add_node(attack, kind=Kind.ATTACK)
            graph.add_edges_from([(source, attack), (attack, target)])
            set_extras(graph.nodes[attack], EXTRAS, {"label": label} if label else {})
        set_extras(graph.graph, EXTRAS, {"comments": self.framework.comments} if self.framework.comments else {})
        return graph


def framework_of(graph: ArgumentMap, report: Report, *, labels: bool = False, comments: bool = True) -> Framework:
    """Keep the stated statements and the attacks of one on another, and count the rest as lost."""
    graph = merged(graph)
    report_extras(graph, report, native=(EXTRAS,))
    report_context(graph, report)
    framework, names = Framework(), _names(graph)
    for node, data in graph.nodes(data=True):
        own = extras(data, EXTRAS)
        report.lost["annotations"] += any(key in data for key in ANNOTATIONS if key != "implicit")
        if node in names:
            text = data.get("text") or node
            label = framework.arguments[names[node]] = _one_line(text) if labels and own.get("labelled") else ""
            report.lost["texts"] += text not in (names[node], label)
        elif data["kind"] != Kind.ATTACK:
            report.lost["implicit premises" if "implicit" in data else describe(data["kind"])] += 1
        elif len(sources := premises(graph, node)) != 1 or sources[0] not in names:
            report.lost["attacks that have no single attacker"] += 1
        else:
            targets = [names[target] for target in graph[node] if target in names]
            report.lost["undercuts and other attacks on no statement"] += len(targets) < max(len(graph[node]), 1)
            report.lost["labels of attacks"] += "label" in own and not labels
            for target in targets:
                framework.attacks[names[sources[0]], target] = _one_line(own.get("label", "")) if labels else ""
                if data.get("symmetric"):
                    framework.attacks.setdefault((target, names[sources[0]]), "")
    found = [_one_line(comment) for comment in extras(graph.graph, EXTRAS).get("comments", ())]
    framework.comments = found if comments else []
    report.lost["comments"] += len(found) - len(framework.comments)
    return framework


def encoded(lines: list[str]) -> bytes:
    return "".join(f"{line.rstrip()}\n" for line in lines).encode()


def _names(graph: ArgumentMap) -> dict[str, str]:
    nodes = [node for node, data in graph.nodes.items() if data["kind"] == Kind.STATEMENT and "implicit" not in data]
    ids = Ids(nodes)
    return {node: ids.claim(_NOT_IN_NAMES.sub("_", node)) if _NOT_IN_NAMES.search(node) else node for node in nodes}


def _one_line(text: object) -> str:
    return " ".join(str(text).split())
