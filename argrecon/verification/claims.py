"""Claims and their evidence, as given or from files."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import orjson

from argrecon.errors import FormatError
from argrecon.io import files
from argrecon.model.decoding import decode_lines
from argrecon.verification.passages import Passage, passages_of

MAX_CLAIM = 1000  # characters
MAX_EVIDENCE = 5_000_000
_BINARY = (b"%PDF", b"PK\x03\x04", b"{\\rtf")


@dataclass(frozen=True)
class Evidence:
    source: str  # its name in citations
    text: str

    def __post_init__(self) -> None:
        if len(self.text) > MAX_EVIDENCE:
            raise FormatError(f"the evidence is over {MAX_EVIDENCE:,} characters long; give the part that matters")

    @cached_property
    def passages(self) -> list[Passage]:
        return passages_of(self.text)


@dataclass(frozen=True)
class Claim:
    id: str | int
    text: str
    evidence: tuple[Evidence, ...] = ()


def claim_of(id: str | int, text: object, evidence: tuple[Evidence, ...] = ()) -> Claim:
    """Return a claim with its spacing tidied, or refuse it."""
    if not isinstance(text, str) or not any(map(str.isalnum, text)):
        raise FormatError('there is no claim; give a sentence such as "Bats are blind."')
    words = " ".join(text.encode(errors="replace").decode().split())
    if len(words) > MAX_CLAIM:
        raise FormatError(f"the claim is over {MAX_CLAIM:,} characters long; verify one sentence at a time")
    return Claim(id, words, evidence)


def read_evidence(path: Path) -> Evidence:
    with files.naming(path):
        data = files.load(path).data
        if data.startswith(_BINARY):
            raise FormatError("evidence must be plain text; save or export this document as text")
        return Evidence(path.name.encode(errors="replace").decode(), decode_lines(data))


def read_claims(file: str, evidence: tuple[Evidence, ...] = ()) -> list[Claim]:
    """Read JSON Lines with ``claim`` and optionally ``id`` and ``context``, or else a claim a line. ``-`` is stdin."""
    with files.naming(file):
        text = decode_lines(files.load(sys.stdin.buffer if file == "-" else Path(file)).data)
        plain = file.lower().endswith(".txt") or (file == "-" and not text.lstrip().startswith("{"))
        claims = list(_claims(text, plain, evidence))
        if not claims:
            raise FormatError("there is no claim in it")
        return claims


def _claims(text: str, plain: bool, evidence: tuple[Evidence, ...]) -> Iterator[Claim]:
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                yield claim_of(str(number), line, evidence) if plain else _row(line, number, evidence)
        except FormatError as error:
            raise FormatError(error.cause, line=number) from None


def _row(line: str, number: int, evidence: tuple[Evidence, ...]) -> Claim:
    try:
        row: Any = orjson.loads(line)
    except orjson.JSONDecodeError:
        row = None
    if not isinstance(row, dict):
        raise FormatError('each line must be one JSON object, such as {"claim": "Bats are blind."}')
    row = {key.strip().lower(): value for key, value in row.items()}
    if "claim" not in row:
        raise FormatError(f'the row has no "claim" (its keys: {", ".join(row)[:100]})')
    id, context = row.get("id"), row.get("context") or ""
    if isinstance(context, list) and all(isinstance(part, str) for part in context):
        context = "\n\n".join(context)
    if not isinstance(context, str) or not isinstance(id, str | int | None):
        raise FormatError('"context" must be text or a list of texts, and "id" text or a whole number')
    own = (Evidence("context", context),) if context.strip() else ()
    return claim_of(str(number) if id is None else id, row["claim"], own + evidence)
