"""Tells a person's part of a reconstruction from argrecon's."""

from argrecon.model.graph import ArgumentMap, implicit_premises
from argrecon.model.staleness import own_score, record, unjudged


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
        if "plausibility" in implicit and "proved" not in implicit:
            implicit["scored_by"] = "person"
        data["implicit"] = unjudged(implicit)
    if earlier.get("status") == "bridged" and not assumed:
        ceiling = {"ceiling": earlier["plausibility"]} if "plausibility" in earlier else {}
        record(graph, relation, earlier | {"deleted": []} | ceiling)
