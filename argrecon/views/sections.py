"""The frame that each node is drawn in: that of its innermost section."""

from collections import Counter

from argrecon.model import ArgumentMap, implicit_premises, premises, relations


def frames(graph: ArgumentMap) -> dict[str, str]:
    """Return the heading of each framed node's frame. A map that is all in one section has no frame."""
    paths = {node: tuple(data.get("section", ())) for node, data in graph.nodes.items()}
    if not any(paths.values()):
        return {}
    for relation in relations(graph):  # a step and its assumptions go with most of its premises
        stated = Counter(paths[node] for node in reversed(premises(graph, relation)))
        for node in (relation, *implicit_premises(graph, relation)):
            paths[node] = max(stated, key=stated.__getitem__, default=())
    distinct = set(paths.values())
    if len(distinct) == 1:
        return {}
    uses = Counter(path[-1] for path in distinct if path)
    return {node: path[-1] if uses[path[-1]] == 1 else " / ".join(path) for node, path in paths.items() if path}
