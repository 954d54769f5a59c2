"""CPU time to draw maps, beside Graphviz drawing argrecon's DOT for the same maps in this process.

Usage: python benchmarks/views.py FILE_OR_FOLDER...
"""

import sys
import time
from collections.abc import Callable

from pygraphviz import AGraph

from argrecon.io.inputs import find_inputs
from argrecon.io.maps import render
from argrecon.model import ArgumentMap, Report

WAYS: dict[str, Callable[[ArgumentMap], object]] = {
    "html": lambda graph: render(graph, "html", Report()),
    "svg": lambda graph: render(graph, "svg", Report()),
    "dot": lambda graph: render(graph, "dot", Report()),
    "Graphviz": lambda graph: AGraph(string=render(graph, "dot", Report()).decode()).draw(format="svg", prog="dot"),
}


def seconds(draw: Callable[[ArgumentMap], object], graphs: list[ArgumentMap]) -> float:
    draw(ArgumentMap())  # imports are not timed
    start = time.process_time()
    for graph in graphs:
        draw(graph)
    return time.process_time() - start


for argument in sys.argv[1:]:
    maps = [found.read(Report()) for found in find_inputs([argument]).maps]
    times = ", ".join(f"{name} {seconds(draw, maps):.2f} s" for name, draw in WAYS.items())
    print(f"{argument}: {len(maps)} maps, {sum(map(len, maps))} nodes: {times}")
