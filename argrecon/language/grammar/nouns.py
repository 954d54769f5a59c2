"""Reads nouns and their descriptions as what is said of something: "a cat that purrs" is being a cat, and purring."""

import re
from dataclasses import replace

from argrecon.language import lexicon as lx
from argrecon.language.grammar import objects, predicates
from argrecon.language.grammar.coordination import trimmed
from argrecon.language.grammar.discourse import Scope
from argrecon.language.grammar.inflection import as_singular, names_class, spelt
from argrecon.language.grammar.leaves import class_key, name
from argrecon.language.grammar.phrases import describes, has_plural_noun, head_of, main_verb, noun_of, word_at
from argrecon.language.grammar.quantifiers import Quantified, quantifier
from argrecon.language.grammar.verbs import HAS, IS, Verb, read_verb
from argrecon.logic.formula import TRUE, Formula, Term, all_of, deny

_A_KIND_OF = re.compile(r"(?:an? )?(?:type|kind|sort|form|species|variety|piece|article|item)s? of (?:an? )?(?=\S)")
_ONE_OF = re.compile(r"(?:one of|among) (?:the |(?=(?:my|your|our|his|her|its|their) |.+ 's ))(?=\S)")
# Only of a variable: Ann may be considered a genius without being one.
_CLASSED_AS = re.compile(
    r"(?:(?:considered|called|found)(?: to be)?|(?:classified|categori[sz]ed|identified|known) as)(?: being)? "
    r"(?!in |at |on |by )(?=\S)"
)
_PLACES = lx.words("in on at from near within")
_RELATIVES = ("that", "who", "which", "whom")


def kind(subject: Term, phrase: Quantified, scope: Scope) -> Formula:
    """Return that the subject is one of those that a quantifier ranges over."""
    noun = phrase.noun
    is_anyone = phrase.force == "a" and noun_of(noun) == "person" and "person" not in scope.discourse.known.bare
    if len(noun) == 1 and (noun_of(noun) in ("one", "thing") or is_anyone):
        return TRUE
    if has_plural_noun(noun):
        noun = spelt(as_singular(noun)) if noun[head_of(noun)][0].isupper() else noun  # "all Greeks" are no name
    elif phrase.is_counted and noun_of(noun) not in lx.MASS_NOUNS:
        noun = ["a", *noun]
    return _nominal(subject, IS, noun, scope.negated())


def complement(subject: Term, verb: Verb, phrase: list[str], scope: Scope) -> Formula:
    """Read what follows "is"."""
    text, (first, *rest) = " ".join(phrase), phrase
    if first == "not" and rest:
        return deny(complement(subject, verb, rest, scope))
    if first == "both" and rest and "and" not in rest:
        return complement(subject, verb, rest, scope)
    if subject.kind == "variable" and (classed := _CLASSED_AS.match(text)):
        return predicates.coordinated(subject, verb, text[classed.end() :].split(), scope)
    if first in ("something", "someone", "somebody", "those") and rest:
        return _nominal(subject, verb, ["a", "thing", *rest], scope)
    if member := _ONE_OF.match(text):
        return _nominal(subject, verb, text[member.end() :].split(), scope)
    is_known = class_key(phrase[: head_of(phrase) + 1]) in scope.discourse.known.classes
    is_participle = describes(["things", *phrase], 1) and not is_known and noun_of(phrase) not in lx.LIGHT_NOUNS
    if _A_KIND_OF.match(text) or (names_class(phrase) and not is_participle):
        return _nominal(subject, verb, phrase, scope)
    if first in ("with", "without") and rest and verb == IS and rest[0].islower():
        return predicates.said(subject, replace(HAS, negated=first == "without"), rest, scope)
    if first.startswith("non-") and first[4:] and not rest:
        return deny(objects.simple(subject, verb, [first[4:]], scope))
    return objects.simple(subject, verb, phrase, scope)


