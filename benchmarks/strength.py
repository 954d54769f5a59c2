"""Time scoring beside a plain loop and beside reading, attribution beside scoring, and extensions beside two peers.

    python benchmarks/strength.py [scoring] [attribution] [extensions]

Each figure is the least CPU time of several calls, in one process. Results are compared as well as timed.
The peers are the packages python-argumentation (PyArg) and pygarg.
"""

import argparse
import io
import math
import pkgutil
import random
import signal
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import argrecon
from argrecon.model import ArgumentMap, Kind
from argrecon.strength import strongest_influences
from argrecon.strength.scoring import FIRST_STEP, TOLERANCE

PATIENCE = 3  # seconds for a peer
PYGARG_NAMES = {"grounded": "GR", "complete": "CO", "preferred": "PR", "stable": "ST"}
Pairs = list[tuple[int, int]]


def timed(call: Callable[[], Any], runs: int = 3) -> tuple[float, Any]:
    times = []
    for _ in range(runs):
        start = time.process_time()
        result = call()
        times.append(time.process_time() - start)
    return min(times), result


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def pairs_of(shape: str, size: int, density: int = 2) -> Pairs:
    rng = random.Random(size)
    if shape == "cyclic":
        return [(rng.randrange(size), rng.randrange(size)) for _ in range(density * size)]
    if shape == "mutual":
        return [pair for _ in range(size) for a, b in [rng.sample(range(size), 2)] for pair in ((a, b), (b, a))]
    parent = {"star": lambda _: 0, "chain": lambda child: child - 1, "tree": rng.randrange}[shape]
    return [(child, parent(child)) for child in range(1, size)]


def map_of(size: int, pairs: Pairs, kinds: tuple[Kind, ...] = (Kind.SUPPORT, Kind.ATTACK)) -> ArgumentMap:
    rng, graph = random.Random(0), ArgumentMap()
    for number in range(size):
        graph.add_node(f"s{number}", kind=Kind.STATEMENT, text=f"Statement {number}.", base_score=rng.random())
    for number, (source, target) in enumerate(pairs):
        graph.add_node(f"r{number}", kind=rng.choice(kinds))
        graph.add_edges_from([(f"s{source}", f"r{number}"), (f"r{number}", f"s{target}")])
    return graph


def plain_loop(graph: ArgumentMap) -> dict[str, float]:
    """DF-QuAD in the continuous form, on lists, with the same step and tolerance."""
    number = {node: at for at, node in enumerate(n for n, kind in graph.nodes(data="kind") if kind == Kind.STATEMENT)}
    rows: list[tuple[float, list[int], list[int]]] = [(graph.nodes[node]["base_score"], [], []) for node in number]
    for node, kind in graph.nodes(data="kind"):
        if kind != Kind.STATEMENT:
            (source,), (target,) = graph.pred[node], graph[node]
            rows[number[target]][1 if kind == Kind.SUPPORT else 2].append(number[source])
    values, largest = [base for base, _, _ in rows], 1.0
    while largest >= TOLERANCE:
        new, largest = [], 0.0
        for value, (base, supporters, attackers) in zip(values, rows, strict=True):
            unsupported = unattacked = 1.0
            for other in supporters:
                unsupported *= 1 - values[other]
            for other in attackers:
                unattacked *= 1 - values[other]
            balance = unattacked - unsupported
            change = base + (1 - base if balance > 0 else base) * balance - value
            largest = max(largest, abs(change))
            new.append(value + FIRST_STEP * change)
        values = new
    return dict(zip(number, values, strict=True))


