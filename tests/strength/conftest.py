import math
import random
import statistics
from types import SimpleNamespace

import networkx as nx
import pytest

from argrecon.model import Kind, implicit_premises, premises, relations, targets


def build(scores, *links):
    """Each link is ``(premises, "+" or "-", target)``, and then any attributes. Relations are named r1, r2, ..."""
    graph = nx.DiGraph(id="map")
    for name, score in scores.items():
        graph.add_node(name, kind=Kind.STATEMENT, text=f"Statement {name}.")
        if score is not None:
            graph.nodes[name]["base_score"] = score
    for number, (sources, sign, target, *attributes) in enumerate(links, 1):
        graph.add_node(f"r{number}", kind={"+": Kind.SUPPORT, "-": Kind.ATTACK, "?": Kind.UNDECIDED}[sign])
        graph.nodes[f"r{number}"].update(*attributes)
        graph.add_edges_from([*((source, f"r{number}") for source in sources.split()), (f"r{number}", target)])
    return graph


def assume(graph, relation, plausibility, *own):
    """Enrich a relation, with an implicit premise for each of the ``own`` plausibilities."""
    graph.nodes[relation]["reconstruction"] = {
        "status": "bridged",
        "verdict": "entailment",
        "plausibility": plausibility,
    }
    for step, value in enumerate(own, 1):
        implicit = {"origin": "generated", "plausibility": value, "step": step}
        graph.add_node(f"{relation}i{step}", kind=Kind.STATEMENT, text=f"Rule {step} of {relation}.", implicit=implicit)
        graph.add_edge(f"{relation}i{step}", relation)
    return graph


def generate(seed, *, cycles=False, enriched=True, size=9):
    """Return a map with shared and linked premises, undercuts, supported inferences and disputed assumptions."""
    rng = random.Random(seed)
    names = [f"s{number}" for number in range(rng.randint(2, size))]
    extremes = [] if cycles else [0, 1]
    graph = build({name: rng.choice([None, *extremes, *[round(rng.uniform(0.05, 0.95), 2)] * 4]) for name in names})
    rank = {name: at for at, name in enumerate(names)}  # premises come from beyond their target's rank
    for number in range(rng.randint(1, 2 * len(names))):
        target = rng.choice([*rank, *names, *names])
        pool = [name for name in names if name != target and (cycles or rank[name] > rank[target])]
        if not pool:
            continue
        relation, sources = f"r{number}", rng.sample(pool, min(len(pool), rng.choice([1, 1, 2])))
        graph.add_node(relation, kind=rng.choice([Kind.SUPPORT, Kind.ATTACK]))
        graph.add_edges_from([*((source, relation) for source in sources), (relation, target)])
        rank[relation] = rank[target]
        if cycles and graph.nodes[relation]["kind"] == Kind.ATTACK and target in names and len(sources) == 1:
            graph.nodes[relation].update({"symmetric": True} if rng.random() < 0.3 else {})
        if enriched and rng.random() < 0.5:
            assume(graph, relation, round(rng.random(), 2), *[0.9][: rng.randint(0, 1)])
            rank |= dict.fromkeys(implicit_premises(graph, relation), rank[target])
    return graph


def by_the_book(graph, semantics="dfquad", without=None):
    """Score as the manual says, with none of the package's arithmetic. A relation has at most one implicit premise."""
    nodes = graph.nodes
    base = {node: data.get("base_score", 0.5) for node, data in nodes.items() if data["kind"] == Kind.STATEMENT}
    weights = {}
    judged = [result["plausibility"] for _, result in nodes(data="reconstruction") if result]
    typical = statistics.median_low(judged or [1])
    for relation in relations(graph):
        weights[relation] = nodes[relation].get("reconstruction", {}).get("plausibility", typical)
        for node in implicit_premises(graph, relation):
            base[node], weights[relation] = nodes[node].get("base_score", weights[relation]), 1
    parts = {r: (premises(graph, r), implicit_premises(graph, r), targets(graph, r)) for r in weights}
    aimed = {node: [r for r in weights if node in parts[r][2]] for node in graph}
    value = {node: 0 if node == without else score for node, score in base.items()}

    def update(node, start, how):
        forces = {Kind.SUPPORT: [], Kind.ATTACK: []}
        for r in aimed[node]:
            forces[nodes[r]["kind"]].append(inference(r) * math.prod(value[p] for p in parts[r][0]))
        for r in graph[node] if "implicit" not in nodes[node] and node in base else ():
            if nodes[r].get("symmetric"):
                forces[Kind.ATTACK].append(inference(r) * value[parts[r][2][0]])
        pro, con = forces.values()
        energy = sum(pro) - sum(con)
        if how == "euler":
            return 1 - (1 - start**2) / (1 + start * math.exp(energy))
        move = math.prod(1 - x for x in con) - math.prod(1 - x for x in pro)
        move = move if how == "dfquad" else math.copysign(energy**2 / (1 + energy**2), energy)
        return start + (1 - start) * move if move > 0 else start + start * move

    def inference(r):
        return update(r, weights[r] * math.prod(value[node] for node in parts[r][1]), "dfquad")

    for _ in range(2000):
        new = {n: update(n, base[n], "dfquad" if "implicit" in nodes[n] else semantics) for n in base if n != without}
        if all(abs(new[node] - value[node]) < 1e-10 for node in new):
            return value
        value |= {node: (value[node] + new[node]) / 2 for node in new}
    raise AssertionError("no convergence")


def ring():
    """Five statements, each with three attacks on the next, chase each other for ever. X and Y settle."""
    scores = dict(zip("abcdezXY", [1, 0.9, 1, 0.95, 1, 0.5, 0.8, 0.6], strict=True))
    return build(scores, *["a-b", "b-c", "c-d", "d-e", "e-a"] * 3, "a+z", "X-Y", "Y-X")


def strengths(graph):
    return {node: strength for node, strength in graph.nodes(data="strength") if strength is not None}


@pytest.fixture(scope="session")
def maps():
    return SimpleNamespace(**{f.__name__: f for f in (build, assume, generate, by_the_book, ring, strengths)})
