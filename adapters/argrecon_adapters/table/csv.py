"""Rows as CSV. A list is one cell: its only item, or else JSON."""

import ast
import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from argrecon.errors import FormatError
from argrecon.model import FORMAT_VERSION, ArgumentMap, Report, Source
from argrecon.model.decoding import decode_lines
from argrecon_adapters.common.json import Record, json_text, parse_json, record, records
from argrecon_adapters.common.layer import LAYER, STATUSES
from argrecon_adapters.common.text import at_line, head
from argrecon_adapters.table.from_rows import column_name, graph_from_rows
from argrecon_adapters.table.scores import SCORE_COLUMNS
from argrecon_adapters.table.to_rows import COLUMNS, rows_of

_LISTS = ("premises", "implicit_premises")
_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50  # lines
_FORMULA = re.compile(r"(?!-[\d.]+\Z)'*[=+\-@＝＋－＠]")  # an apostrophe before it makes a spreadsheet show it as text
_LIST = re.compile(r"""\[\s*(["'{].*)?\]""", re.DOTALL)


def recognise(source: Source) -> bool:
    return _find_header(re.split(r"\r\n?|\n", source.parsed(head), maxsplit=_HEADER_WITHIN)) is not None


def read(source: Source, report: Report) -> ArgumentMap:
    return graph_from_rows(_rows(decode_lines(source.data), report), report)


def _find_header(lines: Iterator[str] | list[str]) -> tuple[int, str] | None:
    """Return the number of lines above the header, and the separator."""
    for above, line in enumerate(islice(lines, _HEADER_WITHIN)):
        for separator in _SEPARATORS:
            if {"premises", "claim"} <= {_column(cell.strip().strip('"')) for cell in line.split(separator)}:
                return above, separator
    return None


def _column(heading: str) -> str:
    """Return a column's name. "Premise 1" and "Premise 2" are both premises."""
    unnumbered = column_name(heading.rstrip("0123456789").rstrip(" _-."))
    return unnumbered if unnumbered in _LISTS else column_name(heading)


def _rows(text: str, report: Report) -> Iterator[tuple[int, Record]]:
    lines = io.StringIO(text)
    if not (found := _find_header(lines)):
        raise FormatError(f'no header with the columns "premise" and "claim" in the first {_HEADER_WITHIN} lines')
    above, separator = found
    lines.seek(0)
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    reader = csv.reader(islice(lines, above, None), delimiter=separator, skipinitialspace=True, strict=True)
    header: list[str] = []
    line = above + 1
    try:
        for raw in reader:
            cells = [_unguarded(cell.strip()) for cell in raw]
            if not header:
                header, names = cells, [_column(cell) for cell in cells]
                if not {"premises", "claim"} <= set(names):
                    raise FormatError("the header has a stray quote; remove it", line=line)
            elif any(cells) and cells != header:
                with at_line(line):
                    row = _row(names, cells, separator)
                if row["premises"] or row["claim"] or row.get("relation") or row.get(LAYER):
                    yield line, row
                else:
                    report.repaired["rows with no premise and no claim"] += 1
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise FormatError(f'not valid CSV ({error}); inside a quoted cell, write a quote as ""', line=line) from None


def _row(names: list[str], cells: list[str], separator: str) -> Record:
    if any(cells[len(names) :]):
        raise FormatError(f"{len(cells)} cells under {len(names)} columns; quote any text that has {separator!r} in it")
    row: Record = {name: [] for name in _LISTS}
    for number, name in enumerate(names, 1):
        cell = cells[number - 1] if number <= len(cells) else ""
        if name in _LISTS:
            row[name] += _items(cell)
        elif name in SCORE_COLUMNS:
            row.setdefault(name, []).extend(_scores(cell))
        elif name in row:
            raise FormatError(f'two columns are named "{name}"; rename one')
        elif name in (*COLUMNS, LAYER):
            row[name] = cell or None
        elif name or cell:
            row[name or f"column {number}"] = cell
    for name in SCORE_COLUMNS.keys() & row.keys():
        if not any(value != "" for value in row[name]):
            del row[name]
        elif len(row[name]) == 1:
            row[name] = row[name][0]
    if str(row.get("status")).lower() in STATUSES and row.get("plausibility"):
        with suppress(ValueError):  # the row's reader says what is wrong with any other text
            row["plausibility"] = float(row["plausibility"].replace(",", "."))
    if row.get(LAYER):
        row[LAYER] = record(parse_json(row[LAYER]), f'"{LAYER}"')
        details = records(row[LAYER].pop("implicit", None), f'"implicit" of "{LAYER}"')
        for index, (text, detail) in enumerate(zip(row["implicit_premises"], details, strict=False)):
            row["implicit_premises"][index] = detail | {"text": text}
    return row


def _items(cell: str) -> list[object]:
    """Return the items of a list in JSON or, as pandas writes it, in Python. Any other text is one item."""
    if _LIST.fullmatch(cell):
        with suppress(FormatError):
            return list(parse_json(cell))
        with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            if isinstance(items := ast.literal_eval(cell), list) and all(isinstance(item, str) for item in items):
                return items
    return [cell] if cell else []


def _scores(cell: str) -> list[object]:
    """Return one score, or those of a list such as ``[0.8, null]`` or ``[0,8; 0,5]``."""
    if not (cell.startswith("[") and cell.endswith("]")):
        return [cell]
    items = (item.strip() for item in cell[1:-1].split(";" if ";" in cell else ","))
    return ["" if item.lower() in ("null", "none") else item for item in items]


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write(graph: ArgumentMap, report: Report) -> bytes:
    rows = [_flat(row, report) for row in rows_of(graph, report)]
    present = dict.fromkeys(name for row in rows for name in row)
    names = list(dict.fromkeys([*COLUMNS, *(name for name in SCORE_COLUMNS if name in present), *present]))
    output = io.StringIO()
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)  # text stays whole where semicolons are expected too
    writer.writerow(_cell(name, report) for name in names)
    writer.writerows([_cell(row.get(name), report) for name in names] for row in rows)
    text = output.getvalue()
    return text.encode("ascii" if text.isascii() else "utf-8-sig")  # Excel needs the mark to read UTF-8


def _flat(row: Record, report: Report) -> Record:
    details = [{key: value for key, value in item.items() if value is not None} for item in row["implicit_premises"]]
    row["implicit_premises"] = [detail.pop("text") for detail in details]
    if any(detail != {"origin": "given"} for detail in details):
        row[LAYER] = row.get(LAYER, {"version": FORMAT_VERSION}) | {"implicit": details}
    for name in _LISTS:
        items = row[name]
        plain = len(items) == 1 and _tidy(items[0]) == items[0] != "" and not _LIST.fullmatch(items[0])
        row[name] = items[0] if plain else items or None
    report.lost["empty claims"] += row["claim"] == ""
    own = (value for name, value in row.items() if name not in (*COLUMNS, LAYER, *SCORE_COLUMNS))
    report.lost["types of cells that are not text"] += sum(not isinstance(value, str | None) for value in own)
    return row


def _cell(value: object, report: Report) -> object:
    if value is None or (isinstance(value, int | float) and not isinstance(value, bool)):
        return value
    text = _tidy(value) if isinstance(value, str) else json_text(value)
    report.lost["spaces around texts"] += isinstance(value, str) and text != value
    return f"'{text}" if _FORMULA.match(text) else text


def _tidy(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text).strip()
