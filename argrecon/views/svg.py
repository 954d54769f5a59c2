"""A scene as SVG: shapes and text alone, with no script, style sheet or id, so that it looks the same anywhere."""

import math
from collections.abc import Iterator
from html import escape

from argrecon.model import ArgumentMap, Report
from argrecon.model.layout import Drawing, Edge, Point
from argrecon.views import looks
from argrecon.views.scene import (
    METER_HEIGHT,
    NOTE,
    PADDING,
    Box,
    Meter,
    Scene,
    TextLine,
    count_left_out,
    heading,
    scene,
)
from argrecon.views.text import FONTS

MARGIN = 24
# Outlines with the tip at the origin, pointing right, and how far each covers the line.
_HEADS = {
    "normal": ([(0, 0), (-12, 6), (-12, -6)], 10),
    "tee": ([(-4, 9), (-9, 9), (-9, -9), (-4, -9)], 7),
    "diamond": ([(0, 0), (-8, 6), (-16, 0), (-8, -6)], 12),
}
_RADII = {"card": 7, "pill": 15, "block": 0}


def write(graph: ArgumentMap, report: Report) -> bytes:
    shown = scene(graph)
    count_left_out(shown.graph, set(shown.boxes), report)
    drawing = shown.arranged()
    width, height = (math.ceil(side + 2 * MARGIN) for side in drawing.size)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-MARGIN} {-MARGIN} {width} {height}" role="img">\n<title>{escape(shown.title)}</title>\n'
        # A sheet of its own keeps it legible on a dark page.
        f'<rect x="{-MARGIN}" y="{-MARGIN}" width="{width}" height="{height}" rx="10" fill="{looks.PAPER}"/>\n'
        f"{shapes(shown, drawing)}\n</svg>\n"
    ).encode()


def shapes(shown: Scene, drawing: Drawing) -> str:
    """Return one group, whose elements of class ``edge`` and ``node`` are in the order of the scene's."""
    frames = [
        f'<rect x="{x0:.1f}" y="{y0:.1f}" width="{x1 - x0:.1f}" height="{y1 - y0:.1f}" rx="12" '
        f'fill="{looks.FRAME_FILL}" stroke="{looks.FRAME}"/>'
        for (x0, y0), (x1, y1) in drawing.frames.values()
    ]
    headings = [_heading(group.name, ((x0 + x1) / 2, y0 + 6)) for group, ((x0, y0), (x1, _)) in drawing.frames.items()]
    edges = (_edge(shown, drawing, edge) for edge in shown.edges)
    boxes = (_box(box, drawing.centres[node]) for node, box in shown.boxes.items())
    opening = f'<g font-family="{FONTS}" text-anchor="middle" text-rendering="geometricPrecision">'
    return "\n".join([opening, *frames, *edges, *headings, *boxes, "</g>"])


def _heading(section: str, top: Point) -> str:
    """It is drawn twice, first as a halo that clears the edges behind it."""
    text = _text(heading(section), 0)
    return (
        f'<g class="section" transform="translate({_points([top])})" fill="{looks.MUTED}">'
        f'<g stroke="{looks.FRAME_FILL}" stroke-width="5" stroke-linejoin="round">{text}</g>{text}</g>'
    )


def _edge(shown: Scene, drawing: Drawing, edge: Edge) -> str:
    look, route = shown.line_of(edge), drawing.routes[edge]
    heads = ""
    for node, head in zip(edge, shown.heads_of(edge), strict=True):  # each end is dealt with as the route's start
        if head != "none":
            outline, route = _head(head, route)
            heads += f'<polygon points="{_points(outline)}" fill="{look.line}"/>'
        elif shown.boxes[node].look.shape != "card":  # run on beneath the rounded corners
            route = [drawing.centres[node], route[0], route[0], *route]
        route = route[::-1]
    dashes = ' stroke-dasharray="6 4"' if look.dashed else ""
    return (
        f'<g class="edge"><path d="M{_points(route[:1])}C{_points(route[1:])}" fill="none" stroke="{look.line}" '
        f'stroke-width="2"{dashes}/>{heads}</g>'
    )


def _head(name: str, route: list[Point]) -> tuple[list[Point], list[Point]]:
    """Return the outline of a head at a route's start, and the route shortened to make room for it."""
    outline, length = _HEADS[name]
    tip = complex(*route[0])
    behind = next((point for point in route if math.dist(point, route[0]) > length), route[-1])
    direction = (tip - complex(*behind)) / (abs(tip - complex(*behind)) or 1)
    *corners, start = ((z.real, z.imag) for z in (tip + direction * complex(*p) for p in (*outline, (-length, 0))))
    return corners, [start, route[1] if math.dist(route[1], route[0]) > length else start, *route[2:]]


def _box(box: Box, centre: Point) -> str:
    look, (width, height) = box.look, box.size
    x, y = width / 2, height / 2
    across, down = PADDING[look.shape]
    if look.shape == "hexagon":
        shape = f'polygon points="{_points([(-x, 0), (12 - x, -y), (x - 12, -y), (x, 0), (x - 12, y), (12 - x, y)])}"'
    else:
        shape = f'rect x="{-x}" y="{-y}" width="{width}" height="{height}" rx="{min(y, _RADII[look.shape])}"'
    dashes = ' stroke-dasharray="6 4"' if look.dashed else ""
    meter = "".join(_meter(box.meter, look, across - x, x - across, y - down - METER_HEIGHT)) if box.meter else ""
    return (
        f'<g class="node {look.name}" transform="translate({_points([centre])})" fill="{look.ink}">'
        f'<{shape} fill="{look.fill}" stroke="{look.line}" stroke-width="{look.border}"{dashes}/>'
        f"{_text(box.lines, down - y)}{meter}</g>"
    )


def _text(lines: list[TextLine], top: float) -> str:
    elements = []
    for text, font, is_right_to_left in lines:
        style = ' font-weight="bold"' * font.bold + ' font-style="italic"' * font.italic
        style += ' direction="rtl" unicode-bidi="embed"' * is_right_to_left
        elements.append(f'<text y="{top + font.size:g}" font-size="{font.size}"{style}>{escape(text)}</text>')
        top += font.leading
    return "".join(elements)


def _meter(meter: Meter, look: looks.Look, left: float, right: float, top: float) -> Iterator[str]:
    doubtful = look is looks.IMPLICIT and meter.value < looks.DOUBTFUL
    ink, bar = (looks.DOUBT, looks.DOUBT) if doubtful else (looks.MUTED, look.line)
    start = left + 96
    yield (
        f'<text x="{left}" y="{top + 17}" font-size="{NOTE.size}" text-anchor="start" fill="{ink}"'
        + ' font-weight="bold"' * doubtful
        + f">{meter}</text>"
    )
    for share, colour in ((1, "#dadee6"), (min(1, max(0, meter.value)), bar)):
        length = share * (right - start)
        yield f'<rect x="{start}" y="{top + 10}" width="{length:.1f}" height="6" rx="3" fill="{colour}"/>'


def _points(points: list[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
