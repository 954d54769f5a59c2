"""The index of a folder of pages: a row a map, which leads to the map and to its weakest assumption."""

import os
from collections import Counter
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple
from urllib.parse import quote

from argrecon.model import ArgumentMap, relations
from argrecon.model.copies import merged
from argrecon.views.claims import main_claims
from argrecon.views.details import statuses
from argrecon.views.findings import result_of, unaided_basis, weakest_assumptions
from argrecon.views.looks import DOUBTFUL
from argrecon.views.page import asset
from argrecon.views.scene import title
from argrecon.views.text import printable


class Weakest(NamedTuple):
    node: str
    text: str
    plausibility: float


class Fallacious(NamedTuple):
    relation: str
    fallacy: str
    counterexample: str


class MapSummary(NamedTuple):
    title: str
    claim: str
    relations: int
    statuses: dict[str, int]
    bases: dict[str, int]
    fallacies: list[Fallacious]
    weakest: Weakest | None


def entry(graph: ArgumentMap) -> MapSummary:
    graph = merged(graph)
    nodes = graph.nodes
    claim = next((nodes[node]["text"] for node in main_claims(graph)), "")
    results = {relation: result_of(nodes[relation]) for relation in relations(graph)}
    bases = Counter(filter(None, map(unaided_basis, results.values())))
    fallacies = [
        Fallacious(relation, result["fallacy"], result.get("counterexample", ""))
        for relation, result in results.items()
        if "fallacy" in result
    ]
    weakest = (Weakest(n, nodes[n]["text"], nodes[n]["implicit"]["plausibility"]) for n in weakest_assumptions(graph))
    return MapSummary(title(graph), claim, len(results), statuses(graph), bases, fallacies, next(weakest, None))


def write(entries: dict[Path, MapSummary]) -> bytes:
    enriched = any(entry.weakest for entry in entries.values())
    page = Template(asset("index.html")).substitute(
        title=f"{len(entries):,} argument map{'s' * (len(entries) != 1)}",
        style=asset("base.css") + asset("index.css"),
        columns="<th>Weakest assumption, with its plausibility</th>" * enriched,
        rows="\n".join(_row(path, entry, enriched) for path, entry in sorted(entries.items())),
    )
    return page.encode()


def _row(path: Path, entry: MapSummary, enriched: bool) -> str:
    address = quote(os.fsencode(path.as_posix()))
    counts = ", ".join(f"{count} {status}" for status, count in sorted(entry.statuses.items()))
    bases = ", ".join(f"{count} proved by {basis}" for basis, count in sorted(entry.bases.items()))
    fallacies = "".join(
        f'<small><a href="{_link(address, relation)}">Fallacy: {_text(name)}.</a> {_text(counterexample)}</small>'
        for relation, name, counterexample in entry.fallacies
    )
    cells = [
        f'<a href="{address}">{_text(entry.title)}</a><small>{_text(path.as_posix())}</small>',
        _text(entry.claim),
        f"{entry.relations:,}<small>{_text(counts)}</small><small>{_text(bases)}</small>{fallacies}",
    ]
    if weakest := entry.weakest:
        doubtful = " doubtful" * (weakest.plausibility < DOUBTFUL)
        cells.append(
            f'<a class="row implicit" href="{_link(address, weakest.node)}">'
            f'<b class="figure{doubtful}">{weakest.plausibility:.2f}</b><span>{_text(weakest.text)}</span></a>'
        )
    elif enriched:
        cells.append("")
    return "<tr>" + "".join(f'<td dir="auto">{cell}</td>' for cell in cells) + "</tr>"


def _link(address: str, node: str) -> str:
    return f"{address}#{quote(node, safe='', errors='replace')}"


def _text(text: str) -> str:
    return escape(printable(text))
