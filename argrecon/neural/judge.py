"""A sentence-pair classifier with NLI's three labels: the tuned judge, or any NLI model."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from argrecon.errors import ModelError
from argrecon.neural.cache import Cache
from argrecon.neural.loading import Checkpoint
from argrecon.neural.protocols import TooLongError
from argrecon.neural.tasks import Answer, Question, Task

if TYPE_CHECKING:
    from torch import Tensor

    Classify = Callable[[list[Question]], Tensor]  # gives logits in the order of LABELS

LABELS = ["entailment", "neutral", "contradiction"]
BATCH = 64


class LocalJudge:
    def __init__(self, checkpoint: Checkpoint, cache: Cache) -> None:
        self._checkpoint, self._cache = checkpoint, cache

    def ask(self, questions: Sequence[Question]) -> list[Answer]:
        if not questions:
            return []
        if not self._checkpoint.adapter:  # a plain NLI model knows one question only
            questions = [question._replace(task=Task.ENTAILS) for question in questions]
        answers = self._cache.map(self._checkpoint.fingerprint, self._probabilities, questions, "judging", BATCH)
        return [Answer(*answer) for answer in answers]

    def _probabilities(self, questions: list[Question]) -> list[list[float]]:
        return self._classify(questions).softmax(-1).tolist()

    @cached_property
    def _classify(self) -> "Classify":
        from argrecon.neural import deberta, int8

        config = self._checkpoint.config
        columns = {label.lower(): int(column) for column, label in config.get("id2label", {}).items()}
        if columns.keys() != set(LABELS):
            raise ModelError(f"{self._checkpoint.name}: not an NLI model with entailment, neutral and contradiction")
        if int8.is_fastest() and deberta.fits(config):
            return in_int8(self._checkpoint, [columns[label] for label in LABELS])
        return with_transformers(self._checkpoint)


def in_int8(checkpoint: Checkpoint, columns: list[int]) -> "Classify":
    from argrecon.neural import deberta
    from argrecon.neural.prepared import prepare

    tensors, tokenizer, _ = prepare(checkpoint, "AutoModelForSequenceClassification", deberta.convert)
    model = deberta.Deberta(checkpoint.config, tensors)
    return lambda questions: model([tokenizer.encode(q.task + q.first, q.second).ids for q in questions])[:, columns]


def with_transformers(checkpoint: Checkpoint) -> "Classify":
    import torch
    from transformers import AutoModelForSequenceClassification

    from argrecon.neural.classifier import classify, encode
    from argrecon.neural.precision import device, fastest_dtype

    model = checkpoint.load(AutoModelForSequenceClassification, fastest_dtype()).to(device())
    unbounded = checkpoint.config.get("position_biased_input") is False  # it knows distances only, and so any length

    @torch.inference_mode()
    def logits(questions: list[Question]) -> torch.Tensor:
        rows = encode(checkpoint.tokenizer, questions)
        limit = min(checkpoint.tokenizer.model_max_length, checkpoint.context)
        if not unbounded and max(map(len, rows)) > limit:
            raise TooLongError(f"its texts are longer than the {limit} tokens that the judge reads")
        return classify(model, rows)

    return logits
