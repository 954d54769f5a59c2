"""A scene in the DOT language, without positions, for those who want to restyle it or lay it out themselves."""

from collections.abc import Iterator

from argrecon.model import ArgumentMap, Report
from argrecon.views import looks
from argrecon.views.scene import NOTE, Box, Scene, TextLine, count_left_out, heading, scene
from argrecon.views.text import directed, printable


def write(graph: ArgumentMap, report: Report) -> bytes:
    shown = scene(graph)
    count_left_out(shown.graph, set(shown.boxes), report)
    body = "".join(f"  {statement};\n" for statement in _statements(shown))
    return f"digraph {_quoted(shown.title)} {{\n{body}}}\n".encode()


def _statements(shown: Scene) -> Iterator[str]:
    yield 'graph [rankdir=BT, newrank=true, ranksep=0.4, labelloc=b, fontname="Arial"]'
    yield 'node [fontname="Arial", fontsize=12, margin="0.15,0.08", height=0.3]'
    yield "edge [penwidth=1.6]"
    # Ids that differ only in what can't be printed must stay apart.
    names = {node: _quoted(node if node == printable(node) else ascii(node)) for node in shown.boxes}
    for node, box in shown.boxes.items():
        yield f"{names[node]} [{_attributes(box)}]"
    for number, (section, members) in enumerate(shown.members().items()):
        inside = [names[node] for node in members]
        style = f'style="rounded,filled", color="{looks.FRAME}", fillcolor="{looks.FRAME_FILL}"'
        label = _label(heading(section))
        yield f"subgraph cluster{number} {{ graph [label={label}, {style}]; {'; '.join(inside)} }}"
    for edge in shown.edges:
        look, (tail, head) = shown.line_of(edge), shown.heads_of(edge)
        style = f'color="{look.line}", arrowhead={head}' + ", style=dashed" * look.dashed
        yield f"{names[edge[0]]} -> {names[edge[1]]} [{style}{f', dir=both, arrowtail={tail}' * (tail != 'none')}]"


def _attributes(box: Box) -> str:
    look = box.look
    label = _label(box.lines + ([TextLine(str(box.meter), NOTE)] if box.meter else []))
    shape = "hexagon, margin=0" if look.shape == "hexagon" else "box"
    style = "filled" + ",rounded" * (look.shape in ("card", "pill")) + ",dashed" * look.dashed
    return (
        f'label={label}, class={look.name}, shape={shape}, style="{style}", penwidth={look.border}, '
        f'color="{look.line}", fillcolor="{look.fill}", fontcolor="{look.ink}"'
    )


def _label(lines: list[TextLine]) -> str:
    """Graphviz reads entities in every label. Old versions refuse a long string, so each line is one of its own."""
    texts = (directed(line.text, line.is_right_to_left).replace("&", "&amp;") for line in lines)
    return ' + "\\n" + '.join(map(_quoted, texts)) or '""'


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
