"""Who said what, in a map whose statements are anchored in locutions, as AIF has them."""

import re
from functools import lru_cache
from typing import NamedTuple

from argrecon.model.graph import ArgumentMap, Kind, attributes_of

_ANALYSING = "analysing"  # the force of an annotator's own act
_REPLIES = ("agreeing", "disagreeing", "challenging")  # forces whose content is what somebody else said
_NAME = re.compile(r"""\s*(?P<name>[^\s:][^:?!\n]{0,39}?)(?:(?P<gap>\s+):|:\s| says (?=['"‘“]))\s*""")


class Anchoring(NamedTuple):
    locution: str
    force: str  # such as "asserting", or "" where the map names none


class Quotation(NamedTuple):
    name: str
    words: str
    certain: bool  # no ordinary sentence is written as "Name : words"


@lru_cache(maxsize=4096)  # reading and writing a map each ask about its texts
def quotation(text: str) -> Quotation | None:
    """Split a locution's text into the name that it begins with and the words.

    >>> quotation("Ann Lee: It is late.").name, quotation("How about this: we wait.")
    ('Ann Lee', None)
    """
    if not (found := _NAME.match(text)):
        return None
    *first, last = found["name"].split()
    if not found["gap"] and first and (last.islower() or "," in found["name"]):
        return None
    return Quotation(found["name"].strip(), text[found.end() :], bool(found["gap"]))


def locutions(graph: ArgumentMap) -> list[str]:
    """Return what was said, in the map's order, without the locutions in which annotators sign their work.

    An annotator's locution repeats another after their name, and points at it by "Analysing". AIFdb's exports mostly
    lack that link, and leave the locution joined to nothing.
    """
    texts = {node: data.get("text", "") for node, data in attributes_of(graph).items() if data["kind"] == Kind.LOCUTION}
    spoken = {text.strip() for text in texts.values()}
    forces = {node: [_force(graph, other) for other in graph.successors(node)] for node in texts}
    is_annotated = any(forces.values())

    def repeats_another(node: str) -> bool:
        if not (quoted := quotation(texts[node])):
            return False
        if quotation(quoted.words):  # "Annotator: Speaker : words"
            return is_annotated or quoted.words.strip() in spoken
        return not graph.pred[node] and quoted.words.strip() in spoken

    return [node for node, acts in forces.items() if (_ANALYSING not in acts if acts else not repeats_another(node))]


def anchors(graph: ArgumentMap, node: str) -> list[Anchoring]:
    """Return the locutions whose content a statement, or a quoted locution, is."""
    return [
        Anchoring(locution, force)
        for illocution in graph.predecessors(node)
        if (force := _force(graph, illocution)) not in (None, _ANALYSING)
        for locution in graph.predecessors(illocution)
        if graph.nodes[locution]["kind"] == Kind.LOCUTION
    ]


def first_said(graph: ArgumentMap, said: list[str]) -> dict[str, str]:
    """Map each statement to the first of these locutions that puts it forward."""
    found: dict[str, str] = {}
    for locution in said:
        for illocution in graph.successors(locution):
            if (force := _force(graph, illocution)) is not None and not force.endswith(_REPLIES):
                for content in graph.successors(illocution):
                    if graph.nodes[content]["kind"] == Kind.STATEMENT:
                        found.setdefault(content, locution)
    return found


def _force(graph: ArgumentMap, node: str) -> str | None:
    data = attributes_of(graph)[node]
    return data.get("text", "").strip().lower() if data["kind"] == Kind.ILLOCUTION else None
