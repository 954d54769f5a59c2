"""Reads a clause: its subject, with any quantifier, and what is said of it."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from argrecon.language import lexicon as lx
from argrecon.language.grammar import nouns, predicates
from argrecon.language.grammar.coordination import PAIRED, coordination, joined, trimmed
from argrecon.language.grammar.discourse import Bound, Scope
from argrecon.language.grammar.leaves import class_key, name, opaque, possessed
from argrecon.language.grammar.phrases import has_plural_noun, head_of, main_verb, noun_of, takes_plural, word_at
from argrecon.language.grammar.pronouns import described_meant, subject_meant, takes_up
from argrecon.language.grammar.quantifiers import Quantified, quantifier
from argrecon.language.grammar.verbs import IS, Verb, read_verb
from argrecon.logic.formula import (
    Exists,
    Forall,
    Formula,
    Implies,
    Not,
    Term,
    all_of,
    conjuncts,
    deny,
    implies,
    map_atoms,
)

Says = Callable[[Term, Scope], Formula]  # gives what is said of a subject

_THERE_IS = re.compile(r"there (?:(?:does|do) (not) exist|(?:is|are|exists?)(?: also)?) (.+)")
_APPOSITION = re.compile(r"(.+?) , (?:(?:who|which) (.+?)|(an? .+?)) ,")
_MUTUAL = lx.words("married friends related similar different equal alike neighbours siblings identical together each")
_MUTUAL |= lx.words("meet marry agree disagree differ match fight quarrel argue collide mix overlap talk divorce part")
_ABSTRACT = lx.words("reason evidence doubt chance way proof sign possibility risk")  # their "that" is no relative
_PRONOUNS = "he|she|it|they|him|her|them|his|its|their|himself|herself|themselves"
_OWNERS = {"his": "he", "her": "she", "its": "it", "their": "they"}


class _Predicate(NamedTuple):
    verb: Verb
    rest: list[str]
    says: Says


def clause(text: str, scope: Scope, amended: Callable[[Says], Says] = lambda says: says) -> Formula:
    """``amended`` may add to what the verb phrase says, inside the subject's quantifier."""
    tokens = text.split()
    if (there := _THERE_IS.fullmatch(text)) and (formula := _there_is(there[2].split(), scope)):
        return deny(formula) if there[1] else formula
    at = main_verb(tokens, scope.discourse.known.verbs) or _unknown_verb(tokens)
    if at is None:
        return opaque(text)
    subject, phrase = tokens[:at], tokens[at:]
    if "or" in subject and phrase[-3:] == ["but", "not", "both"]:
        subject, phrase = [*subject, *phrase[-3:]], trimmed(phrase[:-3])
    aside = _APPOSITION.fullmatch(" ".join(subject))
    if aside and not (quantifier(subject) or scope.rule or scope.negative):  # "Ann, who is tall, ..."
        described = clause(f"{aside[1]} {aside[2] or 'is ' + aside[3]}", scope)
        return all_of([described, clause(" ".join([aside[1], *phrase]), scope, amended)])
    verb, rest = read_verb(phrase[phrase[0] in PAIRED :])
    predicate = _Predicate(verb, rest, amended(lambda term, inner: predicates.verb_phrase(term, phrase, inner)))
    return _of_subject(subject, predicate, scope) or _as_one(text, subject, predicate, scope)


def is_general(text: str, scope: Scope) -> bool:
    """Tell whether a clause's subject is a quantifier, which may bind the pronouns of a clause after it."""
    tokens = text.split()
    phrase = quantifier(tokens[: main_verb(tokens, scope.discourse.known.verbs) or 1])
    return bool(phrase and phrase.force in ("all", "any", "a", "no", "some")) or tokens[0] == "people"


def _unknown_verb(tokens: list[str]) -> int | None:
    """A clause with no verb that the dictionary has may have another: "all cats meow"."""
    places = [at for at, word in enumerate(tokens) if at and word.isalpha() and word.islower() and lx.is_unknown(word)]
    return next((at for at in places if tokens[at - 1] not in lx.CLOSED and not lx.is_adjective(tokens[at - 1])), None)


