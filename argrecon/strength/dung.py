"""Dung's extensions. The grounded one settles what it can, and SAT is left with the separate knots of the rest."""

import math
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice, product
from typing import NamedTuple, TypeAlias

from argrecon.errors import ArgreconError
from argrecon.model import RELATIONS, ArgumentMap, Kind
from argrecon.model.staleness import refreshed
from argrecon.progress import Progress
from argrecon.strength import rules

SEMANTICS = ("grounded", "complete", "preferred", "stable")
MOST_EXTENSIONS = 100_000  # that are listed with no ``limit``
_MOST_MEMBERS = 50_000_000  # of them all together
_ATTACK, _STATEMENT = Kind.ATTACK, Kind.STATEMENT  # an enum's members are slow to reach

Attacks: TypeAlias = dict[int, list[int]]  # each argument's attackers


class _AttackGraph(NamedTuple):
    """Arguments are numbered: the stated statements first, then those that stand for parts of attacks."""

    statements: list[str]
    attackers: list[list[int]]


class TimeLimitError(ArgreconError):
    """The search for extensions was given up."""


def extensions(
    graph: ArgumentMap, semantics: str = "grounded", *, limit: int | None = None, timeout: float | None = None
) -> list[list[str]]:
    """Return the sets of statements that can stand together against the attacks, each as ids in the map's order.

    ``semantics`` is "grounded", "complete", "preferred" or "stable". With a ``limit``, the search ends at that many.
    With a ``timeout``, it is given up after that many seconds.
    """
    if semantics not in SEMANTICS:
        raise ArgreconError(f'unknown semantics "{semantics}"; choose from: {", ".join(SEMANTICS)}')
    statements, attackers = _framework(refreshed(graph))
    accepted, undecided = _grounded(attackers)
    count = len(statements)
    accepted = [argument for argument in accepted if argument < count]
    most = min(MOST_EXTENSIONS, _MOST_MEMBERS // (count or 1)) if limit is None else limit
    choices: list[list[tuple[int, ...]]] = []
    if undecided and semantics != "grounded":
        choices = _choices(undecided, semantics, count, most + (limit is None), timeout)
        if limit is None and math.prod(map(len, choices)) > most:
            raise ArgreconError(f"there are over {most:,} {semantics} extensions; ask for some with a limit")
    found = sorted(sorted(chain(accepted, *parts)) for parts in islice(product(*choices), most))
    return [[statements[argument] for argument in members] for members in found]


def _choices(
    undecided: Attacks, semantics: str, statements: int, needed: int, timeout: float | None
) -> list[list[tuple[int, ...]]]:
    """Return the extensions of each knot: all of them, or enough to combine into as many as are ``needed``."""
    from argrecon.strength.labellings import accepted_sets

    deadline, choices = time.monotonic() + (math.inf if timeout is None else timeout), []
    with Progress(f"{semantics} extensions") as progress:

        def pause(found: int) -> None:
            progress.advance(found)
            if time.monotonic() > deadline:
                raise TimeLimitError(
                    f"the search for {semantics} extensions did not end in {timeout:g} seconds; "
                    "allow more time, ask for fewer, or take the grounded one"
                )

        for knot in _knots(undecided):
            sets = accepted_sets(knot, semantics, pause)
            choices.append(list(islice(sets if max(knot) < statements else _distinct(sets, statements), needed)))
            if not choices[-1]:
                break
            needed = math.ceil(needed / len(choices[-1]))
    return choices


def _framework(graph: ArgumentMap) -> _AttackGraph:
    """An attack that has linked premises, or can be undercut, becomes an argument that falls with any premise."""
    nodes: dict[str, rules.Attributes] = dict(iter(graph.nodes(data=True)))
    stated: list[str] = []
    assumed: list[str] = []
    attacks = []
    for node, data in nodes.items():
        kind = data["kind"]
        if kind == _ATTACK:
            attacks.append(node)
        elif kind == _STATEMENT or (kind == Kind.LOCUTION and _is_argued(graph, node)):
            (assumed if "implicit" in data else stated).append(node)
        elif rules.side(data) == _ATTACK:
            attacks.append(node)
    originals = rules.originals(nodes.items())
    stated = [node for node in stated if originals.get(node, node) == node]
    number = {node: at for at, node in enumerate(stated + assumed)}
    attackers: list[list[int]] = [[] for _ in number]
    number |= {copy: number[node] for copy, node in originals.items() if node in number}

    successors = dict(graph.adjacency())
    premises: dict[str, list[str]] = {attack: [] for attack in attacks}
    for node in number:
        for successor in successors[node]:
            if successor in premises:
                premises[successor].append(node)
    attacks = [attack for attack in attacks if premises[attack]]

    def argument(*attacked_by: int) -> int:
        attackers.append(list(attacked_by))
        return len(attackers) - 1

    def joint(parts: list[int]) -> int:
        return parts[0] if len(parts) == 1 else argument(*map(argument, parts))

    inferences = {target: argument() for attack in attacks for target in successors[attack] if target in premises}
    aims = number | inferences
    for attack in attacks:
        parts, inference = premises[attack], [inferences[attack]] if attack in inferences else []
        force = joint([number[node] for node in parts] + inference) if inference or parts[1:] else number[parts[0]]
        for target in successors[attack]:
            if target in aims:
                attackers[aims[target]].append(force)
        if nodes[attack].get("symmetric") and (ends := [number[end] for end in successors[attack] if end in number]):
            back = joint(ends + [number[node] for node in parts if "implicit" in nodes[node]] + inference)
            for node in parts:
                if "implicit" not in nodes[node]:
                    attackers[number[node]].append(back)
    return _AttackGraph(stated, attackers)


def _is_argued(graph: ArgumentMap, locution: str) -> bool:
    return any(graph.nodes[other]["kind"] in RELATIONS for other in chain(graph.pred[locution], graph[locution]))


def _grounded(attackers: list[list[int]]) -> tuple[list[int], Attacks]:
    """Return the grounded extension, and the attacks among the arguments that it neither holds nor defeats."""
    victims: list[list[int]] = [[] for _ in attackers]
    for argument, those in enumerate(attackers):
        for attacker in those:
            victims[attacker].append(argument)
    standing, defeated = list(map(len, attackers)), [False] * len(attackers)
    accepted = [argument for argument, count in enumerate(standing) if not count]
    for argument in accepted:
        for victim in victims[argument]:
            if not defeated[victim]:
                defeated[victim] = True
                for relieved in victims[victim]:
                    standing[relieved] -= 1
                    if not standing[relieved]:
                        accepted.append(relieved)
    return accepted, {
        argument: [attacker for attacker in attackers[argument] if not defeated[attacker]]
        for argument, count in enumerate(standing)
        if count and not defeated[argument]
    }


def _knots(attacks: Attacks) -> Iterator[Attacks]:
    """Yield the connected parts, whose choices are independent."""
    neighbours = defaultdict(list)
    for argument, attackers in attacks.items():
        for attacker in attackers:
            neighbours[attacker].append(argument)
    left = dict(attacks)
    for first in attacks:
        knot, waiting = {}, [first]
        for argument in waiting:
            if argument in left:
                knot[argument] = left.pop(argument)
                waiting += knot[argument] + neighbours[argument]
        if knot:
            yield knot


def _distinct(found: Iterator[tuple[int, ...]], statements: int) -> Iterator[tuple[int, ...]]:
    """Yield the statements of each set, unless an earlier one had the same."""
    seen = set()
    for arguments in found:
        if (members := tuple(argument for argument in arguments if argument < statements)) not in seen:
            seen.add(members)
            yield members
