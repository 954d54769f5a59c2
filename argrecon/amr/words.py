"""Split a sentence into the words that the parser tags."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import simplemma

MAX_WORDS = 80
"""The most words that the network reads at once."""

_WORD = re.compile(
    r"""
    (?:[a-z]\.){2,}                                 # U.S.
    | \d+(?:[.,]\d+)+                               # 1,000.5
    | \d+(?=(?:st|nd|rd|th|s|bn|m|km|kg|am|pm)\b)   # the number in 21st
    | \bcan(?=not\b) | [a-z]+(?=n't\b) | n't\b
    | \b(?:do|does|did|is|are|was|were|has|have|ca|wo|could|should|would)(?=nt\b)
    | '(?:s|re|ve|ll|d|m)\b
    | [^\W_]+
    | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_PLAIN_QUOTES = str.maketrans("\u2018\u2019\u00b4`\u201c\u201d", "''''\"\"")
_BREAKS = (".!?", ";:", ",")


class Word(NamedTuple):
    """A word, spelt out in full if it was contracted, and its place in the sentence."""

    text: str
    start: int
    end: int


def split_words(sentence: str) -> list[Word]:
    """Return the words and punctuation marks of a sentence.

    >>> [word.text for word in split_words("We can't wait.")]
    ['We', 'can', 'not', 'wait', '.']
    """
    words: list[Word] = []
    for match in _WORD.finditer(sentence.translate(_PLAIN_QUOTES)):
        text = match.group()
        if not text.isprintable():
            continue
        follows_word = bool(words) and words[-1].end == match.start()
        if text.lower() == "n't" or (text.lower() == "nt" and follows_word and words[-1].text.isalpha()):
            text = "not"
            if words:
                words[-1] = words[-1]._replace(text=_BEFORE_NOT.get(words[-1].text.lower(), words[-1].text))
        words.append(Word(text, *match.span()))
    return words


def split_passages(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    """Yield all the words in runs of at most `MAX_WORDS`, broken at the strongest punctuation at hand."""
    while len(words) > MAX_WORDS:
        end = find_break(words, MAX_WORDS)
        yield words[:end]
        words = words[end:]
    if words:
        yield words


def find_break(words: Sequence[Word], limit: int) -> int:
    """Return how many words, up to `limit`, come before the best place to break."""
    ends = (end for marks in _BREAKS for end in range(limit, limit // 8, -1) if words[end - 1].text in marks)
    return next(ends, limit)


@lru_cache(maxsize=1 << 16)
def lemma(word: str) -> str:
    """Return the dictionary form of a word, in lower case."""
    return simplemma.lemmatize(word.lower(), lang="en").lower()
