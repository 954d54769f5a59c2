"""Reads the words after a verb: their names and pronouns become terms, and their quantifiers bind."""

import re
from collections.abc import Sequence

from argrecon.language import lexicon as lx
from argrecon.language.grammar import nouns
from argrecon.language.grammar.discourse import Bound, Scope, gist
from argrecon.language.grammar.inflection import Word, spelt
from argrecon.language.grammar.leaves import leaf, name
from argrecon.language.grammar.modals import relate_prohibition
from argrecon.language.grammar.phrases import describes, head_of, noun_of, reports, word_at
from argrecon.language.grammar.pronouns import described_meant, object_meant, takes_up
from argrecon.language.grammar.quantifiers import Quantified, quantifier
from argrecon.language.grammar.verbs import Verb
from argrecon.logic.formula import Atom, Exists, Forall, Formula, Implies, Not, Term, all_of, implies

_OPENS_QUANTIFIER = lx.INDEFINITES | lx.words("every all each a an whatever whoever")
_NO_THINGS = lx.words("second minute hour day night morning evening week weekend month year time lot bit way")
_PERCEIVING = lx.words("know see hear find show write tell ask check")  # attitudes only before a clause


def simple(subject: Term, verb: Verb, rest: Sequence[Word], scope: Scope) -> Formula:
    """Read an affirmative clause that has no connective left."""
    tokens = [word for word in rest if isinstance(word, str)]
    scope.note(subject, verb, tokens)
    words = [*_with_terms(subject, verb, tokens, scope), *(word for word in rest if isinstance(word, Term))]
    timeless = scope.discourse.known.is_timeless(gist(verb, tokens))
    relate_prohibition(subject, verb, words, scope, timeless)
    return _Objects(subject, verb, timeless).quantified(words, scope)


def is_attitude(verb: Verb, rest: Sequence[str]) -> bool:
    """Tell whether a verb's objects need not exist, as those of "wants", "seeks" and "plans to buy"."""
    is_perceived = verb.lemma in _PERCEIVING and not {"that", "if"} & set(rest)
    has_infinitive = word_at(rest, 0) == "to" and "VB" in lx.verb_forms(word_at(rest, 1))
    return (verb.lemma in lx.ATTITUDES and not is_perceived) or has_infinitive or reports(rest)


class _Objects:
    """The objects of one subject and verb."""

    def __init__(self, subject: Term, verb: Verb, timeless: bool) -> None:
        self._subject, self._verb, self._timeless = subject, verb, timeless

    def quantified(self, words: list[Word], scope: Scope) -> Formula:
        """Quantifiers bind in the order in which they stand."""
        tokens, verb = spelt(words), self._verb
        if verb.is_hedged or "not" in verb.adverbs or is_attitude(verb, tokens):
            return self._leaf(words)
        for at, word in enumerate(words):
            if word in lx.RELATIVES or word in lx.SUBORDINATORS:
                break
            if word in _OPENS_QUANTIFIER and (at or verb.lemma != "be") and not _is_idiom(tokens, at):
                end = _end_of_phrase(tokens, at)
                phrase = quantifier(tokens[at:end])
                if phrase and noun_of(phrase.noun) not in _NO_THINGS:
                    found = self._bind(phrase, words[:at], words[end:], scope)
                    if found is not None:
                        return found
                    self._define(phrase, words[:at], words[end:], words, scope)
        return self._leaf(words)

    def _bind(self, phrase: Quantified, before: list[Word], after: list[Word], scope: Scope) -> Formula | None:
        term, noun = scope.fresh(), noun_of(phrase.noun)
        words = [*before, term, *after]
        if scope.donkeys is not None and phrase.force in ("a", "some", "any") and self._is_taken_up(noun, scope):
            scope.donkeys.append(Bound(term, noun, is_object=True))
            return all_of([nouns.kind(term, phrase, scope), self.quantified(words, scope)])
        if phrase.force not in ("all", "any", "some", "no") or (self._verb.modal and phrase.force != "all"):
            return None
        inner = scope.binding(term, noun)
        kind, said = nouns.kind(term, phrase, inner), self.quantified(words, inner)
        if phrase.force == "all" or (phrase.force == "any" and not scope.negative):
            return Forall(term, implies(kind, said))
        some = Exists(term, all_of([kind, said]))
        return Not(some) if phrase.force == "no" else some

    def _is_taken_up(self, noun: str, scope: Scope) -> bool:
        """An "it" that opens the result means the condition's subject, unless that is "I", "you" or "we"."""
        is_person = self._subject.key[0] in ("i", "you", "we")
        pronouns = "him|her|them" if noun == "one" else "it" if is_person else "(?<!^)it"
        use = re.search(r"\w+ it\b", scope.result)  # "drive it" may recur outside the rule, and is then kept as it is
        return takes_up(scope.result, noun, pronouns) and not (use and scope.discourse.recurs(use[0]))

    def _define(
        self, phrase: Quantified, before: list[Word], after: list[Word], words: list[Word], scope: Scope
    ) -> None:
        """To own a car is to own something that is a car. That is said only where other sentences speak of cars."""
        if phrase.force == "a" and not self._verb.modal and scope.discourse.known.has_class(noun_of(phrase.noun)):
            term = scope.fresh()
            kind = nouns.kind(term, phrase, scope.binding(term).aside())
            some = Exists(term, all_of([kind, self._leaf([*before, term, *after])]))
            scope.grant(Implies(self._leaf(words), some), "the meaning of “a”")
            scope.grant(Implies(some, self._leaf(words)), "the meaning of “a”")

    def _leaf(self, words: list[Word]) -> Atom:
        return leaf(self._subject, self._verb, words, timeless=self._timeless)


