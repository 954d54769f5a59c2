"""The label that viewers show for a node, and telling whether a person changed it there."""

from argrecon.model import UTTERANCES, ArgumentMap, Kind, relation_type
from argrecon.model.wording import checksum
from argrecon_adapters.common.implicit import PREFIX, visible_text
from argrecon_adapters.common.json import Record

KINDS = {"support": Kind.SUPPORT, "attack": Kind.ATTACK, "undercut": Kind.ATTACK, "undecided": Kind.UNDECIDED}
"""The words that label relations."""


def label_of(graph: ArgumentMap, node: str) -> str:
    data = graph.nodes[node]
    if data["kind"] in UTTERANCES:
        return visible_text(data)
    word = relation_type(graph, node) or str(data["kind"])
    return f"{word}: {data['text']}" if data.get("text") else word


def adopt_edit(data: Record, labels: list[str], written: str) -> None:
    """Follow an edited label, unless a statement's text was edited too. ``written`` is the checksum."""
    if (edited := next((label for label in labels if checksum(label) != written), None)) is None:
        return
    if data["kind"] not in UTTERANCES:
        word, _, scheme = (part.strip() for part in edited.partition(":"))
        if kind := KINDS.get(word.lower().removesuffix("s")):
            data.pop("text", None)
            data.update({"kind": kind} | ({"text": scheme} if scheme else {}))
    elif checksum(visible_text(data)) == written:
        prefix = PREFIX.match(edited) if "implicit" in data else None
        data["text"] = edited[prefix.end() :] if prefix else edited
