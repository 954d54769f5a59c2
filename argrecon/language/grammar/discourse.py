"""What the sentences of one argument share while they are read, and what governs the words at hand."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from argrecon.language import lexicon as lx
from argrecon.language.grammar.verbs import Verb
from argrecon.logic.argument import Clause
from argrecon.logic.formula import Formula, Term, generally, variable
from argrecon.logic.wording import say


@dataclass
class Survey:
    """What a first reading of the whole argument finds, for the second reading to go by."""

    verbs: set[str]  # lemmas that it plainly uses as verbs
    classes: set[tuple[str, ...]] = field(default_factory=set)  # what follows "is a", "all", "some" or "no"
    bare: set[str] = field(default_factory=set)  # the nouns of those that have no other word with them
    individuals: dict[Term, None] = field(default_factory=dict)  # the named subjects
    ruled: set[str] = field(default_factory=set)  # the gists that the premises' rules have,
    obliged: set[str] = field(default_factory=set)  # and those that a premise has with a modal
    tenses: dict[tuple[str, object], set[str]] = field(default_factory=lambda: defaultdict(set))

    def has_class(self, noun: str) -> bool:
        return any(noun in key for key in self.classes)

    def is_timeless(self, said: str) -> bool:
        """A rule holds at all times, so its verbs lose their tense, unless the argument contrasts their tenses."""
        return said in self.ruled and all(len(tenses) == 1 for key, tenses in self.tenses.items() if key[0] == said)


class ReadClause(NamedTuple):
    """A clause that has been read, which a pronoun or an auxiliary may refer to."""

    subject: Term
    verb: Verb
    rest: tuple[str, ...]
    sentence: int


@dataclass
class Discourse:
    texts: Sequence[str]  # all its sentences, spaced; the claim's come last
    known: Survey
    found: Survey
    background: list[Clause] = field(default_factory=list)
    sortals: list[tuple[Formula, Formula]] = field(default_factory=list)  # "animal" and "dog" of "animal that is a dog"
    labelled: dict[str, Formula] = field(default_factory=dict)  # the items of lists: "(1)", "(a)"
    mentions: list[ReadClause] = field(default_factory=list)
    genders: dict[Term, str] = field(default_factory=dict)
    # Of the sentence that is being read:
    at: int = 0
    in_claim: bool = False
    is_question: bool = False
    reading: str = ""  # a remark on how it was read

    def recurs(self, text: str) -> bool:
        """Tell whether some words also stand in another sentence."""
        wanted = f" {text.lower()} "
        return any(wanted in f" {other.lower()} " for at, other in enumerate(self.texts) if at != self.at)


class Bound(NamedTuple):
    """A variable that pronouns can refer to."""

    term: Term
    noun: str  # "one" for a person and "thing" for a thing of no stated kind
    is_object: bool = False


@dataclass(frozen=True)
class Scope:
    discourse: Discourse
    bound: tuple[Bound, ...] = ()
    rule: Literal["", "condition", "result", "all", "or"] = ""  # a side of a conditional, or the like
    negative: bool = False  # whether "any" means "some" here
    donkeys: list[Bound] | None = None  # collects the indefinites of a condition that its result takes up,
    result: str = ""  # and this is that result
    is_aside: bool = False  # what is read only for the background is not mentioned

    @property
    def referents(self) -> tuple[Bound, ...]:
        return (*self.bound, *(self.donkeys or ()))

    def fresh(self) -> Term:
        at = len(self.referents)
        return variable("xyzuvw"[at] if at < 6 else f"x{at}")

    def sealed(self) -> "Scope":
        """Return the scope inside a negation or a quantifier, whose indefinites can't be taken up outside it."""
        return replace(self, bound=self.referents, donkeys=None)

    def negated(self) -> "Scope":
        return replace(self.sealed(), negative=True)

    def binding(self, term: Term, noun: str = "") -> "Scope":
        return replace(self, bound=(*self.referents, Bound(term, noun)), donkeys=None)

    def aside(self) -> "Scope":
        return replace(self.sealed(), is_aside=True)

    def grant(self, formula: Formula, why: str) -> None:
        """Add something that the wording takes for granted."""
        self.discourse.background.append(Clause(say(generally(formula)), generally(formula), why))

    def note(self, subject: Term, verb: Verb, rest: Sequence[str]) -> None:
        discourse, found, said = self.discourse, self.discourse.found, gist(verb, rest)
        if self.is_aside:
            return
        discourse.mentions.append(ReadClause(subject, verb, tuple(rest), discourse.at))
        found.verbs.add(verb.lemma)
        found.tenses[said, (verb.modal, discourse.at) if self.rule else (verb.modal, subject, *rest)].add(verb.tense)
        if self.rule == "all":
            found.tenses[said, "all"].add(verb.tense)
        if not discourse.in_claim and self.rule and (self.rule != "all" or not verb.tense):
            found.ruled.add(said)
        if not discourse.in_claim and verb.modal:
            found.obliged.add(said)
        is_one_word = subject.kind == "name" and not subject.plural and len(subject.text.split()) == 1
        if is_name(subject) or (is_one_word and subject.text.isalpha() and subject.key[0] not in lx.CLOSED):
            found.individuals[subject] = None


def gist(verb: Verb, rest: Sequence[str]) -> str:
    """Name a verb phrase roughly, so that it is known again whatever its subject, tense and objects."""
    if verb.lemma != "be":
        return verb.lemma
    word = next((word for word in rest if word not in lx.CLOSED), "")
    return lx.verb_lemma(word) if "by" in rest[1:2] else f"be {lx.singular(word.lower(), guess=True)}"


def is_name(term: Term) -> bool:
    tokens = term.text.split()
    is_proper = all(word[0].isupper() for word in tokens) or (term.text.isalpha() and lx.is_unknown(term.text))
    return term.kind == "name" and not term.plural and is_proper and tokens[0].lower() not in lx.CLOSED
