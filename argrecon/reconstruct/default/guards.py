"""Assumptions that would close any gap, and so say nothing about this one."""

from argrecon.language.rules import parse_rule
from argrecon.language.words import content_words, negations, share_covered
from argrecon.reconstruct.default.pose import Posed

_COPIED = 0.85
_DENIALS = "false true case wrong"  # the words with which a bare rule denies its claim


def emptiness(assumption: str, posed: Posed) -> str | None:
    """Return why an assumption is no reconstruction, or None if it may be one."""
    rule = parse_rule(assumption)
    copies_both = min(share_covered(posed.premise, assumption), share_covered(posed.claim, assumption)) >= _COPIED
    if copies_both and share_covered(assumption, f"{posed.premise} {posed.claim} {_DENIALS}") >= 0.9:
        return 'it is a bare "if premise, then claim"'
    if not rule:
        return None
    condition, result = content_words(rule.condition).keys(), content_words(rule.result).keys()
    if condition == result and negations(rule.condition) == negations(rule.result):
        return "its result only repeats its condition"
    return None
