"""The prefix that shows an implicit premise in viewers, which keep a node's text and nothing else."""

import re

from argrecon.model import RELATIONS, ArgumentMap
from argrecon_adapters.common.json import Record

PREFIX = re.compile(r"\s*\[implicit(?P<unproved>, ?unproved)?\] ?", re.IGNORECASE)


def visible_text(data: Record) -> str:
    """Return a node's text, with the prefix if it is an implicit premise."""
    text: str = data.get("text", "")
    if "implicit" not in data:
        return text
    return f"[implicit, unproved] {text}" if data["implicit"].get("proved") is False else f"[implicit] {text}"


def strip_prefix(graph: ArgumentMap, node: str) -> None:
    """Turn the prefix of a premise into its ``implicit`` annotation. Where the two disagree, the prefix wins."""
    data = graph.nodes[node]
    if not (prefix := PREFIX.match(data.get("text", ""))):
        return
    if "implicit" in data or any(graph.nodes[other]["kind"] in RELATIONS for other in graph.successors(node)):
        data["text"] = data["text"][prefix.end() :]
        implicit = data.setdefault("implicit", {"origin": "given"})
        if prefix["unproved"]:
            implicit["proved"] = False
        elif implicit.get("proved") is False:
            del implicit["proved"]
