"""A trained model, and the folder that holds it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from tokenizers import Tokenizer
from torch import Tensor

from argrecon.amr.lexicon import Lexicon
from argrecon.amr.network import Config, Network
from argrecon.io.files import replacing

FORMAT_VERSION = 1
_SCALE = ".scale"


@dataclass(frozen=True)
class Model:
    """Everything that training produces."""

    config: Config
    network: Network
    tokenizer: Tokenizer
    lexicon: Lexicon


def save_model(model: Model, folder: Path) -> None:
    """Write a model, its matrices in int8. No file is ever left half-written."""
    files = {
        "model.safetensors": save(_quantise(model.network.state_dict())),
        "tokenizer.json": model.tokenizer.to_str().encode(),
        "lexicon.json": json.dumps(model.lexicon.counts, separators=(",", ":"), sort_keys=True).encode(),
        "config.json": json.dumps({"format_version": FORMAT_VERSION, **asdict(model.config)}).encode(),
    }
    for name, content in files.items():
        with replacing(folder / name) as stream:
            stream.write(content)


def load_model(folder: Path) -> Model:
    """Read a folder that `save_model` wrote."""
    settings = json.loads((folder / "config.json").read_bytes())
    if (version := settings.pop("format_version")) != FORMAT_VERSION:
        raise ValueError(f"its format_version is {version}, and this release reads {FORMAT_VERSION}")
    config = Config(**settings)
    network = Network(config).eval()
    network.load_state_dict(_dequantise(load_file(folder / "model.safetensors")))
    tokenizer = Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
    lexicon = Lexicon(json.loads((folder / "lexicon.json").read_bytes()), config.kinds)
    return Model(config, network, tokenizer, lexicon)


def _quantise(weights: dict[str, Tensor]) -> dict[str, Tensor]:
    """Round each matrix to int8, with one scale a row."""
    stored = dict(weights)
    for name, matrix in weights.items():
        if matrix.dim() == 2:
            scale = stored[name + _SCALE] = matrix.abs().amax(dim=1, keepdim=True).clamp(min=1e-8) / 127
            stored[name] = (matrix / scale).round().to(torch.int8)
    return stored


def _dequantise(stored: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name: tensor * stored.get(name + _SCALE, 1) for name, tensor in stored.items() if not name.endswith(_SCALE)}
