"""What a picture keeps of a dialogue: who said each statement, and the turns in their order."""

import re

import networkx as nx

from argrecon.model import ArgumentMap, Kind

_SPEAKER = re.compile(r"\s*([^:.?!]{1,40}?)\s*:\s")  # AIF writes a locution as "Name : words"


def locutions_of(graph: ArgumentMap, statement: str) -> list[str]:
    """Return the locutions that a statement is anchored in."""
    return [
        node for anchor in _before(graph, statement, Kind.ILLOCUTION) for node in _before(graph, anchor, Kind.LOCUTION)
    ]


def speakers(graph: ArgumentMap, statement: str) -> list[str]:
    """Return each speaker with the force of their words, such as "Ann, asserting": to say is not to assert."""
    found = (
        ", ".join(filter(None, [name[1], graph.nodes[anchor].get("text", "").lower()]))
        for anchor in _before(graph, statement, Kind.ILLOCUTION)
        for locution in _before(graph, anchor, Kind.LOCUTION)
        if (name := _SPEAKER.match(graph.nodes[locution]["text"]))
    )
    return list(dict.fromkeys(found))


def turns(graph: ArgumentMap) -> list[str]:
    """Return the locutions, each after those that lead to it, and otherwise in the map's order."""
    spoken = [node for node, data in graph.nodes.items() if data["kind"] in (Kind.LOCUTION, Kind.TRANSITION)]
    earlier = ArgumentMap()
    earlier.add_nodes_from(spoken)
    earlier.add_edges_from((after, before) for before, after in graph.edges(spoken) if after in earlier)
    return [node for node in nx.dfs_postorder_nodes(earlier) if graph.nodes[node]["kind"] == Kind.LOCUTION]


def _before(graph: ArgumentMap, node: str, kind: Kind) -> list[str]:
    return [other for other in graph.predecessors(node) if graph.nodes[other]["kind"] == kind]
