"""DeBERTa-v3 as a classifier: its graph, and a pass through it."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from argrecon.neural.runtimes.int8.graph import GraphWriter, Value
from argrecon.neural.runtimes.int8.linear import BLOCK, Weights, adapted, linears
from argrecon.neural.runtimes.int8.session import Session

BATCH_TOKENS = 384  # enough to keep the kernels busy, and few enough for the states to stay in the CPU's cache
PADDING = 0.15  # the most by which a row is made longer
_V3 = {
    "model_type": "deberta-v2",
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "position_buckets": 256,
    "max_position_embeddings": 512,
    "max_relative_positions": -1,
    "type_vocab_size": 0,
    "norm_rel_ebd": "layer_norm",
    "hidden_act": "gelu",
    "pooler_hidden_act": "gelu",
}


def fits(config: dict[str, Any]) -> bool:
    """Tell whether a config.json describes the one variant that is implemented here."""
    return (
        _V3.items() <= config.items()
        and "DebertaV2ForSequenceClassification" in (config.get("architectures") or ())
        and all(kind in config.get("pos_att_type", ()) for kind in ("c2p", "p2c"))
        and not config.get("conv_kernel_size")
        and config.get("embedding_size", config["hidden_size"]) == config["hidden_size"]
        and config["hidden_size"] % BLOCK == config["intermediate_size"] % BLOCK == 0
    )


def build(graph: GraphWriter, config: dict[str, Any], weights: Weights) -> None:
    """The outputs are "logits", and the states after each layer by its number. The last has the first tokens only."""

    def norm(module: str, states: Value) -> Value:
        affine = (graph.weight(weights[f"{module}.LayerNorm.{part}"]) for part in ("weight", "bias"))
        return str(graph.LayerNormalization(states, *affine, epsilon=config["layer_norm_eps"]))

    def unrounded(module: str, states: Value) -> Value:
        matrix, bias = graph.weight(weights[f"{module}.weight"].T), graph.weight(weights[f"{module}.bias"])
        return str(graph.Add(graph.MatMul(states, matrix), bias))

    words = graph.weight(weights["deberta.embeddings.word_embeddings.weight"].astype(np.float16))
    states = norm("deberta.embeddings", graph.Cast(graph.Gather(words, graph.input("tokens", np.int64)), to=1))
    attention = _Attention(graph, config, weights)
    graph.output("0", states)
    for number in range(1, config["num_hidden_layers"] + 1):
        layer = f"deberta.encoder.layer.{number - 1}"
        context = attention(f"{layer}.attention.self", states)
        if number == config["num_hidden_layers"]:  # the classifier reads each row's first token alone
            states, context = (graph.Gather(value, [0], axis=1) for value in (states, context))
        [mixed] = linears(graph, weights, context, f"{layer}.attention.output.dense")
        states = norm(f"{layer}.attention.output", graph.Add(states, mixed))
        inner = graph.Gelu(*linears(graph, weights, states, f"{layer}.intermediate.dense"))
        states = norm(f"{layer}.output", graph.Add(states, *linears(graph, weights, inner, f"{layer}.output.dense")))
        graph.output(str(number), states)
    graph.output("logits", graph.Flatten(unrounded("classifier", graph.Gelu(unrounded("pooler.dense", states)))))


class _Attention:
    """A word attends to another by the two words, by the first and their distance, and by the second and that."""

    def __init__(self, graph: GraphWriter, config: dict[str, Any], weights: Weights) -> None:
        self._graph, self._weights, self._heads = graph, weights, config["num_attention_heads"]
        self._scale = (3 * config["hidden_size"] / self._heads) ** -0.5
        table = weights["deberta.encoder.rel_embeddings.weight"]
        table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + config["layer_norm_eps"])
        self._table = table * weights["deberta.encoder.LayerNorm.weight"] + weights["deberta.encoder.LayerNorm.bias"]
        self._rows = {side: graph.input(f"{side} distances", np.int64) for side in ("query", "key")}
        stored = graph.weight(self._table)
        self._distances = {side: graph.Gather(stored, rows) for side, rows in self._rows.items()}
        self._mask = graph.input("mask", np.float32)
        self._length = graph.Shape("tokens", start=1)

    def __call__(self, module: str, states: Value) -> Value:
        graph, projections = self._graph, (f"{module}.{name}_proj" for name in ("query", "key", "value"))
        query, key, value = linears(graph, self._weights, states, *projections)
        backward = graph.Transpose(self._by_distance(key, module, "query"), perm=[0, 1, 3, 2])
        bias = graph.Add(
            graph.Mul(graph.Add(self._by_distance(query, module, "key"), backward), self._scale), self._mask
        )
        return str(graph.MultiHeadAttention(query, key, value, "", "", bias, num_heads=self._heads, scale=self._scale))

    def _by_distance(self, words: Value, module: str, side: str) -> Value:
        """Score each word against every distance, and shift each row so that a column is a word again."""
        graph, length, name = self._graph, self._length, f"{module}.{side}_proj"
        projected = graph.weight(self._table @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"])
        change = adapted(graph, self._distances[side], f"{name}.lora_A", f"{name}.lora_B")
        distances = graph.Reshape(graph.Add(graph.Gather(projected, self._rows[side]), change), [0, self._heads, -1])
        heads = graph.Transpose(graph.Reshape(words, [0, 0, self._heads, -1]), perm=[0, 2, 1, 3])
        scores = graph.Reshape(graph.MatMul(heads, graph.Transpose(distances, perm=[1, 2, 0])), [0, 0, -1])
        # Rows of 2 × length are read as rows of one less, so that each starts a place further to the left.
        start, stride = graph.Sub(length, 1), graph.Sub(graph.Add(length, length), 1)
        shifted = graph.Slice(scores, start, graph.Add(start, graph.Mul(length, stride)), [2])
        return str(graph.Slice(graph.Reshape(shifted, graph.Concat([0, 0], length, stride, axis=0)), [0], length, [3]))


def read(session: Session, rows: Sequence[list[int]], outputs: list[str]) -> list[list[NDArray[np.float32]]]:
    """Return the named outputs for each row of token ids. A layer's states may be padded at their end."""
    found: dict[int, list[NDArray[np.float32]]] = {}
    for batch in _batches(rows):
        length = len(rows[batch[-1]])
        tokens = np.array([rows[at] + [0] * (length - len(rows[at])) for at in batch])
        padding = np.arange(length) >= np.array([[len(rows[at])] for at in batch])
        inputs = {
            "tokens": tokens,
            "mask": np.where(padding, np.float32(-1e30), np.float32(0))[:, None, None],
            "query distances": _table_rows(np.arange(1 - length, length + 1)),
            "key distances": _table_rows(-np.arange(1 - length, length + 1)),
        }
        found |= dict(zip(batch, map(list, zip(*session.run(inputs, outputs), strict=True)), strict=True))
    return [found[at] for at in range(len(rows))]


def _batches(rows: Sequence[list[int]]) -> Iterator[list[int]]:
    """Yield the places of rows of like length, the longest last."""
    batch: list[int] = []
    for at in sorted(range(len(rows)), key=lambda at: len(rows[at])):
        length = len(rows[at])
        if batch and (len(batch) * length > BATCH_TOKENS or length > (1 + PADDING) * len(rows[batch[0]])):
            yield batch
            batch = []
        batch.append(at)
    yield from filter(None, [batch])


def _table_rows(distances: NDArray[np.int64]) -> NDArray[np.int64]:
    """Return the embedding's row for each distance. Far ones share rows."""
    far = 128 + np.ceil(127 * np.log(np.maximum(abs(distances), 1) / 128) / math.log(511 / 128))
    return (np.where(abs(distances) <= 128, distances, far * np.sign(distances)).astype(np.int64) + 256).clip(0, 511)
