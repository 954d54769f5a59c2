"""Cuts a text into sentences, and spells each as words with one space between, so that patterns are easy to write."""

import re

from argrecon.language import lexicon as lx

_STOP = re.compile(r"""(?<=[.!?])\s+|(?<=[.!?]["'”’)])\s+""")
_ABBREVIATIONS = lx.words("mr mrs ms dr prof st jr sr vs e.g i.e no approx inc ltd co mt u.s u.k")
_TAGS = re.compile(r"(?: #(?:[^\W\d][\w-]*|\([^()]*\)))+$")
_LABEL = re.compile(r"(?:(?:and|or) )?\(\w\) ")
_TOKEN = re.compile(r"'s\b|[$€£]?\d+(?:[.,:]\d+)*(?:%|[\w-]*)|\(\w\)|\w+(?:(?:[-./&+]|'(?!s\b))\w+)*[+#]*|\S")
_SPELT_OUT = [
    (re.compile(pattern, re.I), long)
    for pattern, long in [
        (r"\bcan'?t\b|\bcannot\b", "can not"),
        (r"\bwon't\b", "will not"),
        (r"\bshan't\b", "shall not"),
        (r"n't\b", " not"),
        (r"\b(do|does|did|is|are|was|were|has|have|should|would|could)nt\b", r"\1 not"),
        (r"'re\b", " are"),
        (r"'m\b", " am"),
        (r"'ve\b", " have"),
        (r"'ll\b", " will"),
        (r"'d\b", " would"),
        (r"\b(it|he|she|that|there|who)'s (?=been|got)", r"\1 has "),
        (r"\b(it|he|she|that|there|who|what)'s\b", r"\1 is"),
        (r"\bno[ -]one\b", "nobody"),
        (r"\b(?:he(?:/| or )she|she(?:/| or )he|s/he)\b", "they"),
        (r"\b(?:his(?:/| or )her|her(?:/| or )his)\b", "their"),
        (r"\bat ?least\b", "at least"),
        (r"(?<=\d) ?(?:per ?cent\b|%)", "%"),
    ]
]


def sentences(text: str) -> list[str]:
    """Split a text at its full stops, but not after an abbreviation or an initial, nor before an item of a list.

    >>> sentences("Dr. J. Smith is in. All A are B. No B are C.")
    ['Dr. J. Smith is in.', 'All A are B.', 'No B are C.']
    """
    found: list[str] = []
    for piece in filter(None, _STOP.split(text.strip())):
        if found and _goes_on(found[-1], piece):
            found[-1] += f" {piece}"
        else:
            found.append(piece)
    return [sentence for sentence in found if any(map(str.isalnum, sentence))]


def _goes_on(before: str, piece: str) -> bool:
    last, following = before.split()[-1].rstrip("."), piece.lower().replace(",", " ").split()
    opens_sentence = not following or following[0] in lx.CLOSED or following[0] in ("therefore", "thus", "hence")
    if len(last) == 1 and last.isupper():
        is_term = len(before.split()) > 1 and before.split()[-2].lower() in lx.AUXILIARIES | lx.words(
            "a an not then or and"
        )
        return not opens_sentence and not is_term
    return bool(_LABEL.match(piece)) or (last.lower() in _ABBREVIATIONS and not opens_sentence and last != "no")


def without_tags(text: str) -> str:
    """Drop the hashtags that end an Argdown statement."""
    return _TAGS.sub("", text)


def spaced(sentence: str) -> str:
    """Spell out contractions, set punctuation apart, and make every quotation mark a ".

    >>> spaced("Ann's cat can't fly, 'or' swim.")
    'Ann \\'s cat can not fly , " or " swim'
    """
    text = sentence.translate({0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"'})
    for pattern, long in _SPELT_OUT:
        text = pattern.sub(long, text)
    if not re.search(r"(?<!\w)'\w", text):
        text = re.sub(r"(?<=s)'(?= \w)", "'s", text)
    text = re.sub(r"(?<!\w)'(?=s\b)", '"', text) if " 's" in text else text
    tokens = ['"' if token == "'" else token for token in _TOKEN.findall(text)]
    return " ".join(token for token in tokens if token not in ".!?")


def with_true_case(texts: list[str]) -> list[str]:
    """Give each word of some spaced sentences the case that it has inside one, so that only names keep a capital."""
    texts = [
        text.lower() if text.isupper() and not lx.CLOSED.isdisjoint(text.lower().split()) else text for text in texts
    ]
    inner = {token for text in texts for token in text.split()[1:]}
    names = {
        token.lower(): token
        for token in inner
        if len(token) > 1 and token[0].isupper() and lx.is_unknown(token.lower())
    }
    names["i"] = "I"

    def recased(before: str, token: str, after: str) -> str:
        opens = before in ("", '"', ":") or before.startswith("(")
        is_pronoun = token.istitle() and token.lower() in lx.SUBJECT_PRONOUNS | lx.POSSESSIVES
        is_common = is_pronoun or (opens and not _is_name(token, after, inner))
        return names.get(token.lower()) or (token.lower() if is_common else token)

    split = [text.split() for text in texts]
    return [" ".join(map(recased, ["", *tokens], tokens, [*tokens[1:], ""])) for tokens in split]


def _is_name(token: str, after: str, inner: set[str]) -> bool:
    """Judge the first word of a sentence. "Bob is" can't be told from "Water is", and a capital does no harm."""
    lower = token.lower()
    if token == "A":
        return after in lx.AUXILIARIES | lx.CONJUNCTIONS | {"", "implies", "if", "only", "unless"}
    if lower in lx.CLOSED or lower in inner or lower in lx.NUMERALS or lx.is_only(lower, "ADV"):
        return lower in ("will", "may") and after in lx.AUXILIARIES
    is_bare_noun = "NOUN" in lx.lemmas(lower) and not lx.is_plural(lower) and not lower.endswith("ing")
    has_verb = after in lx.AUXILIARIES | {"and", "or", "'s"} or bool(lx.verb_forms(after) & {"VBZ", "VBD"})
    is_in_name = after[:1].isupper() and (is_bare_noun or "VERB" not in lx.lemmas(lower))
    return token in inner or lx.is_unknown(lower) or is_in_name or (is_bare_noun and has_verb)


def unspaced(text: str) -> str:
    text = re.sub(r'" (.+?) "', r"“\1”", text)
    return re.sub(r" (?=[,;:)]|'s\b)|(?<=\() ", "", text).replace("can not", "cannot")
