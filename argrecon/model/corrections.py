"""Tells a person's part of a reconstruction from argrecon's."""

from collections import Counter

from argrecon.model.graph import RELATIONS, ArgumentMap, implicit_premises
from argrecon.model.staleness import is_typed, own_score, record, unjudged
from argrecon.model.wording import tidied, wording


def is_corrected(graph: ArgumentMap, relation: str) -> bool:
    """Tell whether a person has written, edited, deleted, scored or argued about an implicit premise of a relation."""
    nodes = graph.nodes
    return "deleted" in nodes[relation].get("reconstruction", {}) or any(
        nodes[node]["implicit"]["origin"] != "generated" or graph.degree[node] > 1 or own_score(nodes[node]) is not None
        for node in implicit_premises(graph, relation)
    )


def assume_corrected(graph: ArgumentMap, relation: str) -> None:
    """Where a relation has no record to compare with, take all that may be a person's as theirs."""
    earlier = graph.nodes[relation].get("reconstruction", {})
    if "assumed" in earlier:
        return
    assumed = [graph.nodes[node] for node in implicit_premises(graph, relation)]
    for data in assumed:
        implicit = data["implicit"].copy()
        if implicit["origin"] == "generated":
            implicit["origin"] = "edited"
        if is_typed(implicit, earlier):
            implicit["scored_by"] = "person"
        data["implicit"] = unjudged(implicit)
    if earlier.get("status") == "bridged" and not assumed:
        ceiling = {"ceiling": earlier["plausibility"]} if "plausibility" in earlier else {}
        record(graph, relation, earlier | {"deleted": []} | ceiling)


def persons_part(graph: ArgumentMap, relation: str) -> Counter[tuple[str, str]]:
    """List what a person has put into a relation's reconstruction, in a form that compares across maps."""
    data = graph.nodes[relation]
    found: list[tuple[str, str]] = []
    if (deleted := data.get("reconstruction", {}).get("deleted")) is not None:
        found += [("the deletion of", tidied(text)) for text in deleted or ["an assumption"]]
    for node in implicit_premises(graph, relation):
        premise, text = graph.nodes[node], tidied(graph.nodes[node]["text"])
        if premise["implicit"]["origin"] != "generated":
            found.append(("the assumption", text))
        if (score := own_score(premise)) is not None:
            found.append((f"the score {score:g} of", text))
        found += [("the argument", " ".join(wording(graph, other).premises)) for other in arguments_about(graph, node)]
    return Counter(found)


def arguments_about(graph: ArgumentMap, premise: str) -> list[str]:
    """Return the relations that are aimed at an implicit premise."""
    return [node for node in graph.predecessors(premise) if graph.nodes[node]["kind"] in RELATIONS]
