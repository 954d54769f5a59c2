"""Teaches a language model to answer requests, each with a line."""

from collections.abc import Iterable
from pathlib import Path

import torch
from peft import LoraConfig
from transformers import AutoModelForCausalLM

from argrecon.neural.store.checkpoint import Checkpoint
from argrecon.neural.tasks import Request
from argrecon.research.frozen import is_faster_in_int8, round_frozen_layers
from argrecon.research.lora import batches_of, fit, trainable

Lesson = tuple[Request, str]
Tokens = tuple[list[int], list[int]]  # of a prompt, and of its answer
ROUNDED_FROM = 10**9  # weights: in a smaller model, the gain is less than the time that compiling takes


class Pupil:
    def __init__(self, start: Checkpoint, blank: LoraConfig) -> None:
        self.model = trainable(start, AutoModelForCausalLM, blank, attn_implementation="eager")
        self._network, self._tokenizer = self.model.get_base_model(), start.plain_tokenizer()
        self._tokenizer.encode_special_tokens = True  # as at run time
        if self._network.num_parameters() >= ROUNDED_FROM and is_faster_in_int8():
            round_frozen_layers(self.model)

    def batches(self, lessons: Iterable[Lesson], size: int) -> list[list[Tokens]]:
        def tokens(text: str) -> list[int]:
            return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

        examples = [(tokens(request.prompt), tokens(f" {answer}\n")) for request, answer in lessons]
        return batches_of(examples, lambda example: sum(map(len, example)), size)

    def loss(self, batch: list[Tokens]) -> torch.Tensor:
        """Return the mean cross-entropy of the answers' tokens."""

        def padded(rows: Iterable[list[int]], value: int) -> torch.Tensor:
            tensors = [torch.tensor(row, device=self._network.device) for row in rows]
            return torch.nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=value)

        ids = padded((prompt + answer[:-1] for prompt, answer in batch), 0)
        wanted = padded(([-1] * (len(prompt) - 1) + answer for prompt, answer in batch), -1)
        states = self._network.model(input_ids=ids, use_cache=False).last_hidden_state
        logits = self._network.lm_head(states[wanted >= 0])  # the largest layer runs on the answers alone
        return torch.nn.functional.cross_entropy(logits.float(), wanted[wanted >= 0])


def teach(lessons: list[Lesson], start: Checkpoint, blank: LoraConfig, rate: float, output: Path) -> None:
    pupil = Pupil(start, blank)
    fit(pupil.model, pupil.batches(lessons, 8), pupil.loss, rate, output)
