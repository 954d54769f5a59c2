"""Puts formulas back into English, in the words that their atoms came with."""

from collections.abc import Iterator, Sequence
from itertools import chain, count

from argrecon.logic.formula import (
    And,
    Atom,
    Exists,
    Forall,
    Formula,
    Implies,
    Not,
    Or,
    Term,
    all_of,
    atoms,
    conjuncts,
    names,
    substitute,
    unnamed,
)

_SUBJECT = "{0} "
_STRANGERS = ("something", "something else", "a third thing", "a fourth thing")


def say(formula: Formula) -> str:
    """Return a formula as a clause.

    >>> from argrecon.logic.formula import letter
    >>> say(Implies(letter("it rains"), Or((letter("we stay"), letter("we get wet")))))
    'if it rains, then either we stay or we get wet'
    """
    match formula:
        case Atom():
            return _filled(formula, True, bool(formula.terms) and formula.terms[0].plural)
        case Not(Atom() as atom):
            return _filled(atom, False, bool(atom.terms) and atom.terms[0].plural)
        case Not(And(parts)):
            return f"it is not the case {'both ' * (len(parts) == 2)}that " + " and that ".join(map(say, parts))
        case Not(Or(parts)):
            return "it is true neither that " + " nor that ".join(map(say, parts))
        case Not(body):
            return f"it is false that {say(body)}"
        case And(parts):
            return listed([say(part) for part in parts]) or "all is as it is"
        case Or(parts):
            return "either " + " or ".join(map(say, parts)) if parts else "that is a contradiction"
        case Implies(condition, result):
            return f"if {say(condition)}, then {say(result)}"
    return _quantified(formula)


def is_plain(formula: Formula) -> bool:
    """Tell whether a formula can be said as a person would, with no variable and no "it is not the case"."""
    return not say(formula).startswith(
        ("for anything", "there is something,", "it is not the case", "it is true neither")
    )


def as_sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.rstrip('"”’)').endswith((".", "!", "?")) else ".")


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def suppose(facts: Sequence[Formula]) -> str:
    """Word a counterexample's facts, with all that is said of one subject together."""
    strangers = [term for term in names(*facts) if term.kind == "unnamed"]
    are_subjects = not any(term in strangers for atom in atoms(*facts) for term in atom.terms[1:])
    for term, called in zip(strangers, _STRANGERS, strict=False) if are_subjects else ():
        facts = [substitute(fact, term, unnamed(called)) for fact in facts]
    clauses: dict[object, list[str]] = {}
    for fact in facts:
        subject = next(iter(atoms(fact)[0].terms), None)
        said = _predicate(fact, subject, subject.plural) if subject else None
        group = clauses.setdefault(subject if said and subject and subject.key != ("it",) else fact, [])
        group.append(said if said and group else say(fact))
    groups = [listed(group) for group in clauses.values()]
    case = "; ".join(groups) if len(facts) > len(groups) else listed(groups)
    cast = "" if are_subjects else f", of some {listed([term.text for term in strangers])}, that"
    return f"Suppose{cast} {case}."


def fresh_individuals(formulas: Sequence[Formula]) -> Iterator[Term]:
    """Yield individuals called X, Y, Z and so on, but for letters that the formulas use."""
    used = {word for atom in atoms(*formulas) for word in atom.key}
    return (unnamed(name) for name in chain("XYZWVU", (f"X{at}" for at in count(1))) if name.lower() not in used)


def _filled(atom: Atom, holds: bool, plural: bool) -> str:
    return _template(atom, holds, plural).format(*(term.text for term in atom.terms)).replace("I are ", "I am ")


def _template(atom: Atom, holds: bool, plural: bool) -> str:
    wording = atom.wording
    return ((wording.fails, wording.holds), (wording.fail, wording.hold))[plural][holds]


def _quantified(formula: Forall | Exists) -> str:
    subject, body = formula.variable, formula.body
    if isinstance(formula, Exists):
        first, *rest = conjuncts(body)
        if not rest and (said := _predicate(first, subject, False)):
            return f"something {said}"
        if (kind := _kind(first, subject)) and (said := _predicate(all_of(rest), subject, True)):
            return f"some {kind} {said}"
        return f"there is something, {subject.text}, such that {say(body)}"
    if isinstance(body, Implies) and (kind := _kind(body.condition, subject)):
        if isinstance(body.result, Not) and (said := _predicate(body.result.body, subject, True)):
            return f"no {kind} {said}"
        if said := _predicate(body.result, subject, True):
            return f"all {kind} {said}"
        if said := _predicate(body.condition, subject, False):
            return f"if something {said}, then {say(substitute(body.result, subject, unnamed('it')))}"
    if said := _predicate(body, subject, False):
        return f"everything {said}"
    return f"for anything {subject.text}, {say(body)}"


def _kind(formula: Formula, subject: Term) -> str | None:
    """Return a plural noun phrase for the things that a formula holds of."""
    first, *rest = conjuncts(formula)
    if isinstance(first, Atom) and first.wording.is_class and (said := _predicate(first, subject, True)):
        noun = said.partition(" ")[2]
        return noun if not rest else (more := _predicate(all_of(rest), subject, True)) and f"{noun} that {more}"
    return (said := _predicate(formula, subject, True)) and f"things that {said}"


def _predicate(formula: Formula, subject: Term, plural: bool) -> str | None:
    """Return what a formula says of the subject, such as "are mortal", if it can be put so."""
    if isinstance(formula, And | Or):
        parts = [said for part in formula.parts if (said := _predicate(part, subject, plural))]
        join = " and " if isinstance(formula, And) else " or "
        return join.join(parts) if len(parts) == len(formula.parts) else None
    atom = formula.body if isinstance(formula, Not) else formula
    if not isinstance(atom, Atom) or atom.terms[:1] != (subject,) or subject in atom.terms[1:]:
        return None
    template = _template(atom, atom is formula, plural)
    if not template.startswith(_SUBJECT) or template.count("{0}") > 1:
        return None
    return template.removeprefix(_SUBJECT).format(*(term.text for term in atom.terms))
