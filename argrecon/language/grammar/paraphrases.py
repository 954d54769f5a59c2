"""Rewords talk of sets and classes with "all", "some", "no" and "is", and drops words that only add emphasis."""

import re

from argrecon.language.grammar.quantifiers import SET

_THE = rf"(?:(?:the )?(?:entire |whole )?{SET} of(?: all)? )"
_A, _B = (rf"{_THE}?(?P<{name}>.+?)" for name in "ab")
_SET_A = rf"{_THE}(?P<a>.+?)"
_FULLY = r"(?: \w+ly)?"
_IS, _HAS = r"(?:is|are)", r"(?:contains?|includes?)"
_AMONG = rf"(?:among(?:st)?|of|out of|within) (?:all )?{_THE}?(?:the )?(?P<a>.+?) ,"
_Q = (
    r"(?P<q>some|a few|several|a (?:certain )?(?:portion|number|group|subset)|at least one"
    r"|none|not (?:a single )?one|all|every one|each|many|most)"
)
_APART = (
    rf"{_IS}{_FULLY}(?: two)? (?:mutually exclusive|disjoint|separate|distinct)(?: \w+)?|do not (?:overlap|intersect)"
    r"|(?:have|share) (?:absolutely )?(?:no|nothing) (?:overlap|(?:members )?in common|(?:common )?members)"
    rf"|do not (?:belong to the same {SET}|(?:share|have) any (?:common )?members(?: in common)?)"
)
_SENTENCES = {
    r"no \g<a> are \g<b>": [
        rf"(?:the (?:sets|groups|classes|categories) of )?{_A} and {_B} (?:{_APART})",
        rf"there is no overlap between {_A} and {_B}",
        rf"{_A} {_IS}{_FULLY} (?:disjoint from|mutually exclusive with) {_B}",
        rf"{_A} {_IS} (?:entirely|completely|wholly) (?:separate|distinct) from {_B}",
        rf"{_A} (?:has no|have no|does not|do not) (?:overlap|intersect) with {_B}",
        rf"{_SET_A} (?:{_HAS} no|does not {_HAS}(?: any)?|is separate from|excludes(?: all)?) {_B}",
    ],
    r"no \g<a> is \g<b>": [
        r"(?:under no circumstances|in no (?:case|way|instance)|never) is (?:any|an?) (?P<a>.+?) (?P<b>an? .+)",
        r"there (?:are no (?:instances|cases)|is no (?:instance|case)) (?:where|in which) (?:any |an? )?"
        r"(?P<a>.+?) (?:is|are) (?P<b>.+)",
        r"it is (?:impossible|not possible) for "
        r"(?:(?:any|an?) |(?=[a-z]+ to )(?!\w+thing|him|her|them|us|me|you|it))(?P<a>.+?) to be (?P<b>.+)",
    ],
    r"nothing is both \g<a>": [
        r"it is (?:impossible|not possible) for (?:some|any)thing to be (?:both )?(?P<a>.+?)(?: at the same time)?"
    ],
    r"all \g<a> are \g<b>": [
        rf"{_THE}(?P<b>.+?) {_HAS} (?:all(?: of)?(?: the)?|every|the (?:entire |whole )?{SET} of) (?P<a>.+)",
        rf"{_SET_A} {_IS}{_FULLY} (?:a sub(?:set|class|category) of|(?:contained|included) (?:with)?in|part of) {_B}",
        rf"{_SET_A} (?:consists|is{_FULLY} (?:composed|made up))(?: \w+ly| only)? of (?P<b>.+)",
    ],
    r"anything that is \g<a> is \g<b>": [
        r"being (?P<b>.+) is (?:necessary|required|a necessary condition) (?:for being|to be) (?P<a>.+)",
        r"being (?P<a>.+) is (?:sufficient|enough|a sufficient condition) (?:for being|to be) (?P<b>.+)",
    ],
    r"some \g<a> are \g<b>": [
        rf"{_SET_A} and {_B} (?:overlap|(?:have|share)(?: some)? (?:members|elements) in common)",
        rf"{_SET_A} (?:has(?: some)? members (?:that|who|which) are|overlaps with) {_B}",
        rf"{_SET_A} {_HAS}(?: some(?: that are)?| at least one)? {_B}",
        r"there (?:is|exists) a (?:subset|group) of (?P<a>.+?) (?:that|which) (?:is composed|consists) of (?P<b>.+)",
    ],
    r"\g<q> of \g<a> are\g<not> \g<b>": [
        rf"{_Q} of (?P<a>.+?) (?:consists|{_IS}(?P<not> not)? (?:composed|made up)) of (?P<b>\S+(?:s|men|people))",
        rf"{_AMONG} there (?:are|is|exist) {_Q}(?: (?:that|who|which) are)?(?P<not> not)? (?P<b>.+)",
    ],
    r"\g<q> of \g<a> \g<b>": [
        rf"{_AMONG} {_Q}(?: of them)? (?P<b>.+)",
        rf"there (?:are|exist) (?P<a>[^,]+?)(?: ,)? and {_Q} of them (?P<b>.+)",
    ],
    r"every \g<a> either \g<b> or \g<c>": [
        r"either an? (?P<a>\S+(?: \S+)?) (?P<b>(?:is|can|has|\w+s) .+?)(?: ,)? or (?:it|he|she|they) (?P<c>.+)"
    ],
    r"you can \g<a> only if you are \g<b>": [
        r"(?:in order )?to (?P<a>[^,]+) , you (?:must|have to|need to) be (?P<b>.+)"
    ],
    r"you can \g<a> only if you \g<b>": [r"(?:in order )?to (?P<a>[^,]+) , you (?:must|have to|need to) (?P<b>.+)"],
    r"\g<a>thing \g<b>": [r"anything and (?P<a>every)thing (?P<b>.+)"],
    r"there is no \g<a>": [r"there is no such thing as (?:an? )?(?P<a>.+)"],
    r"there are \g<a>\g<b>": [
        r"(?P<a>(?!there )(?:\S+ ){1,5}?)(?:exists?|can be found) (?P<b>(?:that|who|which) .+)",
        r"(?P<a>(?:some|no|at least one) .+) exists?(?P<b>)",
    ],
}
_EMPHASIS = (
    r"by (?:its|their)(?: very)? nature|by (?:definition|necessity)|without (?:a doubt|doubt|exception|question|fail)"
    r"|in (?:fact|reality|truth|turn|any way|(?:every|all) (?:case|instance)s?)|of course|(?:un)?surprisingly|however"
    r"|therefore|thus|then|indeed|necessarily|invariably|undoubtedly|undeniably|logically|consequently|too|also"
    r"|it is (?:known|true)|(?:all|each|(?:each and )?every(?: single)? one) of them"
)
_IN_SET = rf"(?:a member of|members of|part of|(?:included |contained |found )?(?:with)?in) the {SET} of"
_PHRASES = {
    "": [
        rf" , (?:{_EMPHASIS}) ,",
        r"(?: ,)? (?:without exception|by definition|in fact|in existence|whatsoever)",
        r"(?: ,)? (?:too|as well|at all|(?:or|and possibly) both)$",
    ],
    " not": [r" (?:in no (?:way|case|sense)|by no means|under no circumstances)(?= \w)"],
    " and": [" and also", r" as well as(?= an? )"],
    r" both \1 and": [r" not only (.+?)(?: ,)? but(?: also)?"],
    " can": [r" (?:has|have|possess(?:es)?) the (?:ability|capacity) to"],
    r" is\1": [
        r" can( not| never)?(?: also| ever)? be (?:considered(?: to be| as)?|called|said to be"
        r"|(?:described|classified|categori[sz]ed|identified|regarded|defined) as)(?= )",
        rf" (?:(?:does|do)( not) )?(?:belongs? to|falls? (?:into|under|within)) the {SET} of",
        rf" {_IS}( not)? {_IN_SET}",
        r" (?:happens? to be|(?:can|are to) be found among(?: the)?|fits? the description of)()(?= )",
    ],
    " is not": [r"(?<! to) fails? to be", rf" {_IS} (?:excluded from|outside(?: of)?) the {SET} of"],
    r" \1\2": [
        r" (is|are)( not)?(?: also)? (?:(?:classified|categori[sz]ed) as|known to be)(?= )",
        r" (is|are|was|were)( not)? (?:located|situated)(?= (?:in|on|at) )",
        r" (is|are)() (?:invariably|universally|undeniably|undoubtedly|inherently)(?= )",
    ],
}
_INSIDE = [(re.compile(rf"(?:{wording})(?= |$)"), plain) for plain, some in _PHRASES.items() for wording in some]
_WHOLE = [(re.compile(wording), plain) for plain, some in _SENTENCES.items() for wording in some]


def in_plain_words(text: str) -> str:
    """Return a spaced sentence in the words that the grammar knows.

    >>> in_plain_words("the set of cats and the set of dogs are disjoint")
    'no cats are dogs'
    """
    for pattern, plain in _INSIDE:
        text = pattern.sub(plain, text)
    return next((match.expand(plain) for pattern, plain in _WHOLE if (match := pattern.fullmatch(text))), text)
