"""A causal language model on this machine. The tuned one needs no instructions; any other is prompted."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from argrecon.neural.cache import Cache, in_batches
from argrecon.neural.loading import Checkpoint
from argrecon.neural.prompts import conversation
from argrecon.neural.protocols import TooLongError
from argrecon.neural.tasks import Request

if TYPE_CHECKING:
    from tokenizers import Tokenizer

MAX_TOKENS = 110  # of an answer
BATCH = 128


class Runtime(NamedTuple):
    tokenizer: "Tokenizer"
    search: Callable[[list[list[int]], int], list[list[list[int]]]]  # prompts and a count → each one's finished lines


class LocalGenerator:
    def __init__(self, checkpoint: Checkpoint, cache: Cache) -> None:
        self._checkpoint, self._cache = checkpoint, cache

    def complete(self, requests: Sequence[Request], count: int = 1) -> list[list[str]]:
        if not requests:
            return []
        model, generate = f"{self._checkpoint.fingerprint} {count} {MAX_TOKENS}", partial(self._generate, count=count)
        return self._cache.map(model, generate, requests, "writing", BATCH // min(count, 2), self._input)

    def _input(self, request: Request) -> object:
        return request if self._checkpoint.adapter else (conversation(request), request.opening)

    def _generate(self, requests: list[Request], count: int) -> list[list[str]]:
        tokenizer, search = self._runtime
        prompts = [tokenizer.encode(self._prompt(request), add_special_tokens=False).ids for request in requests]
        if max(map(len, prompts)) > (limit := self._checkpoint.context - MAX_TOKENS):
            raise TooLongError(f"its texts are longer than the {limit} tokens that the generator reads")
        return [
            [(request.opening + line).strip() for line in tokenizer.decode_batch(answers)]
            for request, answers in zip(requests, search(prompts, count), strict=True)
        ]

    def _prompt(self, request: Request) -> str:
        if self._checkpoint.adapter:
            return f"{request.prompt} {request.opening}".rstrip()
        tokenizer, turns = self._checkpoint.tokenizer, conversation(request)
        if tokenizer.chat_template:
            return (
                f"{tokenizer.apply_chat_template(turns, tokenize=False, add_generation_prompt=True)}{request.opening}"
            )
        return " ".join(t["content"] + "\n\n" * (t["role"] != "user") for t in turns) + f" {request.opening}".rstrip()

    @cached_property
    def _runtime(self) -> Runtime:
        from argrecon.neural import int8, llama

        fits = int8.is_fastest() and llama.fits(self._checkpoint.config)
        return in_int8(self._checkpoint) if fits else with_transformers(self._checkpoint)


def in_int8(checkpoint: Checkpoint) -> Runtime:
    from argrecon.neural import beams, llama
    from argrecon.neural.prepared import prepare

    tensors, tokenizer, end = prepare(checkpoint, "AutoModelForCausalLM", llama.convert)
    model, ends = llama.Llama(checkpoint.config, tensors), line_ends(tokenizer, end)
    return Runtime(tokenizer, lambda prompts, count: beams.search(model, prompts, count, ends, MAX_TOKENS))


def with_transformers(checkpoint: Checkpoint, batch: int = 64) -> Runtime:
    """``batch`` counts the beams of all the prompts in a pass."""
    from transformers import AutoModelForCausalLM, GenerationConfig

    from argrecon.neural.precision import device, fastest_dtype

    model = checkpoint.load(AutoModelForCausalLM, fastest_dtype()).to(device())
    tokenizer = checkpoint.tokenizer
    tokenizer.backend_tokenizer.no_truncation()
    tokenizer.pad_token = tokenizer.eos_token
    ends = line_ends(tokenizer.backend_tokenizer, tokenizer.eos_token_id)
    model.generation_config = GenerationConfig(  # type: ignore[no-untyped-call]
        max_new_tokens=MAX_TOKENS, eos_token_id=sorted(ends), pad_token_id=tokenizer.eos_token_id
    )

    def search(prompts: list[list[int]], count: int) -> list[list[list[int]]]:
        answers = []
        for places in in_batches(list(range(len(prompts))), max(1, batch // count)):
            inputs = tokenizer.pad(
                {"input_ids": [prompts[at] for at in places]}, padding_side="left", return_tensors="pt"
            )
            options = {"num_beams": count, "num_return_sequences": count, "early_stopping": count > 1}
            written = model.generate(**inputs.to(device()), **options)[:, inputs.input_ids.size(1) :]
            answers += [
                [line for beam in beams.tolist() if (line := _line(beam, ends))] for beams in written.split(count)
            ]
        return answers

    return Runtime(tokenizer.backend_tokenizer, search)


def line_ends(tokenizer: "Tokenizer", end: int | None) -> set[int]:
    pieces = tokenizer.decode_batch([[token] for token in range(tokenizer.get_vocab_size())])
    return {token for token, piece in enumerate(pieces) if "\n" in piece or token == end}


def _line(tokens: list[int], ends: set[int]) -> list[int]:
    """An unfinished line is no answer."""
    return next((tokens[:at] for at, token in enumerate(tokens, 1) if token in ends), [])
