# ruff: noqa: E501, SIM102, B023, C417
"""Finds a clause's main verb, and reads its tense, modal and negation."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace

from argrecon.language import lexicon as lx
from argrecon.language.lexicon import words

FILLERS = words("also indeed certainly definitely actually really surely clearly therefore thus then necessarily ever")
_ADVERBS = lx.HEDGES - words("likely unlikely tend seem appear") | words(
    "always still already only just now even first"
)
_SINGULAR = words("a an every each this that one another he she it whoever whatever") | lx.INDEFINITES
_PLURAL = words("i you we they these those both many several few")
_NAMING = words("considered called named deemed termed labelled labeled given")
_RELATIONAL = words("good bad dependent native equal free full better")  # nouns too, but seldom before a preposition
_OPENS_OBJECT = lx.DETERMINERS | lx.INDEFINITES | set(lx.OBJECT_PRONOUNS) | words("i he she we they")
_PERIPHRASES = {"able to": "can", "unable to": "can", "required to": "must", "obliged to": "must", "going to": "will"}
_PERIPHRASES |= {"allowed to": "may", "permitted to": "may", "forbidden to": "must not", "capable of": "can"}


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


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or word in FILLERS or (word.endswith("ly") and lx.is_only(word, "ADV"))


def head_of(phrase: Sequence[str]) -> int:
    """Return the place of a noun phrase's noun: the last word before whatever describes it from behind."""
    for at in range(1, len(phrase)):
        if phrase[at - 1].lower() not in lx.CLOSED - lx.INDEFINITES - words("one those all") and describes(phrase, at):
            return at - 1
    return len(phrase) - 1


def describes(phrase: Sequence[str], at: int) -> bool:
    """Tell whether a description of the noun before it opens here: "that barks", "in town", "made of wood"."""
    word, following = phrase[at], phrase[at + 1] if at + 1 < len(phrase) else ""
    if word in lx.RELATIVES or word in lx.PREPOSITIONS or word in (",", "not"):
        return bool(following)
    before = phrase[at - 1].lower()
    if lx.is_only(before, "ADJ") or is_adverb(before):
        return False
    ends_noun = lx.is_plural(before) or before in lx.INDEFINITES or before in ("thing", "those", "one", "person", "all")
    leads_on = following in lx.PREPOSITIONS or following in lx.DETERMINERS or following[:1].isupper()
    if lx.verb_forms(word) & {"VBN", "VBG"} and "VB" not in lx.verb_forms(word):
        return ends_noun or (
            leads_on
            and not (
                word.endswith("ing")
                and "NOUN" in lx.lemmas(word)
                and (following == "of" or not lx.is_only(before, "NOUN") or word == "building")
            )
        )
    is_adjective = lx.is_only(word, "ADJ") or word in _RELATIONAL or (ends_noun and lx.is_adjective(word))
    return is_adjective and (following in lx.PREPOSITIONS or before in lx.INDEFINITES)


def is_plural_phrase(phrase: Sequence[str]) -> bool | None:
    """Tell whether a subject takes "are", or return None if it may take either."""
    first, head = phrase[0].lower(), phrase[head_of(phrase)]
    if first in _PLURAL or "and" in phrase[: head_of(phrase)]:
        return True
    if "of" in phrase[:4] or lx.has_one_form(head.lower()) or head.lower() in ("all", "some", "none") or len(head) == 1:
        return None
    if first in _SINGULAR:
        return None if phrase[1:2] == ["few"] else False
    if lx.is_plural(head.lower()):
        return None if head[0].isupper() or lx.is_unknown(head) else True
    return False


def main_verb(tokens: Sequence[str], known: Set[str] = frozenset(), least: float = 0) -> int | None:
    """Return where the verb phrase begins. ``known`` has lemmas that the argument plainly uses as verbs.

    >>> main_verb("people who own dogs walk a lot".split()), main_verb("the old man in the park".split())
    (4, None)
    """
    best, surest, at = None, least, 1
    awaited = int(tokens[:1] in (["whoever"], ["whatever"]))  # verbs that relative clauses will take
    while at < len(tokens) and surest < 3:
        word, before = tokens[at], tokens[at - 1].lower()
        if word in lx.SUBORDINATORS or word == ";":
            break
        if word in lx.RELATIVES:
            if best is not None and word == "that" and lx.verb_lemma(before) in lx.ATTITUDES:
                break
            awaited += 1
        elif word in lx.AUXILIARIES or lx.verb_forms(word) & {"VB", "VBZ", "VBD"}:
            start = at
            while start > 1 and (
                is_adverb(tokens[start - 1]) or tokens[start - 1] in words("never either neither both")
            ):
                start -= 1
            before = tokens[start - 1].lower()
            sure = 3.0 if before in lx.RELATIVES and start > 1 else _sureness(tokens, start, at, known, bool(awaited))
            if sure and (awaited or before in lx.CONJUNCTIONS):
                awaited -= before not in lx.CONJUNCTIONS
                at = max(at, len(tokens) - len(read_verb(tokens[at:])[1]) - 1)
            elif sure > surest:
                best, surest = start, sure
        at += 1
    return best


