"""What a picture keeps of a dialogue: who said each statement, and the turns in their order."""

import networkx as nx

from argrecon.model import ArgumentMap, Kind
from argrecon.model.dialogue import anchors, locutions, quotation


def speakers(graph: ArgumentMap, statement: str) -> list[str]:
    """Return each speaker with the force of their words, such as "Ann, asserting": to say is not to assert."""
    found = dict.fromkeys(
        ", ".join(filter(None, [name, force]))
        for locution, force in anchors(graph, statement)
        if (name := _speaker(graph, locution))
    )
    data = graph.nodes[statement]
    return list(found) or ([data["speaker"]] if data["kind"] == Kind.STATEMENT and data.get("speaker") else [])


def words_of(graph: ArgumentMap, locution: str) -> str:
    """Return a locution's text, with the speaker's name before it if it has none."""
    data = graph.nodes[locution]
    text: str = data["text"].strip()
    quoted = quotation(text)
    return (
        f"{data['speaker']}: {text}" if "speaker" in data and not (quoted and quoted.name in data["speaker"]) else text
    )


def turns(graph: ArgumentMap) -> list[str]:
    """Return what was said, once, each turn after those that lead to it and otherwise in the map's order."""
    said = locutions(graph)
    if any(graph.succ[node] for node in said):
        said = [node for node in said if _is_turn(graph, node)]
    earlier = ArgumentMap()
    earlier.add_nodes_from(said)
    for transition in (node for node, data in graph.nodes.items() if data["kind"] == Kind.TRANSITION):
        before, after = ([n for n in side[transition] if n in earlier] for side in (graph.pred, graph.succ))
        earlier.add_edges_from((later, first) for later in after for first in before)
    return list(nx.dfs_postorder_nodes(earlier))


def _is_turn(graph: ArgumentMap, locution: str) -> bool:
    """In an annotated dialogue, a quotation is part of the turn that quotes it, and a loose scrap is no turn."""
    neighbours = [graph.nodes[other]["kind"] for other in nx.all_neighbors(graph, locution)]
    if not neighbours:
        return bool(_speaker(graph, locution))
    return Kind.TRANSITION in neighbours or not anchors(graph, locution)


def _speaker(graph: ArgumentMap, locution: str) -> str | None:
    data = graph.nodes[locution]
    return data.get("speaker") or (quoted.name if (quoted := quotation(data["text"])) else None)
