"""Formulas are SymPy's Boolean expressions, over atoms such as ``arg0(want,boy)``."""

import re
from typing import Any, TypeAlias

from sympy import And, Implies, Not, Or, Symbol, true

Formula: TypeAlias = Any  # sympy.logic.boolalg.Boolean, which has no type information

_DYADIC = re.compile(r"(?:(?P<modal>[^:()]+):)?(?P<role>[^:()]+)\((?P<x>[^,]*),(?P<y>[^,]*)\)")
_TEMPLATES = {
    "arg0": "{y} {x}",
    "domain": "{y} is {x}",
    "mod": "{y} {x}",
    "purpose": "{x} in order to {y}",
    "time": "{x} at the time of {y}",
    "dayperiod": "{x} in the {y}",
    "direction": "{x} towards {y}",
    "destination": "{x} to {y}",
    "location": "{x} in {y}",
    "path": "{x} along {y}",
    "manner": "{x} by way of {y}",
    "instrument": "{x} using {y}",
    "poss": "{y}'s {x}",
    "topic": "{x} about {y}",
    "quant": "{y} {x}",
    "part": "{y} is part of {x}",
    "consist-of": "{x} consists of {y}",
    "name": "{x} named {y}",
    "subevent": "{y} during {x}",
    "prep-on": "{x} on {y}",
}


def atom(role: str, x: str, y: str) -> Formula:
    return Symbol(f"{role}({x},{y})")


def atoms(*formulas: Formula) -> list[Formula]:
    """Return the distinct atoms of some formulas, in a fixed order."""
    return sorted(set().union(*(formula.free_symbols for formula in formulas)), key=lambda symbol: symbol.name)


def in_words(symbol: Formula) -> str:
    """Put an atom into words by its role's template, for an embedder or an NLI model to read.

    >>> in_words(atom("arg0", "walk", "tiger")), in_words(atom("location", "walk", "cage"))
    ('tiger walk', 'walk in cage')
    """
    match = _DYADIC.fullmatch(symbol.name)
    if not match:
        return str(symbol.name).replace(":", " ")
    words = _TEMPLATES.get(match["role"], "{x} {y}").format(x=match["x"], y=match["y"])
    return f"{match['modal']} {words}" if match["modal"] else words


def show(formula: Formula, nested: bool = False) -> str:
    """Write a formula with the usual signs.

    >>> show(~(atom("arg0", "go", "boy") & atom("arg1", "want", "go")))
    '¬(arg0(go,boy) ∧ arg1(want,go))'
    """
    if isinstance(formula, Symbol):
        return str(formula.name)
    if isinstance(formula, Not):
        return "¬" + show(formula.args[0], nested=True)
    if not formula.args:
        return "⊤" if formula == true else "⊥"
    sign = {And: " ∧ ", Or: " ∨ ", Implies: " → "}[type(formula)]
    text = sign.join(show(part, nested=True) for part in formula.args)
    return f"({text})" if nested else text
