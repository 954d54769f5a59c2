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


def source_of(edus: Iterable[Record], mentions: dict[str, list[str]]) -> tuple[str, dict[str, list[int]]]:
    """Return the text that the EDUs make up, and each ADU's span in it. What annotators supplied is no part of it."""
    texts, places, start = [], {}, 0
    for edu in edus:
        if edu.get("implicit") != "true" and (text := edu[TEXT].strip()):
            texts.append(text)
            places[edu["id"]] = start, start + len(text)
            start += len(text) + 1
    found = {adu: [places[edu] for edu in parts if edu in places] for adu, parts in mentions.items()}
    return " ".join(texts), {adu: [parts[0][0], parts[-1][1]] for adu, parts in found.items() if parts}
