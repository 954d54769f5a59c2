"""Asks a generator for arguments, and reads its answers."""

import ast
import json
import re
import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple

from argrecon.language.words import content_words, negations
from argrecon.neural.protocols import Generator
from argrecon.neural.tasks import ask_for_arguments

SIDES = ("support", "attack")
MAX_BREADTH = 5  # arguments a side
MAX_CHARACTERS = 1000  # of a claim or a written argument
ATTEMPTS = 3

_PLACEHOLDER = re.compile(r"\W*(?:n/?a|none|null)?\W*", re.I)


class Reason(NamedTuple):
    text: str
    relation: str
    claim: str


def write_arguments(generator: Generator, claims: Sequence[str]) -> list[list[Reason] | None]:
    """Return each claim's arguments, or None where no attempt gave a readable answer."""
    found: dict[str, list[Reason] | None] = dict.fromkeys(claims)
    for count in (1, ATTEMPTS):
        missing = [claim for claim, arguments in found.items() if arguments is None]
        answers = generator.complete([ask_for_arguments(claim) for claim in missing], count) if missing else []
        for claim, attempts in zip(missing, answers, strict=True):
            readings = (parse_arguments(attempt, claim) for attempt in attempts)
            found[claim] = next((reading for reading in readings if reading is not None), None)
    return [found[claim] for claim in claims]


def parse_arguments(answer: str, claim: str) -> list[Reason] | None:
    """Read ``{"support": [...], "attack": [...]}``, or return None. Repeats and the claim itself are no arguments.

    >>> parse_arguments("Sure: {'support': ['N/A'], 'attack': ['It is dry.', 'It is dry!']}", "It rains.")
    [Reason(text='It is dry.', relation='attack', claim='It rains.')]
    """
    answer = answer.rpartition("</think>")[2]
    sides = _literal(answer[answer.find("{") : answer.rfind("}") + 1])
    if isinstance(sides, dict) and isinstance(sides.get("Output"), dict):
        sides = sides["Output"]
    if not isinstance(sides, dict) or not all(isinstance(sides.get(side), list) for side in SIDES):
        return None
    arguments, seen = [], {_gist(claim)}
    for side in SIDES:
        for item in sides[side][:MAX_BREADTH]:
            item = item[0] if isinstance(item, list) and item else item
            text = " ".join(item.encode(errors="replace").decode().split()) if isinstance(item, str) else ""
            if not _PLACEHOLDER.fullmatch(text) and len(text) <= MAX_CHARACTERS and _gist(text) not in seen:
                seen.add(_gist(text))
                arguments.append(Reason(text, side, claim))
    return arguments


def _gist(text: str) -> tuple[tuple[str, ...], int]:
    return tuple(content_words(text)), negations(text)


def _literal(text: str) -> Any:
    for read in (json.loads, ast.literal_eval):
        try:
            with warnings.catch_warnings(action="ignore"):  # Python remarks on odd escapes
                return read(text)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    return None
