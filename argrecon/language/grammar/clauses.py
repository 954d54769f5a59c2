"""Reads a clause: its subject, with any quantifier, and what is said of it."""

import re
from collections.abc import Callable

from argrecon.language import lexicon as lx
from argrecon.language.grammar.coordination import coordination
from argrecon.language.grammar.discourse import Bound, Discourse, Scope
from argrecon.language.grammar.leaves import name, opaque
from argrecon.language.grammar.predicates import IS, LIGHT, Predicates, bound_noun, closed, takes_up
from argrecon.language.grammar.quantifiers import Quantified, quantifier
from argrecon.language.grammar.verbs import Verb, head_of, is_plural_phrase, main_verb, read_verb
from argrecon.logic.argument import Clause
from argrecon.logic.formula import TRUE, And, Exists, Forall, Formula, Implies, Not, Term, all_of, deny, implies
from argrecon.logic.wording import say

Said = Callable[[Term, Scope], Formula]  # gives what is said of a subject

_THERE_IS = re.compile(r"there (?:(?:does|do) (not) exist|(?:is|are|exists?)(?: also)?) (.+)", re.I)
_ASIDE = re.compile(r"(.+?) , (?:(?:who|which) (.+?)|(an? .+?)) ,")
_MUTUAL = lx.words(
    "married friends related similar different equal alike neighbours siblings identical same together each"
)
_PRONOUNS = "he|she|it|they|him|her|them|his|its|their|himself|herself|themselves"
GENERIC = "read as holding without exception"


