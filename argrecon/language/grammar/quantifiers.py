# ruff: noqa: E501
"""The ways to say "all", "some" and "no", and talk of sets and groups, which says the same."""

import re
from typing import Literal, NamedTuple

Force = Literal["all", "any", "some", "no", "not all", "only", "many", "few", "a"]

_SET = r"(?:set|group|class|category|collection|family|population)"
_OF = rf"(?: of(?: all)?(?: the| these| those)?(?: {_SET} of)?)"
_NUMBER = r"(?:\d\S*|two|three|four|five|six|seven|eight|nine|ten|twenty|hundreds|thousands|millions|dozens)"
_FORCES: list[tuple[Force, str]] = [
    ("not all", rf"not (?:all{_OF}?(?: the)?|every(?: single)?|each)|not(?= every(?:one|body|thing))"),
    ("only", r"only(?! (?:one|some|a|an|the|\d\S*)\b)|none but"),
    (
        "no",
        rf"(?:none|not (?:a single |even )?one){_OF}|not (?:a|one) single|not (?:even )?(?:one|any|an?)|(?:absolutely )?no(?: single)?",
    ),
    (
        "few",
        rf"few|(?:at most|fewer than|less than|up to|no more than|hardly any|almost no|only|exactly|the only)(?: {_NUMBER})?",
    ),
    (
        "many",
        rf"(?:most|many|half|much|lots|a lot|plenty|(?:the|a)(?: vast)? majority|(?:almost|nearly) (?:all|every)){_OF}?",
    ),
    ("many", rf"(?:(?:at least|more than|over|about) )?{_NUMBER}(?= [a-z]){_OF}?"),
    ("all", rf"(?:each and every|every single|every last|every|each)(?: one{_OF}| member of the {_SET} of|{_OF})?"),
    (
        "all",
        rf"(?:any and all|(?:absolutely )?all){_OF}?(?: the)?|the (?:entire|whole) {_SET} of(?: all)?|the (?:entirety|totality){_OF}",
    ),
    ("any", rf"any(?: single| given|{_OF})?"),
    (
        "some",
        rf"(?:some|several|(?:a |a select |quite a )few|at least (?:one|some|a few)|one or more|one(?= of| \w+ \w)){_OF}?",
    ),
    (
        "some",
        rf"(?:at least )?(?:a|some)(?: certain| small| select)? (?:portion|number|subset|fraction|proportion|percentage|part|group|segment|handful|selection|quantity|amount){_OF}",
    ),
    ("some", r"(?:a )?certain"),
    ("a", r"an?"),
]
_PATTERNS = [(force, re.compile(rf"(?:{pattern})(?: |$)", re.I)) for force, pattern in _FORCES[::-1]]
_PRONOUNS = re.compile(r"(some|any|every|no)(one|body|thing)\b|(who|what)ever\b|those(?= who| that)", re.I)

