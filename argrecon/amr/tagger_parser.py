"""The small parser, which tags the words with nodes and then links the nodes."""

from collections.abc import Sequence
from itertools import islice

import penman
import torch

from argrecon.amr.graphs import Node, join_passages, to_graph
from argrecon.amr.inputs import Inputs, batch_by_length, encode_words, pad, stack_inputs
from argrecon.amr.linking import link_nodes
from argrecon.amr.model import Model
from argrecon.amr.tagging import choose_nodes
from argrecon.amr.words import Word, split_passages, split_words

_BATCH_PIECES = 768


class TaggerParser:
    """Parses with a model that `argrecon.research.parser` made."""

    def __init__(self, model: Model) -> None:
        self._model = model

    def parse(self, sentences: Sequence[str]) -> list[penman.Graph]:
        """Return a graph for each sentence, in order."""
        texts = [list(split_passages(split_words(sentence))) for sentence in sentences]
        tops = iter(self._parse_passages([passage for text in texts for passage in text]))
        return [to_graph(join_passages(list(islice(tops, len(text))))) for text in texts]

    def _parse_passages(self, passages: Sequence[Sequence[Word]]) -> list[Node]:
        model = self._model
        inputs = [encode_words([word.text for word in words], model.tokenizer, model.lexicon) for words in passages]
        tops: dict[int, Node] = {}
        for batch in batch_by_length([len(item.pieces) for item in inputs], _BATCH_PIECES):
            parsed = self._parse_batch([passages[i] for i in batch], stack_inputs([inputs[i] for i in batch]))
            tops.update(zip(batch, parsed, strict=True))
        return [tops[position] for position in range(len(passages))]

    @torch.inference_mode()
    def _parse_batch(self, passages: Sequence[Sequence[Word]], inputs: Inputs) -> list[Node]:
        network = self._model.network
        states = network.encoder(inputs.pieces, inputs.shapes, inputs.owners)
        mentions = [
            choose_nodes(words, kinds[: len(words)], bundles[: len(words)], self._model)
            for words, kinds, bundles in zip(passages, *network.tagger(states, inputs.evidence), strict=True)
        ]
        anchors = pad(torch.tensor([mention.word for mention in row]) for row in mentions)
        types = pad(torch.tensor([mention.type for mention in row]) for row in mentions)
        tops = []
        for row, heads, roles in zip(mentions, *network.linker(states, anchors, types), strict=True):
            size = len(row)
            head_scores = heads[:size, :size].log_softmax(-1).double().numpy()
            role_odds = roles[:size, :size].softmax(-1).double().numpy()
            tops.append(link_nodes([mention.node for mention in row], head_scores, role_odds, self._model.config.roles))
        return tops
