"""The width of text, and its division into lines. No font is read, so a picture is the same on every machine."""

import math
import re
import unicodedata
from functools import cache

import regex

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
_WORD = regex.compile(rf"(?:[「『（《]*(?=[{_IDEOGRAPH}])\X[、。，．！？：；」』）》ー]*|[^ {_IDEOGRAPH}]+) ?")
_GRAPHEME = regex.compile(r"\X")  # what a reader sees as one character: a letter with its marks, a flag, a family
_EMOJI = regex.compile(r"\p{Extended_Pictographic}|\p{Regional_Indicator}|\p{Emoji_Modifier}|\u20e3")
_EMOJI_EMS = 1.3


def printable(text: str) -> str:
    """Return text on one line, without the characters that XML can't hold."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def width(text: str) -> float:
    """Return the width in ems: close for Latin script, and on the generous side for the others."""
    return sum(map(_ems, text if text.isascii() else _GRAPHEME.findall(text)))


def wrap(text: str, ems: float) -> list[str]:
    """Break between words or ideographs, and inside a word only if it is longer than a line.

    >>> wrap("The ferry is late", 5)
    ['The ferry', 'is late']
    """
    lines, room = [], -math.inf
    for word in _WORD.findall(printable(text)):
        for piece in _GRAPHEME.findall(word) if width(word.rstrip()) > ems else [word]:
            if width(piece.rstrip()) > room and not piece.isspace():
                lines.append("")
                room = ems
            lines[-1] += piece
            room -= width(piece)
    return [line.rstrip() for line in lines]


def is_right_to_left(text: str) -> bool:
    """Tell a text's direction from its first letter, as browsers do. All its lines then run that way."""
    directions = () if text.isascii() else map(unicodedata.bidirectional, text)
    return next((direction for direction in directions if direction in ("L", "R", "AL")), "L") != "L"


def directed(line: str, right_to_left: bool) -> str:
    """Return a line with the invisible marks that set its direction, for a syntax that has no other way to."""
    if right_to_left:
        return f"\u200f\u202b{line}\u202c"
    return f"\u200e{line}" if is_right_to_left(line) else line


@cache
def _ems(grapheme: str) -> float:
    return _EMOJI_EMS if _EMOJI.search(grapheme) else sum(map(_character_ems, grapheme))


def _character_ems(character: str) -> float:
    if known := _WIDTHS.get(unicodedata.normalize("NFD", character)[0]):
        return known
    category = unicodedata.category(character)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category == "So":
        return _EMOJI_EMS
    if category in ("Ll", "Lo", "Mc") and unicodedata.east_asian_width(character) not in "WF":
        return 0.7
    return 1.02
