"""Argdown → graph."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Report, Source
from argrecon.model.decoding import decode_lines
from argrecon_adapters.argdown import migration
from argrecon_adapters.argdown.appendix import Appendix
from argrecon_adapters.argdown.content import Content, to_graph
from argrecon_adapters.argdown.data import Data
from argrecon_adapters.argdown.includes import Includes, Origin
from argrecon_adapters.argdown.parser import parse
from argrecon_adapters.argdown.reading import Reading
from argrecon_adapters.common.layer import set_extras


@dataclass
class Interpretation:
    """All that one Argdown text says."""

    reading: Reading
    appendix: Appendix
    source: str = ""  # with what the parser repaired
    is_migrated: bool = False

    @property
    def content(self) -> Content:
        return self.reading.content

    @property
    def attributes(self) -> Data:
        """Those of the map as a whole."""
        return self.appendix.map | self.reading.document.attributes

    def graph(self) -> ArgumentMap:
        graph = to_graph(self.content)
        graph.graph.update(self.attributes)
        set_extras(graph.graph, "argdown", {"source": self.source})
        return graph

    def lines(self) -> dict[str, int]:
        """Return the line of each relation."""
        breaks = [found.start() for found in re.finditer("\n", self.reading.document.source)]
        return {name: bisect_left(breaks, offset) + 1 for name, offset in self.reading.offsets.items()}


def interpret(source: str, report: Report) -> Interpretation:
    document = parse(source, report)
    source, appendix = str(document), Appendix.read(document)
    is_old = migration.is_needed(document, appendix)
    former_titles = migration.upgrade(document) if is_old else {}
    reading = Reading(document)
    stored = migration.match(appendix.by_id, reading, former_titles, report) if appendix.by_id else {}
    reading.annotate(stored | appendix.match(reading.content, reading.junction_titles, report))
    return Interpretation(reading, appendix, source, is_old)


def load(source: str, includes: Includes, report: Report, first_line: int = 1) -> tuple[Interpretation, dict[str, int]]:
    """Read a text with the files that it includes, and return it with the line of each relation in the map's file."""
    source, origins = includes.expand(source, first_line) if "@include(" in source else (source, [])

    def origin(line: int) -> Origin:
        return origins[line - 1] if origins else Origin(None, line + first_line - 1, line + first_line - 1)

    try:
        text = interpret(source, report)
    except FormatError as error:
        place = origin(error.line or 1)
        line = place.line if error.line or first_line > 1 else None
        file = str(place.file) if place.file not in (None, includes.path) else None
        raise FormatError(error.cause, file=file, line=line) from None
    lines = text.lines()
    return text, {
        name: origin(line).line_in_map for name, line in lines.items()
    } if origins or first_line > 1 else lines


def read(source: Source, report: Report) -> ArgumentMap:
    text, lines = load(decode_lines(source.data), Includes(source.path, report), report)
    report.places.update(lines)
    return text.graph()
