"""Claim verification: claim → arguments for and against → base scores → strength → verdict, all as one map."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, overload

from argrecon.model import ArgumentMap
from argrecon.verification.results import outcome, outcomes
from argrecon.verification.settings import VerifySettings

if TYPE_CHECKING:
    from argrecon.verification.verifier import Verifier

__all__ = ["outcome", "outcomes", "verify"]

Texts: TypeAlias = str | PathLike[str] | Sequence[str | PathLike[str]] | None


@overload
def verify(claims: str, *, evidence: Texts = None, **settings: Any) -> ArgumentMap: ...
@overload
def verify(claims: Iterable[str], *, evidence: Texts = None, **settings: Any) -> list[ArgumentMap]: ...
def verify(claims: str | Iterable[str], *, evidence: Texts = None, **settings: Any) -> ArgumentMap | list[ArgumentMap]:
    """Return the scored map of a claim's arguments, from which ``outcome`` reads the verdict. A list gives a list.

    ``evidence`` is text, a ``Path``, or a list of them. With it, the arguments are its passages. The other keywords
    are those of ``argrecon.verification.settings.VerifySettings``, such as ``depth=2`` and ``thresholds=(0.4, 0.6)``.
    The models stay loaded for the next call.
    """
    from argrecon.verification.claims import Evidence, claim_of, read_evidence

    given = [evidence] if isinstance(evidence, str | PathLike) else evidence or []
    sources = tuple(
        Evidence(f"text {number}", item) if isinstance(item, str) else read_evidence(Path(item))
        for number, item in enumerate(given, 1)
    )
    texts = [claims] if isinstance(claims, str) else claims
    checked = [claim_of(str(number), text, sources) for number, text in enumerate(texts, 1)]
    graphs = list(_verifier(VerifySettings(**settings))(checked))
    return graphs[0] if isinstance(claims, str) else graphs


@lru_cache(maxsize=1)
def _verifier(settings: VerifySettings) -> "Verifier":
    from argrecon.verification.verifier import Verifier  # it imports numpy

    return Verifier(settings)
