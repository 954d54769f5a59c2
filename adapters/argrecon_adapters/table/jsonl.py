"""Rows as JSON Lines. One JSON list of rows is read too."""

import re
from collections.abc import Iterator

from argrecon.model import ArgumentMap, Report, Source
from argrecon.model.decoding import decode_lines
from argrecon_adapters.common.json import Record, dump_json, json_format, parse_json, record, records
from argrecon_adapters.common.text import at_line, head
from argrecon_adapters.table.columns import own_cells
from argrecon_adapters.table.from_rows import graph_from_rows
from argrecon_adapters.table.markdown import unfenced
from argrecon_adapters.table.to_rows import rows_of

_ROW = re.compile(r'\s*+(\[\s*+)?\{(?s:.*?)"premises?"\s*:', re.IGNORECASE)


def recognise(source: Source) -> bool:
    opening = re.sub(r"\r\n?", "\n", source.parsed(head))
    return unfenced(opening, _has_rows) != opening or json_format(source) == "table"


def read(source: Source, report: Report) -> ArgumentMap:
    return graph_from_rows(_rows(source), report)


def remarks(source: Source) -> Iterator[str]:
    return own_cells(_rows(source))


def write(graph: ArgumentMap, report: Report) -> bytes:
    lines = bytearray()  # orjson gives each line a buffer of several kilobytes, so they are not held apart
    for row in rows_of(graph, report):
        lines += dump_json(row, indent=False)
    return bytes(lines)


def _has_rows(text: str) -> bool:
    return bool(_ROW.match(text))


def _rows(source: Source) -> Iterator[tuple[int | None, Record]]:
    text = unfenced(decode_lines(source.data), _has_rows)
    if re.match(r"\s*+(\[|\{$)", text, re.MULTILINE):
        document = parse_json(text)
        yield from ((None, row) for row in records([document] if isinstance(document, dict) else document, "the rows"))
        return
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            with at_line(number):
                row = record(parse_json(line), "a row")
            yield number, row
