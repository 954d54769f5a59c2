"""GEXF, Gephi's own format: the statements alone, with an edge from each premise to its claim."""

import re
from typing import Any

import networkx as nx

from argrecon.model import RELATIONS, ArgumentMap, Format, Report
from argrecon.model.copies import merged
from argrecon.model.flatten import flatten
from argrecon_adapters.common.ids import Ids
from argrecon_adapters.common.json import Record
from argrecon_adapters.common.losses import describe, report_context, report_extras
from argrecon_adapters.common.xml import xml_text

_GREEN, _RED, _GREY = (46, 125, 50), (198, 40, 40), (117, 117, 117)
_COLOURS = {"support": _GREEN, "attack": _RED, "undercut": _RED, "undecided": _GREY}


def write(graph: ArgumentMap, report: Report) -> bytes:
    graph = merged(graph)
    flat = flatten(graph)
    drawn: nx.MultiDiGraph[str] = nx.MultiDiGraph(name=xml_text(flat.graph.get("id", ""), report))
    ids = Ids()
    names = {node: ids.claim(xml_text(node, report)) for node in flat}
    for node, data in flat.nodes.items():
        drawn.add_node(names[node], **(values := _values(data, report)), label=values["text"])
    for premise, claim, relation, data in flat.edges(keys=True, data=True):
        look = {"label": data["relation"], "viz": {"color": dict(zip("rgb", _COLOURS[data["relation"]], strict=True))}}
        drawn.add_edge(names[premise], names[claim], xml_text(relation, report), **_values(data, report), **look)
    _report_losses(graph, flat, report)
    text = "\n".join(nx.generate_gexf(drawn))
    text = re.sub(r"(?s)\s*<meta .*?</meta>", "", text, count=1)  # it has the date, and output is the same on every run
    text = text.replace('title="networkx_key"', 'title="relation_id"', 1)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def _values(data: Record, report: Report) -> dict[str, Any]:
    """Return attributes that XML can hold, with one type for each name."""
    return {key: xml_text(value, report) if isinstance(value, str) else float(value) for key, value in data.items()}


def _report_losses(graph: ArgumentMap, flat: "nx.MultiDiGraph[str]", report: Report) -> None:
    drawn = {*flat, *(relation for _, _, relation in flat.edges(keys=True))}
    for node, data in graph.nodes.items():
        report.lost["proofs"] += "proof" in data.get("reconstruction", ())
        if node not in drawn and "implicit" not in data:
            is_relation = data["kind"] in RELATIONS
            report.lost["relations with no stated premise or claim" if is_relation else describe(data["kind"])] += 1
    report_context(graph, report, held=("title", "section", "speaker", "language"))
    report_extras(graph, report, native=())


FORMAT = Format("GEXF, for Gephi: the statements alone", (".gexf",), write=write)
