# ruff: noqa: E501, SIM102, B023, C417
"""Reads what is said of a subject: verb phrases, and the nouns and descriptions that stand for classes."""

import re
from collections.abc import Sequence
from dataclasses import replace

from argrecon.language import lexicon as lx
from argrecon.language.grammar.coordination import Coordination, coordination, trimmed
from argrecon.language.grammar.discourse import Bound, Discourse, Scope, gist, is_name
from argrecon.language.grammar.leaves import Word, leaf, name
from argrecon.language.grammar.quantifiers import Quantified, quantifier
from argrecon.language.grammar.verbs import Verb, describes, head_of, is_adverb, main_verb, read_verb
from argrecon.logic.argument import Clause
from argrecon.logic.formula import TRUE, Exists, Forall, Formula, Implies, Not, Term, all_of, atoms, deny, implies
from argrecon.logic.wording import say

IS = Verb("be", spelling=("is",))
HAS = Verb("have", spelling=("has",))
LIGHT = lx.words("one thing object item entity person individual being creature")  # nouns that only carry a description
_A_KIND_OF = re.compile(r"^(?:an? )?(?:type|kind|sort|form|species|variety|piece|article)s? of (?:an? )?(?=\S)")
_ONE_OF = re.compile(r"(?:one of|among) (?:the |(?=(?:my|your|our|his|her|its|their) |.+ 's ))(?=\S)")
_CLASSED_AS = re.compile(
    r"(?:considered(?: to be| as)?|deemed|(?:classified|categori[sz]ed|identified|described|known) as) (?=\S)"
)
_JOINT = re.compile(
    r"\b(?:between|among|than|together|same|differen\w+|mix\w*|combin\w+|consist\w*|compos\w+|sum|equal)\b"
)
_PLACES = lx.words("in on at from near")  # "a town in Spain" is a town and is in Spain; "a friend of Ann" is not so


