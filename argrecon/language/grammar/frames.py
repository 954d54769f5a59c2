"""Words that only say that something is so, or is not: "it follows that", "the claim that ... is false".

"Ann says that" and "it is likely that" are no frames, since what they introduce may be false.
"""

import re
from typing import NamedTuple

from argrecon.language.lexicon import words

_GROUNDS = r"(?:these|those|the|this) (?:two |given |above )?(?:fact|premise|statement|point|information|context)s?"
_ASIDES = (
    r"therefore|thus(?! far)|hence|consequently|accordingly|ergo|so(?! (?:long|many|much|far|few|does|do|is|did)\b)"
    r"|and|but|yet|also|moreover|furthermore|additionally|likewise|similarly|nevertheless|nonetheless|indeed|clearly"
    r"|obviously|evidently|certainly|surely|undoubtedly|necessarily|logically|(?:un)?fortunately|sadly|actually"
    r"|(?:however|besides|now|finally|after all|as such)(?= ,)|absolutely(?= no)|of course|in fact|in conclusion"
    r"|in short|in addition(?! to)|as a (?:result|consequence)(?! of)|for (?:this|that|these) reasons?|by definition"
    r"|without (?:exception|a doubt|doubt|question)|in (?:every|all) cases?|as we know|as is well known"
    r"|(?:because(?! of)|(?:even |al)?though)(?=[^,]*$)|(?:that|this|which) is why"
    r"|I (?:think|believe)(?! (?:in|of|about|so)\b)(?: that)?"
    r"|(?:based on|from|given|because of|according to|in light of) (?:all )?"
    rf"(?:this|that|the above|context|{_GROUNDS})(?= ,| it | we | one )"
)
_ASIDE = re.compile(rf"(?:{_ASIDES})(?: ,)? (?=\S+ \S|[A-Z]$)")

# An opening such as "from this we can safely conclude that" has one of the first words, and otherwise only glue.
_AFFIRMING = words(
    """true case fact truth known know follow follows conclude concluded concludes conclusion deduce deduced deduction
    infer inferred inference derive derived mean means imply implies implied implication entail entails prove proves
    proven proved show shows shown demonstrates demonstrated establishes established consequence result clear certain
    evident obvious undeniable indisputable correct accurate given sure necessarily necessity necessitates holds reason
    inescapable unavoidable inevitable confirmed certainty"""
)
_CONCLUDING = _AFFIRMING | words(  # in a claim, these too only announce it
    """say said state stated claim claimed argue argued assert asserted suggest suggests suggested see seen assume
    assumed believe be is leads indicates accept stands"""
)
_GLUE = words(
    """it this that these those we one you I us is be been has have are a an the of from to by on for with as which can
    must will would also then thus therefore hence so consequently , logically necessary logical valid validly safely
    directly clearly definitely certainly absolutely undeniably completely entirely simply simple well widely well-known
    plain only sound further now always indeed actually leads lead led draw drawn reach reached made forced stands
    premises statements facts information above two here based inescapably inevitably unavoidably naturally equally
    universally scientific direct reasonably rightly correctly basis makes evidence reasoning logic allows permits
    compels"""
)

