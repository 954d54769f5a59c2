"""Argdown in the fenced blocks of a Markdown file, which is written back with nothing else changed.

Each block is a text of its own, as it is for Argdown's tools. Only a title that a block uses without defining it
stands for the statement of another block.
"""

import re
from dataclasses import dataclass, replace

from markdown_it import MarkdownIt

from argrecon.errors import NotAMapError
from argrecon.model import ArgumentMap, Kind, Report, Source
from argrecon.model.decoding import decode
from argrecon_adapters.argdown.content import Content, ContentNode, to_graph
from argrecon_adapters.argdown.includes import Includes
from argrecon_adapters.argdown.reader import Interpretation, interpret, load
from argrecon_adapters.argdown.remarks import comments_in
from argrecon_adapters.argdown.writer import text_of, writable
from argrecon_adapters.common.ids import Ids
from argrecon_adapters.common.layer import extras, set_extras

_LANGUAGE = re.compile(r"\s*\{?\s*\.?argdown", re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_LIST_MARKER = re.compile(r"[^\s>]")


@dataclass(frozen=True)
class Fence:
    opening: int  # the index of the line with the opening marks
    marks: str
    content: str

    @property
    def inside(self) -> slice:
        """The lines between the marks."""
        return slice(self.opening + 1, self.opening + 1 + len(_LINE.findall(self.content)))


def fences(markdown: str) -> list[Fence]:
    tokens = MarkdownIt("commonmark").disable("inline").parse(markdown)
    fenced = (token for token in tokens if token.type == "fence" and _LANGUAGE.match(token.info))
    return [Fence(token.map[0], token.markup, token.content) for token in fenced if token.map and token.content.strip()]


def has_map(source: Source) -> bool:
    return bool(fences(decode(source.data)))


def read(source: Source, report: Report) -> ArgumentMap:
    markdown, includes = decode(source.data), Includes(source.path, report)
    blocks = [load(fence.content, includes, report, fence.opening + 2) for fence in fences(markdown)]
    if not blocks:
        raise NotAMapError(
            "not an argument map: it has no ```argdown block; if all of it is Argdown, add --from argdown"
        )
    texts = [text for text, _ in blocks]
    content: Content = {}
    for (text, lines), ids in zip(blocks, _ids_in_map(texts), strict=True):
        for name, node in text.content.items():
            if ids[name] not in content or not _is_undefined(text, name):
                content[ids[name]] = _renamed(node, ids)
        report.places.update((ids[name], line) for name, line in lines.items())
    graph = to_graph(content)
    graph.graph.update(texts[0].attributes)
    sources = {"source": texts[0].source} if len(texts) == 1 else {"sources": [text.source for text in texts]}
    set_extras(graph.graph, "argdown", sources | {"markdown": markdown})
    return graph


def write(graph: ArgumentMap, report: Report) -> bytes:
    own = extras(graph.graph, "argdown")
    content, attributes = writable(graph, report)
    if "sources" in own:
        old = [interpret(source, Report()) for source in own["sources"]]
        texts = [
            text_of(part, attributes if text is old[0] else text.attributes, text.source, report)
            for text, part in zip(old, _divided(content, old), strict=True)
        ]
    else:
        texts = [text_of(content, attributes, own.get("source"), report)]
    if "markdown" not in own:
        marks = max(["``", *re.findall("`+", texts[0])], key=len) + "`"
        return f"{marks}argdown-map\n{texts[0].rstrip()}\n{marks}\n".encode()
    lines = _LINE.findall(own["markdown"])
    for fence, text in reversed(list(zip(fences(own["markdown"]), texts, strict=True))):
        if text != fence.content:
            _replace_block(lines, fence, text)
    return "".join(lines).encode()


def remarks(source: Source) -> list[str]:
    """Return the lines of prose, and the comments in the blocks."""
    markdown = decode(source.data)
    lines = _LINE.findall(markdown)
    for fence in reversed(fences(markdown)):
        lines[fence.inside] = comments_in(fence.content)
    return [line for line in lines if line.strip("`~ \r\n") and not _LANGUAGE.match(line.lstrip("`~"))]


def _replace_block(lines: list[str], fence: Fence, text: str) -> None:
    """Put a text between the marks, within any list or quotation, and with the file's own line ends."""
    opening = lines[fence.opening]
    margin, end = _LIST_MARKER.sub(" ", opening.partition(fence.marks)[0]), opening[len(opening.rstrip("\r\n")) :]
    new = [(margin + line if line else margin.rstrip()) + end for line in text.removesuffix("\n").split("\n")]
    lines[fence.inside] = new


def _is_undefined(text: Interpretation, name: str) -> bool:
    return name in text.reading.items and not text.reading.items[name].definition


def _ids_in_map(texts: list[Interpretation]) -> list[dict[str, str]]:
    """Return, for each block, the id that each of its nodes has in the map."""
    free = Ids()
    defined: dict[str, str] = {}
    found = [{name: free.claim(name) for name in text.content if not _is_undefined(text, name)} for text in texts]
    for text, ids in zip(reversed(texts), reversed(found), strict=True):
        defined |= {item.head: ids[name] for name, item in text.reading.items.items() if item.is_titled and name in ids}
    for text, ids in zip(texts, found, strict=True):
        for name, item in text.reading.items.items():
            if name not in ids:
                ids[name] = defined[item.head] = defined.get(item.head) or free.claim(name)
            elif item.is_titled:
                defined[item.head] = ids[name]  # the nearest definition above wins
    return found


def _divided(content: Content, texts: list[Interpretation]) -> list[Content]:
    """Share the nodes out among the blocks, under the ids that they have there. A new one goes by its neighbours."""
    all_ids = _ids_in_map(texts)
    members = [{name for name in ids.values() if name in content} for ids in all_ids]
    home = {name: number for number in reversed(range(len(texts))) for name in members[number]}
    for name, node in content.items():
        if node.kind is not Kind.STATEMENT:
            ends = node.premises + node.targets
            number = home.setdefault(name, next((home[end] for end in ends if end in home), len(texts) - 1))
            members[number].update((name, *ends))
    members[-1].update(content.keys() - set().union(*members))
    blocks = zip(texts, all_ids, strict=True)
    defined = {ids[name] for text, ids in blocks for name in text.reading.items if not _is_undefined(text, name)}
    return [_part(content, defined, *block) for block in zip(members, texts, all_ids, strict=True)]


def _part(content: Content, defined: set[str], members: set[str], text: Interpretation, ids: dict[str, str]) -> Content:
    local, free = {in_map: name for name, in_map in ids.items()}, Ids(ids)
    names = [name for name in content if name in members]
    for name in names:
        for position, premise in enumerate(content[name].assumed, 1):
            if premise not in local and name in local and premise.startswith(f"{name}-implicit-"):
                local[premise] = free.claim(f"{local[name]}-implicit-{position}")
    local |= {name: free.claim(name) for name in names if name not in local}
    part = {local[name]: _renamed(content[name], local) for name in names}
    for name in part:
        if _is_undefined(text, name) and ids[name] in defined:  # all about it is said where it is defined
            part[name] = text.content[name]
    return part


def _renamed(node: ContentNode, ids: dict[str, str]) -> ContentNode:
    stated, assumed, targets = (tuple(ids[end] for end in ends) for ends in (node.stated, node.assumed, node.targets))
    return replace(node, stated=stated, assumed=assumed, targets=targets)
