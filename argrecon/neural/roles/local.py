"""What every model on this machine has: a checkpoint, a cache, and a choice of runtime."""

import shutil
from collections.abc import Callable
from typing import Any

from argrecon.errors import ModelError
from argrecon.neural.store.answers import Cache
from argrecon.neural.store.checkpoint import Checkpoint
from argrecon.neural.store.weights import is_plain_low_rank


class LocalModel:
    def __init__(self, checkpoint: Checkpoint, cache: Cache, runtime: str = "auto") -> None:
        self._checkpoint, self._cache, self._runtime = checkpoint, cache, runtime

    @property
    def revision(self) -> str:
        return self._checkpoint.revision

    @property
    def _identity(self) -> str:
        """All that an answer depends on besides its input."""
        return f"{self._checkpoint.fingerprint} {self._runtime}"

    def _runs_in_int8(self, fits: Callable[[dict[str, Any]], bool]) -> bool:
        """Left to choose, a GPU goes before int8, and int8 before transformers on the CPU."""
        if self._runtime == "transformers" or (self._runtime == "auto" and _has_gpu()):
            return False
        checkpoint = self._checkpoint
        with checkpoint.failing_in_one_line():
            able = fits(checkpoint.config) and any(checkpoint.base.glob("model*.safetensors"))
            able = able and (not checkpoint.adapter or is_plain_low_rank(checkpoint.adapter))
        if self._runtime == "int8" and not able:
            covered = "Llama, SmolLM3 and DeBERTa-v3, in safetensors, with a plain LoRA adapter or none"
            raise ModelError(f"{checkpoint.name}: --runtime int8 covers {covered}; leave that option out")
        return able


def _has_gpu() -> bool:
    if not shutil.which("nvidia-smi") and not shutil.which("rocm-smi"):
        return False  # and torch, which takes seconds to import, is spared
    import torch

    return torch.cuda.is_available()
