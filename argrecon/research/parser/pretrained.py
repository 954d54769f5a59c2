"""Start the encoder from a pretrained BERT."""

import torch
from tokenizers import Tokenizer
from transformers import AutoModel, AutoTokenizer

from argrecon.amr.network import Encoder
from argrecon.neural.store.hub import PARSER_BASE, locate

_LAYER_NAMES = {
    "attention": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "mix": ("attention.output.dense",),
    "mix_norm": ("attention.output.LayerNorm",),
    "expand": ("intermediate.dense",),
    "reduce": ("output.dense",),
    "reduce_norm": ("output.LayerNorm",),
}


def load_pretrained(encoder: Encoder) -> Tokenizer:
    """Copy the pretrained weights into the encoder, and return their tokenizer."""
    bert = AutoModel.from_pretrained(locate(PARSER_BASE)).state_dict()
    weights = {
        "pieces.weight": bert["embeddings.word_embeddings.weight"],
        "positions": bert["embeddings.position_embeddings.weight"] + bert["embeddings.token_type_embeddings.weight"][0],
        "shapes.weight": torch.zeros_like(encoder.shapes.weight),
    }
    for part in ("weight", "bias"):
        weights[f"norm.{part}"] = bert[f"embeddings.LayerNorm.{part}"]
        for layer in range(len(encoder.layers)):
            for name, sources in _LAYER_NAMES.items():
                parts = [bert[f"encoder.layer.{layer}.{source}.{part}"] for source in sources]
                weights[f"layers.{layer}.{name}.{part}"] = torch.cat(parts)
    encoder.load_state_dict(weights)
    tokenizer: Tokenizer = AutoTokenizer.from_pretrained(locate(PARSER_BASE)).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer
