"""A scene as a Mermaid flowchart, which GitHub, GitLab and many editors draw inside Markdown."""

import json
import re
from collections.abc import Iterator

from argrecon.model import ArgumentMap, Report
from argrecon.model.layout import Edge
from argrecon.views import looks
from argrecon.views.scene import Box, Scene, TextLine, count_left_out, scene
from argrecon.views.text import directed, printable

_BRACKETS = {"card": ("(", ")"), "pill": ("([", "])"), "block": ("[", "]"), "hexagon": ("{{", "}}")}
_HEADS = {"none": "-", "normal": ">", "tee": "x", "diamond": "o"}
# Even in quotes, Mermaid reads HTML, Markdown, formulas, icons and its own keywords. So what is not plainly part of a
# sentence is written as a character code.
_SIGN = re.compile(r"""[!"#$%&*+/:;<=>@\[\\\]^_`{|}~]|^-|(?<=\d)[.)](?!\d)|(?<!\d)\.(?=\S)|(?<=direction)\s""")
# After decoding, it looks once more for "$$", "fa:fa-", "\n" and its own marks. An empty element breaks those up.
_SOUGHT_AGAIN = re.compile("#36;(?=#36;)|#58;(?=fa-)|#92;(?=n)|ﬂ(?=°)|¶(?=ß)")
_CONFIG = "config: {flowchart: {wrappingWidth: 1000}}"  # the lines are broken already


def write(graph: ArgumentMap, report: Report) -> bytes:
    shown = scene(graph)
    count_left_out(shown.graph, set(shown.boxes), report)
    title = json.dumps(shown.title, ensure_ascii=False).replace("<", "\\u003c").replace("%", "\\u0025")
    body = "".join(f"  {statement}\n" for statement in _statements(shown))
    return f"---\ntitle: {title}\n{_CONFIG}\n---\nflowchart BT\n{body}".encode()


def _statements(shown: Scene) -> Iterator[str]:
    names = {node: f"n{number}" for number, node in enumerate(shown.boxes, 1)}  # an id can't be escaped
    for node, box in shown.boxes.items():
        opening, closing = _BRACKETS[box.look.shape]
        yield f'{names[node]}{opening}"{_label(box)}"{closing}:::{box.look.name}'
    for number, (section, members) in enumerate(shown.members().items(), 1):
        name = _escaped(printable(section)) or " "
        yield f'subgraph s{number} ["{name}"]'
        yield from (f"  {names[node]}" for node in members)
        yield "end"
        yield f"style s{number} fill:{looks.FRAME_FILL},stroke:{looks.FRAME},color:{looks.MUTED}"
    coloured: dict[str, list[str]] = {}
    for number, edge in enumerate(shown.edges):
        yield f"{names[edge[0]]} {_link(shown, edge)} {names[edge[1]]}"
        coloured.setdefault(shown.line_of(edge).line, []).append(str(number))
    for colour, numbers in coloured.items():
        yield f"linkStyle {','.join(numbers)} stroke:{colour},stroke-width:2px"
    for look in dict.fromkeys(box.look for box in shown.boxes.values()):
        style = f"fill:{look.fill},stroke:{look.line},color:{look.ink},stroke-width:{look.border}px"
        yield f"classDef {look.name} {style}" + ",stroke-dasharray:6 4" * look.dashed


def _link(shown: Scene, edge: Edge) -> str:
    """Mermaid has no head at a start alone, so the word "contradicts" has to show that it runs both ways."""
    head = _HEADS[shown.heads_of(edge)[1]]
    return f"-.-{head.strip('-')}" if shown.line_of(edge).dashed else f"--{head}"


def _label(box: Box) -> str:
    return "<br>".join([*map(_line, box.lines), *([str(box.meter)] if box.meter else [])])


def _line(line: TextLine) -> str:
    text = _escaped(directed(line.text, line.is_right_to_left))
    return f"<b>{text}</b>" if line.font.bold else f"<i>{text}</i>" if line.font.italic else text


def _escaped(text: str) -> str:
    coded = _SIGN.sub(lambda sign: f"#{ord(sign[0])};", text)
    return _SOUGHT_AGAIN.sub(r"\g<0><b></b>", coded)