def _of_subject(subject: list[str], predicate: _Predicate, scope: Scope) -> Formula | None:
    """Return None where nothing follows from the clause's parts."""
    if subject[1:] and subject[-1] in ("all", "both", "each") and subject[-2] != "not":  # "dogs all bark"
        subject = subject[:-1] if subject[0] in lx.CLOSED else [subject[-1], *subject[:-1]]
    phrase = quantifier(subject)
    if not phrase and (subject[0] in lx.PREPOSITIONS or not lx.HEDGES.isdisjoint(subject)):
        return None
    if subject[:2] == ["all", "that"] and predicate.verb.negated:  # "all that glitters is not gold" may mean "not all"
        return None
    split = coordination(subject) if lx.RELATIVES.isdisjoint(subject) and (not phrase or phrase.force == "a") else None
    if split and lx.PREPOSITIONS.isdisjoint(split.parts[0]) and (split.word != "and" or _is_each(subject, predicate)):
        parts = [formula for part in split.parts if (formula := _of_subject(part, predicate, scope))]
        return joined(split.word, parts) if len(parts) == len(split.parts) else None
    if phrase is None or phrase.force == "a":
        phrase = _indefinite(subject, phrase, predicate, scope)
    if phrase is None:
        return _of_possession(subject, predicate, scope) or predicate.says(
            _individual(subject, predicate, scope), scope
        )
    if phrase.force in ("many", "few") or (predicate.verb.is_hedged and phrase.force != "some"):
        return None
    return _quantified(phrase, predicate, scope)


def _is_each(subject: list[str], predicate: _Predicate) -> bool:
    """Ann and Bob are each tall, but they may have lifted the piano together."""
    is_state = predicate.verb.lemma == "be" and word_at(predicate.rest, 0) not in lx.ARTICLES
    is_deed = not predicate.rest and predicate.verb.lemma not in _MUTUAL
    return subject[0] == "both" or is_deed or (is_state and _MUTUAL.isdisjoint(predicate.rest))


def _indefinite(
    subject: list[str], counted: Quantified | None, predicate: _Predicate, scope: Scope
) -> Quantified | None:
    """Say how "a dog" or "dogs" quantifies. None means that it is just the name of a kind, which is safe.

    It means "all" only in a timeless sentence, and only where the argument treats it as a class.
    """
    noun, verb, opening = counted.noun if counted else subject, predicate.verb, word_at(predicate.rest, 0)
    if not counted and not _is_bare(noun, scope):
        return None
    generic, has_relative = counted or Quantified("a", noun), not lx.RELATIVES.isdisjoint(noun)
    is_class = has_relative or class_key(noun[: head_of(noun) + 1]) in scope.discourse.known.classes
    if scope.donkeys is not None and takes_up(scope.result, noun_of(noun), _PRONOUNS):
        return generic if counted or is_class or noun_of(noun) in lx.LIGHT_NOUNS else None
    if noun_of(noun) in lx.LIGHT_NOUNS:  # "tall people duck" and "people walk or drive", but not "people protest"
        is_class = is_class or len(noun) > 1 or "or" in predicate.rest
    is_placed = bool(counted) and verb.lemma == "be" and opening in lx.PREPOSITIONS
    if not has_relative and (verb.tense in ("did", "ing") or is_placed):  # something that happened, or is there
        return generic._replace(force="some") if counted else None
    is_tally = "most" in predicate.rest or (counted and "every" in predicate.rest and not has_relative)
    if is_tally or not is_class:  # cars cause most accidents, but no one car does
        return None
    defines = verb.lemma == "be" and opening in ("a", "an", "either")
    is_instance = (scope.discourse.in_claim and not has_relative) or scope.rule == "condition"
    return generic._replace(force="some") if counted and is_instance and not (defines or verb.negated) else generic


def _is_bare(noun: list[str], scope: Scope) -> bool:
    """Tell "dogs", "sheep" and "water" from "the dogs", "Ann's dogs" and "banning dogs"."""
    classes, head = scope.discourse.known.classes, noun[head_of(noun)]
    is_gerund = "VBG" in lx.verb_forms(noun[0]) and len(noun) > 1 and class_key(noun) not in classes
    if is_gerund or noun[0] in lx.CLOSED or "'s" in noun:
        return False
    return has_plural_noun(noun) or lx.has_one_form(head) or (noun == [head] and (head,) in classes)


def _quantified(phrase: Quantified, predicate: _Predicate, scope: Scope) -> Formula | None:
    term, noun = scope.fresh(), noun_of(phrase.noun)
    force = "some" if phrase.force == "any" and scope.negative else phrase.force
    is_indefinite = force == "a" or (force == "some" and not has_plural_noun(phrase.noun))
    if scope.donkeys is not None and is_indefinite and takes_up(scope.result, noun, _PRONOUNS):
        scope.donkeys.append(Bound(term, noun))
        return all_of([nouns.kind(term, phrase, scope), predicate.says(term, scope)])
    if force == "only" and not (has_plural_noun(phrase.noun) or noun in lx.LIGHT_NOUNS):
        return None
    if force == "a":
        scope.discourse.reading = "read as holding without exception"
    inner = scope.binding(term, noun)
    if force not in ("some", "not all"):
        inner = replace(inner, rule=scope.rule or "all")
    kind, body = nouns.kind(term, phrase, inner), predicate.says(term, inner.negated() if force == "no" else inner)
    if force == "some":
        return Exists(term, all_of([kind, body]))
    if force == "only":
        return Forall(term, Implies(body, kind))
    every = Forall(term, implies(kind, deny(body) if force == "no" else body))
    return Not(every) if force == "not all" else every


