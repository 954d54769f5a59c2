"""Runs a sentence embedder: one that is published as ONNX on ONNX Runtime, and any other on sentence-transformers."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from argrecon.neural.runtimes import onnx_runtime
from argrecon.neural.store.answers import in_batches
from argrecon.neural.store.checkpoint import Checkpoint
from argrecon.neural.store.hub import ONNX_FILE

WINDOW = 256  # tokens: what MiniLM's makers allow it, which an ONNX file does not say
BATCH = 32


class SentenceEncoder(NamedTuple):
    fits: Callable[[str], bool]
    encode: Callable[[list[str]], NDArray[np.float32]]


def load_encoder(checkpoint: Checkpoint) -> SentenceEncoder:
    only_onnx = (checkpoint.base / ONNX_FILE).exists() and not (checkpoint.base / "modules.json").exists()
    with checkpoint.failing_in_one_line():
        return _on_onnx_runtime(checkpoint) if only_onnx else _on_sentence_transformers(checkpoint)


def _on_onnx_runtime(checkpoint: Checkpoint) -> SentenceEncoder:
    """A text's vector is the mean of its tokens' states. A batch has texts of one length, so nothing is padded."""
    session = onnx_runtime.load(checkpoint.base / ONNX_FILE)
    tokenizer = Tokenizer.from_file(str(checkpoint.base / "tokenizer.json"))
    tokenizer.no_truncation()
    tokenizer.no_padding()

    def means(rows: list[list[int]]) -> NDArray[np.float32]:
        ids = np.array(rows)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return np.asarray(
            session.run(None, {place.name: inputs[place.name] for place in session.get_inputs()})[0].mean(1)
        )

    def encode(texts: list[str]) -> NDArray[np.float32]:
        rows = [encoding.ids for encoding in tokenizer.encode_batch(texts)]
        order = sorted(range(len(rows)), key=lambda at: len(rows[at]))
        runs = (list(same) for _, same in groupby(order, lambda at: len(rows[at])))
        batches = (batch for run in runs for batch in in_batches(run, BATCH))
        return np.concatenate([means([rows[at] for at in batch]) for batch in batches])[np.argsort(order)]

    return SentenceEncoder(lambda text: len(tokenizer.encode(text)) <= WINDOW, encode)


def _on_sentence_transformers(checkpoint: Checkpoint) -> SentenceEncoder:
    from sentence_transformers import SentenceTransformer

    from argrecon.neural.runtimes.transformers.loading import quietly

    with quietly():
        model = SentenceTransformer(str(checkpoint.base))
    window = model.max_seq_length or np.inf
    return SentenceEncoder(
        lambda text: window == np.inf or len(model.tokenizer(text, verbose=False)["input_ids"]) <= window,
        lambda texts: np.asarray(model.encode(texts, batch_size=4 * BATCH), np.float32),
    )
