"""The columns for schemes, speakers, spans and language. A cell that holds anything else stays a person's own."""

import re

from argrecon.model import ArgumentMap, Report
from argrecon.model.schemes import scheme_named
from argrecon_adapters.common.json import Record
from argrecon_adapters.common.layer import is_span

_COLUMNS = {
    "speaker": ("premises", "speaker"),
    "claim_speaker": ("claim", "speaker"),
    "premise_spans": ("premises", "span"),
    "claim_span": ("claim", "span"),
}
CONTEXT_COLUMNS = frozenset({*_COLUMNS, "language"})


def scheme_cells(relation: Record) -> Record:
    """Return the map's own name for a relation's scheme, and which of the twelve that is or else the engine found."""
    name = relation.get("text") or None
    scheme = scheme_named(name) if name else None
    return {"scheme": scheme or relation.get("reconstruction", {}).get("scheme"), "scheme_name": name}


def give_scheme(relation: Record, cells: Record, report: Report) -> None:
    """Undo ``scheme_cells``. A ``scheme`` that the writer would not have given is a person's, and names the scheme."""
    if isinstance(cells.get("scheme_name"), str) and (name := cells.pop("scheme_name")):
        relation["text"] = name
    if not isinstance(scheme := cells.get("scheme"), str):
        return
    if scheme and scheme != scheme_cells(relation)["scheme"] and relation.setdefault("text", scheme) != scheme:
        report.repaired['schemes that differ from "scheme_name", kept but not used'] += 1
    else:
        del cells["scheme"]


def take_context(attributes: dict[str, list[Record]], language: str | None) -> Record:
    """Move the context of a row's statements, which are listed by role, into cells. ``language`` is the map's."""
    cells: Record = {}
    for name, (role, key) in _COLUMNS.items():
        values = [data.pop(key, None) for data in attributes[role]]
        if any(values):
            is_one = role == "claim" or (key == "speaker" and len(set(values)) == 1)
            cells[name] = values[0] if is_one else values
    stated = [*attributes["premises"], *attributes["claim"]]
    cells["language"] = stated[0].get("language", language) if stated else language
    for data in stated:
        if (own := data.pop("language", language)) not in (cells["language"], None):
            data["language"] = own
    return cells


def give_context(statements: dict[str, list[Record]], cells: Record) -> None:
    """Undo ``take_context``."""
    for name, (role, key) in _COLUMNS.items():
        if name in cells and (values := _one_each(cells[name], key, len(statements[role]))):
            del cells[name]
            for data, value in zip(statements[role], values, strict=True):
                data.update({key: value} if value else {})
    if isinstance(code := cells.get("language"), str) and re.fullmatch("[a-zA-Z]{2}", code):
        del cells["language"]
        for data in (*statements["premises"], *statements["claim"]):
            data.setdefault("language", code.lower())


def lift_language(graph: ArgumentMap) -> None:
    """Give the map the language that all its stated statements have, if there is one."""
    stated = [data for data in graph.nodes.values() if data["kind"] == "statement" and "implicit" not in data]
    if len(languages := {data.get("language") for data in stated}) == 1 and None not in languages:
        graph.graph["language"] = languages.pop()
        for data in stated:
            del data["language"]


def _one_each(cell: object, key: str, count: int) -> list[object]:
    """Return a speaker, a span or None for each of ``count`` statements, or nothing if the cell does not say that."""

    def fits(value: object) -> bool:
        return isinstance(value, str) if key == "speaker" else isinstance(value, list) and is_span(value)

    if fits(cell) and (key == "speaker" or count == 1):
        return [cell] * count
    is_list = isinstance(cell, list) and len(cell) == count and all(value is None or fits(value) for value in cell)
    return cell if isinstance(cell, list) and is_list else []