def _is_idiom(tokens: list[str], at: int) -> bool:
    """The likes of "someone else", "each other" and "better than nothing" do not say what their quantifiers do."""
    return word_at(tokens, at + 1) in ("else", "other") or tokens[at - 1 : at + 1] == ["than", "nothing"]


def _end_of_phrase(tokens: list[str], at: int) -> int:
    """A noun phrase takes all that follows it, but for "something" or "a car" before a preposition other than "of"."""
    if tokens[at] in lx.INDEFINITES:
        return len(tokens) if word_at(tokens, at + 1) in lx.RELATIVES else at + 1
    end = at + 2 + head_of(tokens[at + 1 :])
    goes_on = end < len(tokens) and describes(tokens, end) and tokens[end] not in lx.PREPOSITIONS - {"of"}
    return end if tokens[at] in ("a", "an") and not goes_on else len(tokens)


def _with_terms(subject: Term, verb: Verb, rest: list[str], scope: Scope) -> list[Word]:
    words: list[Word] = []
    at = 0
    while at < len(rest):
        is_complement = verb.lemma == "be" and not at
        found, size = _referent(subject, verb, rest, at, scope) or (not is_complement and _name(rest, at)) or (None, 1)
        is_idle = (rest[at] == "any" and scope.negative) or (rest[at] == "some" and verb.lemma != "be")
        if found or not is_idle or word_at(rest, at + 1) == "of":
            words.append(found or rest[at])
        at += size
    return words


def _referent(subject: Term, verb: Verb, rest: list[str], at: int, scope: Scope) -> tuple[Word | None, int] | None:
    """Return what a pronoun or "that car" refers to, and how many words it has."""
    word, following = rest[at], word_at(rest, at + 1)
    anyone = next((one.term for one in scope.referents if one.noun == "you"), None)
    if anyone and word in ("you", "your"):
        return (anyone if word == "you" else "their"), 1
    if word in ("it", "him", "them") or (word == "her" and (not following or following in lx.CLOSED)):
        return object_meant(word, subject, rest[at - 1] if at else verb.spelling[-1], scope), 1
    if word in ("himself", "herself", "itself", "themselves"):
        return subject, 1
    if word in ("the", "that", "this") and (bound := described_meant(following, scope)):
        return bound, 2
    return None


def _name(rest: list[str], at: int) -> tuple[Term, int] | None:
    """Return a name, or a definite description that ends the clause, and how many words it has."""
    if rest[at] == "the" and rest[at + 1 :] and (lx.CLOSED - {"of", "the"} | {","}).isdisjoint(rest[at + 1 :]):
        return name(rest[at:], lx.is_plural(rest[-1])), len(rest) - at
    end = next((end for end in range(at, len(rest)) if not rest[end][0].isupper()), len(rest))
    is_whole = end == len(rest) or rest[end] in lx.CLOSED or rest[end] == ","
    is_class = at > 0 and (rest[at - 1] in ("a", "an") or rest[at - 1][0].isupper())
    return (name(rest[at:end]), end - at) if end > at and is_whole and not is_class and rest[at] != "I" else None