_SAYING = r"(?:claim|statement|notion|idea|assertion|proposition|belief|view|assumption|conclusion|suggestion|thesis)"
_THAT = rf"(?:the|this) {_SAYING}(?: (?:that|which) (?:states|says)(?: that)?| that| ,| :|(?= \"))"
_IS = r"(?:is|are|must be|(?:can be|is) (?:considered|deemed|regarded as))(?: (?:simply|plainly|clearly|also))?"
_TRUE = r"(?:true|correct|right|accurate|the case)"
_FALSE = rf"(?:false|untrue|incorrect|wrong|mistaken|inaccurate|a (?:myth|lie|mistake)|(?:not|never) {_TRUE})"
_HOLDS = rf"{_IS} (?:{_TRUE}|a fact|inescapable|unavoidable|undeniable|certain)|holds(?: true)?|(?:\w+ly )?follows"
_FAILS = (
    rf"{_IS} {_FALSE}|has no merit"
    r"|does not (?:hold(?: true)?|(?:reflect|match|correspond (?:with|to)) (?:reality|the facts))"
)
_THINK = r"(?:believe|think|say|claim|assume|suppose|suggest|hold|agree|accept|conclude|infer)s?"
_SURELY = (
    r"(?: (?:also|simply|just|therefore|thus|however|completely|entirely|absolutely|definitely|certainly|clearly))*"
)
_OPENINGS = {
    False: [
        rf"it is{_SURELY} (?!wrong|a mistake|not right){_FALSE}(?: both)? that",  # those three may condemn a fact
        rf"it is{_SURELY} (?:impossible|not possible|a(?: \w+)? misconception) that",
        r"it can not be(?: true| the case)? that",
        rf"(?:\w+ ){{1,3}}(?:mistakenly|wrongly|falsely|incorrectly|erroneously) {_THINK} that",
    ],
    True: [
        rf"(?:\w+ ){{1,3}}(?:rightly|correctly) {_THINK} that",
        rf"(?:it is (?:fair|safe|reasonable|rational|right)|there is(?: good| every) reason) to {_THINK}(?: that)?",
        r"(?:we|one) (?:can|may|must|might(?= conclude))(?: \w+ly)? (?:assume|say|conclude|infer)(?: that| ,)?",
        r"we (?:also )?know(?! \w+$)(?! (?:how|what|why|whether|if|who|little|nothing|about|of)\b)",
        r"(?:this|which) (?:means|implies|shows|proves)(?= (?:some|all|no|every)\b)",
        r"one thing is (?:certain|clear|(?:for )?sure) [:,]|there is no doubt that|it must be that|note that",
        r"it is possible to (?:conclude|infer|deduce) that",
    ],
}
_CALLED = rf"(?:{_THAT}|(?:those|people|anyone) (?:who|that) {_THINK}(?: that)?)"
_BEFORE = [(holds, re.compile(rf"(?:{one})(?: ,)? (.+)")) for holds, some in _OPENINGS.items() for one in some]
_AROUND = [
    (holds, re.compile(rf"{content} (?:{end})"))
    for holds, end in [(False, _FAILS), (True, _HOLDS)]
    for content in [rf"{_CALLED} (.+?)(?: ,)?", '(" .+ ")']
]
_OPENED, _CLOSED = re.compile(rf"\b{_THAT}"), re.compile(rf" (?:{_HOLDS}|{_FAILS})\b")
_CLOSED_EARLY = re.compile(rf"{_CLOSED.pattern}(?: ,)? (?:and|or|but) {_THAT}")
_ASKING = re.compile(
    r"(?:(?:does|would|will) (?:this|that|it)(?: necessarily)? (?:mean|imply|entail|follow|show|prove)(?: that)?"
    r"|(?:can|could|may|must) (?:we|one|you|I)(?: \w+ly)? (?:say|conclude|infer|deduce)(?: that)?"
    r"|is it (?:true|the case|correct|so) that|then) "
)


class Framed(NamedTuple):
    holds: bool  # whether the frame affirms its content
    content: str


def unframe(text: str, *, concluding: bool = False) -> Framed | None:
    """Take the outermost frame off a spaced sentence.

    >>> unframe("the claim that it rains is false"), unframe("Ann claims that it rains")
    (Framed(holds=False, content='it rains'), None)
    """
    if aside := _ASIDE.match(text) or (concluding and _ASKING.match(text)):
        return Framed(True, text[aside.end() :])
    if rest := _after_affirming(text, _CONCLUDING if concluding else _AFFIRMING):
        return Framed(True, rest)
    for holds, pattern in _BEFORE + ([] if _CLOSED_EARLY.search(text) else _AROUND):
        if match := pattern.fullmatch(text):
            return Framed(holds, match[1])
    return None


def is_pending(text: str) -> bool:
    """Tell whether "the claim that ..." has yet to be called true or false."""
    return len(_OPENED.findall(text)) > len(_CLOSED.findall(text))


def opens_with_frame(text: str) -> bool:
    """Tell whether a text opens as the result of a condition often does: "then", "it follows that"."""
    return bool(_ASKING.match(text) or _after_affirming(text, _AFFIRMING))


def _after_affirming(text: str, affirming: frozenset[str]) -> str | None:
    tokens = text.split()
    for at, word in enumerate(tokens[:-1]):
        opening = tokens[:at]
        if word in ("that", ":") and at > 1 and not affirming.isdisjoint(opening):
            # "The conclusion that" still waits for its verb, unlike "the conclusion is that".
            if opening[0] not in ("the", "a", "an") or "is" in opening or "follows" in opening:
                return " ".join(tokens[at + 1 :])
        elif word not in _GLUE and word not in affirming:
            break
    return None
