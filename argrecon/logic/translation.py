"""Translates an AMR graph into a formula of ground atoms, after Bos (2016) and Feng and Hunter (2026)."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

import penman

from argrecon.logic.formula import TRUE, Atom, Formula, Implies, all_of, any_of, conjuncts, deny, letter, show

_FOLDED = ("mod", "quant", "name")
_IGNORED = ("polarity", "wiki", "mode", "polite", "li")
_MODALS = {"possible": "can", "permit": "may", "likely": "likely", "recommend": "should", "obligate": "must"}
_NEGATIVE = {"no-one": "person", "nobody": "person", "nothing": "thing", "no-longer": "now"}  # these negate their head
_PART = re.compile(r"(?:op|snt)\d+")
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

Incoming = Callable[[str], list[Formula]]  # gives the atoms that tie a term to its parent


@dataclass(eq=False)
class _Node:
    concept: str
    negated: bool = False
    edges: list[tuple[str, "_Node", bool]] = field(default_factory=list)  # role, node, whether it is defined here


def translate(graph: penman.Graph, *, connectives: bool = True) -> Formula:
    """Return the formula of a graph. Without ``connectives`` it has only ∧ and ¬, as published.

    With them, ``:condition`` is →, ``or`` is ∨, and a modal marks the atoms in its scope.

    >>> show(translate(penman.decode("(g / go-01 :ARG0 (c / car) :polarity -)")))
    '¬arg0(go,car)'
    """
    return _Translator(connectives).formula(_nodes(penman.configure(graph)), lambda _: [], "")


def atom(role: str, x: str, y: str) -> Atom:
    return letter(f"{role}({x},{y})")


def in_words(symbol: Atom) -> str:
    """Put an atom into words by its role's template, for an embedder or an NLI model to read.

    >>> in_words(atom("arg0", "walk", "tiger")), in_words(atom("location", "walk", "cage"))
    ('tiger walk', 'walk in cage')
    """
    match = _DYADIC.fullmatch(show(symbol))
    if not match:
        return show(symbol).replace(":", " ")
    words = _TEMPLATES.get(match["role"], "{x} {y}").format(x=match["x"], y=match["y"])
    return f"{match['modal']} {words}" if match["modal"] else words


def _nodes(tree: penman.Tree) -> _Node:
    branches = dict(tree.nodes())
    nodes = {variable: _Node(_word(dict(edges).get("/") or "thing")) for variable, edges in branches.items()}
    for variable, edges in branches.items():
        for role, target in edges:
            role = role.split("~")[0].lstrip(":").lower()
            if role == "polarity" and str(target).split("~")[0] == "-":
                nodes[variable].negated = True
            elif role != "/" and role not in _IGNORED:
                defined = isinstance(target, tuple)
                child = nodes[target[0]] if defined else nodes.get(str(target).split("~")[0])
                nodes[variable].edges.append((role, child or _Node(_word(str(target))), defined or not child))
    for node in nodes.values():
        for _, child, defined in node.edges:
            if defined and child.concept in _NEGATIVE:
                node.negated, child.concept = not node.negated, _NEGATIVE[child.concept]
    return nodes[tree.node[0]] if nodes else _Node("thing")


def _word(concept: str) -> str:
    bare = re.sub(r"(?<=[a-z])-\d\d+$", "", re.sub(r"~[e.\d,]+$", "", concept).strip('"').lower())
    return re.sub(r"[\s,():]+", " ", bare).strip()


@dataclass(frozen=True)
class _Translator:
    connectives: bool

    def formula(self, node: _Node, incoming: Incoming, modal: str) -> Formula:
        """A node's negation covers the edge that leads to it, and all that is defined below it."""
        edges = [edge for edge in node.edges if not _is_folded(*edge)]
        conditions = [child for role, child, defined in edges if self.connectives and role == "condition" and defined]
        edges = [edge for edge in edges if edge[1] not in conditions]
        negated = node.negated
        if negated and modal.endswith(("can", "may")):  # "may not" is no denial of "may"
            negated, modal = False, f"{modal} not"

        def around(term: str) -> list[Formula]:
            return incoming(term) + [self._edge(term, *edge, modal) for edge in edges if edge not in inner]

        if inner := self._parts(node, edges):
            join = any_of if node.concept == "or" else _conjunction
            body = join(self._part(child, defined, around, modal) for _, child, defined in inner)
        elif inner := self._scope(node, edges):
            body = self.formula(inner[0][1], around, f"{modal} {_MODALS[node.concept]}".strip())
        else:
            body = _conjunction(around(_term(node)) or [_marked(letter(_term(node)), modal)])
        body = deny(body) if negated else body
        premise = _conjunction(self.formula(child, lambda _: [], "") for child in conditions)
        return body if premise == TRUE else Implies(premise, body)

    def _parts(self, node: _Node, edges: list[tuple[str, _Node, bool]]) -> list[tuple[str, _Node, bool]]:
        joins = node.concept in ("and", "multi-sentence") or (self.connectives and node.concept == "or")
        return [edge for edge in edges if joins and _PART.fullmatch(edge[0])]

    def _part(self, node: _Node, defined: bool, around: Incoming, modal: str) -> Formula:
        return self.formula(node if defined else _Node(_term(node)), around, modal)

    def _scope(self, node: _Node, edges: list[tuple[str, _Node, bool]]) -> list[tuple[str, _Node, bool]]:
        role = "arg2" if node.concept == "obligate" else "arg1"
        return [edge for edge in edges if self.connectives and node.concept in _MODALS and edge[::2] == (role, True)][
            :1
        ]

    def _edge(self, parent: str, role: str, child: _Node, defined: bool, modal: str) -> Formula:
        inverse = role.endswith("-of") and role != "consist-of"

        def tie(term: str) -> list[Formula]:
            return [_marked(atom(role[:-3], term, parent) if inverse else atom(role, parent, term), modal)]

        if defined:
            return self.formula(child, tie, modal)
        return _conjunction(tie(term)[0] for term in _conjuncts(child))


def _conjunction(parts: Iterable[Formula]) -> Formula:
    """The parts are sorted, so that the order of a graph's edges does not show."""
    return all_of(sorted(conjuncts(all_of(parts)), key=show))


def _marked(symbol: Atom, modal: str) -> Formula:
    return letter(f"{modal}:{show(symbol)}") if modal else symbol


def _is_folded(role: str, child: _Node, defined: bool) -> bool:
    """A plain modifier, quantity or name becomes part of the term that it describes."""
    if role not in _FOLDED or not defined or child.negated:
        return False
    return role == "name" or all(_is_folded(*edge) for edge in child.edges)


def _term(node: _Node) -> str:
    folded = [(role, child) for role, child, defined in node.edges if _is_folded(role, child, defined)]
    names = [part.concept for role, name in folded if role == "name" for _, part, _ in name.edges]
    return " ".join([_term(child) for role, child in folded if role != "name"] + (names or [node.concept]))


def _conjuncts(node: _Node) -> Iterator[str]:
    parts = [
        child for role, child, defined in node.edges if node.concept == "and" and defined and _PART.fullmatch(role)
    ]
    for part in parts:
        yield from _conjuncts(part)
    if not parts:
        yield _term(node)
