"""The parser's network: a BERT encoder, two taggers for the words, and a scorer for every pair of nodes."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

SHAPES = 6
_OFFSETS = torch.tensor([-20, -12, -8, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 7, 11, 19])
_MASKED = -1e4


@dataclass(frozen=True)
class Config:
    """The sizes of a network, and the names of its outputs.

    A word gives the node that it spells, of one of the `kinds`, and one of the `bundles` of nodes that it implies:
    "teacher" spells teach-01 and implies person. The first kind, bundle and role each stand for none.
    """

    kinds: list[str]
    bundles: list[list[str]]
    roles: list[str]
    pieces: int = 30522
    width: int = 384
    layers: int = 6
    node_width: int = 256
    node_layers: int = 2
    pair_width: int = 160

    @cached_property
    def implied(self) -> list[str]:
        """The labels that occur in bundles."""
        return sorted({label for bundle in self.bundles for label in bundle})

    @cached_property
    def node_types(self) -> dict[str, int]:
        """The number of each kind, and of each implied label, which is written behind a plus sign."""
        return {name: number for number, name in enumerate([*self.kinds, *(f"+{label}" for label in self.implied)])}


class Layer(nn.Module):
    """A BERT layer whose attention takes an additive bias."""

    def __init__(self, width: int, inner_width: int) -> None:
        super().__init__()
        self.attention = nn.Linear(width, 3 * width)
        self.mix = nn.Linear(width, width)
        self.mix_norm = nn.LayerNorm(width, eps=1e-12)
        self.expand = nn.Linear(width, inner_width)
        self.reduce = nn.Linear(inner_width, width)
        self.reduce_norm = nn.LayerNorm(width, eps=1e-12)

    def forward(self, states: Tensor, bias: Tensor) -> Tensor:
        """Return the next states, of shape (batch, length, width)."""
        query, key, value = self.attention(states).unflatten(-1, (3, -1, 32)).permute(2, 0, 3, 1, 4).contiguous()
        weights = (query @ key.mT * 32**-0.5 + bias).softmax(-1)
        states = self.mix_norm(states + self._drop(self.mix((weights @ value).transpose(1, 2).flatten(2))))
        update = self.reduce(functional.gelu(self.expand(states)))
        return cast(Tensor, self.reduce_norm(states + self._drop(update)))

    def _drop(self, update: Tensor) -> Tensor:
        """Apply dropout with one mask for all positions, since drawing random numbers is slow on a CPU."""
        return update * functional.dropout(torch.ones_like(update[:, :1]), 0.1) if self.training else update


class Encoder(nn.Module):
    """An uncased BERT that also sees the shape of each word, such as its capitals."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.pieces = nn.Embedding.from_pretrained(torch.zeros(config.pieces, config.width))  # type: ignore[no-untyped-call]
        self.positions = nn.Parameter(torch.zeros(512, config.width))
        self.shapes = nn.Embedding(SHAPES, config.width)
        self.norm = nn.LayerNorm(config.width, eps=1e-12)
        self.layers = nn.ModuleList(Layer(config.width, 4 * config.width) for _ in range(config.layers))

    def forward(self, pieces: Tensor, shapes: Tensor, owners: Tensor) -> Tensor:
        """Return a state for each word: the mean of its pieces. `owners` counts words from 1, and 0 is none."""
        states: Tensor = self.norm(self.pieces(pieces) + self.shapes(shapes) + self.positions[: pieces.size(1)])
        bias = (pieces == 0)[:, None, None, :] * _MASKED
        for layer in self.layers:
            states = layer(states, bias)
        membership = functional.one_hot(owners)[..., 1:].mT.float()
        return functional.normalize(membership, p=1, dim=-1) @ states


class Tagger(nn.Module):
    """Scores the kind of node that each word spells, and the bundle of nodes that it implies."""

    members: Tensor

    def __init__(self, config: Config) -> None:
        super().__init__()
        kinds = len(config.kinds)
        self.hidden = nn.Linear(config.width + 2 * kinds, config.width)
        self.kind = nn.Linear(config.width, kinds)
        self.trust = nn.Parameter(torch.tensor([[1.0], [0.3]]))
        self.implied = nn.Linear(config.width, len(config.implied))
        self.bundle_bias = nn.Parameter(torch.tensor([-4.0 * len(bundle) for bundle in config.bundles]))
        members = [[float(label in bundle) for label in config.implied] for bundle in config.bundles]
        self.register_buffer("members", torch.tensor(members), persistent=False)

    def forward(self, words: Tensor, evidence: Tensor) -> tuple[Tensor, Tensor]:
        """Return the scores of kinds and of bundles. `evidence` holds the lexicon's counts."""
        evidence = (4 * evidence).log1p()
        hidden = functional.gelu(self.hidden(torch.cat([words, evidence.flatten(-2) / 4], dim=-1)))
        kinds = self.kind(hidden) + (self.trust * evidence).sum(-2)
        return kinds, self.implied(hidden) @ self.members.T + self.bundle_bias


class Linker(nn.Module):
    """Scores each node as the head of each other node, and the role between the two."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        width, offsets = config.node_width, len(_OFFSETS) + 1
        self.word = nn.Linear(config.width, width)
        self.types = nn.Embedding(len(config.node_types), width)
        self.attention_bias = nn.Embedding(offsets, width // 32)
        self.layers = nn.ModuleList(Layer(width, 2 * width) for _ in range(config.node_layers))
        self.ends = nn.Linear(width, 4 * config.pair_width)
        self.offsets = nn.Linear(offsets, config.pair_width, bias=False)
        self.scores = nn.Linear(config.pair_width, 1 + len(config.roles))
        self.top = nn.Linear(width, 1)
        nn.init.normal_(self.types.weight, std=0.3)
        nn.init.constant_(self.scores.bias[1:2], 6.0)  # Most pairs have no role.

    def forward(self, words: Tensor, anchors: Tensor, types: Tensor) -> tuple[Tensor, Tensor]:
        """Return head scores (batch, dependent, head) and role scores (batch, dependent, head, role).

        `anchors` holds each node's word, and `types` its type, or 0 for padding. The top is its own head.
        """
        nodes = self.word(words).take_along_dim(anchors[..., None], dim=1) + self.types(types)
        buckets = torch.bucketize(anchors[:, None, :] - anchors[:, :, None], _OFFSETS)
        offsets = functional.one_hot(buckets, len(_OFFSETS) + 1).float()
        padding = (types == 0)[:, None, :] * _MASKED
        bias = (offsets @ self.attention_bias.weight).permute(0, 3, 1, 2) + padding[:, None]
        for layer in self.layers:
            nodes = layer(nodes, bias)
        dependent, dependent_gate, head, head_gate = self.ends(nodes).chunk(4, dim=-1)
        pairs = dependent[:, :, None] + head[:, None] + dependent_gate[:, :, None] * head_gate[:, None]
        scores = self.scores((pairs + self.offsets(offsets)).relu())
        affinity = dependent_gate @ head.mT * dependent.size(-1) ** -0.5
        heads = (scores[..., 0] + affinity).diagonal_scatter(self.top(nodes)[..., 0], dim1=1, dim2=2)
        return heads + padding, scores[..., 1:]


class Network(nn.Module):
    """The three parts, which run one after another."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.encoder = Encoder(config)
        self.tagger = Tagger(config)
        self.linker = Linker(config)