_THE = rf"(?:(?:the )?(?:entire |whole )?{_SET} of(?: all)? )"
_A, _B = (rf"{_THE}?(?P<{name}>.+?)" for name in "ab")
_APART = (
    r"(?:are|is) (?:\w+ly )?(?:mutually exclusive|disjoint|separate|distinct)(?: \w+)?|do not (?:overlap|intersect)(?: at all)?"
    rf"|(?:have|share) (?:absolutely )?(?:no|nothing) (?:overlap|(?:members )?in common|(?:common )?members)(?: whatsoever| at all)?"
    rf"|do not (?:belong to the same {_SET}|(?:share|have) any (?:common )?members(?: in common)?)"
)
_HAS = r"(?:contains?|includes?)"
_SOME = r"some|a group|a subset|a certain number|a few|several|a portion|a number|at least one|none|not one|not a single one|all|every one|each|many|most"
_PARAPHRASES = [
    (re.compile(pattern, re.I), plain)
    for pattern, plain in [
        (rf"(?:the {_SET[:-1]}|sets|groups|classes|categories) of )?{_A} and {_B} (?:{_APART})", r"no \g<a> are \g<b>"),
        (rf"there is no overlap(?: whatsoever| at all)? between {_A} and {_B}", r"no \g<a> are \g<b>"),
        (rf"{_A} (?:(?:is|are) (?:\w+ly )?(?:disjoint from|mutually exclusive with)|(?:has no|have no|does not|do not) (?:overlap|intersect) with|(?:is|are) (?:entirely|completely|wholly) (?:separate|distinct) from) {_B}", r"no \g<a> are \g<b>"),
        (rf"{_THE}(?P<a>.+?) (?:{_HAS} no|does not {_HAS}(?: any)?|is (?:\w+ly )?separate from|excludes(?: all)?) {_B}", r"no \g<a> are \g<b>"),
        (rf"{_THE}(?P<a>.+?) {_HAS} (?:all(?: of)?(?: the)?|every|the (?:entire |whole )?{_SET} of) (?P<b>.+)", r"all \g<b> are \g<a>"),
        (rf"{_THE}(?P<a>.+?) (?:has(?: some)? members (?:that|who|which) are|overlaps with|{_HAS}(?: some(?: that are)?| at least one)?) {_B}", r"some \g<a> are \g<b>"),
        (rf"{_THE}(?P<a>.+?) (?:is|are) (?:\w+ly )?(?:a sub(?:set|class|category|group) of|(?:contained|included) (?:with)?in|part of) {_B}", r"all \g<a> are \g<b>"),
        (rf"{_THE}(?P<a>.+?) (?:consists|is (?:\w+ly )?(?:composed|made up))(?: \w+ly| only)? of (?P<b>.+)", r"all \g<a> are \g<b>"),
        (rf"(?:among(?:st)?|of|out of|within) (?:all )?{_THE}?(?:the )?(?P<a>.+?) , there (?:are|is|exist) (?P<q>some|a few|none|no)(?: (?:that|who|which) are)? (?P<b>.+)", r"\g<q> of \g<a> are \g<b>"),
        (rf"(?:among(?:st)?|of|out of|within) (?:all )?{_THE}?(?:the )?(?P<a>.+?) , (?P<q>{_SOME})(?: of them)? (?P<b>.+)", r"\g<q> of \g<a> \g<b>"),
        (rf"there (?:are|exist) (?P<a>[^,]+?)(?: ,)? and (?P<q>{_SOME}) of them (?P<b>.+)", r"\g<q> of \g<a> \g<b>"),
        (r"it is (?:impossible|not possible) for (?:any |an? )(?P<a>.+?) to be (?P<b>.+)", r"no \g<a> is \g<b>"),
        (r"it is (?:impossible|not possible) for (?:some|any)thing to be (?:both )?(?P<a>.+?)(?: at the same time| at once)?", r"nothing is both \g<a>"),
        (r"(?P<q>a (?:subset|portion|part|number|group)) of (?P<a>.+?) (?:consists|(?:is|are)(?P<not> not)? (?:composed|made up)) of (?P<b>.+)", r"\g<q> of \g<a> are\g<not> \g<b>"),
        (r"either an? (?P<a>\S+(?: \S+)?) (?P<b>(?:is|can|has|\w+s) .+?)(?: ,)? or (?:it|he|she|they) (?P<c>.+)", r"every \g<a> either \g<b> or \g<c>"),
        (r"being (?P<a>.+) is (?:necessary|required|a necessary condition) (?:for being|to be) (?P<b>.+)", r"anything that is \g<b> is \g<a>"),
        (r"being (?P<a>.+) is (?:sufficient|enough|a sufficient condition) (?:for being|to be) (?P<b>.+)", r"anything that is \g<a> is \g<b>"),
        (r"there is no such thing as (?:an? )?(?P<a>.+)", r"there is no \g<a>"),
        (r"there (?:is|exists) a (?:subset|group|portion|number) of (?P<a>.+?) (?:that|which) (?:is composed of|consists of) (?P<b>.+)", r"some \g<a> are \g<b>"),
        (r"(?P<a>(?!there )(?:\S+ ){1,5}?)(?:exists?|can be found) (?P<b>(?:that|who|which) .+)", r"there are \g<a>\g<b>"),
        (r"(?P<a>(?:some|no|at least one) .+) exists?", r"there are \g<a>"),
    ]
]  # fmt: skip
_CLASS_WORDS = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        (r" , (?:by (?:its|their)(?: very)? nature|by (?:definition|necessity)|without (?:a doubt|doubt|exception|question|fail)"
         r"|in (?:fact|reality|truth|turn|any way|(?:every|all) (?:case|instance)s?)|of course|(?:un)?surprisingly|however"
         r"|therefore|thus|then|indeed|necessarily|invariably|undoubtedly|undeniably|logically|consequently|too|also) ,", ""),
        (r"\band also\b|\bas well as(?= an? )", "and"),
        (r"\b(is|are) (?:invariably|universally|undeniably|undoubtedly|inherently|in any way)(?= )", r"\1"),
        (r"(?<!\bto )\bfails? to be(?= )", "is not"),
        (r"\bhappens? to be(?= )|\bcan be found among(?: the)?(?= )", "is"),
        (r"\b(?:has|have|possess(?:es)?) the (?:ability|capacity) to(?= )", "can"),
        (r"\b(is|are|was|were)( not)? (?:located|situated)(?= (?:in|on|at) )", r"\1\2"),
        (rf"\b(?:is|are) (?:excluded from|outside(?: of)?|not (?:a member of|members of|part of|(?:included )?in)) the {_SET} of(?= )", "is not"),
        (r"(?: ,)? (?:without exception|by definition|in fact|in existence|whatsoever|as well(?! as)|too$|at all$)(?= |$)", ""),
        (r"\b(?:in no (?:way|case|sense)|by no means|under no circumstances)(?= \w)(?<!^)", "not"),
        (r"\bnot only (.+?)(?: ,)? but(?: also)?\b", r"both \1 and"),
        (r"\bcan( not| never)?(?: also| ever)? be (?:considered(?: to be| as)?|(?:described|classified|categori[sz]ed|identified|regarded|defined) as|called|said to be)(?= )", r"is\1"),
        (r"\b(is|are)( not)?(?: also)? (?:(?:classified|categori[sz]ed) as|known to be)(?= )", r"\1\2"),
        (rf"\b(?:belongs? to|falls? (?:into|under|within)|(?:is|are) (?:a member of|members of|part of|(?:included |contained )?(?:with)?in)) the {_SET} of(?= )", "is"),
        (rf"\b(?:does|do) not (?:belong to|fall (?:into|under|within)) the {_SET} of(?= )", "is not"),
    ]
]  # fmt: skip


