"""Linear layers in int8, with a place for a low-rank adapter.

A few outlying channels make plain rounding of a transformer's activations coarse. So each block of channels is first
mixed by a Hadamard matrix, which spreads the outliers, and the weights are mixed to match (as in QuaRot, Ashkboos et
al. 2024). Each token has its own scale, so no token's result depends on another's.
"""

from collections.abc import Mapping
from functools import reduce
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from argrecon.neural.runtimes.int8.graph import GraphWriter, Value

Weights: TypeAlias = Mapping[str, NDArray[np.float32]]  # by their names in the checkpoint
BLOCK = 32
HADAMARD = (reduce(np.kron, [np.array([[1, 1], [1, -1]])] * 5) / BLOCK**0.5).astype(np.float32)
ZERO = "zero"  # the graph's input for the byte that stands for 0


def linears(graph: GraphWriter, weights: Weights, tokens: Value, *modules: str) -> list[Value]:
    """Apply each of the checkpoint's modules to the same tokens, which have the shape (rows, length, channels)."""
    mixed = graph.Reshape(graph.MatMul(graph.Reshape(tokens, [0, 0, -1, BLOCK]), HADAMARD), [0, 0, -1])
    peaks = graph.Max(graph.ReduceMax(graph.Abs(mixed), [-1]), 1e-12)
    scales = graph.Div(peaks, graph.Sub(graph.Cast(ZERO, to=1), 1.0))
    rounded = graph.QuantizeLinear(graph.Div(mixed, scales), 1.0, ZERO)
    results = []
    for module in modules:
        matrix, steps = round_rows(weights[f"{module}.weight"])
        product = graph.MatMulIntegerToFloat(rounded, graph.weight(matrix.T), 1.0, graph.weight(steps), ZERO)
        result = graph.Mul(product, scales)
        if f"{module}.bias" in weights:
            result = graph.Add(result, graph.weight(weights[f"{module}.bias"]))
        down = graph.input(f"{module}.lora_A", np.float32, np.zeros((matrix.shape[1], 0), np.float32))
        up = graph.input(f"{module}.lora_B", np.float32, np.zeros((0, matrix.shape[0]), np.float32))
        results.append(graph.Add(result, adapted(graph, tokens, down, up)))
    return results


def adapted(graph: GraphWriter, tokens: Value, down: Value, up: Value) -> Value:
    """Return what an adapter adds to a module's result. With none, its rank is 0."""
    return str(graph.MatMul(graph.MatMul(tokens, down), up))


def round_rows(matrix: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Return the mixed matrix in whole steps, and each row's step."""
    mixed = (matrix.reshape(-1, BLOCK) @ HADAMARD).reshape(matrix.shape)
    steps = np.maximum(np.maximum(mixed.max(1), -mixed.min(1)), 1e-12) / 127
    mixed /= steps[:, None]
    return np.rint(mixed, out=mixed).astype(np.int8), steps
