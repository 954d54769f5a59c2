"""Says what a pronoun refers to, where there is one plain answer. Otherwise the pronoun stays, as a name of its own."""

import re
from collections.abc import Sequence

from argrecon.language import lexicon as lx
from argrecon.language.grammar.discourse import Bound, Discourse, Scope, gist, is_name
from argrecon.language.grammar.verbs import Verb
from argrecon.logic.formula import Term

_EMPTY_IT = re.compile(  # as in "it is sunny" and "it is hard to say"
    r"(?:hail|thunder|pour|storm|seem|appear)\b|.* (?:to|that) "
    r"|be (?:a )?(?:sunny|rainy|cloudy|windy|foggy|snowy|stormy|night|noon|summer|winter|spring|autumn|\w*day\w*)\b",
    re.I,
)
_PERSON = re.compile(r"\w{3,}(?:er|or|ist|ian|ent|ant|ee)|\w*(?:man|boy|girl|child|king|queen|friend|suspect|boss|son)")
_SPEAKERS = {("i",), ("you",), ("we",), ("there",)}


def subject_meant(pronoun: str, verb: Verb, rest: Sequence[str], scope: Scope) -> Term | None:
    discourse = scope.discourse
    is_empty = verb.lemma in ("rain", "snow") or (
        not scope.referents and _EMPTY_IT.match(" ".join([verb.lemma, *rest]))
    )
    if pronoun == "it" and is_empty:
        return None
    if bound := _bound_meant(pronoun, scope.referents):
        return bound
    if pronoun in ("he", "she"):
        return _person_meant(pronoun, discourse)
    earlier = [
        mention
        for mention in discourse.mentions
        if mention.subject.kind == "name"
        and mention.subject.plural == (pronoun == "they")
        and mention.subject.key not in _SPEAKERS
    ]
    things = [m for m in earlier if m.subject not in discourse.genders and m.subject.key != (pronoun,)]
    here = [mention.subject for mention in things if mention.sentence == discourse.at]
    alike = [m.subject for m in earlier if m.sentence < discourse.at and gist(m.verb, m.rest) == gist(verb, rest)]
    if alike and (alike[-1].key == (pronoun,) or not here):  # the same was said of it before
        return alike[-1]
    if here or len({mention.subject for mention in things}) == 1:
        return here[-1] if here else things[-1].subject
    return _person_meant(pronoun, discourse) if pronoun == "they" and not things else None


def object_meant(word: str, subject: Term, before: str, scope: Scope) -> Term | None:
    discourse, pronoun = scope.discourse, lx.OBJECT_PRONOUNS[word]
    if bound := _bound_meant(pronoun, [one for one in scope.referents if one.term != subject]):
        return bound
    if pronoun == "it" and discourse.recurs(f"{before} it"):  # "did it" means the same throughout
        return None
    here = {mention.subject for mention in discourse.mentions if mention.sentence == discourse.at} - {subject}
    fitting = [t for t in here if t.kind == "name" and t.plural == (pronoun == "they") and t.key[0] not in lx.CLOSED]
    return fitting[0] if len(fitting) == 1 and (pronoun not in ("he", "she") or is_name(fitting[0])) else None


def described_meant(noun: str, scope: Scope) -> Term | None:
    """Return the variable that "the car" or "that person" takes up."""
    return next((one.term for one in scope.referents[::-1] if _as_noun(one.noun) == lx.singular(noun.lower())), None)


def takes_up(result: str, noun: str, pronouns: str) -> bool:
    """Tell whether a conditional's result refers back to a noun of its condition."""
    described = rf"(?:the|that|this|such)(?: \w+)? {re.escape(_as_noun(noun))}"
    return bool(re.search(rf"\b(?:{described}|(?:{pronouns})(?! (?:rains|snows|follows)))\b", result, re.I))


def _as_noun(noun: str) -> str:
    return "person" if noun == "one" else noun


def _bound_meant(pronoun: str, referents: Sequence[Bound]) -> Term | None:
    """Of "a farmer owns a donkey", "he" is the first and "it" the last."""
    unfit = {"it": ("one", "person"), "they": ()}.get(pronoun, ("thing",))
    people = [one for one in referents if not one.is_object or _PERSON.fullmatch(_as_noun(one.noun))]
    fitting = [one.term for one in (referents if pronoun == "it" else people) if one.noun not in (*unfit, "you")]
    return fitting[-1 if pronoun == "it" else 0] if fitting else None


def _person_meant(pronoun: str, discourse: Discourse) -> Term | None:
    """Take the latest subject that can be this person, unless its clause names another; else the only one named."""
    genders, individuals = discourse.genders, discourse.known.individuals
    named = [term for term in individuals if is_name(term)] or individuals
    free = [term for term in named if pronoun in (genders.get(term, pronoun), "they")]
    fitting = (
        mention
        for mention in discourse.mentions[::-1]
        if mention.subject in free or genders.get(mention.subject, _is_person(mention.subject) and pronoun) == pronoun
    )
    if latest := next(fitting, None):
        has_rival = any(other != latest.subject and other.text in " ".join(latest.rest) for other in free)
        meant = None if has_rival and latest.subject not in genders else latest.subject
    else:
        meant = free[0] if len(free) == 1 else None
    if meant and pronoun != "they":
        genders[meant] = pronoun
    return meant


def _is_person(term: Term) -> bool:
    return (
        term.kind == "name"
        and not term.plural
        and bool(_PERSON.fullmatch(term.key[-1]) or re.match("the [A-Z]", term.text))
    )
