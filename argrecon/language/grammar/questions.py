"""Turns a clause that opens with its auxiliary, as a yes-no question does, into a statement."""

from argrecon.language import lexicon as lx
from argrecon.language.grammar.discourse import Discourse


def as_statement(text: str, discourse: Discourse) -> str | None:
    """Move the auxiliary behind the subject: "is the old car red" gives "the old car is red"."""
    first, *rest = text.split()
    auxiliary = first.lower()
    denied = ["not"] * (rest[:1] == ["not"])
    rest = rest[len(denied) :]
    if auxiliary not in lx.AUXILIARIES or len(rest) < 2:
        return None
    ends = [at for at in range(1, len(rest)) if _ends_subject(rest, at, auxiliary)]
    if not ends:
        return None
    is_pronoun = rest[0].lower() in lx.SUBJECT_PRONOUNS | {"there"}
    known = [at for at in ends if discourse.recurs(" ".join(rest[:at])) and "," not in rest[:at]]
    end = (
        1
        if is_pronoun
        else known[-1]
        if known and auxiliary in lx.BE
        else (known or [at for at in ends if not lx.is_adjective(rest[at - 1])] or ends)[0]
    )
    return " ".join([*rest[:end], auxiliary, *rest[end:]]) if end in ends else None


def _ends_subject(rest: list[str], at: int, auxiliary: str) -> bool:
    last, following = rest[at - 1].lower(), rest[at]
    if (
        last in lx.CLOSED - lx.SUBJECT_PRONOUNS - lx.INDEFINITES - {"there"}
        and rest[at - 1] != "A"
        or lx.is_only(last, "ADJ")
    ):
        return False
    if auxiliary in lx.BE:
        return not (following[0].isupper() and rest[at - 1][0].isupper() and rest[at + 1 :]) and following not in (
            "of",
            "'s",
        )
    form = "VBN" if auxiliary in ("has", "have", "had") else "VB"
    return following in ("not", "be", "been", "have", "do", "ever") or form in lx.verb_forms(following)
