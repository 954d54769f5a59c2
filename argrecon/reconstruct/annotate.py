"""Writes a result onto the map, and respects what a person has done to an earlier one."""

from itertools import count

from argrecon.model import ArgumentMap, Implicit, Kind, implicit_premises
from argrecon.model.corrections import is_corrected
from argrecon.model.staleness import record, unjudged
from argrecon.reconstruct.steps import Assumption, Result


def annotate(graph: ArgumentMap, relation: str, result: Result, generator: str | None) -> None:
    """Set the reconstruction. With a ``generator``, its premises replace the old ones; else the old ones are scored."""
    nodes = implicit_premises(graph, relation)
    reconstruction = result.reconstruction.copy()
    if generator or (reconstruction["status"] == "skipped" and not is_corrected(graph, relation)):
        graph.remove_nodes_from(nodes)
        nodes = [_add_premise(graph, relation, found.text, generator) for found in result.assumptions if generator]
    judged = {assumption.text: assumption for assumption in result.assumptions}
    for step, data in enumerate((graph.nodes[node] for node in nodes), 1):
        data["implicit"] = _scored(data["implicit"], judged.get(data["text"]))
        if len(nodes) > 1:
            data["implicit"]["step"] = step

    earlier = graph.nodes[relation].get("reconstruction", {})
    if "deleted" in earlier:
        reconstruction["deleted"] = earlier["deleted"]
    if "ceiling" in earlier:
        reconstruction["ceiling"] = earlier["ceiling"]
        if "plausibility" in reconstruction:
            reconstruction["plausibility"] = min(reconstruction["plausibility"], earlier["ceiling"])
    record(graph, relation, reconstruction)


def _scored(earlier: Implicit, found: Assumption | None) -> Implicit:
    implicit = unjudged(earlier)
    if found:
        implicit["proved"] = found.proved
        if found.plausibility is not None:
            implicit.setdefault("plausibility", found.plausibility)  # one that is left is a person's
    return implicit


def _add_premise(graph: ArgumentMap, relation: str, text: str, generator: str) -> str:
    node = next(name for number in count(1) if (name := f"{relation}-implicit-{number}") not in graph)
    graph.add_node(node, kind=Kind.STATEMENT, text=text, implicit=Implicit(origin="generated", generator=generator))
    graph.add_edge(node, relation)
    return node
