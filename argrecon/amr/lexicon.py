"""What the words of the training data spelt: evidence for the tagger, and the spelling of its tags."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from argrecon.amr.labels import NOTHING, NUMBER, PLAIN, STRING, kind_of
from argrecon.amr.numbers import read_number
from argrecon.amr.words import lemma

# Endings that derive a word from its concept: "pollution" from pollute, "regulatory" from regulate.
_ENDING = re.compile(r"(?:ation|ion|ment|ing|ed|er|or|ory|ive|able|ability|ness|ity|ance|ence|ally|ly|al)s?$")


class Lexicon:
    """Counts of the labels that each word spelt. The empty label counts the times that it spelt none."""

    def __init__(self, counts: Mapping[str, Mapping[str, int]], kinds: Sequence[str]) -> None:
        self.counts = counts
        self.kinds = kinds
        self._positions = {kind: position for position, kind in enumerate(kinds)}

    def evidence(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Return how often each word, and its lemma, spelt each kind of label: an array of words by 2 by kinds."""
        evidence = np.zeros((len(words), 2, len(self.kinds)), dtype=np.float32)
        for row, word in zip(evidence, words, strict=True):
            for cells, form in zip(row, (word.lower(), lemma(word)), strict=True):
                for label, count in self.counts.get(form, {}).items():
                    cells[self._positions[kind_of(label) if label else NOTHING]] += count
        return evidence

    def spell(self, words: Sequence[str], position: int, kind: str) -> str | None:
        """Return the label of the given kind that a word spells, or None if it can spell none."""
        word = words[position]
        if kind == NOTHING:
            return None
        if kind == NUMBER:
            number = read_number(words[position:])
            return f"={number}" if number else self._recall(word.lower(), kind) or self.spell(words, position, PLAIN)
        if known := self._recall(word.lower(), kind):
            return known
        if not word[0].isalnum():
            return None
        if kind == STRING:
            return f'="{word.capitalize() if word.islower() else word}"'
        return self._recall(lemma(word), kind) or self._derive(word, "" if kind == PLAIN else kind)

    def _recall(self, form: str, kind: str) -> str | None:
        counts = self.counts.get(form, {})
        return max(
            (label for label in counts if label and kind_of(label) == kind), key=counts.__getitem__, default=None
        )

    def _derive(self, word: str, sense: str) -> str:
        """Make a concept of an unknown word: a known frame that it derives from, or else its lemma."""
        stem = re.sub(r"\W", "", lemma(word)) or word.lower()
        if not sense:
            return stem
        root = _ENDING.sub("", word.lower())
        frames = (guess + sense for guess in (stem, root, root + "e", root + "ate", root[:-1]))
        return next((frame for frame in frames if frame in self._labels), stem + sense)

    @cached_property
    def _labels(self) -> set[str]:
        return {label for labels in self.counts.values() for label in labels}
