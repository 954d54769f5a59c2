"""Rows to a graph. Each row gets statements of its own, so only a ``target`` joins two rows."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Kind, Report
from argrecon.model.flatten import final_claims
from argrecon.model.provenance import joined_provenance
from argrecon_adapters.common.ids import Ids
from argrecon_adapters.common.json import Record, record, records, shown, string
from argrecon_adapters.common.layer import LAYER, check_version, restore, set_extras
from argrecon_adapters.common.scores import as_score
from argrecon_adapters.common.text import at_line
from argrecon_adapters.table.columns import OURS, ROLES, column_name
from argrecon_adapters.table.context import CONTEXT_COLUMNS, give_context, give_scheme, lift_language
from argrecon_adapters.table.results import give_result, recall_assumed
from argrecon_adapters.table.scores import SCORE_COLUMNS, give_scores, mark_copies

_KINDS = {"support": Kind.SUPPORT, "attack": Kind.ATTACK, "undercut": Kind.ATTACK, "": Kind.UNDECIDED}


@dataclass
class _Row:
    line: int | None
    number: int
    cells: Record  # those not yet used
    document: str | None
    name: str | None
    layer: Record  # what is not yet used of the column "argrecon"
    version: float | None  # of that column, if the row has it
    node: str = ""
    is_undercut: bool = False
    target: "_Row | None" = None
    assumptions: list[str] = field(default_factory=list)


def graph_from_rows(numbered: Iterable[tuple[int | None, Record]], report: Report) -> ArgumentMap:
    rows = [_row(line, number, cells) for number, (line, cells) in enumerate(numbered, 1)]
    if not rows:
        raise FormatError("holds no rows")
    ids = _name_relations(rows)
    named: dict[tuple[str | None, str | None], list[_Row]] = defaultdict(list)
    for row in rows:
        named[row.document, row.name].append(row)
    graph = ArgumentMap()
    statements = []
    for row in rows:
        with at_line(row.line, row.number):
            row.target = _target(row, named, report)
            _add_map_attributes(graph, row, report)
            statements += [(row.document, node) for node in _add_row(graph, row, ids, report)]
        report.places[row.node] = row.line
    _aim(graph, rows, ids)
    mark_copies(graph, statements)
    lift_language(graph)
    for row in rows:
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
        cells = {key: value for key, value in cells.items() if value is not None or key not in OURS}
        layer = record(cells.pop(LAYER, None) or {}, f'"{LAYER}"')
        if layer:
            check_version(layer.get("version"))
        document, name_given = _take_text(cells, "document"), _take_text(cells, "id")
        return _Row(line, number, cells, document, name_given, layer, layer.pop("version", None))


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


def _target(row: _Row, named: dict[tuple[str | None, str | None], list[_Row]], report: Report) -> _Row | None:
    """Return the row that a row bears on. A ``target`` that names no row stays among the cells."""
    row.is_undercut = str(row.cells.get("relation", "")).strip().lower() == "undercut"
    if "target" not in row.cells or (not row.is_undercut and isinstance(row.cells["target"], list | dict)):
        return None
    name = string(row.cells["target"], '"target"')
    # pandas writes whole numbers as 1.0 in a column that has gaps.
    found = named.get((row.document, name)) or named.get((row.document, name.removesuffix(".0")), [])
    if len(found) > 1:
        raise FormatError(f"the target {shown(name)} is the id of {len(found)} rows of this document; make ids unique")
    if not found:
        if "claim" not in row.cells:
            raise FormatError(f"the target {shown(name)} is the id of no row of this document, and there is no claim")
        if row.is_undercut:
            report.repaired["undercuts of absent rows, read as attacks on their claim"] += 1
        return None
    del row.cells["target"]
    return found[0]


def _add_map_attributes(graph: ArgumentMap, row: _Row, report: Report) -> None:
    """Take what the row says of the whole map. Among the maps of a joined table, the first decides."""
    attributes = record(row.layer.pop("map", {}), f'"map" of "{LAYER}"')
    first, this = graph.graph.get("provenance"), attributes.get("provenance")
    if isinstance(first, dict) and isinstance(this, dict):
        graph.graph["provenance"] = joined_provenance([first, this])
        differs = any(first.get(key) != this.get(key) for key in ("release", "models"))
        report.lost["records of other releases or models than the first map's"] += differs
    restore(graph.graph, attributes, "the map")


def _add_row(graph: ArgumentMap, row: _Row, ids: Ids, report: Report) -> list[str]:
    """Return the row's statements."""
    cells, layer, has_target = row.cells, row.layer, row.target is not None
    given = cells.pop("relation", "")
    if (relation := string(given, '"relation"').strip().lower()) not in _KINDS:
        raise FormatError(f'"relation" is {shown(given)}; choose from: support, attack, undercut, or none to ask')
    if relation == "undercut" and not has_target:
        cells["relation"] = relation

    roles: dict[str, list[Record]] = {}
    statements, has_scores = {}, not SCORE_COLUMNS.keys().isdisjoint(cells)
    for role, label in ROLES.items():
        annotations = records(layer.pop(role, None), f'"{role}" of "{LAYER}"')
        value = [] if role == "claim" and has_target else cells.pop(role, [])
        items = value if isinstance(value, list) and (role != "claim" or not value) else [value]
        members = roles[role] = list(filter(None, (_statement(item, role) for item in items)))
        if has_scores:
            give_scores(members, role, cells)
        for index, data in enumerate(members):
            if index < len(annotations):
                restore(data, annotations[index], f'"{role}"')
            statements[ids.claim(f"{row.node}-{label.format(index + 1)}")] = role, data
    if not CONTEXT_COLUMNS.isdisjoint(cells):
        give_context(roles, cells)

    give_result(cells, layer, row.version)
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
    restore(data, {key: value for key, value in layer.items() if key != "assumption"}, "the row")
    give_scheme(data, cells, report)
    recall_assumed(data, roles["implicit_premises"])
    row.assumptions = [node for node, (role, _) in statements.items() if role == "implicit_premises"]
    graph.add_nodes_from([*((node, data) for node, (_, data) in statements.items()), (row.node, data)])
    for node, (role, _) in statements.items():
        graph.add_edge(*((row.node, node) if role == "claim" else (node, row.node)))
    return list(statements)


