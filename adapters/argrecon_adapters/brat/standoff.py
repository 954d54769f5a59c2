"""The lines of a .ann file as records."""

import re
from dataclasses import dataclass, field
from typing import TypeAlias

from argrecon.errors import FormatError
from argrecon_adapters.brat.labels import end_of, joins_parts, kind_of
from argrecon_adapters.common.json import shown

Fragments: TypeAlias = list[tuple[int, int]]

OFFSETS = r"[0-9]{1,18}\s+[0-9]{1,18}(?:;\s*[0-9]{1,18} [0-9]{1,18})*+"
_SPAN = re.compile(rf"(T\S*)\s+(\S+)\s+({OFFSETS})\s+(\S.*)")
_LINK = re.compile(r"([RE]\S*)\s+([^\s:]+)(?::(\S+))?((?:\s+[^\s:]+:\S+){2,})")
_ATTRIBUTE = re.compile(r"[AM]\S*\s+(\S+)\s+(\S+)(?:\s+(.+))?")
_OTHER = re.compile(r"(?:[EN][0-9]+|#\S*|\*)\s.*")  # other events, normalisations, notes and equivalences


@dataclass
class Span:
    type: str
    fragments: Fragments
    text: str


@dataclass
class SpanLink:
    """A relation, or an event that is one. Only an event has a trigger, or several sources."""

    line: int
    label: str
    sources: list[str]
    targets: list[str]
    trigger: str | None = None


@dataclass
class Attribute:
    line: int
    key: str
    owner: str
    value: str | bool
    written: str


@dataclass
class Standoff:
    spans: dict[str, Span] = field(default_factory=dict)
    links: dict[str, SpanLink] = field(default_factory=dict)
    attributes: list[Attribute] = field(default_factory=list)
    parts: list[tuple[int, list[str]]] = field(default_factory=list)  # a line, and the spans that it says are one
    others: list[str] = field(default_factory=list)


def parse(text: str) -> Standoff:
    file = Standoff()
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        words = line.split()
        if words and (words[0] in file.spans or words[0] in file.links):
            raise FormatError(f"two annotations have the id {shown(words[0])}; renumber one", line=number)
        if found := _SPAN.fullmatch(line):
            file.spans[found[1]] = Span(found[2], fragments_of(found[3]), found[4])
        elif len(words) > 3 and words[0][0] in "R*" and joins_parts(words[1]):
            file.parts.append((number, [word.rpartition(":")[2] for word in words[2:]]))
        elif (found := _LINK.fullmatch(line)) and (line[0] == "R" or kind_of(found[2])):
            file.links[found[1]] = SpanLink(number, found[2], *_ends(found[4], number), trigger=found[3])
        elif found := _ATTRIBUTE.fullmatch(line):
            file.attributes.append(Attribute(number, found[1], found[2], found[3] or True, line))
        elif _OTHER.fullmatch(line):
            file.others.append(line)
        elif line:
            cause = f"{shown(line)} is no brat annotation such as `T1 Claim 0 9 its words`; correct or remove it"
            raise FormatError(cause, line=number)
    return file


def fragments_of(offsets: str) -> Fragments:
    return [(int(start), int(end)) for start, end in map(str.split, offsets.split(";"))]


def offsets_of(fragments: Fragments) -> str:
    return ";".join(f"{start} {end}" for start, end in fragments)


def quotes(text: str, fragments: Fragments, words: str) -> bool:
    """Tell whether some fragments of a text are these words, whatever the spaces."""
    return " ".join(text[start:end] for start, end in fragments).split() == words.split()


def _ends(arguments: str, line: int) -> tuple[list[str], list[str]]:
    """Return the sources and the targets, by the names of their roles. Where those don't tell, the target is last."""
    roles = [(end_of(role), name) for role, _, name in (word.partition(":") for word in arguments.split())]
    known = {end for end, _ in roles}
    if known == {None} or (len(roles) == 2 and len(known) == 1):
        return [name for _, name in roles[:-1]], [roles[-1][1]]
    unnamed = "source" if "target" in known else "target"
    sources, targets = ([name for end, name in roles if (end or unnamed) == side] for side in ("source", "target"))
    if not (sources and targets):
        raise FormatError("its roles don't tell premise from claim; name them Premise and Claim", line=line)
    return sources, targets