def _nominal(subject: Term, verb: Verb, phrase: list[str], scope: Scope) -> Formula:
    if kind_of := _A_KIND_OF.match(" ".join(phrase)):
        phrase = " ".join(phrase)[kind_of.end() :].split()
        phrase = phrase if has_plural_noun(phrase) else ["a", *phrase]
    article = phrase[:1] if phrase[0] in ("a", "an") and phrase[1:] else []
    words = phrase[len(article) :]
    head, end = noun_of(words), _end_of_noun(words)
    noun, description = words[:end], trimmed(words[end:])
    described = _description(subject, verb, description, scope) if description else TRUE
    if described is None:
        return objects.simple(subject, verb, phrase, scope)
    if not scope.is_aside:
        scope.discourse.found.classes.add(class_key(noun))
        scope.discourse.found.bare |= {head} if len(words) == 1 else set()

    is_compound = len(noun) > 1 and lx.is_only(noun[-2], "NOUN")  # a living thing is living, but a news item is no news
    if head in lx.LIGHT_NOUNS and len(words) > 1 and end == head_of(words) + 1 and not is_compound:
        is_term = head in scope.discourse.known.bare and head not in ("one", "thing")
        parts = [objects.simple(subject, verb, [*article, noun[-1]], scope)] if is_term else []
        parts += [predicates.coordinated(subject, verb, noun[:-1], scope)] if noun[:-1] else []
        return all_of([*parts, described])
    if len(noun) == 1 and noun[0].startswith("non-") and noun[0][4:]:
        return all_of([deny(objects.simple(subject, verb, [*article, noun[0][4:]], scope)), described])
    member = objects.simple(subject, verb, [*article, *noun], scope)
    if subject.kind == "variable" and description:
        scope.discourse.sortals.append((member, described))
    return all_of([member, described])


def _end_of_noun(words: list[str]) -> int:
    """A noun keeps what completes it: a town in Spain is in Spain, but an expert in law is not in law."""
    end = head_of(words) + 1
    while word_at(words, end) in lx.PREPOSITIONS - {"with", "without"} and (following := word_at(words, end + 1)):
        is_place = words[end] in _PLACES and (following in lx.DETERMINERS or not following.islower())
        if words[end] != "of" and (is_place or noun_of(words) in lx.LIGHT_NOUNS):
            break
        end += head_of(words[end + 1 :]) + 2
    return end


def _description(subject: Term, verb: Verb, words: list[str], scope: Scope) -> Formula | None:
    """Read what follows a noun, if it says a thing of its own about the subject."""
    first, *rest = words
    if stacked := _stacked(words):
        parts = [_description(subject, verb, part, scope) for part in stacked]
        return None if None in parts else all_of(part for part in parts if part is not None)
    if first in _RELATIVES and rest:
        has_subject = rest[0] in lx.SUBJECT_PRONOUNS or rest[0] in lx.DETERMINERS - {"both"} or rest[0][0].isupper()
        return _as_object(subject, rest, scope) if has_subject else predicates.verb_phrase(subject, rest, scope)
    if first in ("with", "without") and rest:
        return (
            None
            if rest[0] in _RELATIVES
            else predicates.said(subject, replace(HAS, negated=first != "with"), rest, scope)
        )
    if "VBG" in lx.verb_forms(first):
        lemma = lx.verb_lemma(first)
        return predicates.coordinated(subject, Verb(lemma, spelling=(lemma,)), rest, scope)
    if first in lx.PREPOSITIONS | {"not"} or "VBN" in lx.verb_forms(first) or lx.is_adjective(first):
        return predicates.verb_phrase(subject, [*verb.spelling, *words], scope)
    return None


def _stacked(words: list[str]) -> tuple[list[str], list[str]] | None:
    """Split two descriptions of one thing: "that is red and that rolls", "with fur which are also pets"."""
    for at in range(2, len(words) - 1):
        if words[at] in _RELATIVES:
            if words[at - 1] in ("and", "but"):
                return trimmed(words[: at - 1]), words[at:]
            follows_adjective = at == 3 and words[1] in lx.BE and not lx.is_plural(words[2])
            is_nominal = words[at + 1] in lx.BE and names_class([word for word in words[at + 2 :] if word != "not"])
            disagrees = words[at + 1] == "are" and not lx.is_plural(words[at - 1])
            if (
                follows_adjective
                or disagrees
                or word_at(words, at + 2) == "also"
                or (is_nominal and words[1] not in lx.BE)
            ):
                return trimmed(words[:at]), words[at:]
    return None


def _as_object(thing: Term, clause: list[str], scope: Scope) -> Formula | None:
    """Read "Ann owns" of "a car that Ann owns"."""
    at = main_verb(clause, scope.discourse.known.verbs)
    if at is None or quantifier(clause[:at]):
        return None
    verb, rest = read_verb(clause[at:])
    said = objects.simple(name(clause[:at]), replace(verb, negated=False), [*rest, thing], scope)
    return deny(said) if verb.negated else said
