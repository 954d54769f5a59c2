"""First-order formulas whose atoms are phrases, such as ``∀x ([x is human] → [x is mortal])``."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias


@dataclass(frozen=True)
class Term:
    """A name or description, a variable, or an individual that the logic has brought in without a name."""

    key: tuple[str, ...]  # its words in normal form
    text: str = field(compare=False)
    kind: Literal["name", "variable", "unnamed"] = "name"
    plural: bool = field(default=False, compare=False)  # whether it takes "are"


def variable(name: str) -> Term:
    return Term((f"?{name}",), name, "variable")


def unnamed(name: str) -> Term:
    return Term((f"#{name}",), name, "unnamed")


class Wording(NamedTuple):
    """An atom in the map's words, with ``{0}`` for its subject and ``{1}``, ... for its other terms."""

    holds: str
    fails: str
    hold: str  # the same two for a plural subject
    fail: str
    is_class: bool = False  # whether it reads "is a ...", so that "all ...s" can be said


@dataclass(frozen=True, eq=False)
class Atom:
    """A phrase in normal form. Two atoms are one if they read the same once their terms are filled in.

    So it does not matter which words were taken for a term: [x loves mary] said of John is [john loves y] said of Mary.
    """

    pattern: tuple[str | int, ...]  # a number stands for that one of the terms
    terms: tuple[Term, ...]
    wording: Wording

    @cached_property
    def key(self) -> tuple[str, ...]:
        return tuple(
            word for part in self.pattern for word in ((part,) if isinstance(part, str) else self.terms[part].key)
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Atom) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)


@dataclass(frozen=True)
class Not:
    body: "Formula"


@dataclass(frozen=True)
class And:
    parts: tuple["Formula", ...]


@dataclass(frozen=True)
class Or:
    parts: tuple["Formula", ...]


@dataclass(frozen=True)
class Implies:
    condition: "Formula"
    result: "Formula"


@dataclass(frozen=True)
class Forall:
    variable: Term
    body: "Formula"


@dataclass(frozen=True)
class Exists:
    variable: Term
    body: "Formula"


Formula: TypeAlias = Atom | Not | And | Or | Implies | Forall | Exists
TRUE, FALSE = And(()), Or(())


def escaped(text: str) -> str:
    """Make a text fit to stand in a ``Wording``."""
    return text.replace("{", "{{").replace("}", "}}")


def letter(text: str, key: Iterable[str] | None = None) -> Atom:
    """Return an atom with no inner structure."""
    holds = escaped(text)
    fails = f"it is false that {holds}"
    return Atom((text,) if key is None else tuple(key), (), Wording(holds, fails, holds, fails))


def deny(formula: Formula) -> Formula:
    return formula.body if isinstance(formula, Not) else Not(formula)


def all_of(parts: Iterable[Formula]) -> Formula:
    flat = tuple(dict.fromkeys(part for formula in parts for part in conjuncts(formula)))
    return flat[0] if len(flat) == 1 else And(flat)


def any_of(parts: Iterable[Formula]) -> Formula:
    flat = tuple(dict.fromkeys(part for one in parts for part in (one.parts if isinstance(one, Or) else [one])))
    return flat[0] if len(flat) == 1 else Or(flat)


def implies(condition: Formula, result: Formula) -> Formula:
    return result if condition == TRUE else Implies(condition, result)


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, And) else (formula,)


def children(formula: Formula) -> tuple[Formula, ...]:
    match formula:
        case Atom():
            return ()
        case And(parts) | Or(parts):
            return parts
        case Implies(condition, result):
            return condition, result
    return (formula.body,)


def subformulas(formula: Formula) -> Iterator[Formula]:
    yield formula
    for child in children(formula):
        yield from subformulas(child)


def has_form(formula: Formula) -> bool:
    """Tell whether a formula is more than a list of facts: whether it has a rule, a choice or a quantifier."""
    parts = list(subformulas(formula))
    is_choice = any(isinstance(part, Not) and isinstance(part.body, And) for part in parts)
    return is_choice or any(isinstance(part, Implies | Or | Forall | Exists) for part in parts)


def atoms(*formulas: Formula) -> list[Atom]:
    """Return the distinct atoms of some formulas, in the order of their first use."""
    return list(dict.fromkeys(_occurrences(formulas)))


def names(*formulas: Formula) -> list[Term]:
    """Return the individuals that some formulas mention."""
    return list(
        dict.fromkeys(term for atom in _occurrences(formulas) for term in atom.terms if term.kind != "variable")
    )


def _occurrences(formulas: Iterable[Formula]) -> Iterator[Atom]:
    return (part for formula in formulas for part in subformulas(formula) if isinstance(part, Atom))


def map_atoms(formula: Formula, change: Callable[[Atom], Formula]) -> Formula:
    match formula:
        case Atom():
            return change(formula)
        case And(parts) | Or(parts):
            return type(formula)(tuple(map_atoms(part, change) for part in parts))
        case Implies(condition, result):
            return Implies(map_atoms(condition, change), map_atoms(result, change))
    return replace(formula, body=map_atoms(formula.body, change))


def substitute(formula: Formula, old: Term, new: Term) -> Formula:
    match formula:
        case Atom(pattern, terms, wording):
            return Atom(pattern, tuple(new if t == old else t for t in terms), wording) if old in terms else formula
        case And(parts) | Or(parts):
            return type(formula)(tuple(substitute(part, old, new) for part in parts))
        case Implies(condition, result):
            return Implies(substitute(condition, old, new), substitute(result, old, new))
        case Forall(bound) | Exists(bound) if bound == old:
            return formula
    return replace(formula, body=substitute(formula.body, old, new))


def generally(formula: Formula) -> Formula:
    """Say a formula of whatever its free variables may stand for."""
    bound = {part.variable for part in subformulas(formula) if isinstance(part, Forall | Exists)}
    used = dict.fromkeys(term for atom in _occurrences([formula]) for term in atom.terms if term.kind == "variable")
    for term in reversed(used):
        formula = formula if term in bound else Forall(term, formula)
    return formula


def instance(formula: Forall | Exists, term: Term) -> Formula:
    return substitute(formula.body, formula.variable, term)


def show(formula: Formula, nested: bool = False) -> str:
    """Write a formula with the usual signs. An atom of several words stands in brackets.

    >>> show(Implies(letter("it rains", ["it", "rain"]), Not(And((letter("p"), letter("q"))))))
    '[it rain] → ¬(p ∧ q)'
    """
    match formula:
        case Atom():
            words = " ".join(word[1:] if word[:1] in "?#" and word[1:] else word for word in formula.key)
            return f"[{words}]" if len(formula.key) > 1 else words
        case Not(body):
            return "¬" + show(body, nested=True)
        case Forall(bound, body) | Exists(bound, body):
            return f"{'∀' if isinstance(formula, Forall) else '∃'}{bound.text} {show(body, nested=True)}"
    if not children(formula):
        return "⊤" if formula == TRUE else "⊥"
    sign = {And: " ∧ ", Or: " ∨ ", Implies: " → "}[type(formula)]
    text = sign.join(show(part, nested=True) for part in children(formula))
    return f"({text})" if nested else text