def _aim(graph: ArgumentMap, rows: list[_Row], ids: Ids) -> None:
    """Point each row that has a ``target`` at that row's relation, or at the implicit premise that is its claim."""
    for row in rows:
        if row.target is None:
            continue
        if aim := _assumption(graph, row, row.target):
            graph.add_edge(row.node, aim)
        elif "assumption" in row.layer and isinstance(row.cells.get("claim"), str):  # it has been deleted there
            graph.add_node(aim := ids.claim(f"{row.node}-claim"), kind=Kind.STATEMENT, text=row.cells.pop("claim"))
            graph.add_edge(row.node, aim)
        else:
            graph.add_edge(row.node, row.target.node)
    aimed = [row for row in rows if row.target]
    claims = final_claims(graph) if aimed else {}
    for row in aimed:
        claim = claims[row.node]
        if row.cells.get("claim") in (None, claim and graph.nodes[claim]["text"]):
            row.cells.pop("claim", None)  # the writer would give the same


def _assumption(graph: ArgumentMap, row: _Row, target: _Row) -> str | None:
    """Return the target's implicit premise that has the row's claim as its text, or else the place that it had."""
    if row.is_undercut:
        return None
    claim = row.cells.get("claim")
    same = [node for node in target.assumptions if graph.nodes[node]["text"] == claim]
    count = len(target.assumptions)
    placed = [node for at, node in enumerate(target.assumptions, 1) if row.layer.get("assumption") == [at, count]]
    if placed and not same and claim in graph.nodes[target.node].get("reconstruction", {}).get("assumed", ()):
        del row.cells["claim"]  # its wording before a person edited it
    return next(iter([node for node in placed if node in same] or same or placed), None)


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