class Predicates:
    def __init__(self, discourse: Discourse) -> None:
        self._discourse = discourse

    def verb_phrase(self, subject: Term, tokens: Sequence[str], scope: Scope) -> Formula:
        tokens = trimmed(tokens)
        is_paired = tokens[0] in ("either", "neither", "both")
        split = coordination(tokens, lambda left, right: not reports(left) and self._is_finite(right, left, is_paired))
        if split:
            return split.join(self.verb_phrase(subject, part, scope) for part in split.parts)
        verb, rest = read_verb(tokens[is_paired:] or tokens)
        if tokens[0] == "neither":
            rest = ["neither", *rest]
        if not verb.lemma and rest[:1] in (["either"], ["neither"], ["both"]) and (split := coordination(rest)):
            return self._under_auxiliary(subject, verb, split, scope)
        if (
            verb.tense == "ing" and name([verb.spelling[-1], *rest]).key in self._discourse.known.kinds
        ):  # "are writing tools"
            verb, rest = replace(IS, negated=verb.negated), [verb.spelling[-1], *rest]
        if subject.kind == "variable" and not verb.negated:
            verb = replace(verb, adverbs=tuple(word for word in verb.adverbs if word != "always"))
        if (not verb.lemma or verb.lemma == "be") and rest in ([], ["too"], ["either"], ["not"]):
            if earlier := self._discourse.left_out(subject, verb):
                negated = verb.negated or rest == ["not"]
                verb, rest = replace(earlier.verb, negated=negated), list(earlier.rest)
        if not verb.lemma:
            verb = replace(verb, lemma="do")
        return self._said(subject, self._plain(verb, subject, rest, scope), rest, scope)

    def _under_auxiliary(self, subject: Term, verb: Verb, split: Coordination, scope: Scope) -> Formula:
        """Read "will either walk or drive". "Must either walk or drive" says neither, and is one atom."""
        if verb.modal not in ("", "can") and split.word != "and":
            return self._said(
                subject, replace(verb, lemma="do"), [word for part in split.parts for word in ("or", *part)][1:], scope
            )
        parts = [
            part if part[0] in lx.AUXILIARIES - {"have", "do"} else [*verb.spelling, *part] for part in split.parts
        ]
        whole = split.join(self.verb_phrase(subject, part, scope) for part in parts)
        return deny(whole) if verb.negated else whole

    def kind(self, subject: Term, phrase: Quantified, scope: Scope) -> Formula:
        """Return that the subject is one of those that a quantifier ranges over."""
        noun, inner = phrase.noun, scope._replace(donkeys=None, bound=scope.referents, negative=True)
        head = noun[head_of(noun)].lower()
        if len(noun) == 1 and (
            head in ("one", "thing", "things")
            or (phrase.force == "a" and head in ("person", "people") and "person" not in self._discourse.known.bare)
        ):
            return TRUE
        if noun[head_of(noun)][0].isupper() and lx.is_plural(head) and not phrase.is_counted and head_of(noun):
            noun = ["a", *noun[: head_of(noun)], noun[head_of(noun)].removesuffix("s"), *noun[head_of(noun) + 1 :]]
        article = ["a"] * (phrase.is_counted and not lx.is_plural(head))
        return self._complement(subject, IS, [*article, *noun], inner, is_noun=True)

    def _plain(self, verb: Verb, subject: Term, rest: Sequence[str], scope: Scope) -> Verb:
        """Drop a "must" or a "cannot" that only says that something follows: "so he must be a spy"."""
        is_denied = verb.negated or verb.modal == "must not"
        if verb.modal not in ("must", "must not") and not (verb.modal == "can" and (is_denied or scope.negative)):
            return verb
        is_deed = verb.lemma != "be" and verb.tense not in ("did", "ing") and "have" not in verb.spelling
        if is_deed or verb.spelling[0] not in lx.MODALS or not rest and verb.lemma == "be":
            return verb
        is_class = verb.lemma == "be" and (rest[0] in ("a", "an", "both") or lx.is_plural(rest[-1]) and len(rest) < 3)
        is_state = verb.lemma != "be" or not lx.is_only(rest[0], "VERB")
        is_concluded = self._discourse.in_claim and gist(verb, rest) not in self._discourse.known.obliged
        is_result = scope.rule == "result" and subject.kind == "name" and subject.key != ("you",)
        if verb.lemma == "have" and verb.tense != "did":
            is_result = False
        if not (is_class or verb.tense in ("did", "ing") or (is_state and (is_concluded or is_result))):
            return verb
        finite = {"be": "is", "have": "has"}
        spelling = [finite.get(word, word) for word in verb.spelling[1:] if word != "not"]
        tense = "" if verb.tense == "would" else verb.tense
        return replace(verb, modal="", negated=is_denied, spelling=tuple(spelling), tense=tense)

    def _is_finite(self, right: list[str], left: list[str], is_paired: bool) -> bool:
        """Tell whether a conjunction is followed by a verb phrase of its own, as in "is old and owns a car"."""
        right = [word for word in right if not is_adverb(word) and word not in ("either", "neither", "both", "never")]
        if not right or right[0] in lx.AUXILIARIES:
            return bool(right) and (
                right[0] not in ("have", "do") or not lx.AUXILIARIES & set(left[:1]) - lx.BE - {"have"}
            )
        first, _ = read_verb(left[left[0] in ("either", "neither", "both") :] or left)
        forms, lead = lx.verb_forms(right[0]), next((word for word in first.spelling if not is_adverb(word)), "")
        if is_paired:
            return bool(forms) or right[0] == "be"
        if "VBD" in forms and "VB" not in forms:
            return (
                lead not in lx.AUXILIARIES or "VBN" not in forms or (lead in lx.BE and right[1:2] in (["a"], ["the"]))
            )
        is_singular = lead in ("is", "has", "does", "was") or "VBZ" in lx.verb_forms(lead)
        agrees = "VBZ" in forms if is_singular or lead in lx.MODALS else "VB" in forms and lead not in ("do", "did")
        return agrees and self._is_verb(right, first.lemma == "be" or len(left) == 1)

    def _is_verb(self, tokens: Sequence[str], is_expected: bool) -> bool:
        word, following = tokens[0], tokens[1] if tokens[1:] else ""
        if lx.is_only(word, "VERB") or following in lx.DETERMINERS or following in lx.OBJECT_PRONOUNS:
            return True
        takes_object = "VBZ" in lx.verb_forms(word) and following and following not in lx.CLOSED
        is_known = lx.verb_lemma(word) in self._discourse.known.verbs
        return not lx.is_adjective(word) and bool(is_expected or takes_object or is_known)

    def _said(self, subject: Term, verb: Verb, rest: list[str], scope: Scope) -> Formula:
        if rest[:1] == ["no"] and rest[1:2] not in (["more"], ["less"], ["longer"], ["fewer"], []) and not verb.negated:
            if not verb.adverbs and not verb.modal:
                verb, rest = replace(verb, negated=True), ["a"] * (not lx.is_plural(rest[-1])) + rest[1:]
        if not verb.negated:
            return self._coordinated(subject, verb, rest, scope)
        affirmed, inner = (
            replace(verb, negated=False),
            scope._replace(negative=True, donkeys=None, bound=scope.referents),
        )
        if "some" in rest or "because" in rest:  # "does not like some cats" is no denial of "likes some cats"
            inside = replace(affirmed, adverbs=(*verb.adverbs, "not"), spelling=("does", "not", verb.lemma))
            return self._leaf(
                subject, replace(inside, spelling=("is", "not")) if verb.lemma == "be" else inside, rest, scope
            )
        if "but" in rest[1:-1] and not reports(rest):  # "is not red but blue"
            left, right = rest[: rest.index("but")], rest[rest.index("but") + 1 :]
            return all_of(
                [self._said(subject, verb, trimmed(left), scope), self._said(subject, affirmed, right, scope)]
            )
        return deny(
            self._coordinated(
                subject, affirmed, ["or" if word == "nor" and "neither" not in rest else word for word in rest], inner
            )
        )

    def _coordinated(self, subject: Term, verb: Verb, rest: list[str], scope: Scope) -> Formula:
        """Read "is red or blue" as "is red or is blue", and "speaks French and German" likewise."""
        marker = next((at for at, word in enumerate(rest) if word in ("either", "neither", "both")), 0)
        marker = marker if lx.CONJUNCTIONS.isdisjoint(rest[:marker]) and lx.RELATIVES.isdisjoint(rest[:marker]) else 0
        split = coordination(
            rest[marker:],
            lambda left, right: lx.RELATIVES.isdisjoint(left) or rest[marker] in ("either", "neither", "both"),
        )
        if split is None or _holds_jointly(verb, rest, split.word, split.parts, scope):
            if verb.lemma == "be" and rest and not verb.modal and not verb.is_hedged:
                return self._complement(subject, verb, rest, scope)
            return self._leaf(subject, verb, rest, scope)
        first = split.parts[0]
        cut = max((at + 1 for at, word in enumerate(first[:-1]) if word in lx.PREPOSITIONS), default=0)
        formulas = [self._coordinated(subject, verb, [*rest[:marker], *first], scope)]
        for part in split.parts[1:]:
            denied, part = (True, part[1:]) if part[0] == "not" and part[1:] else (False, part)
            formula = self._further(subject, verb, rest[:marker], first[:cut], part, scope)
            formulas.append(deny(formula) if denied else formula)
        return split.join(formulas)

    def _further(
        self, subject: Term, verb: Verb, shared: list[str], lead: list[str], part: list[str], scope: Scope
    ) -> Formula:
        """Read a later part of a coordination. It has a verb of its own, or shares the first part's opening words."""
        opening = next((word for word in part if word not in ("either", "neither", "both") and not is_adverb(word)), "")
        forms = lx.verb_forms(opening)
        if opening in lx.AUXILIARIES - {"have", "do"} or (
            "VBZ" in forms and self._is_verb(part[part.index(opening) :], False)
        ):
            return self.verb_phrase(subject, part, scope)
        is_parallel = verb.lemma != "be" and forms & lx.verb_forms(verb.spelling[-1]) or opening in ("be", "have", "do")
        if opening == part[0] and is_parallel and (opening in lx.CLOSED or self._is_verb(part, False)):
            other = replace(verb, lemma=lx.verb_lemma(opening), spelling=(*verb.spelling[:-1], opening))
            return self._coordinated(subject, other, part[1:], scope)
        stands_alone = opening in lx.PREPOSITIONS or (
            verb.lemma == "be"
            and (
                opening in ("a", "an")
                or lx.is_adjective(opening)
                or "VBN" in forms
                or not lx.PREPOSITIONS.isdisjoint(part)
            )
        )
        if opening in lx.PREPOSITIONS and verb.lemma != "be":
            return self._coordinated(subject, verb, [*shared, *lead[:-1], *part], scope)
        return self._coordinated(subject, verb, [*shared, *([] if stands_alone else lead), *part], scope)

    def _complement(self, subject: Term, verb: Verb, phrase: list[str], scope: Scope, is_noun: bool = False) -> Formula:
        """Read what follows "is": "a cat that purrs" is being a cat and purring."""
        if phrase[0] == "not" and phrase[1:]:
            return deny(self._complement(subject, verb, phrase[1:], scope))
        if phrase[0] in ("something", "someone", "somebody") and phrase[1:]:
            phrase = ["a", "thing", *phrase[1:]]
        if phrase[0] == "both" and "and" not in phrase and phrase[1:]:
            phrase = phrase[1:]
        if member := _ONE_OF.match(" ".join(phrase)) or (
            subject.kind == "variable" and _CLASSED_AS.match(" ".join(phrase))
        ):
            phrase, is_noun = " ".join(phrase)[member.end() :].split(), is_noun or member.re is _ONE_OF
        if kind_of := _A_KIND_OF.match(" ".join(phrase)):
            phrase = " ".join(phrase)[kind_of.end() :].split()
            phrase = ["a"] * (not lx.is_plural(phrase[head_of(phrase)])) + phrase
        has_article = phrase[0] in ("a", "an") and len(phrase) > 1
        end = head_of(phrase) + 1
        is_light = lx.singular(phrase[end - 1]) in LIGHT
        while end < len(phrase) and phrase[end] in (
            {"of"} if is_light else lx.PREPOSITIONS - _PLACES - {"with", "without"}
        ):
            end += 1 + head_of(phrase[end + 1 :]) + 1
        noun, description = phrase[has_article:end], trimmed(phrase[end:])
        head = lx.singular(phrase[head_of(phrase)].lower(), guess=True)
        is_plural = (
            lx.is_plural(phrase[head_of(phrase)].lower())
            and phrase[0] not in lx.CLOSED
            and (not describes(["things", *phrase], 1) or is_light or name(phrase).key in self._discourse.known.kinds)
        )
        if not (is_noun or has_article or is_plural) or not noun:
            if len(phrase) == 1 and phrase[0].startswith("non-"):
                return deny(self._leaf(subject, verb, [phrase[0][4:]], scope))
            if phrase[0] == "with" and phrase[1:] and verb == IS:
                return self._said(subject, HAS, phrase[1:], scope)
            return self._leaf(subject, verb, phrase, scope)
        described = self._description(subject, verb, description, scope) if description else TRUE
        if described is None:
            return self._leaf(subject, verb, phrase, scope)
        self._discourse.found.classes.add(head)
        self._discourse.found.kinds.add(name(noun).key)
        if len(noun) == 1 and not description:
            self._discourse.found.bare.add(head)
        parts: list[Formula] = []
        if (
            head in LIGHT
            and noun[-1] == phrase[head_of(phrase)]
            and (description or noun[1:])
            and not _is_compound(noun)
        ):
            if head in self._discourse.known.bare and head not in ("one", "thing"):
                parts.append(self._leaf(subject, verb, [*phrase[:has_article], noun[-1]], scope))
            if noun[1:]:
                parts.append(self._coordinated(subject, verb, noun[:-1], scope))
        elif len(noun) == 1 and noun[0].startswith("non-"):
            parts.append(deny(self._leaf(subject, verb, [*phrase[:has_article], noun[0][4:]], scope)))
        else:
            parts.append(self._leaf(subject, verb, phrase[:end], scope))
            if subject.kind == "variable" and description[:1] and description[0] in lx.RELATIVES:
                self._discourse.sortals += [(parts[0], described)]
        return all_of([*parts, described])

    def _description(self, subject: Term, verb: Verb, words: list[str], scope: Scope) -> Formula | None:
        """Read what follows a noun, if it says a thing of its own about the subject."""
        first, rest = words[0], words[1:]
        if first in ("that", "who", "which", "whom") and rest:
            at = main_verb(rest, self._discourse.known.verbs)
            opens_subject = (
                rest[0] in lx.SUBJECT_PRONOUNS or rest[0] in lx.DETERMINERS - {"both"} or rest[0][0].isupper()
            )
            if not opens_subject:
                return self._stacked(subject, rest, scope)
            if at is None or quantifier(rest[:at]):
                return None
            other, after = read_verb(rest[at:])  # "that Ann owns"
            atom = self._leaf(name(rest[:at]), replace(other, negated=False), after, scope, last=subject)
            return deny(atom) if other.negated else atom
        if first in ("with", "without") and rest:
            return self._said(subject, replace(HAS, negated=first == "without"), rest, scope)
        if "VBG" in lx.verb_forms(first):
            lemma = lx.verb_lemma(first)
            return self._coordinated(subject, Verb(lemma, spelling=(lemma,)), rest, scope)
        if (
            first in lx.PREPOSITIONS - {"of"}
            or first == "not"
            or "VBN" in lx.verb_forms(first)
            or lx.is_adjective(first)
        ):
            return self._stacked(subject, [*verb.spelling, *words], scope)
        return None

    def _stacked(self, subject: Term, tokens: list[str], scope: Scope) -> Formula:
        """A second relative clause describes the same thing: "things that are red that are round"."""
        for at, word in enumerate(tokens[:-1]):
            joined = word in ("that", "who", "which") and at > 1 and tokens[at - 1] in ("and", "but")
            stacked = (
                word in ("that", "who", "which") and at == 2 and tokens[0] in lx.BE and not lx.is_plural(tokens[1])
            )
            if joined or stacked:
                parts = trimmed(tokens[: at - joined]), tokens[at + 1 :]
                return all_of(self._stacked(subject, part, scope) for part in parts)
        return self.verb_phrase(subject, tokens, scope)

    def _leaf(self, subject: Term, verb: Verb, rest: list[str], scope: Scope, last: Term | None = None) -> Formula:
        self._discourse.note(subject, verb, rest, scope)
        timeless = self._discourse.known.is_timeless(gist(verb, rest))
        words: list[Word] = [*self._objects(subject, verb, rest, scope), *filter(None, [last])]
        formula = self._with_quantified_objects(subject, verb, words, scope, timeless)
        if verb.modal in ("must not", "may not"):
            self._relate_modals(subject, verb, words, scope, timeless)
        return formula

    def _with_quantified_objects(
        self, subject: Term, verb: Verb, words: list[Word], scope: Scope, timeless: bool
    ) -> Formula:
        tokens = [word if isinstance(word, str) else word.text for word in words]
        is_transparent = not verb.is_hedged and "not" not in verb.adverbs and not _is_attitude(verb, tokens)
        for at, word in enumerate(words if is_transparent else ()):
            if not isinstance(word, str) or word in lx.RELATIVES or word in lx.SUBORDINATORS:
                if isinstance(word, str):
                    break
                continue
            alone = word in lx.INDEFINITES and tokens[at + 1 : at + 2] != ["else"]
            end = at + 1 if alone and (not tokens[at + 1 :] or tokens[at + 1] not in lx.RELATIVES) else len(words)
            phrase = (
                quantifier(tokens[at:end]) if word in lx.INDEFINITES | {"every", "all", "each", "a", "an"} else None
            )
            if (
                phrase is None
                or (verb.lemma == "be" and not at)
                or not all(isinstance(w, str) for w in words[at + 1 : end])
                and phrase.force == "a"
            ):
                continue
            noun = lx.singular(phrase.noun[head_of(phrase.noun)].lower())
            term = scope.fresh()
            if phrase.force == "a" or (verb.modal and phrase.force != "all") or noun in _TIMES:
                if (
                    phrase.force != "a"
                    or scope.donkeys is None
                    or not takes_up(scope.result, noun, "it")
                    or (
                        subject.key[0] not in ("i", "you", "we")
                        and not is_name(subject)
                        and not takes_up(scope.result, noun, "(?<!^)(?<!then )it")
                    )
                ):
                    if phrase.force == "a" and noun in self._discourse.known.classes and not verb.modal:
                        self._define_indefinite(subject, verb, words, at, scope, timeless)
                    continue
            if (
                scope.donkeys is not None
                and phrase.force in ("a", "some", "any")
                and takes_up(scope.result, noun, "it|him|her|them")
            ):
                end = at + 2 + head_of(phrase.noun) if phrase.force == "a" else end
                scope.donkeys.append(Bound(term, noun))
                kind = self.kind(term, phrase._replace(noun=phrase.noun[: end - at - 1] or phrase.noun), scope)
                return all_of([kind, leaf(subject, verb, [*words[:at], term, *words[end:]], timeless=timeless)])
            inner = scope.binding(term, noun)
            kind = self.kind(term, phrase, inner)
            said = self._with_quantified_objects(subject, verb, [*words[:at], term, *words[end:]], inner, timeless)
            if phrase.force == "all" or (phrase.force == "any" and not scope.negative):
                return Forall(term, implies(kind, said))
            some = Exists(term, all_of([kind, said]))
            return Not(some) if phrase.force == "no" else some
        return leaf(subject, verb, words, timeless=timeless)

    def _define_indefinite(
        self, subject: Term, verb: Verb, words: list[Word], at: int, scope: Scope, timeless: bool
    ) -> None:
        """To own a car is to own something that is a car. That is said only where other sentences speak of cars."""
        tokens = [word if isinstance(word, str) else word.text for word in words]
        end = at + 2 + head_of(tokens[at + 1 :])
        end = (
            len(words)
            if tokens[end:] and (tokens[end] == "of" or describes(tokens, end) and tokens[end] not in lx.PREPOSITIONS)
            else end
        )
        term, mentions = scope.fresh(), len(self._discourse.mentions)
        kind = self.kind(term, Quantified("a", tokens[at + 1 : end], True), scope.binding(term, ""))
        del self._discourse.mentions[mentions:]
        some = Exists(term, all_of([kind, leaf(subject, verb, [*words[:at], term, *words[end:]], timeless=timeless)]))
        whole = leaf(subject, verb, words, timeless=timeless)
        for law in (closed(Implies(whole, some), scope), closed(Implies(some, whole), scope)):
            self._discourse.background.append(Clause(say(law), law, "the meaning of “a”"))

    def _objects(self, subject: Term, verb: Verb, rest: list[str], scope: Scope) -> list[Word]:
        """Put terms in place of pronouns, of "that car" for a bound one, and of names."""
        words: list[Word] = []
        at = 0
        while at < len(rest):
            word, following, size = rest[at], rest[at + 1] if rest[at + 1 :] else "", 1
            found: Word | None = word
            own = {("i",): "my", ("you",): "your", ("we",): "our"}.get(subject.key)  # type: ignore[arg-type]
            if word == "you" and any(one.noun == "you" for one in scope.referents):
                found = next(one.term for one in scope.referents if one.noun == "you")
            elif word == "your" and subject.kind == "variable" and own is None:
                found = "their"
            elif word in ("it", "him", "them") or (word == "her" and (not following or following in lx.CLOSED)):
                before = rest[at - 1] if at else verb.spelling[-1]
                found = self._discourse.object_meant(lx.OBJECT_PRONOUNS[word], subject, before, scope) or word
            elif word in ("himself", "herself", "itself", "themselves"):
                found = subject
            elif word in ("the", "that", "this") and (bound := bound_noun(following, scope)):
                found, size = bound, 2
            elif (
                word == "the"
                and (at or verb.lemma != "be")
                and following
                and lx.CLOSED.isdisjoint(rest[at + 1 :])
                and "," not in rest[at:]
            ):
                found, size = name(rest[at:], lx.is_plural(rest[-1])), len(rest) - at
            elif (
                word[0].isupper()
                and word != "I"
                and (at or verb.lemma != "be")
                and rest[at - 1 : at] not in (["a"], ["an"])
            ):
                while rest[at + size :] and rest[at + size][0].isupper():
                    size += 1
                is_whole = not rest[at + size :] or rest[at + size] in lx.CLOSED or rest[at + size] == ","
                found, size = (name(rest[at : at + size]), size) if is_whole else (word, 1)
            elif (word == "any" and scope.negative) or (word == "some" and following != "of" and verb.lemma != "be"):
                found = None
            words += filter(None, [found])
            at += size
        return words

    def _relate_modals(self, subject: Term, verb: Verb, words: list[Word], scope: Scope, timeless: bool) -> None:
        """What one must not do, one neither must nor may. "May not" forbids only in answer to a rule's "may"."""
        forbidden = leaf(subject, verb, words, timeless=timeless)
        is_ruled = gist(verb, [str(word) for word in words]) in self._discourse.known.ruled
        for modal in ("must", "may") if verb.modal == "must not" else ("may",) * is_ruled:
            spelling = (modal, *(word for word in verb.spelling[1:] if word != "not"))
            allowed = leaf(subject, replace(verb, modal=modal, spelling=spelling), words, timeless=timeless)
            laws = [Implies(forbidden, Not(allowed))] + [Implies(Not(allowed), forbidden)] * (modal == "may")
            for law in map(lambda law: closed(law, scope), laws):
                self._discourse.background.append(Clause(say(law), law, f"the meaning of “{verb.modal}”"))


