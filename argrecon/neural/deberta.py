"""DeBERTa-v3 as a classifier in int8, without transformers: no padding, and the positions projected once for all."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from argrecon.neural import int8

BATCH_TOKENS = 384  # enough to keep the kernels busy, and few enough for the states to stay in the CPU's cache
_V3 = {
    "model_type": "deberta-v2",
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "position_buckets": 256,
    "max_position_embeddings": 512,
    "max_relative_positions": -1,
    "type_vocab_size": 0,
    "hidden_act": "gelu",
    "pooler_hidden_act": "gelu",
}


def fits(config: dict[str, Any]) -> bool:
    """Tell whether a config.json describes the one variant that is implemented here."""
    return (
        _V3.items() <= config.items()
        and all(kind in config.get("pos_att_type", ()) for kind in ("c2p", "p2c"))
        and not config.get("conv_kernel_size")
        and config.get("embedding_size", config["hidden_size"]) == config["hidden_size"]
        and config["hidden_size"] % int8.BLOCK == config["intermediate_size"] % int8.BLOCK == 0
    )


@torch.inference_mode()
def convert(model: Any) -> dict[str, Tensor]:
    """Return what `Deberta` needs of a transformers model."""
    embeddings, encoder = model.deberta.embeddings, model.deberta.encoder
    distances = encoder.get_rel_embedding().float()
    tensors = {"words": embeddings.word_embeddings.weight}
    plain = {"norm": embeddings.LayerNorm, "pooler": model.pooler.dense, "classifier": model.classifier}
    for at, layer in enumerate(encoder.layer):
        attention, mix = layer.attention.self, layer.attention.output
        plain |= {f"{at}.mix_norm": mix.LayerNorm, f"{at}.reduce_norm": layer.output.LayerNorm}
        tensors |= int8.quantise(f"{at}.attend", attention.query_proj, attention.key_proj, attention.value_proj)
        tensors |= int8.quantise(f"{at}.mix", mix.dense)
        tensors |= int8.quantise(f"{at}.expand", layer.intermediate.dense)
        tensors |= int8.quantise(f"{at}.reduce", layer.output.dense)
        for name, part in {"queries": attention.query_proj, "keys": attention.key_proj}.items():
            tensors[f"{at}.{name}"] = functional.linear(distances, part.weight.float(), part.bias.float())
    for name, module in plain.items():
        tensors |= {f"{name}.weight": module.weight.float(), f"{name}.bias": module.bias.float()}
    return tensors


class Deberta:
    def __init__(self, config: dict[str, Any], tensors: dict[str, Tensor]) -> None:
        self._heads, self._epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        self._tensors = tensors
        self._layers = [
            [int8.Linear(f"{at}.{name}", tensors) for name in ("attend", "mix", "expand", "reduce")]
            for at in range(config["num_hidden_layers"])
        ]

    @torch.inference_mode()
    def __call__(self, rows: Sequence[list[int]]) -> Tensor:
        """Return the logits of each row of token ids."""
        order = sorted(range(len(rows)), key=lambda at: len(rows[at]))
        logits = torch.cat([self._forward(batch) for batch in _batches([rows[at] for at in order])])
        return logits[torch.tensor(order).argsort()]

    def _forward(self, rows: list[list[int]]) -> Tensor:
        """The tokens of all the rows lie end to end. Only attention needs to know where a row stops."""
        lengths = [len(row) for row in rows]
        runs = [(length, len(list(same))) for length, same in groupby(lengths)]
        distances = _distance_rows(max(lengths))
        ids = torch.tensor([token for row in rows for token in row])
        states = self._norm("norm", self._tensors["words"][ids].float())
        for at, (attend, mix, expand, reduce) in enumerate(self._layers):
            positions = self._tensors[f"{at}.queries"][distances], self._tensors[f"{at}.keys"][distances.flip(0)]
            parts = attend(states).split([length * count for length, count in runs])  # type: ignore[no-untyped-call]
            context = torch.cat(
                [self._attention(part, length, *positions) for part, (length, _) in zip(parts, runs, strict=True)]
            )
            if at == len(self._layers) - 1:  # the classifier reads each row's first token alone
                firsts = list(accumulate(lengths[:-1], initial=0))
                states, context = states[firsts], context[firsts]
            states = self._norm(f"{at}.mix_norm", mix(context).add_(states))
            states = self._norm(f"{at}.reduce_norm", reduce(functional.gelu(expand(states))).add_(states))
        pooled = functional.gelu(functional.linear(states, *self._affine("pooler")))
        return functional.linear(pooled, *self._affine("classifier"))

    def _attention(self, tokens: Tensor, length: int, queries: Tensor, keys: Tensor) -> Tensor:
        """Attend within rows of one length: word to word, word to distance, and distance to word."""
        heads, middle = self._heads, len(keys) // 2
        query, key, value = tokens.unflatten(1, (3, heads, -1)).permute(1, 2, 0, 3).contiguous()  # type: ignore[no-untyped-call]
        shape = (heads, len(tokens) // length, length, -1)

        def against(words: Tensor, table: Tensor) -> Tensor:
            """Score each word against every distance, and shift each row so that a column is a word again."""
            scores = words @ table[middle - length + 1 : middle + length].view(2 * length - 1, heads, -1).permute(
                1, 2, 0
            )
            head, row, word, _ = scores.view(shape).stride()
            return scores.as_strided((*shape[:3], length), (head, row, word - 1, 1), length - 1)

        scores = (query.view(shape) @ key.view(shape).mT).add_(against(query, keys)).add_(against(key, queries).mT)
        context: Tensor = scores.mul_((3 * query.size(-1)) ** -0.5).softmax(-1) @ value.view(shape)
        return context.permute(1, 2, 0, 3).reshape(len(tokens), -1)

    def _norm(self, name: str, states: Tensor) -> Tensor:
        return functional.layer_norm(states, states.shape[1:], *self._affine(name), self._epsilon)

    def _affine(self, name: str) -> tuple[Tensor, Tensor]:
        return self._tensors[f"{name}.weight"], self._tensors[f"{name}.bias"]


def _batches(rows: list[list[int]]) -> Iterator[list[list[int]]]:
    """Cut the rows into batches with about equal numbers of tokens."""
    ends = list(accumulate(map(len, rows)))
    count = math.ceil(ends[-1] / BATCH_TOKENS)
    for _, batch in groupby(zip(rows, ends, strict=True), lambda pair: (pair[1] - 1) * count // ends[-1]):
        yield [row for row, _ in batch]


def _distance_rows(length: int) -> Tensor:
    """Return the embedding's row for each distance from 1 - length to length - 1. Far ones share rows."""
    distances = torch.arange(1 - length, length)
    far = 128 + (127 * (distances.abs() / 128).log() / math.log(511 / 128)).ceil()
    return (torch.where(distances.abs() <= 128, distances, far * distances.sign()).long() + 256).clamp(0, 511)