def is_clause(tokens: Sequence[str]) -> bool:
    """Tell whether some words are a subject and a verb phrase. "Nothing about what it costs" is not."""
    at = main_verb(tokens)
    if at is None or tokens[0] in lx.PREPOSITIONS - {"in", "with", "for"} or {"what", "how", "why"} & set(tokens[1:at]):
        return False
    verb = tokens[at]
    return verb in lx.AUXILIARIES or "NOUN" not in lx.lemmas(verb) or at + 1 < len(tokens) or at == 1


def _sureness(tokens: Sequence[str], start: int, at: int, known: Set[str], in_relative: bool) -> float:
    """Rate a word as a finite verb, from 0 to 3."""
    word, before, after = tokens[at], tokens[start - 1].lower(), tokens[at + 1] if at + 1 < len(tokens) else ""
    is_subject = before in lx.SUBJECT_PRONOUNS or before in lx.INDEFINITES or tokens[start - 1] in ("A", "I")
    stands_alone = is_subject or (start == 1 and before in words("this that all some these those both many most"))
    if word in lx.AUXILIARIES or (word, after) == ("need", "not"):
        is_noun = word in lx.MODALS and (before in lx.ARTICLES or before in lx.POSSESSIVES or before == "free")
        return 0 if (is_noun and not is_subject) or (before == "to" and word in ("do", "have")) else 3
    opens_phrase = lx.DETERMINERS | lx.PREPOSITIONS | words("'s be been being not very single")
    if before in opens_phrase and not is_subject and not (before == "this" and "VBZ" in lx.verb_forms(word)):
        if not (stands_alone and lx.is_only(word, "VERB") and "VB" in lx.verb_forms(word)):
            return 0
    forms, plural = lx.verb_forms(word), None if in_relative else is_plural_phrase(tokens[:start])
    has_object = (
        after in _OPENS_OBJECT or after[:1].isdigit() or (after == "that" and lx.verb_lemma(word) in lx.ATTITUDES)
    )
    is_named = (
        is_subject
        or tokens[start - 1][0].isupper()
        and (start == 1 or tokens[0].lower() not in lx.DETERMINERS or has_object or not after)
    )
    agrees = ("VBZ" in forms and not plural) or ("VB" in forms and (plural is not False or is_subject))
    if agrees and (is_named or start < at or has_object or lx.is_only(word, "VERB")):
        return 3 if "VBN" not in forms or after not in lx.PREPOSITIONS else 2
    if "VBD" in forms and not agrees:
        if "VBN" not in forms or before in lx.SUBJECT_PRONOUNS or (has_object and word not in _NAMING):
            return 3 if "NOUN" not in lx.lemmas(word) or has_object or is_named else 1.5
        return 0.5 if after == "by" or lx.is_only(before, "ADJ") else 1.6 if lx.is_only(word, "VERB") else 1.2
    is_attribute = lx.is_only(before, "ADJ") and lx.BE.isdisjoint(tokens[max(start - 3, 0) : start - 1])
    if not agrees or is_attribute:
        return 0.4 if agrees else 0
    if after in lx.AUXILIARIES or after == "of":
        return 0.3
    follows_plural = "VB" in forms and lx.is_plural(before) and tokens[0].lower() not in lx.ARTICLES
    return 1.3 + (lx.verb_lemma(word) in known) + 0.5 * follows_plural - 0.2 * lx.is_adjective(word)


