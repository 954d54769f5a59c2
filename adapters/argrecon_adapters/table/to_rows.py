"""A graph as rows, one for each relation and target."""

from collections.abc import Iterator

from argrecon.model import (
    FORMAT_VERSION,
    RELATIONS,
    ArgumentMap,
    Kind,
    Report,
    implicit_premises,
    premises,
    relation_type,
    relations,
    targets,
)
from argrecon.model.flatten import final_claims
from argrecon_adapters.common.ids import Ids
from argrecon_adapters.common.json import Record
from argrecon_adapters.common.layer import LAYER, STATUSES, carried, extras
from argrecon_adapters.common.losses import describe, report_extras
from argrecon_adapters.table.columns import COLUMNS
from argrecon_adapters.table.context import scheme_cells, take_context
from argrecon_adapters.table.results import implicit_cell, take_result
from argrecon_adapters.table.scores import Namesakes, take_scores

_OF_THE_MAP = ("provenance", "semantics")  # these go into the layer of its first row


def rows_of(graph: ArgumentMap, report: Report) -> Iterator[Record]:
    claims = final_claims(graph)
    ids, namesakes = Ids(graph), Namesakes()
    written: set[str] = set()
    edges = 0
    of_map = {key: graph.graph[key] for key in _OF_THE_MAP if key in graph.graph}
    for relation in relations(graph):
        stated = {"premises": premises(graph, relation), "implicit_premises": implicit_premises(graph, relation)}
        aims = targets(graph, relation)
        written.update(*stated.values(), aims, [relation])
        edges += sum(map(len, stated.values())) + len(aims)
        for index, target in enumerate(aims or [None]):
            row = _row(graph, relation, stated, target, claims, namesakes, report)
            if of_map:
                row[LAYER], of_map = row.get(LAYER, {"version": FORMAT_VERSION}) | {"map": of_map}, {}
            yield row | {"id": ids.claim(relation)} if index else row
    for node, data in graph.nodes(data=True):
        if node not in written:
            kind = data["kind"]
            report.lost["statements in no relation" if kind == Kind.STATEMENT else describe(kind)] += 1
    report.lost["edges that bypass a relation"] += sum(u in written and v in written for u, v in graph.edges) - edges
    report.lost["source texts"] += "source_text" in graph.graph
    report_extras(graph, report, native=("table",))


def _row(
    graph: ArgumentMap,
    relation: str,
    stated: dict[str, list[str]],
    target: str | None,
    claims: dict[str, str | None],
    namesakes: Namesakes,
    report: Report,
) -> Record:
    nodes = graph.nodes
    data, own = nodes[relation], extras(nodes[relation], "table")
    on_relation = target is not None and nodes[target]["kind"] in RELATIONS
    claim = claims.get(target, target) if target is not None else None
    kind = relation_type(graph, relation)
    row: Record = dict.fromkeys(COLUMNS) | {
        "document": data.get("document", graph.graph.get("id")),
        "id": relation,
        "relation": "attack" if kind == "undercut" and not on_relation else kind,
        "premises": [nodes[node]["text"] for node in stated["premises"]],
        "claim": None if claim is None else nodes[claim]["text"],
        "topic": data.get("topic", graph.graph.get("topic")),
        "implicit_premises": implicit_cell([nodes[node] for node in stated["implicit_premises"]]),
        **scheme_cells(data),
    }
    layer = _annotations(data)
    aimed_at = target if on_relation else None
    if target is not None and "implicit" in nodes[target]:
        aimed_at = next((node for node in graph[target] if nodes[node]["kind"] in RELATIONS and node != relation), None)
        if aimed_at is not None:
            assumptions = implicit_premises(graph, aimed_at)
            layer["assumption"] = [assumptions.index(target) + 1, len(assumptions)]
    members = stated | {"claim": [claim] if aimed_at is None and claim is not None else []}
    attributes = {
        role: [_annotations(nodes[node]) | namesakes.mark(data.get("document"), node, nodes[node]) for node in group]
        for role, group in members.items()
    }
    row |= take_context(attributes, graph.graph.get("language")) | own
    if aimed_at is not None:
        row["target"] = extras(nodes[aimed_at], "table").get("id", aimed_at)

    take_result(row, layer, report)
    if "base_score" in layer:
        is_free = row["plausibility"] is None and row["status"] is None
        row |= {"plausibility": layer.pop("base_score")} if is_free else take_scores([layer], "relation")
    for role, annotations in attributes.items():
        row |= take_scores(annotations, role) if any(annotations) else {}
        if any(annotations):
            layer[role] = annotations
    return row | {LAYER: {"version": FORMAT_VERSION, **layer}} if layer or row["status"] in STATUSES else row


def _annotations(data: Record) -> Record:
    """Return the attributes that have no column."""
    elsewhere = ("extras", "implicit", "document", "topic", "identity")
    return {key: value for key, value in carried(data).items() if key not in elsewhere}
