"""Scoring and attribution by repeated sweeps."""

import math

from argrecon.model import ArgumentMap, Kind, premises, relations, targets
from argrecon.model.flatten import statements
from argrecon.strength.formulas import dfquad, semantics_named
from argrecon.strength.influence import Influence


def strengths(graph: ArgumentMap, semantics: str, without: str | None = None) -> dict[str, float]:
    update, additive = semantics_named(semantics)
    links = {r: premises(graph, r) for r in relations(graph)}
    base = {n: graph.nodes[n].get("base_score", 0.5) for n in statements(graph)}
    base |= {r: graph.nodes[r].get("reconstruction", {}).get("plausibility", 1.0) for r in links}
    value = dict(base)
    for _ in range(200):
        pro: dict[str, list[float]] = {n: [] for n in base}
        con: dict[str, list[float]] = {n: [] for n in base}
        for r, stated in links.items():
            if stated and graph.nodes[r]["kind"] != Kind.UNDECIDED and not graph.has_edge(without or "", r):
                for target in targets(graph, r):
                    side = pro if graph.nodes[r]["kind"] == Kind.SUPPORT else con
                    side[target].append(value[r] * math.prod(value[p] for p in stated))
        new = {
            n: update(b, sum(pro[n]) - sum(con[n]))
            if additive and n not in links
            else dfquad(b, math.prod(1 - x for x in con[n]) - math.prod(1 - x for x in pro[n]))
            for n, b in base.items()
        }
        if new == value:
            break
        value = new
    return {n: round(v, 12) for n, v in value.items() if n not in links}


def influences(graph: ArgumentMap, statement: str, semantics: str) -> list[Influence]:
    import networkx as nx

    now = strengths(graph, semantics)
    found = [
        Influence(
            n,
            graph.nodes[n].get("text", ""),
            "implicit" in graph.nodes[n],
            graph.nodes[n].get("base_score", 0.5),
            now[statement] - strengths(graph, semantics, n)[statement],
        )
        for n in sorted(nx.ancestors(graph, statement) & set(now))
    ]
    return sorted(found, key=lambda influence: -abs(influence.effect))