def _as_one(text: str, subject: list[str], predicate: _Predicate, scope: Scope) -> Formula:
    """Read a clause as one atom. Of "most A are B" nothing follows but that some are."""
    atom, vague = opaque(text), quantifier(subject)
    if vague and vague.force == "many" and subject[0] != "0" and not predicate.verb.is_hedged:
        term = scope.fresh()
        inner = scope.binding(term).aside()
        some = Exists(term, all_of([nouns.kind(term, vague, inner), predicate.says(term, inner)]))
        scope.grant(Implies(atom, some), f"the meaning of “{subject[0]}”")
    return atom


def _of_possession(subject: list[str], predicate: _Predicate, scope: Scope) -> Formula | None:
    """Read "her car is red" as said of Ann's car, or of the car of whomever a rule is about."""
    first, *noun = subject
    if not (noun and first in _OWNERS and (owner := subject_meant(_OWNERS[first], IS, [], scope))):
        return None
    thing = name(noun, bool(takes_plural(noun)))
    if owner.kind == "name":
        return predicate.says(name([*owner.text.split(), "'s", *noun], thing.plural), scope)
    return map_atoms(predicate.says(thing, scope), lambda atom: possessed(atom, thing, owner))


def _individual(subject: list[str], predicate: _Predicate, scope: Scope) -> Term:
    first, *noun = subject
    if not noun and first in ("you", "they", "one") and (anyone := _anyone(first, scope)):
        return anyone
    if not noun and first in _OWNERS.values():
        return subject_meant(first, predicate.verb, predicate.rest, scope) or name(subject, first == "they")
    if first in ("the", "that", "this", "such", "these", "those") and (bound := described_meant(subject[-1], scope)):
        return bound
    agrees_as_plural = predicate.verb.spelling[:1] in (("are",), ("were",), ("have",), ("do",)) and first[0].islower()
    term = name(subject, bool(takes_plural(subject)) or agrees_as_plural)
    if noun and first in ("the", "this", "that", "my", "our", "your") and not term.plural:
        _describe(term, noun, scope)
    return term


def _anyone(pronoun: str, scope: Scope) -> Term | None:
    """In a rule, "you" and "they" mean anyone, unless the argument is about particular ones."""
    discourse = scope.discourse
    if pronoun != "they" and (bound := next((one.term for one in scope.referents if one.noun == "you"), None)):
        return bound
    if scope.donkeys is None or scope.referents or discourse.in_claim:
        return None
    if pronoun == "they":
        is_continued = any(re.match(r"if (?:some|any)(?:one|body) ", text) for text in discourse.texts[: discourse.at])
        subjects = (mention.subject for mention in discourse.mentions)
        is_particular = not is_continued and any(term.kind == "name" and term.key != ("they",) for term in subjects)
    else:
        facts = (text for text in discourse.texts if "if" not in text.split())
        is_particular = pronoun == "you" and any(re.match(r"(?:\w+ )?your?\b", text) for text in facts)
    if is_particular:
        return None
    scope.donkeys.append(Bound(term := scope.fresh(), "one" if pronoun == "they" else "you"))
    return term


def _describe(term: Term, noun: list[str], scope: Scope) -> None:
    """The drug is a drug."""
    if scope.discourse.known.has_class(noun_of(noun)) and lx.CONJUNCTIONS.isdisjoint(noun):
        inner = Scope(scope.discourse, is_aside=True)
        for words in [noun, [noun[head_of(noun)]]] if lx.PRIVATIVE.isdisjoint(noun) else [noun]:
            scope.grant(nouns.kind(term, Quantified("all", words, is_counted=True), inner), "by its description")


def _there_is(tokens: list[str], scope: Scope) -> Formula | None:
    """Return None for the likes of "there is fog", which are better left as one atom."""
    phrase = quantifier(tokens) or Quantified("some", tokens)
    noun = noun_of(phrase.noun)
    is_described = not lx.RELATIVES.isdisjoint(phrase.noun) and noun not in _ABSTRACT
    is_class = is_described or noun in lx.LIGHT_NOUNS or scope.discourse.known.has_class(noun)
    if phrase.force not in ("some", "a", "any", "no") or not is_class:
        return None
    term = scope.fresh()
    kind = nouns.kind(term, phrase, scope.binding(term, noun))
    if phrase.force != "no":
        return Exists(term, kind)
    *first, last = conjuncts(kind) or (kind,)
    return Forall(term, implies(all_of(first), deny(last)))
