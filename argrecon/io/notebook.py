"""Lets a map draw itself in a notebook. IPython is told how, so the graph stays a plain ``networkx.DiGraph``."""

import sys
from typing import Any

from argrecon.io import maps
from argrecon.model import ArgumentMap, Kind, Report
from argrecon.model.staleness import refreshed

MAX_NODES = 1000  # beyond this, a picture that can't be zoomed is of no use


def draw_maps_in_notebook() -> None:
    """Have the running IPython shell, if there is one and it shows pictures, show maps as SVG."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell and "image/svg+xml" in shell.display_formatter.active_types:
        shell.display_formatter.mimebundle_formatter.for_type(ArgumentMap, _bundle)


def _bundle(graph: ArgumentMap) -> Any:
    kinds = tuple(Kind)
    if graph.is_multigraph() or not graph or any(data.get("kind") not in kinds for data in graph.nodes.values()):
        return graph._repr_mimebundle_() if hasattr(graph, "_repr_mimebundle_") else None  # some other graph
    if len(graph) > MAX_NODES:
        return {"text/plain": f'A map of {len(graph):,} nodes, too large to draw here: write it to a file "map.html".'}
    return {"image/svg+xml": maps.render(refreshed(graph), "svg", Report()).decode()}
