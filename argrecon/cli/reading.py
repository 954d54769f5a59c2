"""How commands read their inputs, and what they say of those that they could not."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import click

from argrecon.cli.terminal import notify
from argrecon.errors import FormatError
from argrecon.io import read
from argrecon.io.inputs import Input
from argrecon.model import ArgumentMap, Report, relations
from argrecon.progress import Progress

from_option = click.option("--from", "from_format", metavar="FORMAT", help="The input's format. [default: detected]")


class LoadedMap(NamedTuple):
    input: Input
    graph: ArgumentMap
    report: Report


def read_in_chunks(
    inputs: list[Input], appetite: Callable[[], int] | None, fail: Callable[[FormatError | OSError], None]
) -> Iterator[list[LoadedMap]]:
    """Yield maps with ``appetite()`` relations between them, or with no appetite one by one, and show the progress."""
    chunk: list[LoadedMap] = []
    room = 0
    with Progress("files", len(inputs)) as progress:
        for source in inputs:
            try:
                graph = source.read(report := Report())
            except (FormatError, OSError) as error:
                fail(error)
                progress.advance()
                continue
            if appetite:
                room = (room if chunk else appetite()) - max(1, sum(1 for _ in relations(graph)))
            chunk.append(LoadedMap(source, graph, report))
            if room <= 0:
                yield chunk
                progress.advance(len(chunk))
                chunk = []
        if chunk:
            yield chunk


def read_one(source: str, format: str | None) -> ArgumentMap:
    """Read a file or standard input, and tell of any repairs."""
    report = Report()
    graph = read(sys.stdin.buffer if source == "-" else source, format, report=report)
    for line in report.lines():
        notify(line)
    return graph


def tell_passed_over(paths: list[Path]) -> None:
    if paths:
        names = ", ".join(path.name for path in paths[:3]) + (f" and {len(paths) - 3} more" if paths[3:] else "")
        notify(f"passed over, as no maps: {names}")
