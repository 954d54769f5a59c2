# ruff: noqa: E501
"""What the sentences of one argument share: whom a pronoun means, which nouns are classes, and where tense counts."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from argrecon.language import lexicon as lx
from argrecon.language.grammar.verbs import Verb
from argrecon.logic.argument import Clause
from argrecon.logic.formula import Formula, Term, variable

_WEATHER = re.compile(
    r"(?:rain|snow|hail|thunder|pour|freeze|seem|appear)\b|.* (?:to|that) "
    r"|be (?:a )?(?:sunny|rainy|cloudy|windy|foggy|snowy|stormy|night|daytime|noon|summer|winter|spring|autumn|\w+day)\b",
    re.I,
)
_PERSON = re.compile(r"\w{3,}(?:er|or|ist|ian|ent|ant|ee)|\w*(?:man|boy|girl|child|king|queen|friend|suspect|boss|son)")


class Bound(NamedTuple):
    """A variable that pronouns can refer to."""

    term: Term
    noun: str  # "one" for a person and "thing" for a thing of no stated kind


class Scope(NamedTuple):
    """What governs the words that are being read."""

    bound: tuple[Bound, ...] = ()
    rule: str = ""  # "condition" or "result" inside a conditional, "all" inside a generalisation
    negative: bool = False  # whether "any" means "some" here
    donkeys: list[Bound] | None = None  # collects a condition's indefinites that its result takes up,
    result: str = ""  # and this is that result

    def fresh(self) -> Term:
        at = len(self.bound) + len(self.donkeys or ())
        return variable("xyzuvw"[at] if at < 6 else f"x{at}")

    def binding(self, term: Term, noun: str) -> "Scope":
        return self._replace(bound=(*self.bound, *(self.donkeys or ()), Bound(term, noun)), donkeys=None)

    @property
    def referents(self) -> tuple[Bound, ...]:
        return (*self.bound, *(self.donkeys or ()))


@dataclass
class Survey:
    """What a first reading of the whole argument found, which the second reading goes by."""

    classes: set[str] = field(default_factory=set)  # nouns that follow "is a", "all", "some" or "no"
    kinds: set[tuple[str, ...]] = field(default_factory=set)  # those nouns with the words before them
    bare: set[str] = field(default_factory=set)  # those of them that also stand with nothing to describe them
    ruled: set[str] = field(default_factory=set)  # verbs of the premises' rules
    tenses: dict[object, set[str]] = field(default_factory=lambda: defaultdict(set))
    obliged: set[str] = field(default_factory=set)  # verbs that a premise has with a modal
    people: dict[Term, None] = field(default_factory=dict)
    verbs: set[str] = field(default_factory=set)

    def is_timeless(self, gist: str) -> bool:
        """A rule holds at all times, so tense is dropped from its verbs, unless the argument contrasts their tenses."""
        contrasted = any(len(tenses) > 1 for (verb, _), tenses in self.tenses.items() if verb == gist)  # type: ignore[misc]
        return gist in self.ruled and not contrasted


class Mention(NamedTuple):
    term: Term
    verb: Verb
    rest: tuple[str, ...]
    sentence: int


@dataclass
class Discourse:
    texts: Sequence[str]  # all its sentences, spaced; the claim's come last
    known: Survey
    found: Survey = field(default_factory=Survey)
    background: list[Clause] = field(default_factory=list)
    sortals: list[tuple[Formula, Formula]] = field(default_factory=list)  # "animal" and "dog" of "animal that is a dog"
    labelled: dict[str, Formula] = field(default_factory=dict)  # the items of lists: "(1)", "(a)"
    mentions: list[Mention] = field(default_factory=list)
    genders: dict[Term, str] = field(default_factory=dict)
    at: int = 0  # the sentence that is being read
    in_claim: bool = False
    is_question: bool = False
    reading: str = ""  # a remark on how that sentence was read

    def recurs(self, text: str) -> bool:
        """Tell whether some words also stand in another sentence."""
        wanted = f" {text.lower()} "
        return any(wanted in f" {other.lower()} " for at, other in enumerate(self.texts) if at != self.at)

    def note(self, subject: Term, verb: Verb, rest: Sequence[str], scope: Scope) -> None:
        self.mentions.append(Mention(subject, verb, tuple(rest), self.at))
        said = gist(verb, rest)
        if scope.rule and not self.in_claim and (scope.rule != "all" or not verb.tense):
            self.found.ruled.add(said)
        self.found.tenses[said, self.at if scope.rule else (subject, *rest)].add(verb.tense)
        if scope.rule == "all" and not scope.result and self.in_claim:
            self.found.tenses[said, "all"].add(verb.tense)
        if verb.modal and not self.in_claim:
            self.found.obliged.add(said)
        self.found.verbs.add(verb.lemma)
        if (
            subject.kind == "name"
            and not subject.plural
            and " " not in subject.text
            and subject.text not in lx.CLOSED | {"I"}
            or is_name(subject)
        ):
            self.found.people[subject] = None

    def subject_meant(self, pronoun: str, verb: Verb, rest: Sequence[str], scope: Scope) -> Term | None:
        if pronoun == "it" and _WEATHER.match(" ".join([verb.lemma, *rest])) and not scope.referents:
            return None
        if pronoun == "it" and verb.lemma in ("rain", "snow"):
            return None
        if bound := self._bound_meant(pronoun, scope.referents):
            return bound
        if pronoun in ("he", "she"):
            return self._person_meant(pronoun)
        earlier = [m for m in self.mentions if m.term.kind == "name" and m.term.plural == (pronoun == "they")]
        earlier = [m for m in earlier if m.term.key not in (("i",), ("you",), ("we",), ("there",))]
        alike = [m.term for m in earlier if gist(m.verb, m.rest) == gist(verb, rest) and m.sentence < self.at]
        near = [m.term for m in earlier if m.term not in self.genders and m.term.key != (pronoun,)]
        here = [m.term for m in earlier if m.sentence == self.at and m.term in near]
        if alike and (alike[-1].key == (pronoun,) or not here):
            return alike[-1]
        if here or len(set(near)) == 1:
            return (here or near)[-1]
        return self._person_meant(pronoun) if pronoun == "they" and not near else None

    def object_meant(self, pronoun: str, subject: Term, before: str, scope: Scope) -> Term | None:
        if bound := self._bound_meant(pronoun, [one for one in scope.referents if one.term != subject]):
            return bound
        if self.recurs(f"{before} {pronoun}") and pronoun == "it":  # "did it" means the same throughout
            return None
        here = {m.term for m in self.mentions if m.sentence == self.at and m.term != subject and m.term.kind == "name"}
        fitting = [term for term in here if term.plural == (pronoun == "they") and term.key[0] not in lx.CLOSED]
        return fitting[0] if len(fitting) == 1 and (pronoun in ("he", "she")) <= is_name(fitting[0]) else None

    def left_out(self, subject: Term, verb: Verb) -> Mention | None:
        """Return the clause whose verb phrase an auxiliary stands for, as in "but Bob is not"."""
        fitting = [m for m in self.mentions if (m.verb.lemma == "be") == (verb.lemma == "be") or m.verb.tense == "ing"]
        return next((m for m in fitting[::-1] if m.term == subject), fitting[-1] if fitting else None)

    def _bound_meant(self, pronoun: str, referents: Sequence[Bound]) -> Term | None:
        unfit = {"it": ("one", "person"), "they": ()}.get(pronoun, ("thing",))
        fitting = [one.term for one in referents if one.noun not in unfit and one.noun != "you"]
        return fitting[-1 if pronoun == "it" else 0] if fitting else None

    def _person_meant(self, pronoun: str) -> Term | None:
        """The latest subject that can be a person, unless its clause names someone else too."""
        people = [term for term in self.known.people if is_name(term)] or self.known.people
        free = [term for term in people if pronoun in (self.genders.get(term, pronoun), "they")]
        for mention in self.mentions[::-1]:
            term = mention.term
            if self.genders.get(term) == pronoun or (term not in self.genders and (term in free or _is_person(term))):
                rivals = [other for other in free if other != term and other.text in " ".join(mention.rest)]
                if rivals and term not in self.genders:
                    return None
                break
        else:
            if len(free) != 1:
                return None
            term = free[0]
        if pronoun != "they":
            self.genders[term] = pronoun
        return term


def gist(verb: Verb, rest: Sequence[str]) -> str:
    """Name a verb phrase roughly, so that it is known again whatever its subject, tense and objects."""
    said = next((lx.singular(word.lower(), guess=True) for word in rest if word not in lx.CLOSED), "")
    return f"be {said}" if verb.lemma == "be" else verb.lemma


def is_name(term: Term) -> bool:
    tokens = term.text.split()
    is_proper = all(word[0].isupper() for word in tokens) or (len(tokens) == 1 and lx.is_unknown(tokens[0]))
    return term.kind == "name" and not term.plural and is_proper and tokens[0].lower() not in lx.CLOSED


def _is_person(term: Term) -> bool:
    return term.kind == "name" and not term.plural and bool(_PERSON.fullmatch(term.key[-1]))
