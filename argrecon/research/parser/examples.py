"""Training examples as tensors, and the loss on a batch of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from argrecon.amr.inputs import MASK, Inputs, encode_words, pad, stack_inputs
from argrecon.amr.labels import NEGATION, NOTHING, kind_of
from argrecon.amr.model import Model
from argrecon.amr.words import lemma
from argrecon.research.parser.corpus import SOURCE_WEIGHTS
from argrecon.research.parser.targets import Tagged, role_class

_LOGICAL_LABELS = {NEGATION, "or"}
_LOGICAL_WEIGHT = 1.6  # Sentences with negation, disjunction or a condition are shown more often.
_MASKING_RATE = 0.06
_IGNORED = -100


class Example(NamedTuple):
    """A sentence's inputs, its words' tags, its nodes, and its edges as rows of dependent, head and role."""

    weight: float
    inputs: Inputs
    kinds: Tensor
    bundles: Tensor
    anchors: Tensor
    types: Tensor
    edges: Tensor


def build_examples(corpus: Sequence[Tagged], model: Model) -> Iterator[Example]:
    """Yield an example for each sentence that has a node."""
    types = model.config.node_types
    bundle_numbers = {tuple(bundle): number for number, bundle in enumerate(model.config.bundles)}
    role_numbers = {role: number for number, role in enumerate(model.config.roles)}
    for tagged in corpus:
        sentence = tagged.sentence
        kinds = [types[kind_of(label) if label else NOTHING] for label in tagged.spelt_labels()]
        nodes: dict[int, tuple[int, int]] = {}
        for word, (spelt, implied) in enumerate(tagged.tags):
            nodes |= {node: (word, types[f"+{sentence.labels[node]}"]) for node in implied}
            if spelt is not None:
                nodes[spelt] = (word, kinds[word])
        if not nodes:
            continue
        places = {node: place for place, node in enumerate(nodes)}
        edges = [(places[0], places[0], _IGNORED)] if 0 in places else []
        edges += [
            (places[edge.dependent], places[edge.head], role_numbers.get(role_class(edge), _IGNORED))
            for edge in sentence.tree + sentence.reentrancies
            if edge.dependent in places and edge.head in places and edge.head != edge.dependent
        ]
        logical = _LOGICAL_LABELS & set(sentence.labels) or any(edge.role == ":condition" for edge in sentence.tree)
        anchors, node_types = torch.tensor(list(nodes.values())).T
        yield Example(
            weight=SOURCE_WEIGHTS[sentence.source] * (_LOGICAL_WEIGHT if logical else 1),
            inputs=_encode_as_unseen(sentence.words, kinds, model),
            kinds=torch.tensor(kinds),
            bundles=torch.tensor([bundle_numbers[bundle] for bundle in tagged.bundles()]),
            anchors=anchors,
            types=node_types,
            edges=torch.tensor(edges, dtype=torch.long).reshape(-1, 3),
        )


def _encode_as_unseen(words: Sequence[str], kinds: Sequence[int], model: Model) -> Inputs:
    """Take each word's own count out of the lexicon's evidence, or the network would trust it blindly."""
    inputs = encode_words(words, model.tokenizer, model.lexicon)
    evidence = inputs.evidence.numpy()
    for position, (word, kind) in enumerate(zip(words, kinds, strict=True)):
        evidence[position, :, kind] -= (1, lemma(word) == word.lower())
    return inputs


def compute_loss(batch: Sequence[Example], model: Model) -> Tensor:
    """Return the loss per word of the tags, the heads and the roles. A few word pieces are hidden from the encoder."""
    network = model.network
    pieces, shapes, owners, evidence = stack_inputs([example.inputs for example in batch])
    hidden = (owners > 0) & (torch.rand(pieces.shape) < _MASKING_RATE)
    words = network.encoder(pieces.masked_fill(hidden, MASK), shapes, owners)

    is_word = pad(torch.ones(len(example.kinds), dtype=torch.bool) for example in batch)
    kinds, bundles = network.tagger(words[is_word], evidence[is_word])
    loss = cross_entropy(kinds, torch.cat([example.kinds for example in batch]), reduction="sum")
    loss += cross_entropy(bundles, torch.cat([example.bundles for example in batch]), reduction="sum")

    types = pad(example.types for example in batch)
    heads, roles = network.linker(words, pad(example.anchors for example in batch), types)
    is_pair = (types > 0)[:, :, None] & (types > 0)[:, None, :]
    true_roles = torch.where(is_pair, 0, _IGNORED)
    for matrix, example in zip(true_roles, batch, strict=True):
        dependent, head, role = example.edges.T
        matrix[dependent, head] = role
    loss += cross_entropy(roles.flatten(0, 2), true_roles.flatten(), ignore_index=_IGNORED, reduction="sum")

    # Any parent of a re-entrant node will do as its head.
    is_edge = is_pair & (true_roles != 0)
    likelihood = heads.float().log_softmax(-1).masked_fill(~is_edge, -1e4).logsumexp(-1)
    loss -= likelihood[is_edge.any(-1)].sum()
    return loss / is_word.sum()
