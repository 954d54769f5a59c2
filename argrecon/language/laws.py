"""What follows from the meaning of comparatives, numbers, adjectives and "is", with no model to ask."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from math import inf
from typing import NamedTuple

from argrecon.language import lexicon as lx
from argrecon.language.grammar.leaves import leaf
from argrecon.language.grammar.verbs import IS
from argrecon.logic.formula import And, Atom, Formula, Implies, Not, Term, atoms, generally, names, substitute, variable
from argrecon.logic.wording import say

_X, _Y, _Z = map(variable, "xyz")
_OPPOSITES = lx.words(
    """older/younger taller/shorter longer/shorter bigger/smaller larger/smaller faster/slower higher/lower better/worse
    heavier/lighter richer/poorer stronger/weaker earlier/later warmer/colder hotter/colder"""
)
_COMPARATIVE = re.compile(r" is ((?:more|less) [a-z]+|[a-z]+er|worse) than ")
_SYMMETRIC = re.compile(
    r"(?:is|was) (?:(?:married|equal|next|similar|related|parallel|identical|adjacent) to|different from|near)"
    r"|(?:did |will )?(?:meet|marry|resemble|border|equal)"
)
_RELATIVE_TO_KIND = lx.words(  # a small elephant is no small animal
    "big small large little tall short long high low good bad great poor fast slow heavy light old young new top cheap"
)
_AMOUNT = re.compile(
    r"(?:(more than|over|above|at least|fewer than|less than|under|below|at most|up to|exactly) )?"
    r"(?<![\w.-])([$€£]?)(\d+(?:\.\d+)?)(?![\w.:-])"
)
_LITTLE = 1e-9


class Law(NamedTuple):
    source: str
    target: str
    formula: Formula
    conflict: bool = False


def laws(formulas: Sequence[Formula]) -> list[Law]:
    """Return those that bear on some formulas."""
    found = atoms(*formulas)
    some = [
        *_of_relations(found),
        *_of_amounts(found),
        *_of_adjectives(found),
        *_of_identities(found, names(*formulas)),
    ]
    return list({law.formula: law for law in some}.values())


def said_by(atom: Atom) -> tuple[str, ...]:
    """Return what an atom says of its subject."""
    parts = (atom.terms[part].key if isinstance(part, int) else (part,) for part in atom.pattern if part != 0)
    return tuple(word for part in parts for word in part)


def of_one_subject(one: Atom, other: Atom) -> tuple[Atom, Atom]:
    """Say two atoms of the same subject, if one of them is said of anything."""
    subjects = [atom.terms[0] for atom in (one, other) if atom.terms]
    if len(subjects) < 2 or all(term.kind != "variable" for term in subjects):
        return one, other
    common = next((term for term in subjects if term.kind != "variable"), subjects[0])
    return _said_of(one, common), _said_of(other, common)


def _said_of(atom: Atom, subject: Term) -> Atom:
    return Atom(atom.pattern, (subject, *atom.terms[1:]), atom.wording)


def _law(source: Formula, target: Formula, conflict: bool = False) -> Law:
    return Law(say(source), say(target), generally(Implies(source, Not(target) if conflict else target)), conflict)


def _of_relations(found: Sequence[Atom]) -> Iterator[Law]:
    """Comparatives are transitive and hold one way only. "Next to" and its like hold both ways."""

    def related(one: Term, words: str, other: Term) -> Atom:
        return leaf(one, IS, [*words.split(), other])

    texts = [" ".join(atom.key) for atom in found]
    for atom in found:
        first, *between, last = atom.pattern if len(atom.terms) == 2 else ("", "")
        if (first, last) == (0, 1) and _SYMMETRIC.fullmatch(" ".join(map(str, between))):
            yield _law(Atom(atom.pattern, (_X, _Y), atom.wording), Atom(atom.pattern, (_Y, _X), atom.wording))
    degrees = [match[1] for text in texts if (match := _COMPARATIVE.search(text))]
    for degree in dict.fromkeys(degrees if len(degrees) > 1 else ()):
        than = f"{degree} than"
        yield _law(And((related(_X, than, _Y), related(_Y, than, _Z))), related(_X, than, _Z))
        yield _law(related(_X, than, _Y), related(_Y, than, _X), conflict=True)
        for other in dict.fromkeys(degrees):
            is_graded = {degree[:4], other[:4]} == {"more", "less"} and degree[4:] == other[4:]
            if is_graded or {f"{degree}/{other}", f"{other}/{degree}"} & _OPPOSITES:
                yield _law(related(_X, than, _Y), related(_Y, f"{other} than", _X))


def _of_amounts(found: Sequence[Atom]) -> Iterator[Law]:
    """To have 40 members is to have more than 30. Two plain numbers are never related."""
    ranges = {atom: bounds for atom in found if (bounds := _range(atom))}
    for (one, (low, high)), (other, (least, most)) in permutations(ranges.items(), 2):
        source, target = of_one_subject(one, other)
        if least < most and _without_amount(source) == _without_amount(target):
            if least <= low and high <= most:
                yield _law(source, target)
            elif high < least or most < low:
                yield _law(source, target, conflict=True)


def _range(atom: Atom) -> tuple[float, float] | None:
    matches = list(_AMOUNT.finditer(" ".join(atom.key)))
    governing = lx.ATTITUDES | lx.NEGATIONS | lx.RELATIVES | lx.MODALS - {"will"}
    if len(matches) != 1 or any(lx.verb_lemma(word) in governing for word in atom.key):
        return None
    number = float(matches[0][3])
    ranges = dict.fromkeys(("more than", "over", "above"), (number + _LITTLE, inf)) | {"at least": (number, inf)}
    ranges |= dict.fromkeys(("fewer than", "less than", "under", "below"), (-inf, number - _LITTLE))
    ranges |= dict.fromkeys(("at most", "up to"), (-inf, number))
    return ranges.get(matches[0][1], (number, number))


def _without_amount(atom: Atom) -> str:
    return _AMOUNT.sub(r"\2#", " ".join(atom.key)).removesuffix(" year old")


def _of_adjectives(found: Sequence[Atom]) -> Iterator[Law]:
    """A red car is a car and is red, and the reverse. A fake gun is no gun, and a sea lion is no lion."""
    general = {said_by(atom): _said_of(atom, _X) for atom in found if len(atom.terms) == 1 and atom.pattern[0] == 0}
    for (verb, *words), whole in general.items():
        for at in range(1, len(words)) if verb in ("is", "was") and lx.CLOSED.isdisjoint(words) else ():
            noun, adjective = general.get((verb, *words[at:])), general.get((verb, *words[:at]))
            if all(map(_is_plain_adjective, words[:at])) and "NOUN" in lx.lemmas(words[-1]):
                adjective = adjective if _RELATIVE_TO_KIND.isdisjoint(words[:at]) else None
                yield from (_law(whole, part) for part in (noun, adjective) if part)
                if noun and adjective:
                    yield _law(And((noun, adjective)), whole)


def _is_plain_adjective(word: str) -> bool:
    is_coined = lx.is_unknown(word) and bool(re.search(r"-\w+(?:ed|ing)$|(?:an|ish|ese|ch)$", word))
    return (lx.is_adjective(word) or is_coined) and word not in lx.PRIVATIVE | lx.HEDGES


def _of_identities(found: Sequence[Atom], individuals: Sequence[Term]) -> Iterator[Law]:
    """If Ann is the mayor, what holds of the one holds of the other, outside what people say and believe."""
    plain = [atom for atom in found if all(lx.verb_lemma(word) not in lx.ATTITUDES for word in said_by(atom))]
    for identity, other in product(plain, individuals):
        if identity.terms and identity.terms[0].kind == "name" and _identifies(identity, other):
            for atom, (old, new) in product(plain, permutations((identity.terms[0], other))):
                if atom != identity and old in atom.terms:
                    changed = substitute(atom, old, new)
                    yield from (_law(And((identity, one)), two) for one, two in permutations((atom, changed)))


def _identifies(atom: Atom, other: Term) -> bool:
    is_single = not other.plural and not atom.wording.is_class and other != atom.terms[0]
    is_named = other.text[:1].isupper() and say(atom).endswith(f" {other.text}")
    said = ("is", *other.key) if is_named else ("is", "the", *other.key)
    return is_single and said_by(atom) == said
