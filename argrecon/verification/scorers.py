"""Base scores: from the trained scorer, from a generator that is asked for them, or the same for all."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from argrecon.errors import ModelError
from argrecon.neural.cache import Cache
from argrecon.neural.hub import base_of
from argrecon.neural.loading import Checkpoint
from argrecon.neural.protocols import Generator
from argrecon.neural.reader import LocalReader, Pair
from argrecon.neural.tasks import ask_how_convincing
from argrecon.strength.verdict import Thresholds
from argrecon.verification.arguments import SIDES, Argument

HEADS, CONFIG = "heads.safetensors", "scorer.json"


class Scorer(Protocol):
    def weigh(self, arguments: Sequence[Argument]) -> list[float]:
        """Return each argument's base score. None of them sees another."""


class EvidenceScorer(Protocol):
    def bearing(self, pairs: Sequence[Pair]) -> list[float]:
        """Return how far each passage speaks for its claim (up to 1) or against it (down to -1)."""


def readings(argument: Argument) -> list[Pair]:
    """A written argument may be made up, so it is read three ways: with its claim, alone, and the claim alone."""
    return [(argument.text, argument.claim), ("", argument.text), ("", argument.claim)]


class TrainedScorer:
    """Two linear heads on a reader, one for written arguments and one for evidence, each with an output a side."""

    def __init__(self, folder: str | Path, cache: Cache) -> None:
        self._folder, self._cache = Path(folder), cache
        try:
            config = json.loads((self._folder / CONFIG).read_bytes())
            self.base: str = config["base"]
            self.fitted = Thresholds(*config["fitted_thresholds"])
            self.heads = load_file(self._folder / HEADS)
        except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
            raise ModelError(f"{folder}: it holds no scorer; name a folder that argrecon train scorer wrote") from error

    def weigh(self, arguments: Sequence[Argument]) -> list[float]:
        scores = self._apply("written", [readings(argument) for argument in arguments])
        return [sides[SIDES.index(argument.relation)] for argument, sides in zip(arguments, scores, strict=True)]

    def bearing(self, pairs: Sequence[Pair]) -> list[float]:
        return [support - attack for support, attack in self._apply("evidence", [[pair] for pair in pairs])]

    @cached_property
    def reader(self) -> LocalReader:
        return LocalReader(Checkpoint(self._folder if base_of(self._folder) else self.base, "--scorer"), self._cache)

    def _apply(self, head: str, rows: Sequence[list[Pair]]) -> Any:
        if not rows:
            return []
        vectors = self.reader.read([pair for row in rows for pair in row]).reshape(len(rows), -1)
        logits = vectors @ self.heads[f"{head}.weight"].T + self.heads[f"{head}.bias"]
        return ((1 + np.tanh(logits / 2)) / 2).tolist()  # the sigmoid, which in this form can't overflow


@dataclass(frozen=True)
class PromptedScorer:
    """Asks for a percentage. An answer with none counts as 0.5."""

    generator: Generator

    def weigh(self, arguments: Sequence[Argument]) -> list[float]:
        answers = self.generator.complete([ask_how_convincing(*argument) for argument in arguments])
        return [_share(" ".join(answer).rpartition("</think>")[2]) for answer in answers]


class ConstantScorer:
    def weigh(self, arguments: Sequence[Argument]) -> list[float]:
        return [0.5] * len(arguments)


def _share(answer: str) -> float:
    """
    >>> _share("About 85%."), _share("0.7"), _share("Very"), _share("1789")
    (0.85, 0.7, 0.5, 0.5)
    """
    match = re.search(r"\d+(?:\.\d+)?", answer)
    if not match or float(match[0]) > 100:
        return 0.5
    return float(match[0]) if match[0].startswith("0.") else float(match[0]) / 100
