"""Beam search by transformers' ``generate``."""

from typing import Any

from transformers import AutoModelForCausalLM, GenerationConfig

from argrecon.neural.runtimes.transformers.loading import load, padded
from argrecon.neural.store.answers import in_batches
from argrecon.neural.store.checkpoint import Checkpoint

BEAMS = 64  # of all the prompts in a pass


def load_generator(checkpoint: Checkpoint) -> Any:
    return load(checkpoint, AutoModelForCausalLM)


def search(model: Any, prompts: list[list[int]], width: int, ends: set[int], limit: int) -> list[list[list[int]]]:
    """Return up to ``width`` answers to each prompt, the likeliest first, that reach an end within ``limit`` tokens."""
    model.generation_config = GenerationConfig(  # type: ignore[no-untyped-call]
        max_new_tokens=limit, eos_token_id=sorted(ends), pad_token_id=min(ends), use_cache=True
    )
    options = {"num_beams": width, "num_return_sequences": width, "early_stopping": width > 1}
    answers = []
    for places in in_batches(list(range(len(prompts))), max(1, BEAMS // width)):
        inputs = padded([prompts[at] for at in places], min(ends), "left")
        written = model.generate(**inputs, **options)[:, inputs["input_ids"].size(1) :]
        answers += [[line for beam in beams.tolist() if (line := _line(beam, ends))] for beams in written.split(width)]
    return answers


def _line(tokens: list[int], ends: set[int]) -> list[int]:
    """An unfinished line is no answer."""
    return next((tokens[:at] for at, token in enumerate(tokens, 1) if token in ends), [])
