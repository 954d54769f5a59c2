"""What a picture of a map shows: a box of measured lines for each node, and the edges between the boxes."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from argrecon.model import DIALOGUE, RELATIONS, ArgumentMap, Kind, Report, premises, relation_type
from argrecon.model.copies import merged
from argrecon.model.flatten import statements
from argrecon.model.layout import Drawing, Edge, Group, Size, arrange
from argrecon.views import dialogue, looks
from argrecon.views.claims import main_claims
from argrecon.views.findings import assumption_of, result_of, unaided_basis
from argrecon.views.looks import Look
from argrecon.views.sections import frames
from argrecon.views.text import is_right_to_left, printable, width, wrap

PADDING = {"card": (14, 10), "pill": (14, 5), "block": (11, 6), "hexagon": (19, 6)}
LINE_WIDTH, METER_HEIGHT = 196, 20
LARGE = 400  # boxes


class Font(NamedTuple):
    size: int
    bold: bool = False
    italic: bool = False

    @property
    def em(self) -> float:
        return self.size * (1.1 if self.bold else 1)

    @property
    def leading(self) -> int:
        return self.size + 4


BODY, ASSUMED, TITLE = Font(14), Font(14, italic=True), Font(14, bold=True)
CAPTION, NOTE = Font(11, bold=True), Font(11)


class TextLine(NamedTuple):
    text: str
    font: Font
    is_right_to_left: bool = False


class Meter(NamedTuple):
    name: str
    value: float

    def __str__(self) -> str:
        return f"{self.name} {self.value:.2f}"


@dataclass(frozen=True)
class Box:
    look: Look
    lines: list[TextLine]
    meter: Meter | None = None

    @property
    def size(self) -> Size:
        (across, down), (x, y) = extent(self.lines), PADDING[self.look.shape]
        if self.look.shape == "card":
            across = max(across, LINE_WIDTH * (1 if self.meter else 0.5))
        return math.ceil(across + 2 * x), down + 2 * y + (METER_HEIGHT if self.meter else 0)


@dataclass(frozen=True)
class Scene:
    graph: ArgumentMap  # the map, with each statement once
    title: str
    boxes: dict[str, Box]
    edges: list[Edge]
    sections: dict[str, str]
    both_ways: set[str]  # the symmetric attacks

    def members(self) -> dict[str, list[str]]:
        """Return the nodes in each section."""
        found: dict[str, list[str]] = {}
        for node, section in self.sections.items():
            found.setdefault(section, []).append(node)
        return found

    def line_of(self, edge: Edge) -> Look:
        """Return the look that gives an edge its colour: that of the relation that it belongs to."""
        source, target = (self.boxes[node].look for node in edge)
        if source is looks.IMPLICIT or source.shape != "card":
            return source
        return looks.OTHER if target.shape == "card" else target

    def heads_of(self, edge: Edge) -> tuple[str, str]:
        """Return the heads at an edge's start and end. A premise's line runs into its relation with none."""
        source, target = (self.boxes[node].look for node in edge)
        if source.shape != "card":
            return "none", source.head
        if target.shape == "card":
            return "none", looks.OTHER.head
        return target.head if edge[1] in self.both_ways and source is not looks.IMPLICIT else "none", "none"

    def arranged(self) -> Drawing:
        """Put claims above their premises, or to their left if that fits a screen far better or avoids a vast strip."""
        sizes = {node: box.size for node, box in self.boxes.items()}
        groups = {name: Group(name, extent(heading(name))) for name in set(self.sections.values())}
        grouped = {node: groups[name] for node, name in self.sections.items()}
        weights = {edge: 1 if self.boxes[edge[0]].look is looks.IMPLICIT else 3 for edge in self.edges}
        upright = arrange(sizes, weights, grouped)
        large, (across, down) = len(sizes) > LARGE, upright.size
        if upright.scale > 0.9 or (large and across < 3 * down):
            return upright
        sideways = arrange(sizes, weights, grouped, sideways=True)
        return sideways if large or sideways.scale > 1.15 * upright.scale else upright


def scene(graph: ArgumentMap, strengths: Mapping[str, float] | None = None) -> Scene:
    """Return the argument of a map, with the strengths given or else its own. Of a dialogue it has the speakers."""
    graph = merged(graph)
    nodes, main = graph.nodes, set(main_claims(graph))
    said = set(statements(graph)) or set(dialogue.turns(graph))
    boxes = {}
    for node, data in nodes.items():
        if node in said:
            strength = data.get("strength") if strengths is None else strengths.get(node)
            boxes[node] = _statement(graph, node, looks.CLAIM if node in main else looks.STATEMENT, strength)
        elif data["kind"] in RELATIONS:
            boxes[node] = _relation(graph, node)
        elif data["kind"] in _OTHER_WORDS:
            boxes[node] = Box(looks.OTHER, [*_lines(_OTHER_WORDS[data["kind"]], CAPTION), *_scheme(data)])
    edges = [edge for edge in graph.edges(boxes) if edge[1] in boxes]
    sections = {node: name for node, name in frames(graph).items() if node in boxes}
    both_ways = {node for node in boxes if nodes[node].get("symmetric")}
    return Scene(graph, title(graph), boxes, edges, sections, both_ways)


def title(graph: ArgumentMap) -> str:
    topic = str(graph.graph.get("topic") or "")
    if "_" in topic and " " not in topic:  # the Microtexts' topics are identifiers
        topic = topic.replace("_", " ").capitalize()
    return printable(topic or str(graph.graph.get("id") or "Argument map"))


def heading(section: str) -> list[TextLine]:
    return _lines(section, Font(20, bold=True), 2 * LINE_WIDTH)


def extent(lines: list[TextLine]) -> Size:
    across = max((width(line.text) * line.font.em for line in lines), default=0)
    return across, sum(line.font.leading for line in lines)


def count_left_out(graph: ArgumentMap, shown: set[str], report: Report) -> None:
    report.lost["dialogue nodes"] += sum(graph.nodes[node]["kind"] in DIALOGUE for node in graph if node not in shown)


def verb(graph: ArgumentMap, relation: str) -> str:
    """Return what the premises do to the target, such as "supports" or "jointly attack"."""
    if not (word := relation_type(graph, relation)):
        return "undecided"
    word_used = "contradict" if graph.nodes[relation].get("symmetric") else word
    return f"jointly {word_used}" if len(premises(graph, relation)) > 1 else f"{word_used}s"


def scheme_of(data: Mapping[str, Any]) -> str:
    """Return the name of a relation's scheme. Files of format version 1 may have AIF's type in its place."""
    name: str = data.get("text", "")
    return "" if name in ("RA", "CA", "MA", "PA") else name


_RELATION_LOOKS = {"support": looks.SUPPORT, "attack": looks.ATTACK, "undercut": looks.UNDERCUT, None: looks.OTHER}
_OTHER_WORDS = {Kind.REPHRASE: "rephrases", Kind.PREFERENCE: "is preferred to", Kind.OTHER: "related"}
_STATUS_WORDS = {
    "explicit": "needs no assumption",
    "open": "GAP OPEN",
    "reversed": "REVERSED",
    "skipped": "not judged",
    "stale": "STALE: edited since it was judged",
}
_PREDICTIONS = {"entailment": "judged a support", "contradiction": "judged an attack", "neutral": "judged neither"}


def _statement(graph: ArgumentMap, node: str, look: Look, strength: float | None) -> Box:
    data = graph.nodes[node]
    text, name = data.get("text", ""), data.get("title", "")
    room = max(LINE_WIDTH, math.sqrt(width(text) * BODY.em * BODY.leading * 2))  # a long text gets a wider box
    if "implicit" in data:
        implicit = assumption_of(graph, node)
        caption = "ASSUMED, BUT NO PROOF" if implicit.get("proved") is False else "ASSUMED, NOT STATED"
        meter = Meter("plausibility", implicit["plausibility"]) if "plausibility" in implicit else None
        return Box(looks.IMPLICIT, [TextLine(caption, CAPTION), *_lines(text, ASSUMED, room)], meter)
    lines = _lines("; ".join(dialogue.speakers(graph, node)), NOTE, room)
    lines += _lines("" if text.startswith(name) else name, TITLE, room)
    lines += _lines(text, BODY, room) or [TextLine("(no text)", NOTE)]
    return Box(look, lines, None if strength is None else Meter("strength", strength))


def _relation(graph: ArgumentMap, node: str) -> Box:
    data, kind = graph.nodes[node], relation_type(graph, node)
    lines = [TextLine(verb(graph, node), Font(13, bold=True)), *_scheme(data)]
    if result := result_of(data):
        lines += _lines("" if kind else _PREDICTIONS.get(result.get("verdict", ""), ""), CAPTION)
        lines += _findings(result)
    return Box(_RELATION_LOOKS[kind], lines)


def _findings(result: Mapping[str, Any]) -> Iterator[TextLine]:
    if "plausibility" in result:
        yield TextLine(str(Meter("plausibility", result["plausibility"])), NOTE)
    words = _STATUS_WORDS.get(result["status"], "")
    yield from _lines(words, CAPTION if words[:1].isupper() else NOTE)
    if basis := unaided_basis(result):
        yield from _lines(f"proved by {basis}", NOTE)
    if "fallacy" in result:
        yield from _lines(f"FALLACY: {result['fallacy']}", CAPTION)
        if "counterexample" in result:
            yield from _lines(f"Counterexample: {result['counterexample']}", NOTE)


def _scheme(data: Mapping[str, Any]) -> list[TextLine]:
    return _lines(scheme_of(data), Font(11, italic=True), 0.7 * LINE_WIDTH)


def _lines(text: str, font: Font, room: float = LINE_WIDTH) -> list[TextLine]:
    direction = is_right_to_left(text)
    return [TextLine(line, font, direction) for line in wrap(text, room / font.em)]
