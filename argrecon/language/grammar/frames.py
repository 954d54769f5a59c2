# ruff: noqa: E501
"""Words that only say that something is so, or is not: "it follows that", "the claim that ... is false".

"Ann says that" and "it is likely that" are no frames, since what they introduce may be false.
"""

import re
from typing import NamedTuple

from argrecon.language.lexicon import words

_ASIDES = (
    r"therefore|thus(?! far)|hence|consequently|accordingly|ergo|so(?! (?:long|many|much|far|few|does|do|is|did)\b)"
    r"|and|but|yet|also|however(?= ,)|moreover|furthermore|additionally|likewise|similarly|besides(?= ,)|now(?= ,)"
    r"|nevertheless|nonetheless|indeed|clearly|obviously|evidently|certainly|surely|undoubtedly|necessarily|logically"
    r"|(?:un)?fortunately|sadly|actually|finally(?= ,)|of course|in fact|after all(?= ,)|in conclusion|in short"
    r"|in addition(?! to)|as a (?:result|consequence)(?! of)|for (?:this|that|these) reasons?|by definition"
    r"|absolutely(?= no)|as such(?= ,)|(?:because(?! of)|(?:even |al)?though)(?=[^,]*$)|without (?:exception|a doubt|doubt|question)|in (?:every|all) cases?|as we know|as is well known"
    r"|(?:that|this|which) is why|i (?:think|believe)(?! (?:in|of|about|so)\b)(?: that)?"
    r"|(?:based on|from|given|because of|according to|in light of) (?:all )?(?:this|that|the above|context"
    r"|(?:these|those|the|this) (?:two |given |above )?(?:fact|premise|statement|point|information|context)s?)(?= ,| it | we | one )"
)
_ASIDE = re.compile(rf"(?:{_ASIDES})(?: ,)? (?=\S+ \S|[A-Z]$)", re.I)

# An opening such as "from this we can safely conclude that" has one of the first words, and only these and the second.
_AFFIRMING = words(
    """true case fact truth known know follow follows conclude concluded concludes conclusion deduce deduced deduction infer
    inferred inference derive derived mean means imply implies implied entail entails prove proves proven proved show shows
    shown demonstrates demonstrated establishes established consequence result clear certain evident obvious undeniable
    indisputable correct accurate given sure necessarily holds reason inescapable unavoidable inevitable confirmed
    implication necessity necessitates"""
)
_CONCLUDING = words(  # in a claim, these too only announce it
    """say said state stated claim claimed argue argued assert asserted suggest suggests suggested see seen assume assumed
    believe be is leads indicates accept possible"""
)
_GLUE = words(
    """it this that these those we one you i us is be been has have are a an the of from to by on for with as which can must
    will would also then thus therefore hence so consequently , logically necessary logical valid validly safely directly
    clearly definitely certainly absolutely undeniably completely entirely simply simple well widely well-known plain
    only sound further now always indeed actually leads lead led draw drawn reach reached made forced stands to
    premises statements facts information above two here based inescapably inevitably unavoidably naturally equally
    universally scientific direct reasonably rightly correctly"""
)
_SAYING = r"(?:claim|statement|notion|idea|assertion|proposition|belief|view|assumption|conclusion|suggestion|thesis)"
_THAT = rf"(?:the|this) {_SAYING}(?: (?:that|which) (?:states|says)(?: that)?| that| ,| :|(?= \"))"
_IS = r"(?:is|are|must be|(?:can be|is) (?:considered|deemed|regarded as))(?: (?:simply|plainly|clearly|completely|also))?"
_TRUE = r"(?:true|correct|right|accurate|the case|a fact|inescapable|unavoidable|undeniable|certain)"
_FALSE = r"(?:false|untrue|incorrect|wrong|mistaken|inaccurate|a (?:myth|lie|mistake)|not (?:true|correct|right|accurate|the case|so))"
_HOLDS = rf"{_IS} {_TRUE}|holds(?: true)?|(?:logically |necessarily )?follows"
_FAILS = rf"{_IS} {_FALSE}|does not (?:hold(?: true)?|(?:reflect|match|correspond (?:with|to)) (?:reality|the facts))|has no merit"
_THINK = r"(?:believe|think|say|claim|assume|suppose|suggest|hold|agree|accept)s?"
_ADVERB = r"(?: (?:also|simply|just|\w+ly|therefore|thus|however))*"
_OPENINGS = [
    (
        False,
        rf"it is{_ADVERB} (?:{_FALSE}|never (?:true|the case)|impossible|not possible|a(?: \w+)? misconception) that",
    ),
    (False, r"it can not be(?: true| the case)? that"),
    (False, rf"(?:\w+ ){{1,3}}(?:mistakenly|wrongly|falsely|incorrectly|erroneously) {_THINK} that"),
    (True, rf"(?:\w+ ){{1,3}}(?:rightly|correctly) {_THINK} that"),
    (True, rf"(?:it is (?:fair|safe|reasonable|rational|right)|there is(?: good| every) reason) to {_THINK}(?: that)?"),
    (
        True,
        r"(?:we|one) (?:can|may|must)(?: \w+ly)? (?:assume|say|conclude|infer)(?: that| ,)?|we (?:also )?know(?! \w+$)",
    ),
    (
        True,
        r"(?:this|which) (?:means|implies|shows|proves)(?= (?:some|all|no|every)\b)|there is no doubt that|it must be that|note that",
    ),
]
_OPENING = [(holds, re.compile(rf"(?:{pattern})(?: ,)? (.+)", re.I)) for holds, pattern in _OPENINGS]
_AROUND = [
    (holds, re.compile(pattern, re.I))
    for holds, end in [(False, _FAILS), (True, _HOLDS)]
    for pattern in [
        rf"(?:{_THAT}|(?:those|people|anyone) (?:who|that) {_THINK}(?: that)?) (.+?)(?: ,)? (?:{end})",
        rf'(" .+ ") (?:{end})',
    ]
]
_VERDICT = re.compile(r"(.+) is (?:(true)|false|not true)", re.I)
_CLOSED_EARLY = re.compile(rf" (?:{_HOLDS}|{_FAILS})(?: ,)? (?:and|or|but) {_THAT}", re.I)
_ASKING = re.compile(
    r"(?:does|would|will) (?:this|that|it)(?: necessarily)? (?:mean|imply|entail|follow|show|prove)(?: that)?"
    r"|(?:can|could|may|must) (?:we|one|you|i)(?: \w+ly)? (?:say|conclude|infer|deduce)(?: that)?"
    r"|is it (?:true|the case|correct|so) that",
    re.I,
)


