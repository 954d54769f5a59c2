"""A causal language model, run in int8 by CTranslate2. The tuned one needs no instructions; any other is prompted."""

import sys
import tempfile
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from filelock import FileLock

from argrecon.neural.cache import Cache, cache_folder
from argrecon.neural.loading import Checkpoint
from argrecon.neural.prompts import conversation
from argrecon.neural.tasks import Request

MAX_TOKENS = 110


class LocalGenerator:
    def __init__(self, checkpoint: Checkpoint, cache: Cache) -> None:
        self._checkpoint, self._cache = checkpoint, cache

    def complete(self, requests: Sequence[Request], count: int = 1) -> list[list[str]]:
        if not requests:
            return []
        key = f"{self._checkpoint.fingerprint} {count}"
        return self._cache.map(key, partial(self._generate, count=count), requests, "writing", max(1, 64 // count))

    def _generate(self, requests: list[Request], count: int) -> list[list[str]]:
        tokenizer = self._checkpoint.tokenizer
        results = self._model.generate_batch(
            [tokenizer.tokenize(self._prompt(request)) for request in requests],
            beam_size=count,
            num_hypotheses=count,
            max_length=MAX_TOKENS,
            end_token=self._line_ends,
            return_end_token=True,
            include_prompt_in_result=False,
        )
        return [
            [
                (request.opening + tokenizer.decode(ids, skip_special_tokens=True)).strip()
                for ids in result.sequences_ids
                if ids and ids[-1] in self._line_ends  # an unfinished line is no answer
            ]
            for request, result in zip(requests, results, strict=True)
        ]

    def _prompt(self, request: Request) -> str:
        tokenizer = self._checkpoint.tokenizer
        if self._checkpoint.adapter:
            return f"{request.prompt} {request.opening}".rstrip()
        turns = conversation(request)
        if tokenizer.chat_template:
            return (
                f"{tokenizer.apply_chat_template(turns, tokenize=False, add_generation_prompt=True)}{request.opening}"
            )
        return " ".join(t["content"] + "\n\n" * (t["role"] != "user") for t in turns) + f" {request.opening}".rstrip()

    @cached_property
    def _line_ends(self) -> list[int]:
        tokenizer = self._checkpoint.tokenizer
        pieces = tokenizer.batch_decode([[token] for token in range(len(tokenizer))])
        return [tokenizer.eos_token_id, *(token for token, piece in enumerate(pieces) if "\n" in piece)]

    @cached_property
    def _model(self) -> Any:
        import ctranslate2
        import torch

        folder = cache_folder() / f"generator-{self._checkpoint.fingerprint}"
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                self._convert(folder)
        return ctranslate2.Generator(str(folder), compute_type="int8", intra_threads=torch.get_num_threads())

    def _convert(self, folder: Path) -> None:
        import torch
        from ctranslate2.converters import TransformersConverter
        from transformers import AutoModelForCausalLM

        print("Preparing the generator (once).", file=sys.stderr)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch, self._checkpoint.loading():
            self._checkpoint.load(AutoModelForCausalLM, torch.float32).save_pretrained(scratch)
            self._checkpoint.tokenizer.save_pretrained(scratch)
            Path(TransformersConverter(scratch).convert(f"{scratch}/int8", quantization="int8")).rename(folder)
