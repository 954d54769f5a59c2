"""Plain text as Argdown spells it: shortcodes, escapes and titles."""

import re
from collections.abc import Iterable

# Each name is written between two dots or two colons.
_SYMBOLS = """
    A ∀  E ∃  O 𝗢  P 𝗣  -> →  <-> ↔  ~ ¬  ^ ∧  v ∨  v_ ⊻  <> ◇  [] ◻  ? ❓  question ❓  y ✔  agree ✔  n ❌  disagree ❌
    +1 👍  up 👍  -1 👎  down 👎  star ⭐  heart ❤  love 😍  happy 😀  smile ☺  smiley ☺  laugh 😆  lol 😆  rofl 🤣
    joy 😂  wink 😉  shush 🤫  meh 😐  eye-roll 🙄  sad 😢  disappointed 😞  scream 😱  think 🤔
"""
SHORTCODES = {f"{mark}{name}{mark}": sign for name, sign in re.findall(r"(\S+) (\S+)", _SYMBOLS) for mark in ".:"}
SHORTCODES[":smile:"] += "\N{VARIATION SELECTOR-16}"

_SPACES = re.compile("[ \t\n\r\f\v\u2028\u2029]+")
_MARKUP = re.compile(r"[\\_*\[\]<>{}#]|/(?=/)|=(?===)|(?<=@include)\(")
_SHORTCODE = re.compile("|".join(map(re.escape, SHORTCODES)))
_SUSPECT_WORD = re.compile(r"(?<![^ ])[^ ]*?(?:[\\_*\[\]<>{}#/=@]|[.:][^ ])[^ ]*")
_INNER_MARK = re.compile(r"[.:](?=.)")
_NOT_IN_TITLES = re.compile(r"[\[\]<>\s]+|(?<=@include)(?=\()")
# The official parser numbers untitled statements itself, and keeps titles as the keys of a JavaScript object.
_RESERVED_TITLE = re.compile(
    r"Untitled \d+|constructor|to(Locale)?String|valueOf|hasOwnProperty|isPrototypeOf|propertyIsEnumerable"
)


def tidy(text: str) -> str:
    """Return all that Argdown can hold of a text: one line, with single spaces."""
    return _SPACES.sub(" ", text).strip()


def escape(text: str) -> str:
    r"""Write a text so that none of it is taken for markup.

    >>> print(escape("It costs 3.50, e.g. at http://shop.org/a_b [sic]."))
    It costs 3.50, e.g. at http\:\//shop\.org/a\_b \[sic\].
    """
    return _SUSPECT_WORD.sub(_escape_word, tidy(text))


def _escape_word(found: re.Match[str]) -> str:
    word, escapes = _MARKUP.subn(r"\\\g<0>", found[0])
    # Whatever lies between two dots or colons is taken whole, backslashes included, as a possible shortcode.
    return _INNER_MARK.sub(r"\\\g<0>", word) if escapes or _SHORTCODE.search(word) else word


def escape_but_tags(text: str, tags: Iterable[str]) -> str:
    """Escape a text, and leave those of its words that are tags as they are."""
    body = escape(text)
    for tag in tags:
        body = body.replace(escape(tag), tag)
    return body


def escape_rules(text: str) -> str:
    """Escape the text of an inference line, where two dashes end the line and commas part the rules."""
    return re.sub(r"(\\.)|[-.:,]", _escape_in_rules, escape(text))


def _escape_in_rules(found: re.Match[str]) -> str:
    around = found.string[max(found.start() - 1, 0) : found.end() + 2]
    return found[0] if found[1] or re.match(r"\w(, |-)\w", around) else "\\" + found[0]


def as_title(name: str) -> str:
    """Return the nearest title that Argdown allows, for statements and arguments alike."""
    title = _NOT_IN_TITLES.sub(" ", name).lstrip("-+_! ").rstrip()
    return f"{title} node".lstrip() if not title or _RESERVED_TITLE.fullmatch(title) else title


def opening_words(text: str) -> str:
    """Name an untitled statement.

    >>> opening_words("Many people are free only then, since they work.")
    'Many people are free only'
    """
    return as_title(" ".join(text[:60].split()[:5]).rstrip(".,;:!?"))
