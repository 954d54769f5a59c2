"""What the engine needs of each model. A test, or a user, can pass in anything of the same shape."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from argrecon.errors import ModelError
from argrecon.neural.tasks import Answer, Question, Request


class UnansweredError(ModelError):
    """A model has no answer to one of the inputs. Its relation is skipped, with the message as the reason."""


class TooLongError(UnansweredError):
    """A model raises this rather than cut a text."""


class Generator(Protocol):
    def complete(self, requests: Sequence[Request], count: int = 1) -> list[list[str]]:
        """Return up to ``count`` one-line answers to each request, the likeliest first."""


class Judge(Protocol):
    def ask(self, questions: Sequence[Question]) -> list[Answer]: ...


class Embedder(Protocol):
    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Return a unit vector for each text."""