_TIMES = lx.words("day night morning evening week weekend month year time")


def closed(formula: Formula, scope: Scope) -> Formula:
    """Say a formula of whatever its free variables may stand for."""
    used = {term for atom in atoms(formula) for term in atom.terms}
    for one in scope.referents[::-1]:
        formula = Forall(one.term, formula) if one.term in used else formula
    return formula


def bound_noun(noun: str, scope: Scope) -> Term | None:
    head = lx.singular(noun.lower())
    return next((one.term for one in scope.referents[::-1] if head == {"one": "person"}.get(one.noun, one.noun)), None)


def takes_up(result: str, noun: str, pronouns: str) -> bool:
    """Tell whether a conditional's result refers back to a noun of its condition."""
    noun = re.escape({"one": "person"}.get(noun, noun))
    return bool(
        re.search(
            rf"\b(?:(?:the|that|this|such)(?: \w+)? {noun}|(?:{pronouns})(?! (?:rains|snows|follows)))\b", result, re.I
        )
    )


def reports(tokens: Sequence[str]) -> bool:
    """Tell whether some words end inside a report or a wish, so that what follows them may belong to it."""
    for at, word in enumerate(tokens[:-1]):
        if (
            lx.verb_lemma(word) in lx.ATTITUDES
            or word in lx.HEDGES
            or word in ("possible", "chance", "doubtful", "unclear")
        ):
            if {"that", "whether"} & set(tokens[at + 1 : at + 4]):
                return True
            if lx.verb_forms(word) and tokens[at - 1 : at] not in (["the"], ["a"]) and main_verb(tokens[at + 1 :]):
                return True
    return False


