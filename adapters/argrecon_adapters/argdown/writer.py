"""Graph → Argdown."""

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Report
from argrecon_adapters.argdown.appendix import Appendix
from argrecon_adapters.argdown.content import Content, from_graph
from argrecon_adapters.argdown.data import Data, amend_block
from argrecon_adapters.argdown.document import Document
from argrecon_adapters.argdown.editor import Editor
from argrecon_adapters.argdown.reader import Interpretation, interpret
from argrecon_adapters.argdown.reading import Reading
from argrecon_adapters.argdown.text import tidy
from argrecon_adapters.common.json import json_text
from argrecon_adapters.common.layer import carried, extras
from argrecon_adapters.common.losses import report_extras


def write(graph: ArgumentMap, report: Report) -> bytes:
    own = extras(graph.graph, "argdown")
    report.lost["the Markdown around the map"] += "markdown" in own
    return text_of(*writable(graph, report), own.get("source"), report).encode()


def writable(graph: ArgumentMap, report: Report) -> tuple[Content, Data]:
    """Return what Argdown can hold of a map's nodes and of its own attributes."""
    report_extras(graph, report, native=("argdown",))
    return from_graph(graph, report), carried(graph.graph, native=graph.graph.get("extras", ()))


def text_of(content: Content, attributes: Data, source: str | None, report: Report) -> str:
    """Return the source with the changes made or, where there is none or it can't take them, a new text."""
    if source:
        if (text := _revised(source, content, attributes, report)) is not None:
            return text
        report.lost["the comments, headings and layout of a text that could not take the changes"] += 1
    return _edited(Interpretation(Reading(Document()), Appendix()), content, attributes, report)


def _revised(source: str, content: Content, attributes: Data, report: Report) -> str | None:
    """Return the source with the changes made, provided that it then reads as the graph does."""
    with suppress(FormatError):
        old, losses = interpret(source, Report()), Report()
        kept = ((node, old.content[name]) for name, node in content.items() if name in old.content)
        moved = (new.title not in ("", was.title) or new.section not in ((), was.section) for new, was in kept)
        losses.lost["new titles and sections of statements that the text has already"] += sum(moved)
        file_name = {"id": attributes["id"]} if "id" in attributes else {}  # an id that the text lacks is its file's
        if old.content == content and file_name | old.attributes == attributes and not old.is_migrated:
            text = source
        else:
            text = _edited(old, content, attributes, losses)
            found = interpret(text, Report()).content
            if found != content and _gist(found) != _gist(content):
                return None
        report.update(losses)
        return text
    return None


def _edited(old: Interpretation, content: Content, attributes: Data, report: Report) -> str:
    changed = (
        node.text for name, node in content.items() if name not in old.content or node.text != old.content[name].text
    )
    report.lost["line breaks and extra spaces in texts"] += sum(text != tidy(text) for text in changed)
    rest = _edit_front_matter(old.reading.document, attributes)
    editor = Editor(old.reading, content, report)
    text = editor.edit()
    if not (content or old.reading.document.blocks):
        text = f"{text}\n\n# Empty map".lstrip()
    if rest.keys() - {"id"} or "id" in old.appendix.map or any(node.notes for node in content.values()):
        return f"{text}\n\n{Appendix.of(rest, content, editor.titles)}"
    return f"{text}\n"


def _edit_front_matter(document: Document, attributes: Data) -> Data:
    """Put the topic in the front matter, and the id too unless that would add to an author's. Return the rest."""
    rest, settings = dict(attributes), dict(document.settings)
    for name, key in (("topic", "title"), ("id", "id")):
        if name == "topic" or key in settings or not document.blocks:
            if (value := rest.pop(name, None)) is None and name in document.attributes:
                settings.pop(key, None)
            elif value != document.attributes.get(name):
                settings[key] = value
    if settings != document.settings:
        if not document.opening and document.blocks:
            document.blocks[0].lead = "\n\n" + document.blocks[0].lead.lstrip("\n")
        document.front_matter = amend_block(document.front_matter, document.settings, settings)
        document.opening, document.closing = document.opening or "===", document.closing or "==="
    return rest


def _gist(content: Content) -> Counter[Hashable]:
    """Return what the content says, apart from ids, order and spacing."""
    labels = {name: (node.kind, tidy(node.text)) for name, node in content.items()}
    gist: Counter[Hashable] = Counter()
    for name, node in content.items():
        premises, targets = (tuple(sorted(labels[end] for end in ends)) for ends in (node.premises, node.targets))
        ends = frozenset((premises, targets)) if node.symmetric else (premises, targets)
        gist[labels[name], ends, json_text(_in_key_order(node.notes))] += 1
    return gist


def _in_key_order(data: Data) -> Data:
    return {key: _in_key_order(value) if isinstance(value, dict) else value for key, value in sorted(data.items())}
