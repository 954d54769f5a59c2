"""A causal language model on this machine. A tuned one needs no instructions; any other is prompted."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from tokenizers import Tokenizer

from argrecon.neural.prompts import conversation
from argrecon.neural.protocols import TooLongError
from argrecon.neural.roles.local import LocalModel
from argrecon.neural.runtimes.int8 import beams, llama
from argrecon.neural.runtimes.int8.session import Session
from argrecon.neural.tasks import Request

MAX_TOKENS = 110  # of an answer
BATCH = 128


class _Loaded(NamedTuple):
    tokenizer: Tokenizer
    ends: set[int]
    search: Callable[[list[list[int]], int, set[int], int], list[list[list[int]]]]  # as ``beams.search``


class LocalGenerator(LocalModel):
    def complete(self, requests: Sequence[Request], count: int = 1) -> list[list[str]]:
        if not requests:
            return []
        model, generate = f"{self._identity} {count} {MAX_TOKENS}", partial(self._generate, count=count)
        return self._cache.map(model, generate, requests, "writing", BATCH // min(count, 2), self._input)

    def _input(self, request: Request) -> object:
        return request if self._checkpoint.adapter else (conversation(request), request.opening)

    def _generate(self, requests: list[Request], count: int) -> list[list[str]]:
        tokenizer, ends, search = self._loaded
        prompts = [tokenizer.encode(self._prompt(request), add_special_tokens=False).ids for request in requests]
        if max(map(len, prompts)) > (limit := self._checkpoint.context - MAX_TOKENS):
            raise TooLongError(f"its texts are longer than the {limit} tokens that the generator reads")
        return [
            [(request.opening + line).strip() for line in tokenizer.decode_batch(answers)]
            for request, answers in zip(requests, search(prompts, count, ends, MAX_TOKENS), strict=True)
        ]

    def _prompt(self, request: Request) -> str:
        if self._checkpoint.adapter:
            return f"{request.prompt} {request.opening}".rstrip()
        tokenizer, turns = self._checkpoint.tokenizer, conversation(request)
        if tokenizer.chat_template:
            options = {"tokenize": False, "add_generation_prompt": True, "enable_thinking": False}
            return f"{tokenizer.apply_chat_template(turns, **options)}{request.opening}"
        return " ".join(t["content"] + "\n\n" * (t["role"] != "user") for t in turns) + f" {request.opening}".rstrip()

    @cached_property
    def _loaded(self) -> _Loaded:
        checkpoint = self._checkpoint
        if self._runs_in_int8(llama.fits):
            session = Session(checkpoint, llama.build)
            tokenizer, end = session.tokenizer, session.end_token
            search = partial(beams.search, llama.Llama(checkpoint.config, session))
        else:
            from argrecon.neural.runtimes.transformers import generation

            tokenizer, end = checkpoint.plain_tokenizer(), checkpoint.tokenizer.eos_token_id
            search = partial(generation.search, generation.load_generator(checkpoint))
        tokenizer.encode_special_tokens = bool(checkpoint.adapter)  # with no template, any such token is a user's text
        return _Loaded(tokenizer, line_ends(tokenizer, end), search)


def line_ends(tokenizer: Tokenizer, end: int | None) -> set[int]:
    pieces = tokenizer.decode_batch([[token] for token in range(tokenizer.get_vocab_size())])
    return {token for token, piece in enumerate(pieces) if "\n" in piece or token == end}
