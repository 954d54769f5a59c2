"""Turns a clause that opens with its auxiliary, as a yes-no question does, into a statement."""

from argrecon.language import lexicon as lx
from argrecon.language.grammar.discourse import Discourse

_NO_NOUNS = lx.CLOSED - lx.SUBJECT_PRONOUNS - lx.INDEFINITES - {"there"}


def as_statement(text: str, discourse: Discourse) -> str | None:
    """Move the auxiliary behind the subject: "is the old car red" gives "the old car is red"."""
    auxiliary, *rest = text.split()
    rest = rest[rest[:1] == ["not"] :]  # "isn't it red?" asks whether it is
    ends = [at for at in range(1, len(rest)) if auxiliary in lx.AUXILIARIES and _ends_subject(rest, at, auxiliary)]
    if not ends:
        return None
    known = [at for at in ends if discourse.recurs(" ".join(rest[:at])) and "," not in rest[:at]]
    if rest[0].lower() in lx.SUBJECT_PRONOUNS | {"there"}:
        end = 1
    elif known:
        end = known[-1] if auxiliary in lx.BE else known[0]
    else:
        end = next((at for at in ends if not lx.is_adjective(rest[at - 1])), ends[0])
    return " ".join([*rest[:end], auxiliary, *rest[end:]]) if end in ends else None


def _ends_subject(rest: list[str], at: int, auxiliary: str) -> bool:
    last, following = rest[at - 1], rest[at]
    if last in _NO_NOUNS or lx.is_only(last, "ADJ"):
        return False
    if auxiliary in lx.BE:
        is_inside_name = following[0].isupper() and last[0].isupper() and len(rest) > at + 1
        return not is_inside_name and following not in ("of", "'s")
    is_coined = at == len(rest) - 1 and lx.is_unknown(following)
    form = "VBN" if auxiliary in ("has", "have", "had") else "VB"
    return following in ("not", "be", "been", "have", "do", "ever") or form in lx.verb_forms(following) or is_coined
