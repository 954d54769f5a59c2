"""Base scores: from the trained scorer, from a generator that is asked for them, or the same for all."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file

from argrecon.errors import ModelError
from argrecon.neural.protocols import Generator
from argrecon.neural.roles.reader import LocalReader, Pair
from argrecon.neural.store.answers import Cache
from argrecon.neural.store.checkpoint import Checkpoint, is_adapter
from argrecon.neural.tasks import ask_how_convincing
from argrecon.strength.verdict import Thresholds
from argrecon.verification.arguments import SIDES, Reason

HEADS, CONFIG = "heads.safetensors", "scorer.json"


class Scorer(Protocol):
    def weigh(self, arguments: Sequence[Reason]) -> list[float]:
        """Return each argument's base score. None of them sees another."""


class EvidenceScorer(Protocol):
    def bearing(self, pairs: Sequence[Pair]) -> list[float]:
        """Return how far each passage speaks for its claim (up to 1) or against it (down to -1)."""


def readings(argument: Reason) -> list[Pair]:
    """A written argument may be made up, so it is read three ways: with its claim, alone, and the claim alone."""
    return [(argument.text, argument.claim), ("", argument.text), ("", argument.claim)]


class TrainedScorer:
    """Two linear heads on a reader, one for written arguments and one for evidence.

    A head says how convincing a text is as a support, how convincing as an attack, and whether such a text can settle
    the claim at all. A side's score is its own output times that last one, times a ceiling that calibration sets.
    """

    def __init__(self, folder: str | Path, cache: Cache, runtime: str = "auto") -> None:
        self._folder, self._cache, self._runtime = Path(folder), cache, runtime
        try:
            config = json.loads((self._folder / CONFIG).read_bytes())
            self._base: str = config["base"]
            self.fitted = Thresholds(*config["fitted_thresholds"])
            self.ceilings = {head: np.array(config["ceilings"][head], float) for head in ("written", "evidence")}
            self._heads = load_file(self._folder / HEADS)
        except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
            raise ModelError(f"{folder}: it holds no scorer; name a folder that argrecon train scorer wrote") from error

    def weigh(self, arguments: Sequence[Reason]) -> list[float]:
        scores = self.sides("written", [readings(argument) for argument in arguments]) * self.ceilings["written"]
        return [float(row[SIDES.index(argument.relation)]) for argument, row in zip(arguments, scores, strict=True)]

    def bearing(self, pairs: Sequence[Pair]) -> list[float]:
        scores = self.sides("evidence", [[pair] for pair in pairs]) * self.ceilings["evidence"]
        return [float(support - attack) for support, attack in scores]

    def sides(self, head: str, rows: Sequence[list[Pair]]) -> NDArray[np.float32]:
        """Return each row's score as a support and as an attack, before the ceilings."""
        if not rows:
            return np.zeros((0, 2), np.float32)
        vectors = self._reader.read([pair for row in rows for pair in row]).reshape(len(rows), -1)
        logits = vectors @ self._heads[f"{head}.weight"].T + self._heads[f"{head}.bias"]
        outputs = (1 + np.tanh(logits / 2)) / 2  # the sigmoid, which in this form can't overflow
        return np.asarray(outputs[:, :2] * outputs[:, 2:], np.float32)

    @cached_property
    def _reader(self) -> LocalReader:
        checkpoint = Checkpoint(self._folder if is_adapter(self._folder) else self._base, "--scorer")
        return LocalReader(checkpoint, self._cache, self._runtime)


@dataclass(frozen=True)
class PromptedScorer:
    """Asks for a percentage. An answer with none counts as 0.5."""

    generator: Generator

    def weigh(self, arguments: Sequence[Reason]) -> list[float]:
        answers = self.generator.complete([ask_how_convincing(*argument) for argument in arguments])
        return [_share(" ".join(answer).rpartition("</think>")[2]) for answer in answers]


class ConstantScorer:
    def weigh(self, arguments: Sequence[Reason]) -> list[float]:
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
