"""The speakers of a dialogue, from its locutions."""

from collections.abc import Mapping

from argrecon.model import ArgumentMap, Kind
from argrecon.model.dialogue import first_said, locutions, quotation


def speakers(graph: ArgumentMap, listed: Mapping[str, str]) -> dict[str, str]:
    """Return who said each locution and statement. ``listed`` has the names that the file gives beside the texts."""
    said = locutions(graph)
    found = {}
    for locution in said:
        quoted = quotation(graph.nodes[locution].get("text", ""))
        if quoted and (quoted.certain or locution not in listed):
            found[locution] = quoted.name
        elif locution in listed:
            found[locution] = listed[locution]
    found |= {statement: found[locution] for statement, locution in first_said(graph, list(found)).items()}
    return found | {node: name for node, name in listed.items() if graph.nodes[node]["kind"] == Kind.STATEMENT}
