"""Splits words at "and", "or" and "nor", and joins the formulas of the parts."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from argrecon.language import lexicon as lx
from argrecon.logic.formula import And, Formula, Not, all_of, any_of, deny

_PAIRED = {"either": "or", "neither": "nor", "both": "and"}
_EXCLUSIVE = (["but", "not", "both"], ["and", "not", "both"], ["but", "never", "both"])


class Coordination(NamedTuple):
    word: str  # "and", "but", "or", "nor", or "one" for an "or" that is not both
    parts: list[list[str]]

    def join(self, formulas: Iterable[Formula]) -> Formula:
        parts = list(formulas)
        if self.word == "one":
            return all_of([any_of(parts), *(Not(And(pair)) for pair in combinations(parts, 2))])
        if self.word == "nor":
            return all_of(map(deny, parts))
        return any_of(parts) if self.word == "or" else all_of(parts)


def coordination(
    tokens: Sequence[str], fits: Callable[[list[str], list[str]], float] = lambda left, right: 1
) -> Coordination | None:
    """Split at the conjunction that binds least, where ``fits`` rates the two sides highest; 0 forbids a split.

    "Either" is paired with its "or" as brackets are. "Or" is inclusive unless "but not both" follows.

    >>> coordination("either both a and b or c".split())
    Coordination(word='or', parts=[['both', 'a', 'and', 'b'], ['c']])
    """
    tokens = trimmed(
        [token for token in tokens if token not in "()"] if tokens[-1:] == [")"] and "both" in tokens[-2:] else tokens
    )
    exclusive = tokens[-3:] in _EXCLUSIVE and "or" in tokens
    tokens = trimmed(tokens[:-3]) if exclusive else tokens
    paired = _PAIRED.get(tokens[0].lower()) if tokens else None
    splits = []
    for at, word in enumerate(tokens):
        if word in lx.CONJUNCTIONS and 0 < at < len(tokens) - 1:
            is_pair = word == paired or (paired == "nor" and word == "or" and "nor" not in tokens)
            left, right = trimmed(tokens[is_pair:at]), trimmed(tokens[at + 1 :])
            if left and right and not _is_waiting(left) and (fit := fits(left, right)):
                looseness = (is_pair and paired != "and", tokens[at - 1] == ",", word in ("or", "nor"), is_pair)
                splits.append(((looseness[0], fit, *looseness[1:], -at), paired if is_pair else word, left, right))
    if not splits:
        return None
    _, word, left, right = max(splits)
    assert word
    if word == "nor" and paired != "nor":  # "is not A, nor B"
        return None
    if word == "nor" and "nor" in right and right[0] != "neither":
        right = ["either", *("or" if token == "nor" else token for token in right)]
    return Coordination("one" if exclusive and word == "or" else word, [*_listed(left, right, word, fits), right])


def _listed(
    left: list[str], right: list[str], word: str, fits: Callable[[list[str], list[str]], float]
) -> list[list[str]]:
    """Split "A, B" of "A, B and C"."""
    items = [item.split() for item in " ".join(left).split(" , ")]
    is_list = word != "but" and lx.CONJUNCTIONS.isdisjoint(left) and lx.SUBORDINATORS.isdisjoint(map(str.lower, left))
    opens_aside = any(
        not item or item[0] in lx.RELATIVES or item[0] in ("then", "such", "including", "however") for item in items
    )
    return items if is_list and not opens_aside and all(fits(item, right) for item in items) else [left]


def _is_waiting(tokens: Sequence[str]) -> bool:
    """Tell whether an "either" still waits for its "or", or a quotation or bracket for its end."""
    lower = [token.lower() for token in tokens]
    if lower.count('"') % 2 or lower.count("(") > lower.count(")"):
        return True
    opened = [
        word for at, word in enumerate(lower[:-1]) if word in _PAIRED and lower[at + 1] not in ("of", *lx.AUXILIARIES)
    ]
    return any(opened.count(first) > lower.count(second) for first, second in _PAIRED.items()) or (
        "between" in lower and "and" not in lower[lower.index("between") :]
    )


def trimmed(tokens: Sequence[str]) -> list[str]:
    return " ".join(tokens).strip(" ,;:").split()
