"""The width of text, and its division into lines. No font is read, so a picture is the same on every machine."""

import math
import re
import unicodedata
from collections.abc import Iterator
from functools import cache

FONTS = "Arial, Helvetica, 'Liberation Sans', sans-serif"  # the three have the same widths

_EMS = {
    0.23: "'ijl",
    0.28: " !,./:;I[\\]ft|",
    0.34: "()-`r{}‘’“”",
    0.50: '"*Jcksvxyz^',
    0.56: "#$0123456789?L_abdeghnopqu–",
    0.62: "+<=>FTZ~ß−",
    0.67: "&ABEKPSVXY",
    0.73: "CDHNRUw",
    0.78: "GOQ",
    0.89: "%Mm",
}
_WIDTHS = {character: ems for ems, characters in _EMS.items() for character in characters}
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_IDEOGRAPH = "\u2e80-\ua4cf\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_WORD = re.compile(rf"(?:[「『（《]*[{_IDEOGRAPH}][、。，．！？：；」』）》ー]*|[^ {_IDEOGRAPH}]+) ?")
_JOINER = "\u200d"


def printable(text: str) -> str:
    """Return text on one line, without the characters that XML can't hold."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def width(text: str) -> float:
    """Return the width in ems: close for Latin script, and on the generous side for the others."""
    return sum(map(_ems, text))


def wrap(text: str, ems: float) -> list[str]:
    """Break between words or ideographs, and inside a word only if it is longer than a line.

    >>> wrap("The ferry is late", 5)
    ['The ferry', 'is late']
    """
    lines, room = [], -math.inf
    for word in _WORD.findall(printable(text)):
        for piece in _letters(word) if width(word.rstrip()) > ems else [word]:
            if width(piece.rstrip()) > room and not piece.isspace():
                lines.append("")
                room = ems
            lines[-1] += piece
            room -= width(piece)
    return [line.rstrip() for line in lines]


def _letters(word: str) -> Iterator[str]:
    """Yield each character with the marks and joined emoji that belong to it."""
    start = 0
    for at in range(1, len(word)):
        if _ems(word[at]) and unicodedata.category(word[at]) != "Mc" and word[at - 1] != _JOINER:
            yield word[start:at]
            start = at
    yield word[start:]


@cache
def _ems(character: str) -> float:
    if known := _WIDTHS.get(unicodedata.normalize("NFD", character)[0]):
        return known
    category = unicodedata.category(character)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category == "So":  # emoji
        return 1.3
    if category in ("Ll", "Lo", "Mc") and unicodedata.east_asian_width(character) not in "WF":
        return 0.7
    return 1.02
