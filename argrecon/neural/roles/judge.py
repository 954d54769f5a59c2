"""A sentence-pair classifier with NLI's three labels: the tuned judge, or any NLI model."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from argrecon.errors import ModelError
from argrecon.neural.protocols import TooLongError
from argrecon.neural.roles.local import LocalModel
from argrecon.neural.runtimes.int8 import deberta
from argrecon.neural.runtimes.int8.session import Session
from argrecon.neural.store.checkpoint import Checkpoint
from argrecon.neural.tasks import Answer, Question, Task

LABELS = ["entailment", "neutral", "contradiction"]
BATCH = 256


class LocalJudge(LocalModel):
    def ask(self, questions: Sequence[Question]) -> list[Answer]:
        if not questions:
            return []
        if not self._checkpoint.adapter:  # a plain NLI model knows one question only
            questions = [question._replace(task=Task.ENTAILS) for question in questions]
        answers = self._cache.map(self._identity, self._probabilities, questions, "judging", BATCH)
        return [Answer(*answer) for answer in answers]

    def _probabilities(self, questions: list[Question]) -> list[list[float]]:
        checkpoint = self._checkpoint
        columns, (tokenizer, classify) = label_columns(checkpoint), self._loaded
        rows = encode(tokenizer, questions)
        if checkpoint.config.get("position_biased_input") is not False:  # else it knows distances only, so any length
            limit = min(checkpoint.tokenizer.model_max_length, checkpoint.context)
            if max(map(len, rows)) > limit:
                raise TooLongError(f"its texts are longer than the {limit} tokens that the judge reads")
        logits = np.array(classify(rows))[:, columns]
        odds = np.exp(logits - logits.max(1, keepdims=True))
        return list((odds / odds.sum(1, keepdims=True)).tolist())

    @cached_property
    def _loaded(self) -> tuple[Tokenizer, Callable[[list[list[int]]], Any]]:
        """The tokenizer, and what gives the logits of rows of tokens."""
        if self._runs_in_int8(deberta.fits):
            session = Session(self._checkpoint, deberta.build)
            return session.tokenizer, lambda rows: [logits for [logits] in deberta.read(session, rows, ["logits"])]
        from argrecon.neural.runtimes.transformers.classification import classifier

        return self._checkpoint.plain_tokenizer(), classifier(self._checkpoint)


def encode(tokenizer: Tokenizer, questions: Sequence[Question]) -> list[list[int]]:
    tokenizer.encode_special_tokens = True  # a user's "[SEP]" stays text
    return [tokenizer.encode(question.task + question.first, question.second).ids for question in questions]


def label_columns(checkpoint: Checkpoint) -> list[int]:
    """Return where the model puts each of the ``LABELS``."""
    columns = {label.lower(): int(column) for column, label in checkpoint.config.get("id2label", {}).items()}
    if columns.keys() != set(LABELS):
        raise ModelError(f"{checkpoint.name}: not an NLI model with entailment, neutral and contradiction")
    return [columns[label] for label in LABELS]
