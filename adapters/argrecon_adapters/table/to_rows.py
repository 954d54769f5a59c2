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
from argrecon_adapters.common.layer import LAYER, carried, extras, take_columns
from argrecon_adapters.common.losses import describe, report_extras
from argrecon_adapters.table.scores import Namesakes, take_scores

RESULTS = ("verdict", "status", "plausibility")
COLUMNS = ("document", "id", "relation", "premises", "claim", "topic", "implicit_premises", *RESULTS, "target")
ROLES = {"premises": "premise-{}", "claim": "claim", "implicit_premises": "implicit-{}"}
"""The columns that hold statements, and how the ids of those statements end."""


def rows_of(graph: ArgumentMap, report: Report) -> Iterator[Record]:
    claims = final_claims(graph)
    ids, namesakes = Ids(graph), Namesakes()
    written: set[str] = set()
    edges = 0
    for relation in relations(graph):
        stated = {"premises": premises(graph, relation), "implicit_premises": implicit_premises(graph, relation)}
        aims = targets(graph, relation)
        report.lost["names of schemes"] += "text" in graph.nodes[relation]
        written.update(*stated.values(), aims, [relation])
        edges += sum(map(len, stated.values())) + len(aims)
        for index, target in enumerate(aims or [None]):
            row = _row(graph, relation, stated, target, claims, namesakes, report)
            yield row | {"id": ids.claim(relation)} if index else row
    for node, data in graph.nodes(data=True):
        if node not in written:
            kind = data["kind"]
            report.lost["statements in no relation" if kind == Kind.STATEMENT else describe(kind)] += 1
    report.lost["edges that bypass a relation"] += sum(u in written and v in written for u, v in graph.edges) - edges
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
    row: Record = {
        "document": data.get("document", graph.graph.get("id")),
        "id": relation,
        "relation": "attack" if kind == "undercut" and not on_relation else kind,
        "premises": [nodes[node]["text"] for node in stated["premises"]],
        "claim": None if claim is None else nodes[claim]["text"],
        "topic": data.get("topic", graph.graph.get("topic")),
        "implicit_premises": [
            {"text": nodes[node]["text"], "plausibility": None, **nodes[node]["implicit"]}
            for node in stated["implicit_premises"]
        ],
        **dict.fromkeys((*RESULTS, "target")),
        **own,
    }
    if target is not None and on_relation:
        row["target"] = extras(nodes[target], "table").get("id", target)

    layer = _annotations(data)
    if result := take_columns(layer, "reconstruction", RESULTS):
        report.lost["cells that the results replace"] += len(own.keys() & RESULTS)
        row |= {key: result.get(key) for key in RESULTS}
    if "base_score" in layer:
        is_free = not result and row["plausibility"] is None and row["status"] is None
        row |= {"plausibility": layer.pop("base_score")} if is_free else take_scores([layer], "relation")
    for role, members in (stated | {"claim": [] if on_relation or claim is None else [claim]}).items():
        document = data.get("document")
        annotations = [_annotations(nodes[node]) | namesakes.mark(document, node, nodes[node]) for node in members]
        row |= take_scores(annotations, role) if any(annotations) else {}
        if any(annotations):
            layer[role] = annotations
    return row | {LAYER: {"version": FORMAT_VERSION, **layer}} if layer else row


def _annotations(data: Record) -> Record:
    """Return the attributes that have no column."""
    elsewhere = ("extras", "implicit", "document", "topic", "identity")
    return {key: value for key, value in carried(data).items() if key not in elsewhere}
