"""Argdown, the Markdown of argument maps.

Reading: `parser` → `Document` → `Outline` → `reading` → `Content` → graph. The graph keeps the source text.
Writing: `editor` changes that text where the graph now differs from it, and `composer` adds what it lacks.
"""

import re

from argrecon.model.format import Format, Source, deferred
from argrecon_adapters.common.text import head

_SUFFIXES = (".argdown", ".ad", ".adown", ".argdn")
_ANOTHER_FORMAT = r'\{|\[\s*[{\]"]|<\?xml|<!DOCTYPE|<\S+( +\S+=|>\s*<)|@prefix|@base|Discussion Title:'
_OWN_SYNTAX = r"\A={3,}\s|^(\[[^\]\n]+\]|<[^>\n]+>):\s|^[ \t]+(<?[-+_]|[-+_]>|><) +\S|^[ \t]*--.*\s\(\d+\) "


def _recognise(source: Source) -> bool:
    if source.path and source.path.suffix.lower() in _SUFFIXES:
        return True
    opening = source.parsed(head).replace("\r\n", "\n")
    return not re.match(_ANOTHER_FORMAT, opening, re.I) and bool(re.search(_OWN_SYNTAX, opening, re.MULTILINE))


FORMAT = Format(
    "Argdown",
    _SUFFIXES,
    deferred("argrecon_adapters.argdown.reader:read"),
    deferred("argrecon_adapters.argdown.writer:write"),
    holds_annotations=True,
    recognise=_recognise,
)
