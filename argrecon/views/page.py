"""One HTML file that holds a map's picture, its details, and the style and scripts in ``assets``."""

import json
from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from argrecon.model import ArgumentMap, Report
from argrecon.model.copies import merged
from argrecon.views import svg
from argrecon.views.details import details
from argrecon.views.scene import LARGE, count_left_out, scene
from argrecon.views.weights import weigh

SCRIPTS = ("map.js", "elements.js", "viewport.js", "panel.js", "search.js", "main.js")


def write(graph: ArgumentMap, report: Report) -> bytes:
    graph = merged(graph)
    weights = weigh(graph)
    shown = scene(graph, weights.strengths)
    drawing = shown.arranged()
    data = details(shown, weights)
    count_left_out(graph, {*shown.boxes, *data["locutions"]}, report)
    data["size"] = [round(side) for side in drawing.size]
    for entry, (node, box) in zip(data["nodes"], shown.boxes.items(), strict=True):
        entry["box"] = [round(value) for value in (*drawing.centres[node], *box.size)]
    script = "\n".join(map(asset, SCRIPTS))
    page = Template(asset("page.html")).substitute(
        title=escape(shown.title),
        style=asset("base.css") + asset("page.css"),
        extent="large" if len(shown.boxes) > LARGE else "small",
        shapes=svg.shapes(shown, drawing),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return page.encode()


def asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")
