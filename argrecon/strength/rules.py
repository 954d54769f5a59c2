"""How a map's nodes count, in the gradual semantics and in Dung's alike."""

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from argrecon.errors import ArgreconError
from argrecon.model import UTTERANCES, Kind

NEUTRAL = 0.5  # the base score of a statement that has none

_DECIDED = {"entailment": Kind.SUPPORT, "contradiction": Kind.ATTACK}

Attributes = Mapping[str, Any]


def side(data: Attributes) -> str | None:
    """Return a node's kind or, for an undecided pair, the kind that its verdict gives it, if any."""
    kind: str = data["kind"]
    return _DECIDED.get(data.get("reconstruction", {}).get("verdict")) if kind == Kind.UNDECIDED else kind


def originals(nodes: Iterable[tuple[str, Attributes]]) -> dict[str, str]:
    """Map each statement that has an ``identity`` to the one of its copies that stands for them all."""
    copies = [(node, data) for node, data in nodes if "identity" in data and data["kind"] in UTTERANCES]
    first: dict[str, str] = {}
    for node, data in sorted(copies, key=lambda copy: "implicit" not in copy[1]):
        first.setdefault(data["identity"], node)
    return {node: first[data["identity"]] for node, data in copies}


def checked(value: Any, name: str, node: str) -> float:
    if (type(value) is float or (isinstance(value, Real) and not isinstance(value, bool))) and 0 <= float(value) <= 1:
        return float(value)
    raise ArgreconError(f'the {name} of "{node}" is {value!r}; it must be a number from 0 to 1')
