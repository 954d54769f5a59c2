"""How a text's segments (EDUs) make up its statements (ADUs)."""

from collections import defaultdict
from collections.abc import Iterable

from argrecon_adapters.common.json import Record

EXAMPLE = "Example"  # the text of a support by example, which is also its AIF scheme
TEXT = "#text"  # where an EDU's text is kept among its attributes, if no statement has just that text


def first_mentions(edus: Iterable[str], links: Iterable[Record]) -> dict[str, list[str]]:
    """Map each ADU, in reading order, to the EDUs that first state it: one, or those of a joint."""
    parents = defaultdict(list)
    for link in links:
        parents[link["src"]].append(link["trg"])
    mentions: dict[str, list[str]] = {}
    carriers: dict[str, str] = {}
    for edu in edus:
        for parent in parents.get(edu, ()):
            for adu, carrier in [(adu, parent) for adu in parents.get(parent, ())] or [(parent, edu)]:
                if carriers.setdefault(adu, carrier) == carrier:
                    mentions.setdefault(adu, []).append(edu)
    return mentions


def joined(texts: Iterable[str]) -> str:
    return " ".join(filter(None, map(str.strip, texts)))
