"""The source text, which xAIF holds as HTML in which each node's words are highlighted."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from html import escape
from html.parser import HTMLParser
from typing import NamedTuple

from argrecon.model import UTTERANCES, ArgumentMap, Kind
from argrecon.model.dialogue import first_said, locutions, quotation
from argrecon_adapters.xaif.numbering import NUMBERED, Id

_OPENING = '<span class="highlighted" id="node{}">'
_BLOCKS = ("div", "p", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote")


class Highlighted(NamedTuple):
    text: str
    marks: dict[str, list[int]]  # the start and the end of each element, by its id


def parse_html(html: str) -> Highlighted:
    """Return the plain text, and where its marked parts are.

    >>> parse_html('Fog &amp; rain.<br>So <span id="node2">wait</span>.')
    Highlighted(text='Fog & rain.\\nSo wait.', marks={'node2': [15, 19]})
    """
    parser = _PlainText()
    parser.feed(html.replace("<![", "&lt;!["))  # which the parser refuses, unless it starts a known section
    parser.close()
    return Highlighted("".join(parser.parts), parser.marks)


class _PlainText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.length = 0
        self.marks: dict[str, list[int]] = {}
        self.unclosed: list[list[int]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br" or (tag in _BLOCKS and self.parts and not self.parts[-1].endswith("\n")):
            self.handle_data("\n")
        elif tag == "span":
            self.unclosed.append([self.length, self.length])
            if name := dict(attrs).get("id"):
                self.marks.setdefault(name, self.unclosed[-1])

    def handle_endtag(self, tag: str) -> None:
        if tag == "span" and self.unclosed:
            self.unclosed.pop()[1] = self.length

    def handle_data(self, data: str) -> None:
        self.parts.append(data)
        self.length += len(data)


def spans_in(graph: ArgumentMap, source: Highlighted, ids: Mapping[str, Id]) -> dict[str, list[int]]:
    """Return the span of each node that is highlighted, and of each statement whose locution is."""
    spans = {}
    has_turns = any(name.isdecimal() for name in source.marks)
    for node, data in graph.nodes.items() if source.marks else ():
        if data["kind"] in UTTERANCES:
            name = ids.get(node, node)
            span = source.marks.get(f"node{name}")
            if has_turns and (not span or span[0] == span[1]):
                span = _found(data["text"], source.text, source.marks.get(str(name)))
            if span and span[0] < span[1]:
                spans[node] = span
    said = first_said(graph, [node for node in locutions(graph) if node in spans]) if spans else {}
    return {statement: list(spans[locution]) for statement, locution in said.items()} | spans


def _found(text: str, source: str, turn: list[int] | None) -> list[int] | None:
    """Go by the words: services mark turns by bare numbers, and leave those as they are when they split a turn."""
    quoted = quotation(text)
    for words in filter(None, [text.strip(), quoted and quoted.words.strip()]):
        start = source.find(words, *turn) if turn else -1
        if start < 0 and source.count(words) == 1:
            start = source.find(words)
        if start >= 0:
            return [start, start + len(words)]
    return None


def compose_html(text: str, spans: Mapping[Id, list[int]]) -> str:
    """Return a text with its spans highlighted, but for any that crosses the end of another, which HTML can't say."""
    tags: dict[int, list[str]] = defaultdict(list)
    ends = [len(text)]
    for name, (start, end) in sorted(spans.items(), key=lambda item: (item[1][0], -item[1][1])):
        while len(ends) > 1 and ends[-1] <= start:
            ends.pop()
        if start < end <= ends[-1]:
            ends.append(end)
            tags[start].append(_OPENING.format(escape(str(name))))
            tags[end].insert(0, "</span>")
    parts, done = [], 0
    for at in [*sorted(tags), len(text)]:
        parts += [escape(text[done:at], quote=False).replace("\n", "<br>"), *tags.pop(at, ())]
        done = at
    return "".join(parts)


def empty_highlights(nodes: Iterable[tuple[Id, Kind]], marks: Mapping[str, list[int]]) -> str:
    """Return a highlight for each statement that OVA3 would fail to link to the text, and so raise its alert about.

    It looks for the statement's own id, and then for the id that it would have given to the statement's locution.
    """
    statements = [name for name, kind in nodes if kind == Kind.STATEMENT]
    own = {f"node{name}" for name in statements}
    return "".join(
        f"{_OPENING.format(escape(str(name)))}</span>"
        for name in statements
        if f"node{name}" not in marks and ((other := f"node{_usual_locution(name)}") not in marks or other in own)
    )


def _usual_locution(statement: Id) -> Id | None:
    if isinstance(statement, int):
        return statement - 2
    found = NUMBERED.fullmatch(statement)
    return f"{int(found['count']) + 1}{found['session']}" if found and found["session"] else None
