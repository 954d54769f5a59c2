# ruff: noqa: E501
"""What follows from the meaning of comparatives and of numbers, with no model to ask."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations
from math import inf
from typing import NamedTuple

from argrecon.language import lexicon as lx
from argrecon.language.grammar.leaves import leaf
from argrecon.language.grammar.predicates import IS
from argrecon.logic.formula import And, Atom, Forall, Formula, Implies, Not, Term, atoms, substitute, variable
from argrecon.logic.wording import say

_X, _Y, _Z = map(variable, "xyz")
_OPPOSITES = [
    pair.split("/")
    for pair in [
        "older/younger",
        "taller/shorter",
        "longer/shorter",
        "bigger/smaller",
        "larger/smaller",
        "faster/slower",
        "higher/lower",
        "heavier/lighter",
        "better/worse",
        "richer/poorer",
        "stronger/weaker",
        "earlier/later",
        "warmer/colder",
        "hotter/colder",
    ]
]
_COMPARATIVE = re.compile(r" is ((?:more|less) [a-z]+|[a-z]+er|worse) than ")
_AMOUNT = re.compile(
    r"(?:(more than|over|above|at least|fewer than|less than|under|below|at most|up to|exactly) )?"
    r"(?<![\w.-])([$€£]?)(\d+(?:\.\d+)?)(?![\w.:-])"
)
_STEP = 1e-9


class Law(NamedTuple):
    source: str
    target: str
    formula: Formula
    conflict: bool = False


def laws(formulas: Sequence[Formula]) -> list[Law]:
    found = atoms(*formulas)
    return [*_of_comparatives(found), *_of_amounts(found)]


def _of_comparatives(found: Sequence[Atom]) -> Iterator[Law]:
    used = [match[1] for atom in found if (match := _COMPARATIVE.search(" ".join(atom.key)))]

    def than(one: Term, degree: str, other: Term) -> Atom:
        return leaf(one, IS, [*degree.split(), "than", other])

    for degree in dict.fromkeys(used if len(used) > 1 else ()):
        yield _law(And((than(_X, degree, _Y), than(_Y, degree, _Z))), than(_X, degree, _Z))
        yield _law(than(_X, degree, _Y), than(_Y, degree, _X), conflict=True)
        for other in dict.fromkeys(used):
            is_graded = {degree[:4], other[:4]} == {"more", "less"} and degree[4:] == other[4:]
            if is_graded or [degree, other] in _OPPOSITES or [other, degree] in _OPPOSITES:
                yield _law(than(_X, degree, _Y), than(_Y, other, _X))


class _Amount(NamedTuple):
    atom: Atom
    low: float
    high: float


def _of_amounts(found: Sequence[Atom]) -> Iterator[Law]:
    """ "Has 40 members" gives "has more than 30 members". Two plain numbers are never related."""
    amounts = [(frame, amount) for atom in found for frame, amount in _amounts(atom)]
    for (frame, one), (other_frame, other) in permutations(amounts, 2):
        source, target = of_one_subject(one.atom, other.atom) or (one.atom, other.atom)
        is_alike = frame == other_frame or (source.terms[:1] == target.terms[:1] and _blank(source) == _blank(target))
        if is_alike and other.low < other.high:
            if other.low <= one.low and one.high <= other.high:
                yield _law(source, target)
            elif one.high < other.low or other.high < one.low:
                yield _law(source, target, conflict=True)


def _amounts(atom: Atom) -> Iterator[tuple[str, _Amount]]:
    text = " ".join(atom.key)
    matches = list(_AMOUNT.finditer(text))
    is_plain = not any(lx.verb_lemma(word) in lx.ATTITUDES | lx.NEGATIONS | lx.MODALS - {"will"} for word in atom.key)
    if len(matches) == 1 and is_plain and lx.RELATIVES.isdisjoint(atom.key):
        bound, number = matches[0][1] or "exactly", float(matches[0][3])
        ranges = dict.fromkeys(("more than", "over", "above"), (number + _STEP, inf)) | {"at least": (number, inf)}
        ranges |= dict.fromkeys(("fewer than", "less than", "under", "below"), (-inf, number - _STEP))
        ranges |= dict.fromkeys(("at most", "up to"), (-inf, number))
        yield _blank(atom), _Amount(atom, *ranges.get(bound, (number, number)))


def _blank(atom: Atom) -> str:
    return _AMOUNT.sub(r"\2#", " ".join(atom.key)).removesuffix(" year old")


def of_one_subject(one: Atom, other: Atom) -> tuple[Atom, Atom] | None:
    """Say two atoms of the same subject, if one of them is said of anything."""
    subjects = [atom.terms[0] for atom in (one, other) if atom.terms]
    if len(subjects) < 2 or all(term.kind != "variable" for term in subjects):
        return None
    common = next((term for term in subjects if term.kind != "variable"), subjects[0])
    first, second = substitute(one, subjects[0], common), substitute(other, subjects[1], common)
    assert isinstance(first, Atom) and isinstance(second, Atom)
    return first, second


def generally(formula: Formula) -> Formula:
    """Say a formula without quantifiers of whatever its variables may stand for."""
    free = dict.fromkeys(term for atom in atoms(formula) for term in atom.terms if term.kind == "variable")
    for term in reversed(free):
        formula = Forall(term, formula)
    return formula


def _law(source: Formula, target: Formula, conflict: bool = False) -> Law:
    return Law(say(source), say(target), generally(Implies(source, Not(target) if conflict else target)), conflict)