def _is_attitude(verb: Verb, rest: Sequence[str]) -> bool:
    is_plain = verb.lemma in lx.words("know see hear find show write tell ask check") and not {"that", "if"} & set(rest)
    return (
        (verb.lemma in lx.ATTITUDES and not is_plain)
        or reports(rest)
        or rest[:1] == ["to"]
        and bool(lx.verb_forms("".join(rest[1:2])) & {"VB"})
    )


def _holds_jointly(verb: Verb, rest: list[str], word: str, parts: list[list[str]], scope: Scope) -> bool:
    """Tell whether a coordination says less than, or other than, its parts do: "must pay or leave", "18 or older"."""
    if _JOINT.search(" ".join([verb.lemma, *parts[0]])) and not (
        verb.lemma == "be" and word != "and" or rest[0] == "both"
    ):
        return True
    if len(parts[-1]) == 1 and parts[-1][0] in lx.words("more less fewer older younger over under above below so not"):
        return True
    is_choice = word in ("or", "one") and not (scope.negative and verb.modal in ("can", "may"))
    if verb.is_hedged or reports([verb.lemma, *rest]) or not lx.SUBORDINATORS.isdisjoint(rest):
        return True
    return is_choice and (
        bool(verb.modal)
        and verb.modal != "can"
        or _is_attitude(verb, rest)
        or "always" in verb.adverbs
        and verb.lemma != "be"
    )


def _is_compound(noun: list[str]) -> bool:
    """ "A living thing" is living, but "a news item" is not news."""
    return len(noun) > 1 and lx.is_only(noun[-2].lower(), "NOUN")
