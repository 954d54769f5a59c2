"""Cuts a text into sentences, and spells each as words with one space between, so that patterns are easy to write."""

import re

from argrecon.language.lexicon import AUXILIARIES, CLOSED, words

_STOP = re.compile(r"""(?<=[.!?])\s+|(?<=[.!?]["'”’)])\s+""")
_ABBREVIATIONS = words("mr mrs ms dr prof st jr sr vs e.g i.e no approx inc ltd co mt u.s u.k")
_TAGS = re.compile(r"(?: #(?:[^\W\d][\w-]*|\([^()]*\)))+$")
_LABEL = re.compile(r"(?:(?:and|or) )?\(\w\) ")
_TOKEN = re.compile(r"'s\b|[$€£]?\d+(?:[.,:]\d+)*(?:%|[\w-]*)|\(\w\)|\w+(?:(?:[-./&+]|'(?!s\b))\w+)*[+#]*|\S")
_SPELT_OUT = [
    (re.compile(pattern, re.I), long)
    for pattern, long in [
        (r"\bcan'?t\b|\bcannot\b", "can not"),
        (r"\bwon't\b", "will not"),
        (r"\bshan't\b", "shall not"),
        (r"n't\b", " not"),
        (r"\b(do|does|did|is|are|was|were|has|have|should|would|could)nt\b", r"\1 not"),
        (r"'re\b", " are"),
        (r"'m\b", " am"),
        (r"'ve\b", " have"),
        (r"'ll\b", " will"),
        (r"'d\b", " would"),
        (r"\b(it|he|she|that|there|who)'s (?=been|got)", r"\1 has "),
        (r"\b(it|he|she|that|there|who|what)'s\b", r"\1 is"),
        (r"\bno[ -]one\b", "nobody"),
        (r"\b(?:he(?:/| or )she|she(?:/| or )he|s/he)\b", "they"),
        (r"\b(?:his(?:/| or )her|her(?:/| or )his)\b", "their"),
        (r"\bat ?least\b", "at least"),
        (r"(?<=\d) ?(?:per ?cent\b|%)", "%"),
    ]
]


def sentences(text: str) -> list[str]:
    """Split a text at its full stops, but not after an abbreviation or an initial, nor before an item of a list.

    >>> sentences("Dr. J. Smith is in. All A are B. No B are C.")
    ['Dr. J. Smith is in.', 'All A are B.', 'No B are C.']
    """
    found: list[str] = []
    for piece in filter(None, _STOP.split(text.strip())):
        if found and _goes_on(found[-1], piece):
            found[-1] += f" {piece}"
        else:
            found.append(piece)
    return [sentence for sentence in found if any(map(str.isalnum, sentence))]


def _goes_on(before: str, piece: str) -> bool:
    last, following = before.split()[-1].rstrip("."), piece.lower().replace(",", " ").split()
    opens_sentence = not following or following[0] in CLOSED or following[0] in ("therefore", "thus", "hence")
    if len(last) == 1 and last.isupper():
        is_term = len(before.split()) > 1 and before.split()[-2].lower() in AUXILIARIES | words("a an not then or and")
        return not opens_sentence and not is_term
    return bool(_LABEL.match(piece)) or (last.lower() in _ABBREVIATIONS and not opens_sentence and last != "no")


def without_tags(text: str) -> str:
    """Drop the hashtags that end an Argdown statement."""
    return _TAGS.sub("", text)


def spaced(sentence: str) -> str:
    """Spell out contractions, set punctuation apart, and make every quotation mark a ".

    >>> spaced("Ann's cat can't fly, 'or' swim.")
    'Ann \\'s cat can not fly , " or " swim'
    """
    text = sentence.translate({0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"'})
    for pattern, long in _SPELT_OUT:
        text = pattern.sub(long, text)
    if not re.search(r"(?<!\w)'\w", text):
        text = re.sub(r"(?<=s)'(?= \w)", "'s", text)
    text = re.sub(r"(?<!\w)'(?=s\b)", '"', text) if " 's" in text else text
    tokens = ['"' if token == "'" else token for token in _TOKEN.findall(text)]
    return " ".join(token for token in tokens if token not in ".!?")


def unspaced(text: str) -> str:
    text = re.sub(r'" (.+?) "', r"“\1”", text)
    return re.sub(r" (?=[,;:)]|'s\b)|(?<=\() ", "", text).replace("can not", "cannot")
