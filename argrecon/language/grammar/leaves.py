# ruff: noqa: E501, SIM102, B023, C417
"""Makes an atom of a subject, a verb and the words after it: its normal form, and its wording."""

import re
from collections.abc import Callable, Sequence
from os.path import commonprefix

from argrecon.language import lexicon as lx
from argrecon.language.grammar.tokens import unspaced
from argrecon.language.grammar.verbs import Verb, head_of, is_adverb
from argrecon.logic.formula import Atom, Term, Wording, letter

Word = str | Term

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_DIGITS = {word: str(at) for at, word in enumerate(f"{_NUMBERS} seventeen eighteen nineteen twenty".split())}
_DIGITS |= {
    word: f"{at}0" for at, word in enumerate(["thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 3)
}
_SAME = {"who": "that", "which": "that", "me": "i", "us": "we"} | dict.fromkeys(("his", "her", "its", "their"), "own")
_SAME |= dict.fromkeys(lx.words("himself herself itself themselves"), "self")
_SILENT = lx.ARTICLES | lx.words(', " also')
_AGREEING = {"am": ("is", "are"), "is": ("is", "are"), "are": ("is", "are"), "was": ("was", "were")}
_AGREEING |= {"were": ("was", "were"), "has": ("has", "have"), "have": ("has", "have")}
_AGREEING |= {"does": ("does", "do"), "do": ("does", "do")}


def normal(phrase: Sequence[Word]) -> list[Word]:
    """Leave out articles, and write numbers, possessives and bare plurals in one way.

    >>> normal("Ann 's two cats and the dogs".split())
    ['2', 'cat', 'of', 'ann', 'and', 'dogs']
    """
    found: list[Word] = []
    is_definite = False  # "the dogs" are not "the dog", though "have tails" is "has a tail"
    for word in _with_of(list(phrase)):
        if isinstance(word, Term):
            found.append(word)
            continue
        lower = word.lower()
        is_definite = lower in ("the", "these", "those") or (is_definite and lower not in lx.CLOSED)
        if word == "A" or lower not in _SILENT:
            plain = lower if is_definite or word != lower else lx.singular(lower)
            found.append(_SAME.get(word) or _DIGITS.get(lower) or re.sub(r"(?<=\d),(?=\d{3})", "", plain))
    return [word for at, word in enumerate(found) if word != "own" or found[at - 1 : at] != ["own"]]


def _with_of(phrase: list[Word]) -> list[Word]:
    """Turn "Ann's cat" into "cat of Ann"."""
    if "'s" not in phrase:
        return phrase
    at = start = end = phrase.index("'s")
    while start and _is_open(phrase[start - 1]):
        start -= 1
    while end + 1 < len(phrase) and _is_open(phrase[end + 1]):
        end += 1
    return _with_of([*phrase[:start], *phrase[at + 1 : end + 1], "of", *phrase[start:at], *phrase[end + 1 :]])


def _is_open(word: Word) -> bool:
    return isinstance(word, Term) or (word.lower() not in lx.CLOSED and word[0].isalnum())


def name(phrase: Sequence[str], plural: bool = False) -> Term:
    key = tuple(word for word in normal(phrase) if isinstance(word, str))
    return Term(key or tuple(phrase), unspaced(" ".join(phrase)), plural=plural)


def opaque(text: str) -> Atom:
    """Return a clause as one atom, with nothing said of its parts."""
    return letter(unspaced(text), name(text.split()).key)


def leaf(subject: Term, verb: Verb, rest: Sequence[Word], *, timeless: bool = False) -> Atom:
    """Return the atom for an affirmative clause. A passive gets the normal form of its active."""
    terms = list(dict.fromkeys([subject, *(word for word in rest if isinstance(word, Term))]))
    tense = "" if timeless else verb.tense
    is_class = verb.lemma == "be" and _number(rest) is not None
    lemma, doer, done = verb.lemma, [subject], normal(_as_singular(rest) if is_class else rest)
    if lemma == "be" and rest[:1] == ["the"] and len(rest) > 1:
        done = ["the", *done]
    if lemma == "be" and len(rest) > 2 and rest[1] == "by" and "VBN" in lx.verb_forms(str(rest[0])):
        if lx.PREPOSITIONS.isdisjoint(set(rest[2:]) - {"of"}):
            lemma, doer, done = lx.verb_lemma(str(rest[0])), normal(rest[2:]), [subject]  # type: ignore[assignment]
    if lemma == "be" and not verb.modal and tense in ("", "did"):
        said = ["was" if tense else "is", *verb.adverbs]
    else:
        said = [*filter(None, [tense.replace("ing", "now"), *verb.modal.split()]), *verb.adverbs, lemma]
    pattern = tuple(terms.index(word) if isinstance(word, Term) else word for word in [*doer, *said, *done])
    one, many = (_as_singular(rest), _as_plural(rest)) if is_class else (rest, rest)
    wordings = [
        _template(terms, [subject, *_conjugated(verb, plural, holds), *words], holds or "not" not in verb.spelling)
        for plural, words in ((False, one), (True, many))
        for holds in (True, False)
    ]
    is_plain = is_class and not verb.modal and not verb.adverbs and not verb.tense
    return Atom(pattern, tuple(terms), Wording(*wordings, is_class=is_plain))  # type: ignore[misc]


def _strings(phrase: Sequence[Word]) -> list[str]:
    return [word if isinstance(word, str) else "X" for word in phrase]


def _number(phrase: Sequence[Word]) -> str | None:
    """Tell "a cat" from "cats", and both from what names no class, such as "black"."""
    tokens = _strings(phrase)
    if tokens[1:] and tokens[0] in ("a", "an"):
        return "singular"
    if (
        not tokens
        or tokens[0] in lx.CLOSED
        or tokens[0][0].isdigit()
        or lx.verb_forms(tokens[0]) == {"VBD", "VBN"}
        and lx.CLOSED & set(tokens[1:2])
    ):
        return None
    head = tokens[head_of(tokens)]
    is_name = head[0].isupper() and len(tokens) > 1 and tokens[0][0].isupper()
    return "plural" if not is_name and (lx.is_plural(head.lower()) or lx.has_one_form(head)) else None


def _as_singular(phrase: Sequence[Word]) -> list[Word]:
    if _number(phrase) == "singular":
        return list(phrase)
    found = _inflected(phrase, lambda noun: lx.singular(noun, guess=True))
    return ["an" if re.match("(?!uni|use|eu)[aeiou]", _strings(found)[0], re.I) else "a", *found]


def _as_plural(phrase: Sequence[Word]) -> list[Word]:
    return _inflected(phrase[1:], lx.plural) if _number(phrase) == "singular" else list(phrase)


def _inflected(phrase: Sequence[Word], inflect: Callable[[str], str]) -> list[Word]:
    found, at = list(phrase), head_of(_strings(phrase))
    if isinstance(head := found[at], str):
        changed = inflect(head.lower())
        same = len(commonprefix([head.lower(), changed]))
        found[at] = head[:same] + changed[same:]
    return found


def _conjugated(verb: Verb, plural: bool, holds: bool) -> list[str]:
    lead = next((at for at, word in enumerate(verb.spelling) if not is_adverb(word)), 0)
    adverbs, (first, *others) = list(verb.spelling[:lead]), verb.spelling[lead:] or ("does",)
    if lx.verb_lemma(first) == "do" and others and verb.lemma and "not" not in others:  # "did go" is "went"
        first, *others = lx.conjugated(lx.verb_lemma(others[0]), "VBD") if first == "did" else others[0], *others[1:]
    lemma, is_past = lx.verb_lemma(first), verb.tense == "did"
    is_auxiliary = first in lx.BE or first in lx.MODALS or (first in lx.AUXILIARIES and others[:1] not in ([], ["to"]))
    if not holds and "not" not in verb.spelling:
        if is_auxiliary:
            return [_AGREEING.get(first, (first, first))[plural].replace("must", "need"), "not", *adverbs, *others]
        return ["did" if is_past else _AGREEING["do"][plural], "not", *adverbs, lemma, *others]
    if first in _AGREEING:
        first = _AGREEING[first][plural]
    elif not is_auxiliary and not is_past:
        first = lemma if plural else lx.conjugated(lemma, "VBZ")
    return [*adverbs, first, *others]


def _template(terms: list[Term], clause: Sequence[Word], is_whole: bool) -> str:
    text = " ".join(
        f"{{{terms.index(word)}}}" if isinstance(word, Term) else word.replace("{", "{{").replace("}", "}}")
        for word in clause
    )
    return unspaced(text if is_whole else f"it is false that {text}")
