"""Rules of the form "If A, then B."."""

import re
from typing import NamedTuple

_RULE = re.compile(r"if (.+?),? then,? (.+)|if ([^,]+), ([^,]+)", re.I | re.S)


class Rule(NamedTuple):
    condition: str
    result: str

    def __str__(self) -> str:
        return f"If {self.condition}, then {self.result}."


def parse_rule(text: str) -> Rule | None:
    """Split a rule into its two clauses; any other sentence gives None.

    >>> parse_rule("If a practice saves water, then it is good.")
    Rule(condition='a practice saves water', result='it is good')
    """
    match = _RULE.fullmatch(" ".join(text.split()).rstrip("."))
    return Rule(*filter(None, match.groups())) if match else None
