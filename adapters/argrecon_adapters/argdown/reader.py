"""Argdown → graph."""

import re
from bisect import bisect_left

from argrecon.model import ArgumentMap, Report, Source
from argrecon.model.decoding import decode_lines
from argrecon_adapters.argdown.content import to_graph
from argrecon_adapters.argdown.parser import parse
from argrecon_adapters.argdown.reading import Reading
from argrecon_adapters.common.layer import set_extras


def read(source: Source, report: Report) -> ArgumentMap:
    document = parse(decode_lines(source.data), report)
    reading = Reading(document, report)
    graph = to_graph(reading.content)
    graph.graph.update(reading.attributes)
    set_extras(graph.graph, "argdown", {"source": str(document)})
    breaks = [found.start() for found in re.finditer("\n", document.source)]
    report.places.update((name, bisect_left(breaks, offset) + 1) for name, offset in reading.offsets.items())
    includes = (node for node in reading.content.values() if node.text.startswith("@include("))
    report.lost["files named by @include, which is read as a statement"] += sum(1 for _ in includes)
    return graph
