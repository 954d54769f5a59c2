"""A Llama language model in int8, without transformers. Texts of any lengths share a pass, with no padding."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from argrecon.neural import int8


@dataclass
class Reading:
    """The tokens of one text that are to be read next, and what the model remembers of the earlier ones."""

    tokens: list[int]
    positions: list[int]
    visible: Tensor  # for each new token, which of the earlier and the new ones it may look at
    wanted: int  # how many of the last tokens need a prediction
    memory: dict[int, Tensor] = field(default_factory=dict)  # each layer's keys and values


def fits(config: dict[str, Any]) -> bool:
    """Tell whether a config.json describes the one variant that is implemented here."""
    rotation = config.get("rope_scaling") or config.get("rope_parameters") or {"rope_type": "default"}
    return (
        (config.get("model_type"), config.get("hidden_act"), rotation.get("rope_type")) == ("llama", "silu", "default")
        and config["hidden_size"] % int8.BLOCK == config["intermediate_size"] % int8.BLOCK == 0
        and config.get("head_dim") in (None, config["hidden_size"] // config["num_attention_heads"])
    )


@torch.inference_mode()
def convert(model: Any) -> dict[str, Tensor]:
    """Return what `Llama` needs of a transformers model."""
    body = model.model
    tensors = {"words": body.embed_tokens.weight, "norm": body.norm.weight.float()}
    tensors |= {"frequencies": body.rotary_emb.inv_freq.float(), **int8.quantise("head", model.lm_head)}
    for at, layer in enumerate(body.layers):
        attention, mlp = layer.self_attn, layer.mlp
        tensors[f"{at}.attend_norm"] = layer.input_layernorm.weight.float()
        tensors[f"{at}.expand_norm"] = layer.post_attention_layernorm.weight.float()
        tensors |= int8.quantise(f"{at}.attend", attention.q_proj, attention.k_proj, attention.v_proj)
        tensors |= int8.quantise(f"{at}.mix", attention.o_proj)
        tensors |= int8.quantise(f"{at}.expand", mlp.gate_proj, mlp.up_proj)
        tensors |= int8.quantise(f"{at}.reduce", mlp.down_proj)
    return tensors


class Llama:
    def __init__(self, config: dict[str, Any], tensors: dict[str, Tensor]) -> None:
        self._heads, self._epsilon = config["num_attention_heads"], config["rms_norm_eps"]
        self._groups = config.get("num_key_value_heads") or self._heads  # a group of heads shares keys and values
        self._tensors = tensors
        self._head = int8.Linear("head", tensors)
        self._layers = [
            [int8.Linear(f"{at}.{name}", tensors) for name in ("attend", "mix", "expand", "reduce")]
            for at in range(config["num_hidden_layers"])
        ]
        self.bytes_a_token: int = 8 * len(self._layers) * config["hidden_size"] * self._groups // self._heads

    @torch.inference_mode()
    def __call__(self, readings: Sequence[Reading]) -> Sequence[Tensor]:
        """Return the log-probabilities of what follows each reading's wanted tokens, and add to its memory."""
        sizes = [len(reading.tokens) for reading in readings]
        states = self._tensors["words"][[token for reading in readings for token in reading.tokens]].float()
        angles = torch.tensor([at for reading in readings for at in reading.positions])[:, None, None]
        angles = angles * self._tensors["frequencies"]
        turn = torch.cat([angles.cos()] * 2, -1), torch.cat([-angles.sin(), angles.sin()], -1)
        shared = self._heads // self._groups
        masks = [torch.where(reading.visible, 0.0, -torch.inf).repeat_interleave(shared, 0) for reading in readings]
        for at, (attend, mix, expand, reduce) in enumerate(self._layers):
            queries, pairs = self._split(attend(self._norm(f"{at}.attend_norm", states)), *turn)
            contexts = []
            for reading, mask, query, pair in zip(
                readings, masks, queries.split([size * shared for size in sizes], 2), pairs.split(sizes, 3), strict=True
            ):
                memory = reading.memory[at] = (
                    torch.cat([reading.memory[at], pair], 3) if at in reading.memory else pair.clone()
                )
                contexts.append(functional.scaled_dot_product_attention(query, memory[0], memory[1], mask))
            context = torch.cat(contexts, 2).view(self._groups, len(states), -1).transpose(0, 1).flatten(1)
            states = mix(context).add_(states)
            gate, value = expand(self._norm(f"{at}.expand_norm", states)).chunk(2, 1)
            states = reduce(functional.silu(gate).mul_(value)).add_(states)
        ends = zip(readings, accumulate(sizes), strict=True)
        wanted = [row for reading, end in ends for row in range(end - reading.wanted, end)]
        scores = self._head(self._norm("norm", states[wanted])).log_softmax(-1)
        return torch.split(scores, [reading.wanted for reading in readings])

    def _split(self, tokens: Tensor, cosines: Tensor, sines: Tensor) -> tuple[Any, Any]:
        """Return queries (1, group, token and head, channel), and keys with values (2, 1, group, token, channel)."""
        heads = tokens.view(len(tokens), self._heads + 2 * self._groups, -1)
        turned = heads[:, : self._heads + self._groups]
        swapped = turned.roll(turned.size(-1) // 2, -1)
        turned.mul_(cosines).add_(swapped.mul_(sines))
        queries = heads[:, : self._heads].unflatten(1, (self._groups, -1)).transpose(0, 1).flatten(1, 2)  # type: ignore[no-untyped-call]
        return queries[None], heads[:, self._heads :].unflatten(1, (2, 1, -1)).permute(1, 2, 3, 0, 4)  # type: ignore[no-untyped-call]

    def _norm(self, name: str, states: Tensor) -> Tensor:
        return functional.rms_norm(states, [states.size(1)], self._tensors[name], self._epsilon)