def read_verb(tokens: Sequence[str]) -> tuple[Verb, list[str]]:
    """Split a verb phrase into its verb and the rest.

    >>> read_verb("does not have to pay tax".split())
    (Verb(lemma='pay', tense='', modal='must', negated=True, adverbs=()), ['tax'])
    """
    verb, rest = Verb(), list(tokens)
    while rest and not verb.lemma:
        verb, used = _take(verb, rest)
        if not used:
            break
        rest = rest[used:]
    while verb.lemma == "be" and rest[1:] and (rest[0] in ("not", "never") or is_adverb(rest[0])):
        verb, rest = _take(verb, rest)[0], rest[1:]
    if verb.lemma == "be" and rest:
        if periphrasis := _PERIPHRASES.get(" ".join(rest[:2])):
            inner, after = read_verb(rest[2:])
            if (
                inner.lemma
                and not inner.negated
                and not verb.modal
                and (periphrasis != "will" or lx.verb_forms(rest[2]) or rest[2] == "be")
            ):
                spelling = (*verb.spelling, "able" if rest[0] == "unable" else rest[0], rest[1], *inner.spelling)
                mood = {"tense": "will"} if periphrasis == "will" else {"modal": periphrasis}
                verb = replace(verb, lemma=inner.lemma, negated=verb.negated != (rest[0] == "unable"), **mood)  # type: ignore[arg-type]
                return replace(verb, spelling=spelling, adverbs=verb.adverbs + inner.adverbs), after
        if _is_progressive(rest):
            lemma, spelling = lx.verb_lemma(rest[0]), (*verb.spelling, rest[0])
            return replace(verb, lemma=lemma, tense=verb.tense or "ing", spelling=spelling), rest[1:]
    return verb, rest


def _is_progressive(rest: Sequence[str]) -> bool:
    word, following = rest[0], rest[1] if rest[1:] else ""
    is_compound = following in ("thing", "things", "being", "beings", "creatures", "organisms")
    return word in ("being", "having") or (
        "VBG" in lx.verb_forms(word) and not lx.is_adjective(word) and not is_compound
    )


def _take(verb: Verb, rest: Sequence[str]) -> tuple[Verb, int]:
    """Add the next word or two to a verb, and say how many were used."""
    word = rest[0]
    ahead = next((token for token in rest[1:] if token not in ("not", "never") and not is_adverb(token)), "")
    spelt = replace(verb, spelling=(*verb.spelling, word))
    if word in ("not", "never"):
        if verb.modal in ("must", "may", "might") and verb.spelling[-1] == verb.modal and not verb.negated:
            return replace(spelt, modal=f"{verb.modal} not"), 1
        if verb.negated or set(verb.adverbs) - {"still", "now"}:  # "usually does not" is no denial of "usually does"
            return replace(spelt, adverbs=(*verb.adverbs, "not")), 1
        return replace(verb, negated=True), 1
    if is_adverb(word) and rest[1:]:
        is_filler = word in FILLERS and (word == "ever" or not verb.negated or word == "also")
        return (verb, 1) if is_filler else (replace(spelt, adverbs=(*verb.adverbs, word)), 1)
    is_past = word in ("was", "were", "did", "had") or (
        not verb.spelling and "VBD" in lx.verb_forms(word) and lx.verb_lemma(word) != word
    )
    tense = verb.tense or ("did" if is_past else "")
    if word in ("will", "shall", "would"):
        return replace(spelt, tense="would" if word == "would" else "will"), 1
    if word in lx.MODALS or (word == "need" and rest[1:2] == ["not"]):
        modal = {"could": "can", "ought": "should", "need": "must"}.get(word, word)
        spelling = (*verb.spelling, "can" if word == "can" else word if word == "could" else modal)
        verb = replace(verb, modal=modal, tense="would" if word == "could" else tense, spelling=spelling)
        return (replace(verb, negated=True), 2) if word == "need" else (verb, 1)
    if word == "to" and verb.modal == "should":
        return verb, 1
    lemma = lx.verb_lemma(word)
    if lemma in ("have", "need") and rest[1:2] == ["to"] and rest[2:] and not verb.modal:
        return replace(verb, modal="must", tense=tense, spelling=(*spelt.spelling, "to")), 2
    is_bare = ahead in ("", "too", "so", "either")
    if (
        lemma == "do"
        and not verb.spelling[-1:]
        and (is_bare or "VB" in lx.verb_forms(ahead) or ahead in ("have", "do") or "not" in rest[1:2])
    ):
        return replace(spelt, tense=tense), 1
    if lemma == "have" and (ahead in ("been", "had") or _is_participle(ahead, rest)):
        return replace(spelt, tense=verb.tense or "did"), 1
    if word in lx.AUXILIARIES or word in ("be", "been", "having") or lx.verb_forms(word) or lx.is_unknown(word):
        return replace(spelt, lemma=lemma, tense=tense), 1
    return verb, 0


def _is_participle(word: str, rest: Sequence[str]) -> bool:
    """Tell "has painted the wall" from "has painted walls", which is read as having something."""
    following = rest[rest.index(word) + 1 :][:1] if word else []
    is_attribute = bool(following) and following[0] not in lx.CLOSED and lx.lemmas(word).keys() != {"VERB"}
    return "VBN" in lx.verb_forms(word) and not is_attribute
