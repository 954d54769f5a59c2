"""yEd's graphics, which hold the labels that it shows. Argdown and Argunet write them too."""

import html
import re
from copy import copy
from functools import cache

from lxml import etree

from argrecon.model import Kind
from argrecon.model.layout import Point, Size
from argrecon_adapters.common.json import Record

NAMESPACE = "http://www.yworks.com/xml/graphml"
KEY = "argrecon_graphics"

_LINE_LENGTH, _LINE_HEIGHT, _CHARACTER_WIDTH, _MARGIN = 32, 15, 7, 12
_LINE = re.compile(rf"(\S.{{0,{_LINE_LENGTH - 1}}}|\S+)(?: |$)")
_FILLS = {Kind.STATEMENT: "#FFFFFF", Kind.SUPPORT: "#C8E6C9", Kind.ATTACK: "#FFCDD2"}
_WORDS_OF_COLOURS = {"#00ff00": "support", "#ff0000": "attack", "#551a8b": "undercut"}  # Argdown's and Argunet's
_SHAPE_LABELS = (f"{{{NAMESPACE}}}NodeLabel", f"{{{NAMESPACE}}}EdgeLabel")


def labels(data: etree._Element) -> list[str]:
    """Return the words of each label that has some."""
    return [words for label in data.iter(*_SHAPE_LABELS) if (words := _plain(label.text or ""))]


def _plain(label: str) -> str:
    if label.lstrip().lower().startswith("<html>"):
        if "&#x20;" in label:  # Argdown escapes the text's own spaces, and adds one after a closing tag
            label = re.sub(r"(</\w+>) ", r"\1", label)
        label = html.unescape(re.sub(r"<[^<>]*>", "", re.sub(r"(?i)<(br|/?p|/?div|li)\b[^<>]*>", " ", label)))
    return " ".join(label.split())


def word_of_colour(edge: etree._Element) -> str | None:
    style = edge.find(f".//{{{NAMESPACE}}}LineStyle")
    return None if style is None else _WORDS_OF_COLOURS.get(style.get("color", "").lower())


def runs_both_ways(edge: etree._Element) -> bool:
    arrows = edge.find(f".//{{{NAMESPACE}}}Arrows")
    return arrows is not None and arrows.get("source", "none") == arrows.get("target") != "none"


def is_ours(data: etree._Element) -> bool:
    """Tell whether graphics are as ``draw`` left them. yEd saves every label with its font and place."""
    return data.get("key") == KEY and not any(label.attrib for label in data.iter(*_SHAPE_LABELS))


def centre(node: etree._Element) -> Point | None:
    if (geometry := node.find(f"*/*/{{{NAMESPACE}}}Geometry")) is None:
        return None
    x, y, width, height = (float(geometry.get(name, 0)) for name in ("x", "y", "width", "height"))
    return x + width / 2, y + height / 2


def size_of(label: str) -> Size:
    lines = _wrapped(label)
    return _CHARACTER_WIDTH * max(map(len, lines)) + 2 * _MARGIN, _LINE_HEIGHT * len(lines) + _MARGIN


def draw(parent: etree._Element, data: Record, label: str, centre: Point, size: Size) -> None:
    """Add the shape of a node."""
    shape = copy(_shape(_FILLS.get(data["kind"], "#EEEEEE"), "dashed" if "implicit" in data else "line"))
    parent.append(shape)
    (x, y), (width, height) = centre, size
    for name, value in (("x", x - width / 2), ("y", y - height / 2), ("width", width), ("height", height)):
        shape[0].set(name, str(round(value)))
    shape[3].text = _as_label(label)


@cache
def _shape(fill: str, border: str) -> etree._Element:
    """Return a pattern, since copying one is several times faster than building it."""
    return etree.fromstring(
        f'<y:ShapeNode xmlns:y="{NAMESPACE}"><y:Geometry/><y:Fill color="{fill}"/>'
        f'<y:BorderStyle color="#555555" type="{border}" width="1.0"/>'
        '<y:NodeLabel/><y:Shape type="roundrectangle"/></y:ShapeNode>'
    )


def relabel(node: etree._Element, label: str) -> None:
    """Make a person's own drawing of a node show the text that it has now."""
    shown = [element for element in node.iter(*_SHAPE_LABELS) if (element.text or "").strip()]
    if shown and _plain(shown[-1].text or "") != " ".join(label.split()):
        shown[-1].text = _as_label(label)


def _as_label(text: str) -> str:
    lines = _wrapped(text)
    is_like_html = text.lstrip().lower().startswith("<html>")
    return f"<html>{'<br>'.join(map(html.escape, lines))}</html>" if is_like_html else "\n".join(lines)


def _wrapped(text: str) -> list[str]:
    return _LINE.findall(" ".join(text.split())) or [""]
