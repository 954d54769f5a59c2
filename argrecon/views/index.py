"""The index of a folder of pages: a row a map, which leads to the map and to its weakest assumption."""

import os
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple
from urllib.parse import quote

from argrecon.model import ArgumentMap, relations
from argrecon.model.flatten import statements
from argrecon.views.details import statuses, weakest_assumptions
from argrecon.views.looks import DOUBTFUL
from argrecon.views.page import asset
from argrecon.views.scene import is_main_claim, title
from argrecon.views.text import printable


class Assumption(NamedTuple):
    node: str
    text: str
    plausibility: float


class Entry(NamedTuple):
    title: str
    claim: str
    relations: int
    statuses: dict[str, int]
    weakest: Assumption | None


def entry(graph: ArgumentMap) -> Entry:
    nodes = graph.nodes
    claim = next((nodes[node]["text"] for node in statements(graph) if is_main_claim(graph, node)), "")
    weakest = (
        Assumption(n, nodes[n]["text"], nodes[n]["implicit"]["plausibility"]) for n in weakest_assumptions(graph)
    )
    return Entry(title(graph), claim, sum(1 for _ in relations(graph)), statuses(graph), next(weakest, None))


def write(entries: dict[Path, Entry]) -> bytes:
    enriched = any(entry.weakest for entry in entries.values())
    page = Template(asset("index.html")).substitute(
        title=f"{len(entries):,} argument map{'s' * (len(entries) != 1)}",
        style=asset("base.css") + asset("index.css"),
        columns="<th>Weakest assumption</th>" * enriched,
        rows="\n".join(_row(path, entry, enriched) for path, entry in sorted(entries.items())),
    )
    return page.encode()


def _row(path: Path, entry: Entry, enriched: bool) -> str:
    address = quote(os.fsencode(path.as_posix()))
    counts = ", ".join(f"{count} {status}" for status, count in sorted(entry.statuses.items()))
    cells = [
        f'<a href="{address}">{_text(entry.title)}</a><small>{_text(path.as_posix())}</small>',
        _text(entry.claim),
        f"{entry.relations:,}<small>{_text(counts)}</small>",
    ]
    if weakest := entry.weakest:
        doubtful = " doubtful" * (weakest.plausibility < DOUBTFUL)
        cells.append(
            f'<a class="row implicit" href="{address}#{quote(weakest.node, safe="", errors="replace")}">'
            f'<b class="figure{doubtful}">{weakest.plausibility:.2f}</b><span>{_text(weakest.text)}</span></a>'
        )
    elif enriched:
        cells.append("")
    return "<tr>" + "".join(f'<td dir="auto">{cell}</td>' for cell in cells) + "</tr>"


def _text(text: str) -> str:
    return escape(printable(text))
