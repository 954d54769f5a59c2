"""Choose the nodes of a passage from the tagger's scores."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from torch import Tensor

from argrecon.amr.affixes import drops_affix, positive_form
from argrecon.amr.graphs import EMPTY, Node
from argrecon.amr.labels import NEGATION, PLAIN, is_constant, stem_of
from argrecon.amr.model import Model
from argrecon.amr.words import Word


class TaggedNode(NamedTuple):
    """A node, the position of its word, and its type as the linker knows it."""

    node: Node
    word: int
    type: int


def choose_nodes(words: Sequence[Word], kind_scores: Tensor, bundle_scores: Tensor, model: Model) -> list[TaggedNode]:
    """Return the nodes that the words imply and spell, in word order. At least one is a concept."""
    config, texts = model.config, [word.text for word in words]
    kinds, bundles = kind_scores.argmax(-1).tolist(), bundle_scores.argmax(-1).tolist()
    mentions = []
    for position, word in enumerate(words):
        types = _choose_types(texts, position, config.kinds[kinds[position]], config.bundles[bundles[position]], model)
        span = (word.start, word.end)
        mentions += [TaggedNode(Node(label, span), position, config.node_types[name]) for label, name in types.items()]
    if all(is_constant(mention.node.label) for mention in mentions):
        mentions.append(TaggedNode(Node(EMPTY), 0, config.node_types[PLAIN]))
    return mentions


def _choose_types(words: Sequence[str], position: int, kind: str, bundle: list[str], model: Model) -> dict[str, str]:
    """Return a word's labels with their types. A negative affix shows either as a negation or in the concept."""
    word, implied = words[position], set(bundle)
    label = model.lexicon.spell(words, position, kind)
    if label and not is_constant(label) and (positive := positive_form(word)):
        if "possible-01" in implied and re.match("un(?!der|i[fn])", stem_of(label)):
            label = model.lexicon.spell([positive], 0, kind)  # "Unworkable" must not come out as possible.
            implied.add(NEGATION)
        elif drops_affix(word, label):
            implied.add(NEGATION)
        elif NEGATION in implied and stem_of(label)[:4] == word.lower()[:4]:  # It would be negated twice.
            if positive in model.lexicon.counts:
                label = model.lexicon.spell([positive], 0, kind)
            else:
                implied.remove(NEGATION)
    if word.lower() == "not" and [text.lower() for text in words[position + 1 : position + 2]] == ["only"]:
        implied.discard(NEGATION)  # "Not only A but also B" asserts A.
    return {name: f"+{name}" for name in sorted(implied)} | ({label: kind} if label else {})
