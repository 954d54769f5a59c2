"""Restate aligned graphs as what the network should output: tags for the words, and edges between their nodes."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from argrecon.amr.labels import NOTHING, kind_of
from argrecon.amr.lexicon import Lexicon
from argrecon.amr.network import Config
from argrecon.research.parser.aligner import Anchor
from argrecon.research.parser.corpus import Arc, ParsedSentence

# How often something must occur to become an output of the network.
_MIN_IMPLIED, _MIN_BUNDLE, _MIN_ROLE = 25, 4, 20


class Tag(NamedTuple):
    """The nodes of one word, by position: the one that it spells, and those that it implies, sorted by label."""

    spelt: int | None
    implied: list[int]


@dataclass(frozen=True)
class Tagged:
    """A sentence with a tag for each word."""

    sentence: ParsedSentence
    tags: list[Tag]

    def spelt_labels(self) -> list[str]:
        """Return the label that each word spells, or "" for none."""
        return ["" if tag.spelt is None else self.sentence.labels[tag.spelt] for tag in self.tags]

    def bundles(self) -> list[tuple[str, ...]]:
        """Return the labels that each word implies."""
        return [tuple(self.sentence.labels[node] for node in tag.implied) for tag in self.tags]


def tag_sentences(sentences: Sequence[ParsedSentence], alignments: Sequence[Mapping[int, Anchor]]) -> list[Tagged]:
    """Tag the words, and leave out the nodes that are too rare to learn.

    A rare label that keeps to one word, as teach-01 does to "taught", counts as spelt by it.
    """
    pairs = Counter(
        (sentence.words[anchor.word].lower(), sentence.labels[node])
        for sentence, anchors in zip(sentences, alignments, strict=True)
        for node, anchor in anchors.items()
        if not anchor.spelt
    )
    labels = Counter(label for _, label in pairs.elements())

    def tag(sentence: ParsedSentence, anchors: Mapping[int, Anchor]) -> Tagged:
        spelt = {anchor.word: node for node, anchor in anchors.items() if anchor.spelt}
        implied = defaultdict(list)
        for node in sorted(anchors, key=sentence.labels.__getitem__):
            word, label = anchors[node].word, sentence.labels[node]
            if anchors[node].spelt:
                continue
            if labels[label] >= _MIN_IMPLIED:
                implied[word].append(node)
            elif pairs[sentence.words[word].lower(), label] > 1:
                spelt.setdefault(word, node)
        return Tagged(sentence, [Tag(spelt.get(word), implied[word]) for word in range(len(sentence.words))])

    corpus = [tag(sentence, anchors) for sentence, anchors in zip(sentences, alignments, strict=True)]
    _trim_rare_bundles(corpus, labels)
    return corpus


def _trim_rare_bundles(corpus: Sequence[Tagged], labels: Counter[str]) -> None:
    """Drop the rarest nodes of a rare bundle until a common bundle remains."""
    bundles = Counter(bundle for tagged in corpus for bundle in tagged.bundles())
    for tagged in corpus:
        names = tagged.sentence.labels
        for _, implied in tagged.tags:
            while implied and bundles[tuple(names[node] for node in implied)] < _MIN_BUNDLE:
                implied.remove(min((labels[names[node]], node) for node in implied)[1])


def role_class(edge: Arc) -> str:
    """Return the role that the network predicts for an edge. Word order tells :op2 from :op3.

    >>> role_class(Arc(0, ":op3", 1)), role_class(Arc(0, ":ARG3", 1))
    (':op2', ':ARG3')
    """
    stem = edge.role.rstrip("0123456789")
    return f"{stem}2" if stem in (":op", ":snt") and edge.role != f"{stem}1" else edge.role


def build_config(corpus: Sequence[Tagged]) -> Config:
    """Collect the outputs that the network needs for a corpus."""
    kinds = {kind_of(label) for tagged in corpus for label in tagged.spelt_labels() if label}
    bundles = {bundle for tagged in corpus for bundle in tagged.bundles()} | {()}
    roles = Counter(role_class(edge) for tagged in corpus for edge in tagged.sentence.tree)
    return Config(
        kinds=[NOTHING, *sorted(kinds)],
        bundles=[list(bundle) for bundle in sorted(bundles)],
        roles=["", *sorted(role for role, count in roles.items() if count >= _MIN_ROLE)],
    )


def build_lexicon(corpus: Sequence[Tagged], config: Config) -> Lexicon:
    """Count the labels that each word spells."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for tagged in corpus:
        for word, label in zip(tagged.sentence.words, tagged.spelt_labels(), strict=True):
            counts[word.lower()][label] += 1
    return Lexicon(dict(counts), config.kinds)
