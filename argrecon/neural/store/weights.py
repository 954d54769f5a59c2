"""Reads the tensors of a checkpoint or an adapter as numpy arrays."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

_FACTORS = (".lora_A.weight", ".lora_B.weight")
_VARIANTS = ("use_dora", "use_rslora", "alpha_pattern", "rank_pattern", "layer_replication", "alora_invocation_tokens")


class StoredWeights(Mapping[str, NDArray[np.float32]]):
    """Each tensor is read when it is asked for, and none is kept."""

    def __init__(self, folder: Path, pattern: str = "model*.safetensors") -> None:
        import ml_dtypes  # noqa: F401  # teaches numpy bfloat16

        self._files: dict[str, Path] = {}
        for file in folder.glob(pattern):
            with safe_open(file, "np") as opened:
                self._files |= dict.fromkeys(opened.keys(), file)

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        with safe_open(self._files[name], "np") as opened:
            return np.asarray(opened.get_tensor(name), np.float32)

    def __contains__(self, name: object) -> bool:
        return name in self._files

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)


def is_plain_low_rank(adapter: Path) -> bool:
    """Tell whether an adapter only adds ``tokens @ A @ B`` to some layers, as those of ``argrecon train`` do."""
    config, names = json.loads((adapter / "adapter_config.json").read_bytes()), _adapter_weights(adapter)
    return bool(names) and all(name.endswith(_FACTORS) for name in names) and not any(map(config.get, _VARIANTS))


def low_rank_factors(adapter: Path) -> dict[str, NDArray[np.float32]]:
    """Return "MODULE.lora_A" and "MODULE.lora_B" of such an adapter, with its scale in the second."""
    config = json.loads((adapter / "adapter_config.json").read_bytes())
    scale = config["lora_alpha"] / config["r"]
    return {
        name.removeprefix("base_model.model.").removesuffix(".weight"): np.ascontiguousarray(
            factor.T * (scale if name.endswith(_FACTORS[1]) else 1)
        )
        for name, factor in _adapter_weights(adapter).items()
    }


def _adapter_weights(adapter: Path) -> StoredWeights:
    return StoredWeights(adapter, "adapter_model.safetensors")