class Quantified(NamedTuple):
    force: Force
    noun: list[str]  # with all that describes it. "Everyone who" is "every one who"
    is_counted: bool = False  # whether a singular noun is a count noun: "every dog", but "all bread"


def quantifier(phrase: list[str]) -> Quantified | None:
    """Split a noun phrase at the end of its quantifier, if it has one.

    >>> quantifier("not a single cat".split())
    Quantified(force='no', noun=['cat'], is_counted=True)
    """
    text = " ".join(phrase)
    if pronoun := _PRONOUNS.match(text):
        forces: dict[str, Force] = {"some": "some", "any": "any", "no": "no"}
        noun = "thing" if "thing" in pronoun[0].lower() or pronoun[3] == "what" else "one"
        return Quantified(
            forces.get((pronoun[1] or "").lower(), "all"), [noun, *["that"] * bool(pronoun[3]), *phrase[1:]]
        )
    found = [
        (match.end(), at, force) for at, (force, pattern) in enumerate(_PATTERNS) if (match := pattern.match(text))
    ]
    if not found:
        return None
    end, _, force = max(found)
    noun = text[end:].split()
    if _PRONOUNS.match(text[end:]) and (inner := quantifier(noun)):  # "not everyone", "all those who"
        return Quantified(force, inner.noun)
    if not noun or noun[0] in ("who", "that", "which"):
        return Quantified(force, ["one", *noun]) if noun and force != "a" else None
    return Quantified(force, noun, not re.match(r"all|some|most|much|no\b|a (?!certain)\w+", text[:end], re.I))


def in_plain_words(text: str) -> str:
    """Reword talk of sets with "all", "some" or "no", and drop words that only add emphasis.

    >>> in_plain_words("the set of cats and the set of dogs are disjoint")
    'no cats are dogs'
    """
    for pattern, plain in _CLASS_WORDS:
        text = pattern.sub(plain, text)
    for pattern, plain in _PARAPHRASES:
        if match := pattern.fullmatch(text):
            return re.sub(r"^no of\b", "no", match.expand(plain))
    return text
