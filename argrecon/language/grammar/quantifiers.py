"""The ways to say "all", "some" and "no"."""

import re
from typing import Literal, NamedTuple

from argrecon.language import lexicon as lx

# "Many" implies that there are some; "few" stands for what does not. "A" may mean "some" or "all".
Force = Literal["all", "any", "some", "no", "not all", "only", "many", "few", "a"]

SET = r"(?:set|group|class|category|collection|family|population)"
_OF = rf"(?: of(?: all)?(?: the| these| those)?(?: {SET} of)?)"
_NUMBER = r"(?:\d\S*|two|three|four|five|six|seven|eight|nine|ten|twenty|hundreds|thousands|millions|dozens)"
_PART = r"(?:portion|number|subset|fraction|proportion|percentage|part|group|segment|handful|selection|quantity|amount)"
_WORDINGS: dict[Force, list[str]] = {
    "not all": [rf"not all{_OF}?(?: the)?", r"not (?:every(?: single)?|each)", r"not(?= every(?:one|body|thing))"],
    "only": [r"only(?! (?:one|some|a|an|the|\d\S*)\b)", "none but"],
    "no": [
        rf"(?:none|not (?:a single |even )?one){_OF}",
        r"not (?:a|one) single",
        r"not (?:even )?(?:one|any|an?)",
        "no(?: single)?",
    ],
    "few": [
        rf"(?:few|at most|(?:fewer|less|no more) than|up to|hardly any|almost no|(?:the )?only|exactly)(?: {_NUMBER})?"
    ],
    "many": [
        rf"(?:most|many|half|much|lots|a lot|plenty|(?:the|a)(?: vast)? majority|almost (?:all|every)){_OF}?",
        rf"(?:nearly|virtually) (?:all|every){_OF}?",
        rf"(?:(?:at least|more than|over|about) )?{_NUMBER}(?= [a-z])(?! (?:and|or) ){_OF}?",
    ],
    "all": [
        rf"(?:each and every|every single|every last|every|each)(?: one{_OF}| member of the {SET} of|{_OF})?",
        rf"(?:any and all|absolutely all|all){_OF}?(?: the)?",
        rf"the (?:(?:entire|whole) {SET}|entirety|totality){_OF}",
    ],
    "any": [rf"any(?: single| given|{_OF})?"],
    "some": [
        rf"(?:some|several|(?:a|a select|quite a) few|at least (?:one|some|a few)|one or more|one){_OF}?",
        rf"(?:at least )?(?:a|some)(?: certain| small| select)? {_PART}{_OF}",
        r"(?:a )?certain",
    ],
    "a": ["an?"],
}
_PATTERNS = [(force, re.compile(f"{wording} ")) for force, wordings in _WORDINGS.items() for wording in wordings]
_PRONOUN = re.compile(
    r"(?P<force>some|any|every|no)(?:one|body|(?P<thing>thing))\b|(?P<ever>who|what)ever\b|those(?= who| that)"
)
_PRONOUN_FORCES: dict[str | None, Force] = {"some": "some", "any": "any", "no": "no"}
_UNCOUNTED = re.compile(r"all|most|much|the |a (?!certain )\w|some of")


class Quantified(NamedTuple):
    force: Force
    noun: list[str]  # with all that describes it. "Everyone who" has "one who"
    is_counted: bool = False  # whether a singular noun is a count noun: "every dog", but "all bread"


def quantifier(phrase: list[str]) -> Quantified | None:
    """Split a noun phrase at the end of its quantifier, if it has one. The longest wording wins.

    >>> quantifier("not a single cat".split())
    Quantified(force='no', noun=['cat'], is_counted=True)
    """
    text = " ".join(phrase)
    if pronoun := _PRONOUN.match(text):
        noun = ["thing" if pronoun["thing"] or pronoun["ever"] == "what" else "one", *["that"] * bool(pronoun["ever"])]
        return Quantified(_PRONOUN_FORCES.get(pronoun["force"], "all"), [*noun, *phrase[1:]])
    found = [(match.end(), force) for force, pattern in _PATTERNS if (match := pattern.match(text))]
    if not found:
        return None
    end, force = max(found, key=lambda wording: wording[0])
    noun = text[end:].split()
    if _PRONOUN.match(text[end:]) and (inner := quantifier(noun)):  # "not everyone", "all those who"
        return Quantified(force, inner.noun)
    noun = noun[noun[0] == "those" and len(noun) > 1 :]
    has_no_noun = noun[0] in lx.PREPOSITIONS or (lx.is_only(noun[0], "VERB") and lx.CLOSED & set(noun[1:2]))
    if noun[0] in ("who", "that", "which") or has_no_noun:  # "all invited to the party"
        return Quantified(force, ["one", *noun])
    return Quantified(force, noun, not _UNCOUNTED.match(text[:end]))
