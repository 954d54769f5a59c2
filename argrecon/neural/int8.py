"""A linear layer in int8, on the oneDNN kernels that torch ships for x86.

A few outlying channels make plain rounding of a transformer's activations coarse. So each block of channels is first
mixed by a Hadamard matrix, which spreads the outliers, and the weights are mixed to match (as in QuaRot, Ashkboos et
al. 2024). Each token has its own scale, so no token's result depends on another's.
"""

import os
import platform
from functools import cache

import torch
from torch import Tensor

from argrecon.neural.precision import device

BLOCK = 32

# oneDNN and torch keep the code that they compile for each number of tokens, up to a gigabyte of it.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "96")
os.environ.setdefault("LRU_CACHE_CAPACITY", "96")


def is_fastest() -> bool:
    """Tell whether this machine has the kernels, and no GPU."""
    x86 = platform.machine().lower() in ("x86_64", "amd64")
    return x86 and torch.backends.mkldnn.is_available() and device() == "cpu"  # type: ignore[no-untyped-call]


def quantise(name: str, *parts: torch.nn.Linear) -> dict[str, Tensor]:
    """Return the tensors of one layer that does the work of several with the same input."""
    mixed = _mix(torch.cat([part.weight for part in parts]).float())
    scales = _peaks(mixed) / 127
    biases = [torch.zeros(part.out_features) if part.bias is None else part.bias.float() for part in parts]
    weight = mixed.div_(scales).round_().to(torch.int8)
    return {f"{name}.weight": weight, f"{name}.scales": scales[:, 0], f"{name}.bias": torch.cat(biases)}


class Linear:
    def __init__(self, name: str, tensors: dict[str, Tensor]) -> None:
        """Take the layer's tensors out of ``tensors``."""
        self._weight = torch.ops.onednn.qlinear_prepack(tensors.pop(f"{name}.weight"), None)
        self._scales, self._bias = tensors.pop(f"{name}.scales"), tensors.pop(f"{name}.bias")
        self._zeros = torch.zeros(len(self._scales), dtype=torch.long)

    def __call__(self, tokens: Tensor) -> Tensor:
        mixed, zero = _mix(tokens), _zero_point()
        scales = _peaks(mixed) / (zero - 1)
        rounded = mixed.mul_(1 / scales).add_(zero + 0.5).short().byte()  # by way of short, the cast is vectorised
        product = self._multiply(rounded, zero)
        return torch.addcmul(self._bias, product, scales, out=product)

    def _multiply(self, tokens: Tensor, zero: int) -> Tensor:
        product: Tensor = torch.ops.onednn.qlinear_pointwise(
            tokens, 1.0, zero, self._weight, self._scales, self._zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return product


@cache
def _zero_point() -> int:
    """A CPU without VNNI adds pairs of products in 16 bits, which overflow unless the tokens give up a bit."""
    weight, ones = torch.full((BLOCK, BLOCK), 127, dtype=torch.int8), torch.ones(BLOCK)
    probe = Linear("", {".weight": weight, ".scales": ones, ".bias": ones})
    product = probe._multiply(torch.full((BLOCK, BLOCK), 255, dtype=torch.uint8), 128)
    return 128 if (product == BLOCK * 127 * 127).all() else 64


def _peaks(rows: Tensor) -> Tensor:
    return torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp_(min=1e-12)


def _mix(rows: Tensor) -> Tensor:
    mixed: Tensor = torch.ops.mkldnn._linear_pointwise(rows.reshape(-1, BLOCK), _hadamard(), None, "none", [], "")
    return mixed.view(rows.shape)


@cache
def _hadamard() -> Tensor:
    matrix = torch.ones(1, 1)
    while len(matrix) < BLOCK:
        matrix = torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]), matrix)
    packed: Tensor = torch.ops.mkldnn._reorder_linear_weight(matrix * BLOCK**-0.5, 4096)
    return packed