class Clauses:
    def __init__(self, discourse: Discourse) -> None:
        self._discourse, self._predicates = discourse, Predicates(discourse)

    def verb_at(self, tokens: list[str]) -> int | None:
        return main_verb(tokens, self._discourse.known.verbs)

    def clause(self, text: str, scope: Scope, said: Callable[[Said], Said] = lambda said: said) -> Formula:
        """``said`` may add to what the verb phrase says, inside the subject's quantifier."""
        tokens = text.split()
        if (there := _THERE_IS.fullmatch(text)) and (formula := self._there_is(there[2].split(), scope)):
            return deny(formula) if there[1] else formula
        at = self.verb_at(tokens)
        if at is None:
            return opaque(text)
        subject, phrase = tokens[:at], tokens[at:]
        if (
            (aside := _ASIDE.fullmatch(" ".join(subject)))
            and not quantifier(subject)
            and not scope.rule
            and not scope.negative
        ):  # "Ann, who is tall, ..."
            described = self.clause(f"{aside[1]} {aside[2] or 'is ' + aside[3]}", scope)
            return all_of([described, self.clause(" ".join([aside[1], *phrase]), scope, said)])
        verb, rest = read_verb(phrase)
        predicate = said(lambda term, inner: self._predicates.verb_phrase(term, phrase, inner))
        return self._of_subject(subject, verb, rest, predicate, scope) or self._as_one(text, subject, phrase, scope)

    def is_general(self, text: str) -> bool:
        """Tell whether a clause's subject is a quantifier, which pronouns after the clause may still be bound by."""
        tokens = text.split()
        at = self.verb_at(tokens)
        phrase = quantifier(tokens[:at]) if at else None
        return bool(phrase and phrase.force in ("all", "any", "a", "no", "some")) or tokens[0].lower() == "people"

    def _of_subject(self, subject: list[str], verb: Verb, rest: list[str], said: Said, scope: Scope) -> Formula | None:
        if subject[-1] in ("all", "both", "each") and len(subject) > 1:  # "dogs all bark"
            subject = [subject[-1], *subject[:-1]] if subject[0].lower() not in lx.CLOSED else subject[:-1]
        if (
            subject[0].lower() in lx.PREPOSITIONS
            and not quantifier(subject)
            or lx.HEDGES & {word.lower() for word in subject}
        ):
            return None
        split = (
            coordination(subject)
            if lx.RELATIVES.isdisjoint(subject)
            and not quantifier(subject[:1] + ["x"])
            or subject[0].lower() in ("a", "an")
            and "or" in subject
            and lx.RELATIVES.isdisjoint(subject)
            else None
        )
        is_shared = verb.lemma == "be" and _MUTUAL.isdisjoint(rest) and rest[:1] not in (["a"], ["an"], ["the"])
        if (
            split
            and lx.PREPOSITIONS.isdisjoint(split.parts[0])
            and (split.word != "and" or subject[0].lower() == "both" or is_shared)
        ):
            parts = [self._of_subject(part, verb, rest, said, scope) for part in split.parts]
            return split.join(filter(None, parts)) if all(parts) else None
        phrase = quantifier(subject) or self._generic(subject, verb, scope)
        if subject[:2] == ["all", "that"] and verb.negated:  # "all that glitters is not gold" may mean "not all"
            return None
        if phrase is None:
            return said(self._individual(subject, verb, rest, scope), scope)
        if phrase.force in ("many", "few") or (verb.is_hedged and phrase.force != "some"):
            return None
        return self._quantified(phrase, verb, rest, said, scope, is_bare=subject == phrase.noun)

    def _generic(self, subject: list[str], verb: Verb, scope: Scope) -> Quantified | None:
        """A bare plural means "all" in a timeless sentence, where the argument treats its noun as a class."""
        head = subject[head_of(subject)].lower()
        noun = lx.singular(head, guess=True)
        is_class = (
            noun in self._discourse.known.classes
            or noun in LIGHT
            and (
                len(subject) > 1
                or "either" in self._discourse.texts[self._discourse.at].split()[1:]
                or " or " in self._discourse.texts[self._discourse.at]
            )
            or not lx.RELATIVES.isdisjoint(subject)
        )
        is_bound = scope.donkeys is not None and noun == "person"
        is_stuff = subject == [head] and head in self._discourse.known.bare
        if (
            subject[0].lower() in lx.CLOSED
            or not (lx.is_plural(head) or is_stuff or lx.has_one_form(head) and is_class)
            or "'s" in subject
        ):
            return None
        is_timeless = verb.tense not in ("did", "ing") or not lx.RELATIVES.isdisjoint(subject)
        return Quantified("a", subject) if (is_class or is_bound) and is_timeless else None

    def _quantified(
        self, phrase: Quantified, verb: Verb, rest: list[str], said: Said, scope: Scope, is_bare: bool
    ) -> Formula | None:
        force, term = phrase.force, scope.fresh()
        noun = lx.singular(phrase.noun[head_of(phrase.noun)].lower(), guess=True)
        is_indefinite = force in ("a", "any") or (
            force == "some" and not lx.is_plural(phrase.noun[head_of(phrase.noun)])
        )
        if scope.donkeys is not None and is_indefinite and takes_up(scope.result, noun, _PRONOUNS):
            scope.donkeys.append(Bound(term, noun))
            return all_of([self._predicates.kind(term, phrase, scope), said(term, scope)])
        if force == "a" and not is_bare:
            is_kind = (
                verb.lemma == "be" and rest[:1] in (["a"], ["an"]) or "either" in rest or verb.negated or verb.modal
            )
            is_lasting = verb.tense in ("", "will") and (verb.lemma != "be" or not lx.PREPOSITIONS & set(rest[:1]))
            is_class = noun in self._discourse.known.classes or not lx.RELATIVES.isdisjoint(phrase.noun)
            if not is_class and not (is_kind and verb.lemma == "be" and not verb.tense):
                return None
            is_lasting = is_lasting and not (self._discourse.in_claim and lx.RELATIVES.isdisjoint(phrase.noun))
            force = (
                "a"
                if verb.tense != "did"
                and (is_kind or is_lasting)
                and scope.rule != "condition"
                or is_kind
                and verb.lemma == "be"
                else "some"
            )
        if force == "any" and scope.negative:
            force = "some"
        if force == "a":
            self._discourse.reading = GENERIC
        inner = scope.binding(term, noun)
        inner = inner if force in ("some", "not all") else inner._replace(rule=scope.rule or "all")
        kind = self._predicates.kind(term, phrase, inner)
        body = said(term, inner._replace(negative=scope.negative or force == "no"))
        if force == "some":
            return Exists(term, all_of([kind, body]))
        if force == "only":
            return (
                Forall(term, Implies(body, kind))
                if lx.is_plural(phrase.noun[head_of(phrase.noun)]) or noun in LIGHT
                else None
            )
        every = Forall(term, implies(kind, deny(body) if force == "no" else body))
        return Not(every) if force == "not all" else every

    def _as_one(self, text: str, subject: list[str], phrase: list[str], scope: Scope) -> Formula:
        """Read a clause as one atom. Of "most A are B" nothing follows but that some are."""
        atom, vague = opaque(text), quantifier(subject)
        verb, _ = read_verb(phrase)
        if vague and vague.force in ("many", "a") and not verb.is_hedged and not (vague.force == "a" and verb.negated):
            term, surveyed = scope.fresh(), self._discourse.found
            classes, inner = set(surveyed.classes), scope.binding(term, "")
            some = all_of(
                [self._predicates.kind(term, vague, inner), self._predicates.verb_phrase(term, phrase, inner)]
            )
            surveyed.classes &= classes
            law = closed(Implies(atom, Exists(term, some)), scope)
            if subject[0] != "0" and (vague.force == "many" or verb.tense in ("did", "ing")):
                self._discourse.background.append(Clause(say(law), law, f"the meaning of “{subject[0].lower()}”"))
            if vague.force == "a" and verb.tense in ("did", "ing"):
                law = closed(Implies(Exists(term, some), atom), scope)
                self._discourse.background.append(Clause(say(law), law, "the meaning of “a”"))
        return atom

    def _individual(self, subject: list[str], verb: Verb, rest: list[str], scope: Scope) -> Term:
        first, discourse = subject[0].lower(), self._discourse
        if len(subject) == 1 and first in ("you", "they", "one") and (general := self._anyone(first, scope)):
            return general
        if len(subject) == 1 and first in ("he", "she", "it", "they"):
            return discourse.subject_meant(first, verb, rest, scope) or name([first], first == "they")
        if first in ("the", "that", "this", "such", "these", "those") and (bound := bound_noun(subject[-1], scope)):
            return bound
        owners = {"his": "he", "her": "she", "its": "it", "their": "they"}
        if first in owners and subject[1:] and (owner := discourse.subject_meant(owners[first], IS, [], scope)):
            subject = [*owner.text.split(), "'s", *subject[1:]] if owner.kind == "name" else subject
        spelt_plural = verb.spelling[:1] in (("are",), ("were",), ("have",), ("do",))
        term = name(
            subject,
            bool(is_plural_phrase(subject))
            or (
                spelt_plural
                and "or" not in subject
                and "nor" not in subject
                and "and" not in subject
                and not subject[0][0].isupper()
            ),
        )
        if first in ("the", "this", "that", "my", "our", "your") and subject[1:] and not term.plural:
            self._describe(term, subject[1:])
        return term

    def _anyone(self, pronoun: str, scope: Scope) -> Term | None:
        """In a rule, "you" and "they" mean anyone, if the claim is not about them."""
        for one in scope.referents:
            if one.noun == "you" and pronoun != "they":
                return one.term
        discourse = self._discourse
        if scope.donkeys is None or scope.referents or discourse.in_claim:
            return None
        is_continued = any(re.match(r"if (?:some|any)(?:one|body) ", text) for text in discourse.texts[: discourse.at])
        if (
            pronoun == "they"
            and not is_continued
            and any(m.term.plural and m.term.text != "they" and m.term.kind == "name" for m in discourse.mentions)
        ):
            return None
        if pronoun == "you" and re.search(r"\byour?\b", discourse.texts[-1], re.I):
            return None
        scope.donkeys.append(Bound(term := scope.fresh(), "one" if pronoun == "they" else "you"))
        return term

    def _describe(self, term: Term, noun: list[str]) -> None:
        """The drug is a drug."""
        if lx.singular(noun[head_of(noun)].lower()) in self._discourse.known.classes and lx.CONJUNCTIONS.isdisjoint(
            noun
        ):
            mentions = len(self._discourse.mentions)
            for words in {tuple(noun): None, (noun[head_of(noun)],): None}:
                if lx.words("fake former alleged so-called toy supposed future").isdisjoint(noun) or len(words) > 1:
                    fact = self._predicates.kind(term, Quantified("a", list(words), True), Scope(rule="all"))
                    self._discourse.background.append(Clause(say(fact), fact, "by its description"))
            del self._discourse.mentions[mentions:]

    def _there_is(self, tokens: list[str], scope: Scope) -> Formula | None:
        phrase = quantifier(tokens) or Quantified("some", tokens)
        noun = phrase.noun
        head = lx.singular(noun[head_of(noun)].lower(), guess=True)
        is_described = not lx.RELATIVES.isdisjoint(noun) and head not in lx.words(
            "reason evidence doubt chance way proof sign"
        )
        if phrase.force not in ("some", "a", "any", "no") or not (
            is_described or head in self._discourse.known.classes or head in LIGHT
        ):
            return None
        term = scope.fresh()
        inner = scope.binding(term, head)._replace(negative=phrase.force == "no")
        at = next((at for at, word in enumerate(noun[:-1]) if word in ("that", "who", "which") and at), 0)
        if (
            (
                at
                and at == head_of(noun) + 1
                and noun[at + 1] in lx.AUXILIARIES
                and (
                    head not in LIGHT
                    or at > 1
                    or lx.RELATIVES.isdisjoint(noun[at + 1 :])
                    and not {"and", "both"} & set(noun)
                    and head == "person"
                )
            )
            or at
            and at != head_of(noun) + 1
            and noun[at + 1] in lx.AUXILIARIES
        ):
            kind = self._predicates.kind(term, phrase._replace(noun=noun[:at]), inner)
            body = self._predicates.kind(term, Quantified("a", ["thing", *noun[at:]]), inner)
        else:
            kind, body = TRUE, self._predicates.kind(term, phrase, inner)
        parts = all_of([kind, body])
        if phrase.force != "no":
            return Exists(term, parts)
        *first, last = parts.parts if isinstance(parts, And) and parts.parts else (parts,)
        return Forall(term, implies(all_of(first), deny(last)))
