"""Claim verification: claim → arguments for and against → base scores → strength → verdict, all as one map."""

from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from typing import Any

from argrecon.model import ArgumentMap


def verify(claims: str | Sequence[str], **settings: Any) -> ArgumentMap | list[ArgumentMap]:
    """Return the map of a claim's arguments, with the claim's strength. A list of claims gives a list of maps."""
    graphs: list[ArgumentMap] = _verifier(**settings)([claims] if isinstance(claims, str) else claims)
    return graphs[0] if isinstance(claims, str) else graphs


@lru_cache(maxsize=1)
def _verifier(**settings: Any) -> Any:
    return import_module("argrecon.verification.verifier").Verifier(**settings)
