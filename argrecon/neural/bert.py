"""The usual sentence embedder, BERT with a mean, on torch's layers: sentence-transformers takes seconds to import."""

import json
from itertools import groupby
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn

from argrecon.neural.loading import Checkpoint
from argrecon.neural.precision import device

_NAMES = {  # torch's name for each part of a layer, and BERT's
    "self_attn.in_proj_": ["attention.self.query", "attention.self.key", "attention.self.value"],
    "self_attn.out_proj.": ["attention.output.dense"],
    "norm1.": ["attention.output.LayerNorm"],
    "linear1.": ["intermediate.dense"],
    "linear2.": ["output.dense"],
    "norm2.": ["output.LayerNorm"],
}


def fits(checkpoint: Checkpoint) -> bool:
    """Tell whether a model is of the one variant that is implemented here."""
    modules = [module["type"].rpartition(".")[2] for module in _read(checkpoint, "modules.json")]
    return (
        modules[:2] == ["Transformer", "Pooling"]
        and modules[2:] in ([], ["Normalize"])
        and {"model_type": "bert", "hidden_act": "gelu"}.items() <= checkpoint.config.items()
        and [key for key, value in _read(checkpoint, "1_Pooling/config.json").items() if value is True]
        in (["pooling_mode_mean_tokens"], ["pooling_mode_mean_tokens", "include_prompt"])
        and _read(checkpoint, "sentence_bert_config.json").get("do_lower_case") is False
        and not _read(checkpoint, "config_sentence_transformers.json").get("default_prompt_name")
        and all((checkpoint.base / name).exists() for name in ("tokenizer.json", "model.safetensors"))
    )


def _read(checkpoint: Checkpoint, name: str) -> Any:
    file = checkpoint.base / name
    with checkpoint.failing_in_one_line():
        return json.loads(file.read_bytes()) if file.exists() else {}


class Bert:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._config = config = checkpoint.config
        self._window: int = _read(checkpoint, "sentence_bert_config.json")["max_seq_length"]
        self._tokenizer = Tokenizer.from_file(str(checkpoint.base / "tokenizer.json"))
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        tensors = load_file(checkpoint.base / "model.safetensors", device())
        self._tensors = {name: tensor.float() for name, tensor in tensors.items()}
        self._layers = [self._layer(f"encoder.layer.{at}") for at in range(config["num_hidden_layers"])]

    def fits(self, text: str) -> bool:
        return len(self._tokenizer.encode(text)) <= self._window

    @torch.inference_mode()
    def encode(self, texts: list[str]) -> NDArray[np.float32]:
        rows = [encoding.ids for encoding in self._tokenizer.encode_batch(texts)]
        order = sorted(range(len(rows)), key=lambda at: len(rows[at]))
        runs = [torch.tensor(list(same), device=device()) for _, same in groupby((rows[at] for at in order), len)]
        means = torch.cat([self._forward(batch) for run in runs for batch in run.split(32)])  # type: ignore[no-untyped-call]
        return nn.functional.normalize(means).cpu().numpy()[np.argsort(order)]

    def _forward(self, ids: Tensor) -> Tensor:
        words, places, types = (
            self._tensors[f"embeddings.{kind}_embeddings.weight"] for kind in ("word", "position", "token_type")
        )
        weight, bias = (self._tensors[f"embeddings.LayerNorm.{kind}"] for kind in ("weight", "bias"))
        states = words[ids] + places[: ids.size(1)] + types[0]
        states = nn.functional.layer_norm(states, weight.shape, weight, bias, self._config["layer_norm_eps"])
        for layer in self._layers:
            states = layer(states)
        return states.mean(1)

    def _layer(self, prefix: str) -> nn.Module:
        sizes = (self._config[key] for key in ("hidden_size", "num_attention_heads", "intermediate_size"))
        layer = nn.TransformerEncoderLayer(
            *sizes,
            activation="gelu",
            layer_norm_eps=self._config["layer_norm_eps"],
            batch_first=True,  # type: ignore[misc]
        )
        layer.load_state_dict(
            {
                ours + kind: torch.cat([self._tensors.pop(f"{prefix}.{name}.{kind}") for name in theirs])
                for ours, theirs in _NAMES.items()
                for kind in ("weight", "bias")
            },
            assign=True,
        )
        return layer.eval()
