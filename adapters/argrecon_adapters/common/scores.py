"""Base scores and strengths, as people type them."""

import re

from argrecon.errors import FormatError
from argrecon_adapters.common.json import shown

SCORES = ("base_score", "strength")

_NUMBER = re.compile(r"\s*(?P<digits>(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?)\s*(?P<percent>%)?\s*", re.IGNORECASE)


def as_score(value: object) -> float | None:
    """Return the number from 0 to 1 that a value says, such as ``0.8``, ``"0,8"`` or ``"80%"``, or else None."""
    if isinstance(value, str) and (typed := _NUMBER.fullmatch(value)):
        value = float(typed["digits"].replace(",", "."))
        value = round(value / 100, 12) if typed["percent"] else value
    return value if isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= 1 else None


def typed_score(value: object, what: str) -> float:
    if (score := as_score(value)) is None:
        raise FormatError(f"{what} is {shown(value)}; it must be a number from 0 to 1, or a percentage such as 80%")
    return score