def scoring() -> None:
    graph = map_of(100_000, pairs_of("cyclic", 100_000))
    (ours, _), (theirs, expected) = timed(partial(argrecon.score, graph)), timed(partial(plain_loop, graph), 1)
    assert all(abs(graph.nodes[node]["strength"] - value) < 1e-6 for node, value in expected.items())
    row("cyclic", f"{ours:.2f} s", f"plain loop {theirs:.1f} s", f"{theirs / ours:.1f}")
    for shape in ("star", "tree", "chain"):
        file = io.BytesIO()
        argrecon.write(map_of(100_000, pairs_of(shape, 100_000)), file, "aif")
        reading, graph = timed(partial(argrecon.read, io.BytesIO(file.getvalue()), "aif"), 1)
        ours, _ = timed(partial(argrecon.score, graph))
        row(shape, f"{ours:.2f} s", f"reading {reading:.2f} s", f"{reading / ours:.1f}")


def attribution() -> None:
    for size in (3_000, 100_000):
        for shape in ("star", "tree", "chain", "cyclic"):
            graph, runs = map_of(size, pairs_of(shape, size)), 3 if size < 10_000 else 1
            goal = max((f"s{number}" for number in range(10)), key=graph.in_degree) if shape == "cyclic" else "s0"
            one, _ = timed(partial(argrecon.score, graph), 3)
            ours, found = timed(partial(argrecon.influences, graph, goal), runs)
            every, _ = timed(partial(strongest_influences, graph), 1)
            exact = f"{sum(item.exact for item in found):,} of {len(found):,}"
            row(shape, f"{size:,}", f"{ours:.3f} s", f"{ours / one:.1f}", exact, f"{every:.2f} s")


def by_pyarg(size: int, pairs: Pairs, semantics: str) -> Callable[[], list[list[str]]]:
    classes = "py_arg.abstract_argumentation_classes"
    argument, defeat = (pkgutil.resolve_name(f"{classes}.{name.lower()}:{name}") for name in ("Argument", "Defeat"))
    framework = pkgutil.resolve_name(f"{classes}.abstract_argumentation_framework:AbstractArgumentationFramework")
    name = f"get_{semantics}_extension" + "s" * (semantics != "grounded")
    solve = pkgutil.resolve_name(f"py_arg.algorithms.semantics.{name}:{name}")

    def run() -> list[list[str]]:
        arguments = [argument(f"s{number}") for number in range(size)]
        found = solve(framework("", arguments, [defeat(arguments[a], arguments[b]) for a, b in pairs]))
        return [[member.name for member in members] for members in ([found] if semantics == "grounded" else found)]

    return run


def by_pygarg(size: int, pairs: Pairs, semantics: str) -> Callable[[], list[list[str]]]:
    solve = pkgutil.resolve_name("pygarg.dung.solver:extension_enumeration")
    return partial(
        solve, [f"s{n}" for n in range(size)], [[f"s{a}", f"s{b}"] for a, b in pairs], PYGARG_NAMES[semantics]
    )


def patiently(call: Callable[[], Any]) -> tuple[float, Any]:
    def give_up(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, PATIENCE)
    try:
        first = timed(call, 1)
    except (TimeoutError, RecursionError):
        return math.inf, None
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    return timed(call, 20) if first[0] < 0.02 else first


def extensions() -> None:
    for shape, size in (("mutual", 12), ("mutual", 30), ("cyclic", 50), ("tree", 300), ("cyclic", 500)):
        pairs = list(dict.fromkeys(pairs_of(shape, size)))
        graph = map_of(size, pairs, (Kind.ATTACK,))
        for semantics in PYGARG_NAMES:
            ours, found = timed(partial(argrecon.extensions, graph, semantics), 20)
            peers = [patiently(peer(size, pairs, semantics)) for peer in (by_pyarg, by_pygarg)]
            assert all(
                theirs is None or set(map(frozenset, theirs)) == set(map(frozenset, found)) for _, theirs in peers
            )
            times = [f"{seconds * 1000:.2f} ms" for seconds in (ours, peers[0][0], peers[1][0])]
            row(shape, size, semantics, len(found), *times, f"{min(peers[0][0], peers[1][0]) / ours:.1f}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (scoring, attribution, extensions)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    for name in parser.parse_args().parts:
        parts[name]()
