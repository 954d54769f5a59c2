"""The device and number format that this machine is good at."""

import torch


def device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


def fastest_dtype() -> torch.dtype:
    native = torch.cuda.is_bf16_supported() if torch.cuda.is_available() else torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32
