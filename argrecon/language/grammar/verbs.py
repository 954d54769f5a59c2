"""Reads the start of a verb phrase: its verb, with tense, modal and negation."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from argrecon.language import lexicon as lx

_FILLERS = lx.words("also indeed certainly definitely actually really surely clearly therefore thus then necessarily")
_ADVERBS = (lx.HEDGES - lx.words("likely unlikely tend seem appear")) | _FILLERS
_ADVERBS |= lx.words("always ever once still already only just now even first")
_MODALS_IN_WORDS = dict.fromkeys(["able to", "unable to", "capable of"], "can") | {"forbidden to": "must not"}
_MODALS_IN_WORDS |= {"required to": "must", "obliged to": "must", "allowed to": "may", "permitted to": "may"}
_DENIALS = ("not", "never")


@dataclass(frozen=True)
class Verb:
    lemma: str = ""  # empty where it is left out, as in "and so does Bob"
    tense: str = ""  # "did", "will", "would", "ing" (the present progressive), or empty for the simple present
    modal: str = ""  # "must not", "may not" and "might not" are modals of their own, and no denials
    negated: bool = False
    adverbs: tuple[str, ...] = ()
    spelling: tuple[str, ...] = field(default=(), compare=False, repr=False)  # as written, less its negation

    @property
    def is_hedged(self) -> bool:
        return self.lemma in lx.HEDGES or not lx.HEDGES.isdisjoint(self.adverbs)

    def spelt(self, *words: str) -> "Verb":
        return replace(self, spelling=(*self.spelling, *words))


IS, HAS = Verb("be", spelling=("is",)), Verb("have", spelling=("has",))


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and lx.is_only(word, "ADV"))


def read_verb(tokens: Sequence[str]) -> tuple[Verb, list[str]]:
    """Split a verb phrase into its verb and the rest.

    >>> read_verb("does not have to pay tax".split())
    (Verb(lemma='pay', tense='', modal='must', negated=True, adverbs=()), ['tax'])
    """
    verb, rest = Verb(), list(tokens)
    while rest and (not verb.lemma or (verb.lemma == "be" and rest[1:])):
        if rest[0] in _DENIALS or (is_adverb(rest[0]) and rest[1:]):
            verb, used = _with_adverb(verb, rest[0]), 1
        elif verb.lemma or not (taken := _with_verb(verb, rest)):
            break
        else:
            verb, used = taken
        rest = rest[used:]
    return _after_be(verb, rest) if verb.lemma == "be" and rest else (verb, rest)


def _with_adverb(verb: Verb, word: str) -> Verb:
    if word in ("also", "ever") or (word in _FILLERS and not verb.negated):  # "not necessarily" is no filler
        return verb
    if word not in _DENIALS:
        return replace(verb.spelt(word), adverbs=(*verb.adverbs, word))
    if verb.modal in ("must", "may", "might") and verb.spelling[-1] == verb.modal and not verb.negated:
        return replace(verb.spelt("not"), modal=f"{verb.modal} not")
    if verb.negated or set(verb.adverbs) - {"still", "now"}:  # "usually does not" is no denial of "usually does"
        return replace(verb.spelt("not"), adverbs=(*verb.adverbs, "not"))
    return replace(verb, negated=True)


def _with_verb(verb: Verb, rest: list[str]) -> tuple[Verb, int] | None:
    """Add an auxiliary or the main verb, and say how many words that took."""
    word, following, lemma = rest[0], rest[1:2], lx.verb_lemma(rest[0])
    ahead = [token for token in rest[1:] if token not in _DENIALS and not is_adverb(token)] or [""]
    is_first = all(map(is_adverb, verb.spelling))
    is_past = word in ("was", "were", "did", "had") or ("VBD" in lx.verb_forms(word) and lemma != word)
    tense = verb.tense or ("did" if is_past and is_first else "")
    if word in ("will", "shall", "would"):
        return replace(verb.spelt(word), tense="would" if word == "would" else "will"), 1
    if word == "could":
        return replace(verb.spelt(word), modal="can", tense="would"), 1
    if word == "ought":
        return replace(verb.spelt("should"), modal="should"), 1
    if word == "to" and verb.modal == "should":
        return verb, 1
    if word in lx.MODALS:
        return replace(verb.spelt(word), modal=word), 1
    if word == "need" and following == ["not"]:
        return replace(verb.spelt("must"), modal="must", negated=True), 2
    if lemma in ("have", "need") and following == ["to"] and rest[2:] and not verb.modal:
        return replace(verb.spelt(word, "to"), modal="must", tense=tense), 2
    supports = ahead[0] in lx.words("too so either both have do") or "VB" in lx.verb_forms(ahead[0]) or not ahead[0]
    if lemma == "do" and is_first and (supports or following == ["not"]):
        return replace(verb.spelt(word), tense=tense), 1
    if lemma == "have" and _is_perfect(ahead):
        return replace(verb.spelt(word), tense=verb.tense or "did"), 1
    if lemma in ("be", "have", "do") or lx.verb_forms(word) or lx.is_unknown(word):
        return replace(
            verb.spelt(word), lemma=lx.singular(lemma, guess=True) if lx.is_unknown(word) else lemma, tense=tense
        ), 1
    return None


def _is_perfect(after_have: list[str]) -> bool:
    """Tell "has limited the damage" and "has left early" from "has limited means"."""
    word, following = after_have[0], "".join(after_have[1:2])
    is_noun = "NOUN" in lx.lemmas(following) and "ADV" not in lx.lemmas(following)
    is_attribute = word.endswith("ed") and lx.is_adjective(word) and is_noun
    return word in ("been", "had") or ("VBN" in lx.verb_forms(word) and not is_attribute)


def _after_be(verb: Verb, rest: list[str]) -> tuple[Verb, list[str]]:
    """Read "is able to go", "is going to go" and "is going" as forms of "go"."""
    opening = " ".join(rest[:2])
    is_future = opening == "going to" and (rest[2:3] == ["be"] or "VB" in lx.verb_forms("".join(rest[2:3])))
    if (is_future or opening in _MODALS_IN_WORDS) and not verb.modal:
        inner, after = read_verb(rest[2:])
        if inner.lemma and not inner.negated:
            verb = verb.spelt(rest[0].replace("unable", "able"), rest[1], *inner.spelling)
            verb = replace(verb, tense="will") if is_future else replace(verb, modal=_MODALS_IN_WORDS[opening])
            negated, adverbs = verb.negated != (rest[0] == "unable"), verb.adverbs + inner.adverbs
            return replace(verb, lemma=inner.lemma, negated=negated, adverbs=adverbs), after
    has_object = not lx.DETERMINERS.isdisjoint(rest[1:2])
    is_participle = "VBG" in lx.verb_forms(rest[0]) and (has_object or not lx.is_adjective(rest[0]))
    if rest[0] in ("being", "having") or (is_participle and lx.singular("".join(rest[1:2])) not in lx.LIGHT_NOUNS):
        return replace(verb.spelt(rest[0]), lemma=lx.verb_lemma(rest[0]), tense=verb.tense or "ing"), rest[1:]
    return verb, rest
