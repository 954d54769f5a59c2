"""Writes a result onto the map, and respects what a person has done to an earlier one."""

from itertools import count

from argrecon.model import ArgumentMap, Implicit, Kind, implicit_premises
from argrecon.reconstruct.steps import Result


def note_corrections(graph: ArgumentMap, relation: str) -> None:
    """Mark the implicit premises that a person has edited, and record those that they have deleted."""
    earlier = graph.nodes[relation].get("reconstruction", {})
    assumed = earlier.get("assumed")
    if assumed is None:
        return
    present = [graph.nodes[node] for node in implicit_premises(graph, relation)]
    for data in present:
        if data["implicit"]["origin"] == "generated" and data["text"] not in assumed:
            data["implicit"]["origin"] = "edited"
    if len(present) < len(assumed):
        gone = [text for text in assumed if all(text != data["text"] for data in present)]
        earlier["deleted"] = list(dict.fromkeys([*earlier.get("deleted", ()), *gone]))


def is_ours_to_replace(graph: ArgumentMap, relation: str) -> bool:
    """Tell whether no person has written, edited, deleted or argued about an implicit premise of the relation."""
    return "deleted" not in graph.nodes[relation].get("reconstruction", {}) and all(
        graph.nodes[node]["implicit"]["origin"] == "generated"
        and graph.degree[node] == 1
        and "base_score" not in graph.nodes[node]
        for node in implicit_premises(graph, relation)
    )


def annotate(graph: ArgumentMap, relation: str, result: Result, generator: str | None) -> None:
    """Set the reconstruction. With a ``generator``, its premises replace the old ones; else the old ones are scored."""
    nodes = implicit_premises(graph, relation)
    if generator:
        graph.remove_nodes_from(nodes)
        nodes = [_add_premise(graph, relation, assumption.text, generator) for assumption in result.assumptions]
    for step, (node, assumption) in enumerate(zip(nodes, result.assumptions, strict=False), 1):
        implicit = graph.nodes[node]["implicit"]
        implicit.pop("plausibility", None)
        implicit["proved"] = assumption.proved
        if assumption.plausibility is not None:
            implicit["plausibility"] = assumption.plausibility
        if len(nodes) > 1:
            implicit["step"] = step
    deleted = graph.nodes[relation].get("reconstruction", {}).get("deleted")
    graph.nodes[relation]["reconstruction"] = {
        **result.reconstruction,
        "assumed": [graph.nodes[node]["text"] for node in nodes],
        **({"deleted": deleted} if deleted else {}),
    }


def _add_premise(graph: ArgumentMap, relation: str, text: str, generator: str) -> str:
    node = next(name for number in count(1) if (name := f"{relation}-implicit-{number}") not in graph)
    graph.add_node(node, kind=Kind.STATEMENT, text=text, implicit=Implicit(origin="generated", generator=generator))
    graph.add_edge(node, relation)
    return node
