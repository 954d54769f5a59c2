"""Argdown, the Markdown of argument maps: as a text, in a Markdown file, and as its JSON export.

Reading: `parser` → `Document` → `Outline` → `Reading` → `Content` → graph. The graph keeps the source text.
Writing: `editor` changes that text where the graph now differs from it, and `composer` adds what it lacks.
"""

import re

from argrecon.model import ArgumentMap
from argrecon.model.format import Format, Report, Source, deferred
from argrecon_adapters.common.json import parse_json
from argrecon_adapters.common.text import head

_SUFFIXES = (".argdown", ".ad", ".adown", ".argdn")
_MARKDOWN_SUFFIXES = (".md", ".markdown", ".qmd", ".rmd")
_YAML_SUFFIXES = (".yml", ".yaml")

_FENCE = rb"(?i)(```|~~~)[ \t]*\{?[ \t]*\.?argdown"
_ANOTHER_FORMAT = r'\{|\[\s*[{\]"]|<\?xml|<!DOCTYPE|<\S+( +\S+=|>\s*<)|@prefix|@base|Discussion Title:|---\s'
_TITLED = r"(\[[^\]\n]+\]|<[^>\n]+>):\s+(?![\w.]*[:/]/)"  # but not Markdown's `[name]: https://…`
_ARROW = r"[ \t]+(<?[-+_]|[-+_]>|><) +"
_OWN_SYNTAX = rf"\A={{3,}}\s|^({_ARROW})?{_TITLED}|^[ \t]*--.*\s\(\d+\) |^@include\("
_YAML_KEY = r"^[ \t]*(- )?[\w\"'.-]+:(\s|$)"
_LIST_ITEM = r"^([-+*]|\d+\.) "


def _suffix(source: Source) -> str:
    return source.path.suffix.lower() if source.path else ""


def _recognise(source: Source) -> bool:
    if _suffix(source) in _SUFFIXES:
        return True
    opening = source.parsed(head).replace("\r\n", "\n")
    if (
        _suffix(source) in _YAML_SUFFIXES + _MARKDOWN_SUFFIXES
        or re.match(_ANOTHER_FORMAT, opening, re.IGNORECASE)
        or "```" in opening
    ):
        return False
    if re.search(_OWN_SYNTAX, opening, re.MULTILINE):
        return True
    has_other_lists = re.search(f"{_YAML_KEY}|{_LIST_ITEM}", opening, re.MULTILINE)  # their items look like attacks
    arrows = set(re.findall(rf"^{_ARROW}\S", opening, re.MULTILINE))
    return not has_other_lists and bool(arrows - {"-"} if source.path else arrows)  # a file of dashes alone is a list


def _recognise_markdown(source: Source) -> bool:
    """A map in another format may quote Markdown, so the Markdown parser has the last word."""
    if _suffix(source) in _YAML_SUFFIXES or not re.search(_FENCE, source.data.replace(b"\0", b"")):
        return False
    return bool(deferred("argrecon_adapters.argdown.markdown:has_map")(source))


def _recognise_export(source: Source) -> bool:
    if not source.parsed(head).startswith("{") or b'"statements"' not in source.data.replace(b"\0", b""):
        return False
    model = source.parsed(parse_json)
    has_tables = all(isinstance(model.get(key), dict) for key in ("statements", "arguments"))
    return has_tables and isinstance(model.get("relations"), list)


def _read(source: Source, report: Report) -> ArgumentMap:
    """Whoever names this format for a Markdown file means its blocks."""
    module = "markdown" if _suffix(source) in _MARKDOWN_SUFFIXES and _recognise_markdown(source) else "reader"
    graph: ArgumentMap = deferred(f"argrecon_adapters.argdown.{module}:read")(source, report)
    return graph


FORMAT = Format(
    "Argdown",
    _SUFFIXES,
    _read,
    deferred("argrecon_adapters.argdown.writer:write"),
    holds_annotations=True,
    recognise=_recognise,
    remarks=deferred("argrecon_adapters.argdown.remarks:in_argdown"),
)
IN_MARKDOWN = Format(
    "Argdown blocks in Markdown",
    _MARKDOWN_SUFFIXES,
    deferred("argrecon_adapters.argdown.markdown:read"),
    deferred("argrecon_adapters.argdown.markdown:write"),
    holds_annotations=True,
    recognise=_recognise_markdown,
    remarks=deferred("argrecon_adapters.argdown.markdown:remarks"),
)
EXPORT = Format(
    "Argdown's JSON export",
    (".json",),
    deferred("argrecon_adapters.argdown.export:read"),
    recognise=_recognise_export,
)
