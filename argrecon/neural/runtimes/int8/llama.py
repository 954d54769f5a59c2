"""A language model of the Llama family, SmolLM2 and SmolLM3 included: its graph, and a pass through it."""

from collections.abc import Sequence
from math import prod
from mmap import mmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from argrecon.neural.runtimes.int8.graph import GraphWriter, Value
from argrecon.neural.runtimes.int8.linear import BLOCK, Weights, linears
from argrecon.neural.runtimes.int8.session import Session

Memory = NDArray[np.float32]  # layer, key or value, row, group of heads, position, channel


def fits(config: dict[str, Any]) -> bool:
    """Tell whether a config.json describes the one variant that is implemented here."""
    return (
        config.get("model_type") in ("llama", "smollm3")
        and (config.get("hidden_act"), _rotation(config).get("rope_type", "default")) == ("silu", "default")
        and not config.get("use_sliding_window")
        and config["hidden_size"] % BLOCK == config["intermediate_size"] % BLOCK == _head_width(config) % 16 == 0
        and config.get("head_dim") in (None, _head_width(config))
    )


def build(graph: GraphWriter, config: dict[str, Any], weights: Weights) -> None:
    def norm(module: str, states: Value) -> Value:
        scale = graph.weight(weights[f"{module}.weight"])
        return str(graph.SimplifiedLayerNormalization(states, scale, axis=-1, epsilon=config["rms_norm_eps"]))

    lasts, longest = graph.input("lasts", np.int32), graph.input("longest", np.int32)
    turns = graph.input("cosines", np.float32), graph.input("sines", np.float32)
    words = graph.weight(weights["model.embed_tokens.weight"].astype(np.float16))
    states = graph.Cast(graph.Gather(words, graph.input("tokens", np.int64)), to=1)
    rotated = config.get("no_rope_layers") or [1] * config["num_hidden_layers"]  # SmolLM3 has 0 for each fourth
    for at in range(config["num_hidden_layers"]):
        layer = f"model.layers.{at}"
        memories = [f"{at}.keys", f"{at}.values"]
        projections = (f"{layer}.self_attn.{name}_proj" for name in "qkv")
        context = graph.GroupQueryAttention(
            *linears(graph, weights, norm(f"{layer}.input_layernorm", states), *projections),
            *(graph.input(f"old {name}", np.float32) for name in memories),
            lasts,
            longest,
            *(turns if rotated[at] else ()),
            outputs=[f"{at}.context", *memories],
            num_heads=config["num_attention_heads"],
            kv_num_heads=_groups(config),
            do_rotary=rotated[at],
        )
        for name in memories:
            graph.output(name, name)
        states = graph.Add(states, *linears(graph, weights, context, f"{layer}.self_attn.o_proj"))
        normed = norm(f"{layer}.post_attention_layernorm", states)
        gate, value = linears(graph, weights, normed, f"{layer}.mlp.gate_proj", f"{layer}.mlp.up_proj")
        inner = graph.Mul(graph.QuickGelu(gate, alpha=1.0), value)  # with this alpha, it is SiLU
        states = graph.Add(states, *linears(graph, weights, inner, f"{layer}.mlp.down_proj"))
    finals = graph.GatherND(states, graph.input("finals", np.int64), batch_dims=1)
    head = "lm_head" if "lm_head.weight" in weights else "model.embed_tokens"
    [logits] = linears(graph, weights, norm("model.norm", finals), head)
    graph.TopK(graph.LogSoftmax(graph.Flatten(logits)), graph.input("count", np.int64), outputs=["scores", "choices"])
    graph.output("scores", "scores")
    graph.output("choices", "choices", np.int64)


class Llama:
    def __init__(self, config: dict[str, Any], session: Session) -> None:
        self._config, self._session = config, session
        self._vocabulary: int = config["vocab_size"]
        width, base = _head_width(config), _rotation(config).get("rope_theta") or config.get("rope_theta", 10_000)
        self._frequencies = float(base) ** (-np.arange(0, width, 2) / width)

    def new_memory(self, rows: int, length: int) -> Memory:
        """Return room for the keys and values of some texts. Pages that are never written cost nothing."""
        config = self._config
        shape = (config["num_hidden_layers"], 2, rows, _groups(config), length, _head_width(config))
        return np.frombuffer(mmap(-1, 4 * prod(shape)), np.float32).reshape(shape)  # numpy would take huge pages

    def read(
        self, texts: Sequence[Sequence[int]], known: Sequence[int], memory: Memory, count: int
    ) -> list[list[tuple[float, int]]]:
        """Add each text to its row of the memory, and return its likeliest next tokens with their log-probabilities.

        ``known`` counts the tokens that each row holds already. Either all rows are empty, or each text is one token.
        """
        sizes = np.array([len(text) for text in texts])
        tokens = np.zeros((len(texts), sizes.max()), np.int64)
        for row, text in zip(tokens, texts, strict=True):
            row[: len(text)] = text
        angles = np.outer(np.arange(max(sizes + known)), self._frequencies)
        inputs = {
            "tokens": tokens,
            "finals": (sizes - 1).reshape(-1, 1, 1),
            "lasts": (sizes + known - 1).astype(np.int32),
            "longest": np.array(len(angles), np.int32),
            "cosines": np.cos(angles).astype(np.float32),
            "sines": np.sin(angles).astype(np.float32),
            "count": np.array([min(count, self._vocabulary)]),
        }
        updated = {
            f"{at}.{name}": part
            for at, layer in enumerate(memory)
            for name, part in zip(("keys", "values"), layer, strict=True)
        }
        inputs |= {f"old {name}": part for name, part in updated.items()}
        scores, choices = self._session.run(inputs, ["scores", "choices"], into=updated)
        return [list(zip(*row, strict=True)) for row in zip(scores.tolist(), choices.tolist(), strict=True)]


def _rotation(config: dict[str, Any]) -> dict[str, Any]:
    if scaling := config.get("rope_scaling"):
        return {"rope_type": scaling.get("type"), **scaling}
    return config.get("rope_parameters") or {}


def _head_width(config: dict[str, Any]) -> int:
    return int(config["hidden_size"] // config["num_attention_heads"])


def _groups(config: dict[str, Any]) -> int:
    """The heads of a group share their keys and values."""
    return int(config.get("num_key_value_heads") or config["num_attention_heads"])
