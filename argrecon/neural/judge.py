"""A sentence-pair classifier with NLI's three labels: the tuned judge, or any NLI model."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from argrecon.errors import ModelError
from argrecon.neural.cache import Cache
from argrecon.neural.loading import Checkpoint
from argrecon.neural.tasks import Answer, Question, Task


class LocalJudge:
    def __init__(self, checkpoint: Checkpoint, cache: Cache) -> None:
        self._checkpoint, self._cache = checkpoint, cache

    def ask(self, questions: Sequence[Question]) -> list[Answer]:
        if not questions:
            return []
        if not self._checkpoint.adapter:  # a plain NLI model knows one question only
            questions = [question._replace(task=Task.ENTAILS) for question in questions]
        answers = self._cache.map(self._checkpoint.fingerprint, self._classify, questions, "judging", 24)
        return [Answer(*answer) for answer in answers]

    def _classify(self, questions: list[Question]) -> list[list[float]]:
        import torch

        from argrecon.neural.classifier import classify, encode

        with torch.inference_mode():
            return classify(self._model, encode(self._checkpoint.tokenizer, questions)).softmax(-1).tolist()

    @cached_property
    def _model(self) -> Any:
        from transformers import AutoModelForSequenceClassification

        from argrecon.neural.precision import device, fastest_dtype

        model = self._checkpoint.load(AutoModelForSequenceClassification, fastest_dtype())
        if {label.lower() for label in model.config.id2label.values()} != {"entailment", "neutral", "contradiction"}:
            raise ModelError(f"{self._checkpoint.name}: not an NLI model with entailment, neutral and contradiction")
        return model.to(device())
