"""Judge by spelling alone whether a word stands for a node."""

from functools import lru_cache
from os.path import commonprefix

import numpy as np
from numpy.typing import NDArray

from argrecon.amr.labels import NUMBER, PLAIN, STRING, kind_of, stem_of
from argrecon.amr.numbers import read_number
from argrecon.amr.words import lemma
from argrecon.research.parser.corpus import ParsedSentence

_PREFIXES = ("un", "in", "im", "ir", "il", "non", "dis", "en", "re")


def match_spellings(sentence: ParsedSentence) -> NDArray[np.float64]:
    """Return how well each word (column) spells each node (row), from 0 to 1."""
    words = [word.lower() for word in sentence.words]
    forms = [_forms(word) for word in words]
    scores = np.zeros((len(sentence.labels), len(words)))
    for node, label in enumerate(sentence.labels):
        kind, stem = kind_of(label), stem_of(label)
        if kind == NUMBER:
            if stem[:1].isdigit():
                scores[node] = [read_number(words[start : start + 5]) == stem for start in range(len(words))]
        elif kind == PLAIN and "-" in stem:
            continue  # Phrases such as at-least have no one word that spells them.
        else:
            stem = stem.replace(".", "") if kind == STRING else stem
            for variant, weight in _forms(stem.split("-")[0], inflected=False).items():
                for position, word_forms in enumerate(forms):
                    for form, form_weight in word_forms.items():
                        if form[:2] == variant[:2]:
                            score = weight * form_weight * _resemblance(form, variant)
                            scores[node, position] = max(scores[node, position], score)
    return scores


@lru_cache(maxsize=1 << 17)
def _forms(word: str, *, inflected: bool = True) -> dict[str, float]:
    """Return the forms under which a word is compared, each with the trust that it deserves."""
    forms = {word.removeprefix(prefix): 0.3 for prefix in _PREFIXES if len(word) - len(prefix) > 3}
    forms[word] = 1.0
    if inflected:
        forms[lemma(word)] = forms[word.replace(".", "")] = 1.0
    return forms


@lru_cache(maxsize=1 << 18)
def _resemblance(word: str, stem: str) -> float:
    if word == stem:
        return 1.0
    shared = len(commonprefix([word, stem]))
    if shared >= 3 and (shared >= len(stem) - 1 or (shared >= 4 and shared >= 0.55 * len(stem))):
        return 0.5 * shared / max(len(word), len(stem))
    return 0.0
