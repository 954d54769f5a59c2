"""Graph → Argdown."""

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Report
from argrecon_adapters.argdown import notes
from argrecon_adapters.argdown.content import Content, from_graph
from argrecon_adapters.argdown.data import Data, amend_block
from argrecon_adapters.argdown.document import Document
from argrecon_adapters.argdown.editor import Editor
from argrecon_adapters.argdown.parser import parse
from argrecon_adapters.argdown.reading import Reading
from argrecon_adapters.argdown.text import tidy
from argrecon_adapters.common.json import json_text
from argrecon_adapters.common.layer import carried, extras
from argrecon_adapters.common.losses import report_extras


def write(graph: ArgumentMap, report: Report) -> bytes:
    content = from_graph(graph, report)
    attributes = carried(graph.graph, native=graph.graph.get("extras", ()))
    report_extras(graph, report, native=("argdown",))
    if source := extras(graph.graph, "argdown").get("source"):
        if (text := _revised(str(source), content, attributes, report)) is not None:
            return text.encode()
        report.lost["the comments, headings and layout of a text that could not take the changes"] += 1
    return _edited(Reading(Document(), Report()), content, attributes, report).encode()


def _revised(source: str, content: Content, attributes: Data, report: Report) -> str | None:
    """Return the source with the changes made, provided that it then reads as the graph does."""
    with suppress(FormatError):
        reading = _read(source)
        file_name = {"id": attributes["id"]} if "id" in attributes else {}  # an id that the text lacks is its file's
        if reading.content == content and file_name | reading.attributes == attributes:
            return source
        losses = Report()
        text = _edited(reading, content, attributes, losses)
        found = _read(text).content
        if found == content or _gist(found) == _gist(content):
            report.update(losses)
            return text
    return None


def _read(text: str) -> Reading:
    return Reading(parse(text, Report()), Report())


def _edited(reading: Reading, content: Content, attributes: Data, report: Report) -> str:
    changed = (
        node.text
        for name, node in content.items()
        if name not in reading.content or node.text != reading.content[name].text
    )
    report.lost["line breaks and extra spaces in texts"] += sum(text != tidy(text) for text in changed)
    appendix = notes.Appendix(_edit_front_matter(reading, attributes))
    editor = Editor(reading, content, report)
    text = notes.without_appendix(
        editor.edit() if content or reading.document.blocks else f"{editor.edit()}\n\n# Empty map"
    )
    for name, node in content.items():
        if node.notes and (stored := notes.split(node)[1]):
            appendix.nodes[editor.titles.get(name, name)] = stored
    needs_appendix = (
        appendix.map.keys() - {"id"} or "id" in reading.appendix.map or any(n.notes for n in content.values())
    )
    return text.strip("\n") + (f"\n\n{appendix}" if needs_appendix else "\n")


def _edit_front_matter(reading: Reading, attributes: Data) -> Data:
    """Put the topic in the front matter, and the id too unless that would add to an author's. Return the rest."""
    document, rest = reading.document, dict(attributes)
    settings = dict(document.settings)
    for name, key in (("topic", "title"), ("id", "id")):
        if name == "topic" or key in settings or not document.blocks:
            if (value := rest.pop(name, None)) is None and name in reading.attributes:
                settings.pop(key, None)
            elif value != reading.attributes.get(name):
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
