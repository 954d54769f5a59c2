"""Cuts a text into passages that can be quoted and cited."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

MAX_CHARACTERS = 1200  # about 200 words, which the scorer reads whole beside a claim

_PARAGRAPH_END = re.compile(r"\n\s*\n")
_TITLE = re.compile(r"\s*(?:#[^\n]*|[^\n]{1,80}:|[^\n]{1,200}\?)\s*")  # belongs with what follows it
# Where a long paragraph is cut, the best place first: before a question, after a sentence, after a line, after a word.
_CUTS = [re.compile(rf".{{200,}}{cut}", re.S) for cut in (r"\n(?=Q:)", r"\w{3}[.!][\"”’)]?\s", r"\n", r"\s", "")]


@dataclass(frozen=True)
class Passage:
    text: str
    first_line: int
    last_line: int


def passages_of(text: str) -> list[Passage]:
    r"""Return the paragraphs, with long ones cut up. A repeated one counts once, or it would weigh double.

    >>> [(p.text, p.first_line, p.last_line) for p in passages_of("It rained\nall day.\n\n# Later\n\nIt stopped.")]
    [('It rained all day.', 1, 2), ('# Later It stopped.', 4, 6)]
    """
    distinct: dict[str, Passage] = {}
    line = 1
    for piece in _pieces(text.replace("\r\n", "\n").replace("\r", "\n")):
        first = line + piece.count("\n", 0, len(piece) - len(piece.lstrip()))
        words = " ".join(piece.split())
        if any(map(str.isalnum, words)):
            distinct.setdefault(words.casefold(), Passage(words, first, first + piece.strip().count("\n")))
        line += piece.count("\n")
    return list(distinct.values())


def _pieces(text: str) -> Iterator[str]:
    """Yield consecutive parts that add up to the text."""
    start = 0
    for end in [*(match.end() for match in _PARAGRAPH_END.finditer(text)), len(text)]:
        while end - start > MAX_CHARACTERS:
            cut = next(match for pattern in _CUTS if (match := pattern.match(text, start, start + MAX_CHARACTERS)))
            yield cut[0]
            start = cut.end()
        if end == len(text) or not _TITLE.fullmatch(text, start, end):
            yield text[start:end]
            start = end
