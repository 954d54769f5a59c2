"""A table gives each row statements of its own. This is the map in which each statement is one node again."""

from argrecon.model.graph import ArgumentMap


def merged(graph: ArgumentMap) -> ArgumentMap:
    """Return the map itself or, if statements share an ``identity``, a new one with only the first of them.

    That has the attributes of all its copies. An implicit premise stays with its own relation.
    """
    first: dict[str, str] = {}
    kept = {
        node: first.setdefault(data["identity"], node)
        for node, data in graph.nodes.items()
        if "identity" in data and "implicit" not in data
    }
    if len(kept) == len(first):
        return graph
    whole = ArgumentMap(**graph.graph)
    for node, data in graph.nodes.items():
        name = kept.get(node, node)
        whole.add_nodes_from([(name, data | whole.nodes.get(name, {}))])
    whole.add_edges_from((kept.get(u, u), kept.get(v, v), data) for u, v, data in graph.edges(data=True))
    return whole
