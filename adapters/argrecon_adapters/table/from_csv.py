"""CSV, TSV or a Markdown table to rows."""

import ast
import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Report, Source
from argrecon.model.decoding import decode_lines
from argrecon_adapters.common.json import Record, json_text, parse_json, record, records
from argrecon_adapters.common.layer import LAYER, STATUSES
from argrecon_adapters.common.text import at_line, head
from argrecon_adapters.table.columns import OURS, column_name, own_cells
from argrecon_adapters.table.from_rows import graph_from_rows
from argrecon_adapters.table.markdown import barred_rows, is_rule, unfenced
from argrecon_adapters.table.scores import SCORE_COLUMNS

TEXT_LISTS = ("premises", "implicit_premises")
_OTHER_LISTS = ("questions", "speaker", "premise_spans", "claim_span")
_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50  # lines
FORMULA = re.compile(r"(?!-[\d.]+\Z)'*[=+\-@＝＋－＠]")  # an apostrophe before it makes a spreadsheet show it as text
LIST = re.compile(r"""\[\s*(["'{].*)?\]""", re.DOTALL)


def recognise(source: Source) -> bool:
    opening = re.sub(r"\r\n?", "\n", source.parsed(head))
    return _has_header(unfenced(opening, _has_header))


def read(source: Source, report: Report) -> ArgumentMap:
    return graph_from_rows(_rows(source, report), report)


def remarks(source: Source) -> Iterator[str]:
    return own_cells(_rows(source, Report()))


def _has_header(text: str) -> bool:
    return _find_header(text) is not None


def _find_header(text: str) -> tuple[int, str] | None:
    """Return the number of lines above the header, and the separator."""
    blank = text.count("\n", 0, len(text) - len(text.lstrip()))
    for above, line in enumerate(text.split("\n", blank + _HEADER_WITHIN)[blank : blank + _HEADER_WITHIN], blank):
        for separator in _SEPARATORS if "claim" in line.lower() else ():
            if {"premises", "claim"} <= {_column(cell.strip().strip('"')) for cell in line.split(separator)}:
                return above, separator
    return None


def _column(heading: str) -> str:
    """Return a column's name. "Premise 1" and "Premise 2" are both premises."""
    heading = re.sub(r"^\*\*(.*)\*\*$", r"\1", heading)  # bold, in Markdown
    unnumbered = column_name(heading.rstrip("0123456789").rstrip(" _-."))
    return unnumbered if unnumbered in TEXT_LISTS else column_name(heading)


def _rows(source: Source, report: Report) -> Iterator[tuple[int, Record]]:
    text = unfenced(decode_lines(source.data), _has_header)
    if not (found := _find_header(text)):
        raise FormatError(f'no header with the columns "premise" and "claim" in the first {_HEADER_WITHIN} lines')
    above, separator = found
    is_markdown = separator == "|" and is_rule(f"{text}\n".split("\n", above + 2)[above + 1])
    header: list[str] = []
    for line, raw in barred_rows(text.split("\n"), above) if is_markdown else _delimited_rows(text, above, separator):
        cells = [_unguarded(cell.strip()) if cell else "" for cell in raw]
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


def _delimited_rows(text: str, above: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the first line's number and the cells of each row, from the header on."""
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    lines = islice(io.StringIO(text), above, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = above + 1
    try:
        for cells in reader:
            yield line, cells
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise FormatError(f'not valid CSV ({error}); inside a quoted cell, write a quote as ""', line=line) from None


def _row(names: list[str], cells: list[str], separator: str) -> Record:
    if any(cells[len(names) :]):
        raise FormatError(f"{len(cells)} cells under {len(names)} columns; quote any text that has {separator!r} in it")
    row: Record = {name: [] for name in TEXT_LISTS}
    for number, name in enumerate(names, 1):
        cell = cells[number - 1] if number <= len(cells) else ""
        if name in TEXT_LISTS:
            row[name] += _items(cell)
        elif name in SCORE_COLUMNS:
            row.setdefault(name, []).extend(_scores(cell))
        elif name in row:
            raise FormatError(f'two columns are named "{name}"; rename one')
        elif name in OURS:
            row[name] = (_literal(cell) if name in _OTHER_LISTS and cell.startswith("[") else cell) or None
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
    """Return the items of a list. Any other text is one item."""
    if LIST.fullmatch(cell) and isinstance(items := _literal(cell), list):
        return items
    return [cell] if cell else []


def _literal(cell: str) -> object:
    """Return the value of JSON or, as pandas writes it, of Python. Any other text is its own value."""
    with suppress(FormatError):
        return parse_json(cell)
    with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError, FormatError):
        return parse_json(json_text(ast.literal_eval(cell)))
    return cell


def _scores(cell: str) -> list[object]:
    """Return one score, or those of a list such as ``[0.8, null]`` or ``[0,8; 0,5]``."""
    if not (cell.startswith("[") and cell.endswith("]")):
        return [cell]
    items = (item.strip() for item in cell[1:-1].split(";" if ";" in cell else ","))
    return ["" if item.lower() in ("null", "none") else item for item in items]


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
