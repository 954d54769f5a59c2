"""Words a clause in the singular and the plural, affirmed and denied, so that a proof can say it of anything."""

import re
from collections.abc import Callable, Sequence
from os.path import commonprefix

from argrecon.language import lexicon as lx
from argrecon.language.grammar.phrases import head_of
from argrecon.language.grammar.tokens import unspaced
from argrecon.language.grammar.verbs import Verb, is_adverb
from argrecon.logic.formula import Term, Wording, escaped

Word = str | Term

_AGREEING = {
    word: pair for pair in [("is", "are"), ("was", "were"), ("has", "have"), ("does", "do")] for word in pair
} | {"am": ("is", "are")}


def wording(terms: list[Term], verb: Verb, rest: Sequence[Word]) -> Wording:
    """The first of the terms is the subject."""
    is_class = verb.lemma == "be" and names_class(rest)
    complements = {False: as_singular(rest), True: _as_plural(rest)} if is_class else {False: rest, True: rest}

    def template(plural: bool, holds: bool) -> str:
        is_inside = "not" in verb.spelling  # "must not" has no denial of its own
        clause = [terms[0], *_conjugated(verb, plural, holds or is_inside), *complements[plural]]
        text = " ".join(f"{{{terms.index(w)}}}" if isinstance(w, Term) else escaped(w) for w in clause)
        return unspaced(f"it is false that {text}" if is_inside and not holds else text)

    is_plain = is_class and not (verb.modal or verb.adverbs or verb.tense)
    return Wording(template(False, True), template(False, False), template(True, True), template(True, False), is_plain)


def spelt(phrase: Sequence[Word]) -> list[str]:
    return [word if isinstance(word, str) else word.text for word in phrase]


def names_class(complement: Sequence[Word]) -> bool:
    """Tell "a cat" and "cats" from "black", "made by cats" and "New Delhi"."""
    tokens = spelt(complement)
    if _has_article(tokens):
        return True
    if not tokens or tokens[0] in lx.CLOSED | {"like", "unlike"} or tokens[0][0].isdigit():
        return False
    head = head_of(tokens)
    is_name = head > 0 and tokens[0][0].isupper() and tokens[head][0].isupper()
    return not is_name and (lx.is_plural(tokens[head].lower()) or lx.has_one_form(tokens[head]))


def as_singular(phrase: Sequence[Word]) -> list[Word]:
    if _has_article(spelt(phrase)):
        return list(phrase)
    found = _inflected(phrase, lambda noun: lx.singular(noun, guess=True))
    return ["an" if re.match("(?!uni|use|eu)[aeiou]|hon", spelt(found)[0], re.I) else "a", *found]


def _as_plural(phrase: Sequence[Word]) -> list[Word]:
    return _inflected(phrase[1:], lx.plural) if _has_article(spelt(phrase)) else list(phrase)


def _has_article(tokens: list[str]) -> bool:
    return len(tokens) > 1 and tokens[0] in ("a", "an")


def _inflected(phrase: Sequence[Word], inflect: Callable[[str], str]) -> list[Word]:
    """Change a phrase's noun, and keep its capitals."""
    found, at = list(phrase), head_of(spelt(phrase))
    if isinstance(noun := found[at], str):
        changed = inflect(noun.lower())
        same = len(commonprefix([noun.lower(), changed]))
        found[at] = noun[:same] + changed[same:]
    return found


def _conjugated(verb: Verb, plural: bool, holds: bool) -> list[str]:
    lead = next((at for at, word in enumerate(verb.spelling) if not is_adverb(word)), 0)
    adverbs, (first, *others) = verb.spelling[:lead], verb.spelling[lead:] or ("does",)
    is_past = verb.tense == "did"
    if lx.verb_lemma(first) == "do" and others and "not" not in others:  # "did go" is "went"
        skipped = next((at for at, word in enumerate(others) if not is_adverb(word)), 0)
        adverbs, (first, *others) = (*adverbs, *others[:skipped]), others[skipped:]
        first = lx.conjugated(first, "VBD") if is_past else first
    lemma = lx.verb_lemma(first)
    is_auxiliary = first in lx.BE or first in lx.MODALS or (first in lx.AUXILIARIES and others[:1] not in ([], ["to"]))
    finite = _AGREEING.get(first, (first, first))[plural]
    if not holds and is_auxiliary:
        return [finite.replace("must", "need"), "not", *adverbs, *others]
    if not holds:
        return ["did" if is_past else _AGREEING["do"][plural], "not", *adverbs, lemma, *others]
    if first not in _AGREEING and not is_auxiliary and not is_past:
        finite = lemma if plural else lx.conjugated(lemma, "VBZ")
    return [*adverbs, finite, *others]
