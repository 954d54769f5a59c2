"""Rows to a graph. Each row gets statements of its own, so only an undercut's ``target`` joins two rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Kind, Report
from argrecon.model.flatten import final_claims
from argrecon_adapters.common.ids import Ids
from argrecon_adapters.common.json import Record, record, records, shown, string
from argrecon_adapters.common.layer import LAYER, STATUSES, check_version, give_columns, restore, set_extras
from argrecon_adapters.common.scores import as_score
from argrecon_adapters.common.text import at_line
from argrecon_adapters.table.scores import SCORE_COLUMNS, give_scores, mark_copies, score_column
from argrecon_adapters.table.to_rows import COLUMNS, RESULTS, ROLES

_KINDS = {"support": Kind.SUPPORT, "attack": Kind.ATTACK, "undercut": Kind.ATTACK, "": Kind.UNDECIDED}
_SPELLINGS = {name: name for name in (*COLUMNS, LAYER)} | {
    "premise": "premises",
    "implicit_premise": "implicit_premises",
    "base_score": "base_score",
    "basescore": "base_score",
}


@lru_cache(maxsize=1024)
def column_name(name: str) -> str:
    """Return the proper spelling of one of our columns, and any other name as it is."""
    return _SPELLINGS.get(re.sub(r"[\s-]+", "_", name.strip().lower())) or score_column(name) or name


@dataclass
class _Row:
    line: int | None
    number: int
    cells: Record  # those not yet used
    document: str | None
    name: str | None
    node: str = ""


def graph_from_rows(numbered: Iterable[tuple[int | None, Record]], report: Report) -> ArgumentMap:
    rows = [_row(line, number, cells) for number, (line, cells) in enumerate(numbered, 1)]
    if not rows:
        raise FormatError("holds no rows")
    ids = _name_relations(rows)
    named: dict[tuple[str | None, str | None], list[str]] = defaultdict(list)
    for row in rows:
        named[row.document, row.name].append(row.node)
    graph = ArgumentMap()
    aims, statements = {}, []
    for row in rows:
        with at_line(row.line, row.number):
            target = _target(row, named, report)
            added = _add_row(graph, row, ids, report, has_target=target is not None)
        statements += [(row.document, node) for node in added]
        report.places[row.node] = row.line
        if target is not None:
            aims[row.node] = target
    graph.add_edges_from(aims.items())
    mark_copies(graph, statements)
    claims = final_claims(graph) if aims else {}
    for row in rows:
        if row.node in aims:
            claim = claims[row.node]
            if row.cells.get("claim") in (None, claim and graph.nodes[claim]["text"]):
                row.cells.pop("claim", None)  # the writer would give the same
        set_extras(graph.nodes[row.node], "table", row.cells)
    for column, attribute in (("document", "id"), ("topic", "topic")):
        values = {graph.nodes[row.node].get(column) for row in rows}
        if len(values) == 1 and None not in values:
            graph.graph[attribute] = values.pop()
            for row in rows:
                del graph.nodes[row.node][column]
    return graph


def _row(line: int | None, number: int, given: Record) -> _Row:
    with at_line(line, number):
        cells: Record = {}
        for key, value in given.items():
            name = column_name(key)
            if name == "base_score":
                raise FormatError(f'"{key}" does not say whose it is; name it premise_base_score or claim_base_score')
            if cells.get(name) is not None and value is not None and cells[name] != value:
                raise FormatError(f'the row gives "{name}" twice, also as "{key}"; remove one')
            if cells.get(name) is None:
                cells[name] = value
        for required in ("premises", "claim"):
            if required not in cells and (required == "premises" or cells.get("target") is None):
                keys = ", ".join(list(given)[:12]) or "none"
                raise FormatError(f'the row has no "{required.removesuffix("s")}" (its keys: {keys})')
        cells = {key: value for key, value in cells.items() if value is not None or key not in COLUMNS}
        return _Row(line, number, cells, _take_text(cells, "document"), _take_text(cells, "id"))


def _take_text(cells: Record, key: str) -> str | None:
    """Return a cell as text. A number stays among the cells, to be written back as one."""
    if key not in cells:
        return None
    return cells.pop(key) if isinstance(cells[key], str) else string(cells[key], f'"{key}"')


def _name_relations(rows: list[_Row]) -> Ids:
    """Give each row's relation the row's id or, where that is not unique in the file, ``document/id``."""
    uses = Counter(row.name for row in rows)
    ids = Ids(name for name, count in uses.items() if name and count == 1)
    for row in rows:
        if row.name and uses[row.name] == 1:
            row.node = row.name
        elif row.name is None:
            row.node = ids.claim(f"r{row.number}")
        else:
            row.node = ids.claim(f"{row.document}/{row.name}" if row.document else row.name or f"r{row.number}")
            if row.node != row.name:
                row.cells.setdefault("id", row.name)
    return ids


def _target(row: _Row, named: dict[tuple[str | None, str | None], list[str]], report: Report) -> str | None:
    """Return the relation that a row bears on. A ``target`` that names no row stays among the cells."""
    relation = str(row.cells.get("relation", "")).strip().lower()
    if "target" not in row.cells or (relation != "undercut" and isinstance(row.cells["target"], list | dict)):
        return None
    name = string(row.cells["target"], '"target"')
    # pandas writes whole numbers as 1.0 in a column that has gaps.
    found = named.get((row.document, name)) or named.get((row.document, name.removesuffix(".0")), [])
    if len(found) > 1:
        raise FormatError(f"the target {shown(name)} is the id of {len(found)} rows of this document; make ids unique")
    if not found:
        if "claim" not in row.cells:
            raise FormatError(f"the target {shown(name)} is the id of no row of this document, and there is no claim")
        if relation == "undercut":
            report.repaired["undercuts of absent rows, read as attacks on their claim"] += 1
        return None
    del row.cells["target"]
    return found[0]


def _add_row(graph: ArgumentMap, row: _Row, ids: Ids, report: Report, *, has_target: bool) -> list[str]:
    """Return the row's statements."""
    cells = row.cells
    given = cells.pop("relation", "")
    if (relation := string(given, '"relation"').strip().lower()) not in _KINDS:
        raise FormatError(f'"relation" is {shown(given)}; choose from: support, attack, undercut, or none to ask')
    if relation == "undercut" and not has_target:
        cells["relation"] = relation
    layer = record(cells.pop(LAYER, None) or {}, f'"{LAYER}"')
    if layer:
        check_version(layer.pop("version", None))

    statements, has_scores = {}, not SCORE_COLUMNS.keys().isdisjoint(cells)
    for role, label in ROLES.items():
        annotations = records(layer.pop(role, None), f'"{role}" of "{LAYER}"')
        value = [] if role == "claim" and has_target else cells.pop(role, [])
        items = value if isinstance(value, list) and (role != "claim" or not value) else [value]
        members = list(filter(None, (_statement(item, role) for item in items)))
        if has_scores:
            give_scores(members, role, cells)
        for index, data in enumerate(members):
            if index < len(annotations):
                restore(data, annotations[index], f'"{role}"')
            statements[ids.claim(f"{row.node}-{label.format(index + 1)}")] = role, data

    if isinstance(status := cells.get("status"), str) and status.strip().lower() in STATUSES:
        results = {key: cells.pop(key) for key in RESULTS if key in cells}
        results = {key: value.strip().lower() if isinstance(value, str) else value for key, value in results.items()}
        give_columns(layer, "reconstruction", results)
    data = {"kind": _KINDS[relation], "document": row.document, "topic": _take_text(cells, "topic")}
    data = {key: value for key, value in data.items() if value is not None}
    if has_scores:
        give_scores([data], "relation", cells)
    if "plausibility" in cells and "status" not in cells and "base_score" not in data:
        if (score := as_score(cells["plausibility"])) is None:
            report.repaired["plausibilities that are no number from 0 to 1, kept but not used"] += 1
        else:
            data["base_score"] = score
            del cells["plausibility"]
    restore(data, layer, "the row")
    graph.add_nodes_from([*((node, data) for node, (_, data) in statements.items()), (row.node, data)])
    for node, (role, _) in statements.items():
        graph.add_edge(*((row.node, node) if role == "claim" else (node, row.node)))
    return list(statements)


def _statement(item: object, role: str) -> Record | None:
    if role != "implicit_premises":
        return {"kind": Kind.STATEMENT, "text": string(item, "the claim" if role == "claim" else "a premise")}
    implicit = {key: value for key, value in item.items() if value is not None} if isinstance(item, dict) else {}
    text = string(implicit.pop("text", None) if isinstance(item, dict) else item, "the text of an implicit premise")
    if not text.strip():
        return None
    data: Record = {"kind": Kind.STATEMENT, "text": text}
    restore(data, {"implicit": implicit}, "an implicit premise")
    return data
