"""Align every node to a word, by expectation-maximisation in a hidden Markov model over the graph's tree.

A node likes the words that spell it or often occur with it, and those near the words of its neighbours.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import trange

from argrecon.amr.words import MAX_WORDS
from argrecon.research.parser.corpus import Arc, ParsedSentence
from argrecon.research.parser.spelling import match_spellings

Matrix = NDArray[np.float64]

ROUNDS = 5
_SMOOTHING = 8.0  # Keeps rare words from collecting the nodes that nothing spells.
_FLOOR = 1e-4
_DISTANCES = np.abs(np.arange(MAX_WORDS)[:, None] - np.arange(MAX_WORDS))
_NEARNESS = (1.0 + _DISTANCES) ** -1.2
_NAME_NEARNESS = np.where(_DISTANCES == 0, 50.0, _NEARNESS)


class Anchor(NamedTuple):
    """The position of a node's word, and whether that word spells the node."""

    word: int
    spelt: bool


def align(sentences: Sequence[ParsedSentence]) -> list[dict[int, Anchor]]:
    """Return the anchors of each sentence's nodes. A node with no likely word has none."""
    spellings = [match_spellings(sentence) for sentence in sentences]
    pairs, word_counts = _index_pairs(sentences)
    all_pairs = np.concatenate([indices.ravel() for indices in pairs])
    affinity = np.zeros(len(word_counts))
    for _ in trange(ROUNDS, desc="aligning", disable=None):
        beliefs = [
            _infer(sentence, spelling + _vacancy(spelling) * (affinity[indices] + _FLOOR))
            for sentence, spelling, indices in zip(sentences, spellings, pairs, strict=True)
        ]
        expected = np.bincount(all_pairs, np.concatenate([belief.ravel() for belief in beliefs]))
        affinity = expected / (word_counts + _SMOOTHING)
    return [_assign(*item) for item in zip(sentences, beliefs, spellings, strict=True)]


def _index_pairs(sentences: Sequence[ParsedSentence]) -> tuple[list[NDArray[np.intp]], NDArray[np.intp]]:
    """Number the distinct pairs of label and word. Return each sentence's pairs, and each pair's word frequency."""
    numbers: dict[str, int] = {}

    def number(texts: list[str]) -> NDArray[np.intp]:
        return np.array([numbers.setdefault(re.sub(r"\d", "0", text.lower()), len(numbers)) for text in texts])

    words = [number(sentence.words) for sentence in sentences]
    size = len(numbers)
    codes = [number(sentence.labels)[:, None] * size + row for sentence, row in zip(sentences, words, strict=True)]
    distinct, indices = np.unique(np.concatenate([code.ravel() for code in codes]), return_inverse=True)
    parts = np.split(indices, np.cumsum([code.size for code in codes])[:-1])
    pairs = [part.reshape(code.shape) for part, code in zip(parts, codes, strict=True)]
    return pairs, np.bincount(np.concatenate(words))[distinct % size]


def _vacancy(spelling: Matrix) -> Matrix:
    """Discount the words that spell some other node: die-01 belongs to "death", not to "penalty"."""
    return np.where(spelling.any(axis=0) & (spelling == 0), 0.4, 1.0)


def _infer(sentence: ParsedSentence, evidence: Matrix) -> Matrix:
    """Return each node's distribution over the words, by belief propagation up and down the tree."""
    size = len(sentence.words)

    def nearness(edge: Arc) -> Matrix:
        starts_name = edge.role == ":name" or (edge.role == ":op1" and sentence.labels[edge.head] == "name")
        return (_NAME_NEARNESS if starts_name else _NEARNESS)[:size, :size]

    beliefs, upward = evidence.copy(), {}
    for edge in reversed(sentence.tree):
        message = nearness(edge) @ beliefs[edge.dependent]
        upward[edge] = message / message.sum()
        beliefs[edge.head] *= upward[edge]
    for edge in sentence.tree:
        message = nearness(edge) @ (beliefs[edge.head] / upward[edge])
        beliefs[edge.dependent] *= message / message.sum()
    beliefs /= beliefs.sum(axis=1, keepdims=True)
    return beliefs


def _assign(sentence: ParsedSentence, beliefs: Matrix, spelling: Matrix) -> dict[int, Anchor]:
    """Anchor the surest nodes first. A word spells at most one node, and never carries a label twice."""
    anchors: dict[int, Anchor] = {}
    carried: set[tuple[int, str]] = set()
    spelt_words: set[int] = set()
    nodes, words = np.nonzero((beliefs > 0.02) | (spelling > 0))
    order = np.argsort(-(beliefs + 0.1 * spelling)[nodes, words], kind="stable")
    for node, word in zip(nodes[order].tolist(), words[order].tolist(), strict=True):
        label, spelt = sentence.labels[node], bool(spelling[node, word])
        if node in anchors or (word, label) in carried:
            continue
        if spelt and word in spelt_words:
            if np.count_nonzero(spelling[node]) > 1:
                continue
            spelt = False
        anchors[node] = Anchor(word, spelt)
        carried.add((word, label))
        if spelt:
            spelt_words.add(word)
    return anchors
