"""Turn words into the network's input tensors."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from argrecon.amr.lexicon import Lexicon

_UNKNOWN, _START, _END, MASK = range(100, 104)  # The special pieces of BERT's vocabulary.
_MAX_PIECES = 6  # A longer word is known by its start, so that the longest passage fits the encoder.


class Inputs(NamedTuple):
    """For each word piece its number, its word's shape and its word's position from 1; for each word its counts."""

    pieces: Tensor
    shapes: Tensor
    owners: Tensor
    evidence: Tensor


def encode_words(words: Sequence[str], tokenizer: Tokenizer, lexicon: Lexicon) -> Inputs:
    """Return the inputs for one passage."""
    rows = [(_START, 0, 0)]
    for owner, word in enumerate(words, 1):
        pieces = tokenizer.encode(word, add_special_tokens=False).ids or [_UNKNOWN]
        rows += [(piece, _shape(word), owner) for piece in pieces[:_MAX_PIECES]]
    rows.append((_END, 0, 0))
    return Inputs(*torch.tensor(rows).T, evidence=torch.from_numpy(lexicon.evidence(words)))  # type: ignore[misc]


def stack_inputs(passages: Sequence[Inputs]) -> Inputs:
    """Pad the inputs of several passages with zeros, and stack them."""
    return Inputs(*(pad(column) for column in zip(*passages, strict=True)))


def pad(tensors: Iterable[Tensor]) -> Tensor:
    """Stack tensors that differ in their first dimension, filling up with zeros."""
    return pad_sequence(list(tensors), batch_first=True)


def batch_by_length(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Yield batches of positions with similar lengths, each of about `budget` once padded."""
    batch: list[int] = []
    for position in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[position] > budget:
            yield batch
            batch = []
        batch.append(position)
    if batch:
        yield batch


def _shape(word: str) -> int:
    tests = (word.islower(), word.istitle(), word.isupper(), word[0].isdigit(), word.isalnum())
    return tests.index(True) + 1 if any(tests) else 0
