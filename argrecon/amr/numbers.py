"""Read the numbers that words stand for."""

import re
from collections.abc import Sequence
from decimal import Decimal

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_MONTHS = "january february march april may june july august september october november december"
_VALUES = {
    **{word: value for value, word in enumerate(_UNITS.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    **{word: value for value, word in enumerate(_ORDINALS.split(), 1)},
    **{word: value for value, word in enumerate(_MONTHS.split(), 1)},
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_DIGITS = re.compile(r"[0-9]+(,[0-9]{3})*(\.[0-9]+)?")


def read_number(words: Sequence[str]) -> str | None:
    """Return the number that the words begin with, in digits, or None if there is none.

    >>> read_number(["2.5", "million", "people"]), read_number(["twenty", "-", "one"])
    ('2500000', '21')
    """
    first, *rest = (word.lower() for word in words)
    if _DIGITS.fullmatch(first):
        value = Decimal(first.replace(",", ""))
    elif known := _VALUES.get(first, _SCALES.get(first.removesuffix("s"))):
        value = Decimal(known)
    else:
        return "0" if first == "zero" else None
    for word in rest:
        if word in _SCALES:
            value *= _SCALES[word]
        elif first in _TENS.split() and value % 10 == 0 and 0 < _VALUES.get(word, 0) < 10:
            value += _VALUES[word]
        elif word != "-":
            break
    return f"{value.normalize():f}"
