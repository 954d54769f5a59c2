"""Rows to CSV or TSV. A list is one cell: its only item, or else JSON."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from argrecon.model import FORMAT_VERSION, ArgumentMap, Report
from argrecon_adapters.common.json import Record, json_text
from argrecon_adapters.common.layer import LAYER
from argrecon_adapters.table.columns import COLUMNS, OURS
from argrecon_adapters.table.from_csv import FORMULA, LIST, TEXT_LISTS
from argrecon_adapters.table.results import CHECKSUM
from argrecon_adapters.table.scores import SCORE_COLUMNS
from argrecon_adapters.table.to_rows import rows_of


def write(separator: str, graph: ArgumentMap, report: Report) -> bytes:
    return b"".join(joined(separator, [cells_of(graph, report)]))


def cells_of(graph: ArgumentMap, report: Report) -> list[Record]:
    """Return a map's rows, with names and cells as a spreadsheet should get them."""
    rows = (_flat(row, report) for row in rows_of(graph, report))
    return [
        {
            name if name in OURS else str(_cell(name, report)): None if value is None else _cell(value, report)
            for name, value in row.items()
        }
        for row in rows
    ]


def joined(separator: str, parts: Iterable[list[Record]]) -> Iterator[bytes]:
    """Yield one table of the rows of some maps, under the columns that any of them has."""
    rows = list(chain.from_iterable(parts))
    present = dict.fromkeys(chain.from_iterable(rows))
    names = list(dict.fromkeys([*COLUMNS, *(name for name in SCORE_COLUMNS if name in present), *present]))
    output = io.StringIO()
    # Quoted text stays whole where a spreadsheet expects semicolons. Tabs are often cut by tools that know no quotes.
    writer = csv.writer(
        output, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC if separator == "," else csv.QUOTE_MINIMAL
    )
    writer.writerow(names)
    writer.writerows(map(row.get, names) for row in rows)
    text = output.getvalue()
    yield text.encode("ascii" if text.isascii() else "utf-8-sig")  # Excel needs the mark to read UTF-8


def _flat(row: Record, report: Report) -> Record:
    details = [
        {key: value for key, value in item.items() if value is not None and key != CHECKSUM}
        for item in row["implicit_premises"]
    ]
    row["implicit_premises"] = [detail.pop("text") for detail in details]
    if any(detail != {"origin": "given"} for detail in details):
        row[LAYER] = row.get(LAYER, {"version": FORMAT_VERSION}) | {"implicit": details}
    for name in TEXT_LISTS:
        items = row[name]
        plain = len(items) == 1 and _tidy(items[0]) == items[0] != "" and not LIST.fullmatch(items[0])
        row[name] = items[0] if plain else items or None
    report.lost["empty claims"] += row["claim"] == ""
    own = (row[name] for name in row.keys() - OURS - SCORE_COLUMNS.keys())
    report.lost["types of cells that are not text"] += sum(not isinstance(value, str | None) for value in own)
    return row


def _cell(value: object, report: Report) -> object:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    text = _tidy(value) if isinstance(value, str) else json_text(value)
    if isinstance(value, str) and text != value:
        report.lost["spaces around texts"] += 1
    return f"'{text}" if FORMULA.match(text) else text


def _tidy(text: str) -> str:
    return (re.sub(r"\r\n?", "\n", text) if "\r" in text else text).strip()