class Framed(NamedTuple):
    holds: bool  # whether the frame affirms its content
    content: str


def unframe(text: str, *, concluding: bool = False) -> Framed | None:
    """Take the outermost frame off a sentence.

    >>> unframe("the claim that it rains is false"), unframe("Ann claims that it rains")
    (Framed(holds=False, content='it rains'), None)
    """
    if aside := _ASIDE.match(text) or (concluding and (_ASKING.match(text) or re.match("then ", text, re.I))):
        return Framed(True, text[aside.end() :])
    if rest := _after_affirming(text, _AFFIRMING | _CONCLUDING if concluding else _AFFIRMING):
        return Framed(True, rest)
    for holds, pattern in _OPENING + ([] if _CLOSED_EARLY.search(text) else _AROUND):
        if match := pattern.fullmatch(text):
            return Framed(holds, match[1])
    return None


def verdict_on(text: str) -> Framed | None:
    """Split "... is true". That is a frame only if what precedes it is a sentence, which the caller must tell."""
    match = _VERDICT.fullmatch(text)
    return Framed(bool(match[2]), match[1]) if match else None


def is_pending(text: str) -> bool:
    """Tell whether "the claim that ..." has yet to be called true or false."""
    return len(re.findall(rf"\b{_THAT}", text, re.I)) > len(re.findall(rf" (?:{_HOLDS}|{_FAILS})\b", text, re.I))


def opens_with_frame(text: str) -> bool:
    """Tell whether a text opens as the result of a condition often does: "then", "it follows that"."""
    return bool(re.match("then ", text, re.I) or _ASKING.match(text) or _after_affirming(text, _AFFIRMING))


def _after_affirming(text: str, affirming: frozenset[str]) -> str | None:
    tokens, end = text.split(), 0
    lower = text.lower().split()
    for at, word in enumerate(lower[:-1]):
        is_mere_possibility = "possible" in lower[:at] and "to" not in lower[:at]
        if (
            word in ("that", ":")
            and at > 1
            and affirming & set(lower[:at])
            and _is_whole(lower[:at])
            and not is_mere_possibility
        ):
            end = at + 1
            break
        if word not in _GLUE and word not in affirming:
            break
    return " ".join(tokens[end:]) if end else None


def _is_whole(opening: list[str]) -> bool:
    """ "The conclusion that" still waits for its verb, unlike "the conclusion is that"."""
    return opening[0] not in ("the", "a", "an") or "is" in opening or "follows" in opening
