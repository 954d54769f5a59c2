"""Runs a model's frozen layers in int8 while its adapter is trained: on a CPU with VNNI, 1.8 times as fast.

They are rounded as at run time, so the adapter learns on the model that it will meet.
"""

import shutil
from typing import Any

import torch
from torch import Tensor, nn

from argrecon.neural.runtimes.int8.linear import BLOCK, HADAMARD, round_rows
from argrecon.neural.runtimes.transformers.loading import device

_HADAMARD = torch.from_numpy(HADAMARD)


def is_faster_in_int8() -> bool:
    """Without VNNI the product is a plain loop, and without a compiler the rounding eats the gain."""
    has_kernel = torch.cpu.get_capabilities().get("avx512_vnni") and hasattr(torch, "_int_mm")
    return bool(device() == "cpu" and has_kernel and shutil.which("g++"))


def round_frozen_layers(model: nn.Module) -> None:
    for parent in list(model.modules()):
        for name, layer in list(parent.named_children()):
            frozen = type(layer) is nn.Linear and layer.bias is None and not layer.weight.requires_grad
            if frozen and not any(size % BLOCK for size in layer.weight.shape):  # type: ignore[union-attr]
                setattr(parent, name, _RoundedLinear(layer.weight))  # type: ignore[arg-type]


class _RoundedLinear(nn.Module):
    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.forwards, self.backwards = _Matrix(weight), _Matrix(weight.T)

    def forward(self, tokens: Tensor) -> Tensor:
        result: Tensor = _Product.apply(tokens, self)  # type: ignore[no-untyped-call]
        return result


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, tokens: Tensor, layer: _RoundedLinear) -> Tensor:
        ctx.layer = layer
        return layer.forwards.times(tokens)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return ctx.layer.backwards.times(gradient), None


class _Matrix:
    def __init__(self, weight: Tensor) -> None:
        self._whole, self._steps = map(torch.from_numpy, round_rows(weight.detach().float().contiguous().numpy()))

    def times(self, tokens: Tensor) -> Tensor:
        mixed = (tokens.detach().reshape(-1, BLOCK) @ _HADAMARD.to(tokens.dtype)).view(-1, tokens.size(-1))
        rounded, scales = _rounded(mixed)
        product = torch._int_mm(rounded, self._whole.T)
        return _scaled(product, scales, self._steps, tokens.dtype).view(*tokens.shape[:-1], -1)


@torch.compile(dynamic=True)
def _rounded(tokens: Tensor) -> tuple[Tensor, Tensor]:
    scales = tokens.abs().amax(1, keepdim=True).float().clamp(min=1e-30) / 127
    return (tokens / scales).round().to(torch.int8), scales


@torch.compile(dynamic=True)
def _scaled(product: Tensor, scales: Tensor, steps: Tensor, dtype: torch.dtype) -> Tensor:
    return (product * scales * steps).to(dtype)
