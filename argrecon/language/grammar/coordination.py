"""Splits words at "and", "or" and "nor", and joins the formulas of the parts."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from argrecon.language import lexicon as lx
from argrecon.logic.formula import And, Formula, Not, all_of, any_of, deny

Fits = Callable[[list[str], list[str]], float]

PAIRED = {"either": "or", "neither": "nor", "both": "and"}
_NOT_BOTH = re.compile(r"(.+ or .+?) (?:\( )?(?:but|and) (?:not|never) both(?: \))?")
_OPENS_ASIDE = lx.RELATIVES | lx.words("then such including however")


class Coordination(NamedTuple):
    word: str  # "and", "but", "or", "nor", or "one" for an "or" that is not both
    parts: list[list[str]]


def joined(word: str, formulas: Iterable[Formula]) -> Formula:
    parts = list(formulas)
    if word == "one":
        return all_of([any_of(parts), *(Not(And(pair)) for pair in combinations(parts, 2))])
    if word == "nor":
        return all_of(map(deny, parts))
    return any_of(parts) if word == "or" else all_of(parts)


def coordination(words: Sequence[str], fits: Fits = lambda left, right: 1) -> Coordination | None:
    """Split at the conjunction that binds least, where ``fits`` rates the two sides highest; 0 forbids a split.

    "Either" is paired with its "or" as brackets are. "Or" is inclusive unless "but not both" follows.

    >>> coordination("either both a and b or c".split())
    Coordination(word='or', parts=[['both', 'a', 'and', 'b'], ['c']])
    """
    exclusive = _NOT_BOTH.fullmatch(" ".join(words))
    tokens = trimmed(exclusive[1].split() if exclusive else words)
    closing = PAIRED.get(tokens[0]) if tokens else None
    splits = []
    for at, word in enumerate(tokens[1:-1], 1):
        is_pair = word == closing or (closing == "nor" and word == "or" and "nor" not in tokens)
        if word in lx.CONJUNCTIONS and (is_pair or word != "nor"):
            left, right = trimmed(tokens[is_pair:at]), trimmed(tokens[at + 1 :])
            if left and right and not _is_waiting(left) and (fit := fits(left, right)):
                rank = (is_pair and closing != "and", fit, tokens[at - 1] == ",", word in ("or", "nor"), is_pair, -at)
                splits.append((rank, closing if closing and is_pair else word, left, right))
    if not splits:
        return None
    _, word, left, right = max(splits)
    if word == "nor" and "nor" in right and right[0] != "neither":  # "neither A nor B nor C"
        right = ["either", *("or" if token == "nor" else token for token in right)]
    items = _items(left) if word != "but" else [left]
    items = items if all(fits(item, right) for item in items) else [left]
    return Coordination("one" if exclusive and word == "or" else word, [*items, right])


def trimmed(tokens: Sequence[str]) -> list[str]:
    return " ".join(tokens).strip(" ,;:").split()


def _items(left: list[str]) -> list[list[str]]:
    """Split "A, B" of "A, B and C"."""
    items = [item.split() for item in " ".join(left).split(" , ")]
    is_list = lx.CONJUNCTIONS.isdisjoint(left) and lx.SUBORDINATORS.isdisjoint(left)
    return items if is_list and all(item and item[0] not in _OPENS_ASIDE for item in items) else [left]


def _is_waiting(tokens: list[str]) -> bool:
    """Tell whether an "either" still waits for its "or", or a quotation or bracket for its end."""
    if tokens.count('"') % 2 or tokens.count("(") > tokens.count(")"):
        return True
    opened = [word for word, after in zip(tokens, tokens[1:], strict=False) if after != "of"]
    is_unpaired = any(opened.count(first) > tokens.count(second) for first, second in PAIRED.items() if first != "both")
    is_between = "between" in tokens and "and" not in tokens[tokens.index("between") :]
    is_half = "both" in opened and "and" not in tokens[tokens.index("both") :] and lx.AUXILIARIES.isdisjoint(tokens[1:])
    return is_unpaired or is_between or is_half
