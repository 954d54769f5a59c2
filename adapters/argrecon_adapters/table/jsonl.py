"""Rows as JSON Lines. One JSON list of rows is read too."""

from collections.abc import Iterator

from argrecon.model import ArgumentMap, Report, Source
from argrecon.model.decoding import decode_lines
from argrecon_adapters.common.json import Record, dump_json, json_format, parse_json, record, records
from argrecon_adapters.common.text import at_line, head
from argrecon_adapters.table.from_rows import graph_from_rows
from argrecon_adapters.table.to_rows import rows_of


def recognise(source: Source) -> bool:
    return json_format(source) == "table"


def read(source: Source, report: Report) -> ArgumentMap:
    return graph_from_rows(_rows(source), report)


def write(graph: ArgumentMap, report: Report) -> bytes:
    return b"".join(dump_json(row, indent=False) for row in rows_of(graph, report))


def _rows(source: Source) -> Iterator[tuple[int | None, Record]]:
    opening = source.parsed(head)
    if opening.startswith("[") or opening.splitlines()[:1] == ["{"]:
        document = source.parsed(parse_json)
        yield from ((None, row) for row in records([document] if isinstance(document, dict) else document, "the rows"))
        return
    for number, line in enumerate(decode_lines(source.data).split("\n"), 1):
        if line.strip():
            with at_line(number):
                row = record(parse_json(line), "a row")
            yield number, row
