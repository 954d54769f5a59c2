"""The installed formats, and the choice of one from a name, a suffix or a file's content."""

from functools import cache
from importlib.metadata import entry_points
from pathlib import Path

from argrecon.errors import FormatError, NotAMapError
from argrecon.model import Format, Source

DEFAULT_FORMAT = "aif"
GENERIC_SUFFIXES = frozenset({".csv", ".json", ".jsonl", ".md", ".owl", ".tsv", ".txt", ".xml"})
"""Suffixes that all sorts of files have, so that they alone do not show a file to be a map."""


@cache
def formats() -> dict[str, Format]:
    """Return the formats of the entry-point group ``argrecon.formats``, by name."""
    return {point.name: point.load() for point in sorted(entry_points(group="argrecon.formats"), key=lambda p: p.name)}


@cache
def readable() -> dict[str, Format]:
    return {name: format for name, format in formats().items() if format.read}


@cache
def writable() -> dict[str, Format]:
    return {name: format for name, format in formats().items() if format.write}


def reader_named(name: str) -> str:
    return _named(name, readable(), "read")


def writer_named(name: str) -> str:
    return _named(name, writable(), "write")


def _named(name: str, choices: dict[str, Format], verb: str) -> str:
    if name.lower() in choices:
        return name.lower()
    cause = f'cannot {verb} the format "{name}"' if name.lower() in formats() else f'unknown format "{name}"'
    raise FormatError(f"{cause}; choose from: {', '.join(choices)}")


def with_suffix(path: Path | None, choices: dict[str, Format]) -> list[str]:
    """Return the names of those formats whose files may end as this one does."""
    suffix = path.suffix.lower() if path else None
    return [name for name, format in choices.items() if suffix in format.suffixes]


def detect(source: Source, *, in_folder: bool = False) -> str:
    """Return the name of a source's format. Formats that have its suffix are asked first, then all the others."""
    likely = with_suffix(source.path, readable())
    generic = source.path is not None and source.path.suffix.lower() in GENERIC_SUFFIXES
    by_suffix_alone = in_folder and generic and not _may_quote_a_map(source.path)
    others = [] if by_suffix_alone else [name for name in readable() if name not in likely]
    broken = None
    for name in likely + others:
        recognise = readable()[name].recognise
        try:
            if recognise(source) if recognise else name in likely:
                return name
        except FormatError as error:
            if name in likely or not likely:
                broken = broken or error
    if broken:
        raise broken
    if len(likely) == 1 and not (in_folder and generic):
        return likely[0]  # its reader will say what is wrong
    raise NotAMapError('not an argument map in any known format; name one with --from ("argrecon formats" lists them)')


def _may_quote_a_map(path: Path | None) -> bool:
    """Markdown can hold a table. In a README that is an example, and no part of the corpus."""
    return path is not None and path.suffix.lower() == ".md" and not path.name.lower().startswith("readme")


def output_format(path: Path | None, source_format: str | None = None) -> str:
    """Return the format of a path's suffix, else the source's own if that holds annotations, else AIF."""
    choices = list(writable())
    if path and path.suffix:
        choices = with_suffix(path, writable())
        if not choices:
            cause = f'no format is written as "{path.suffix}"; name one with --to: {", ".join(writable())}'
            raise FormatError(cause, file=str(path))
    if source_format in choices and formats()[source_format].holds_annotations:
        return source_format
    if path is None or DEFAULT_FORMAT in choices:
        return DEFAULT_FORMAT
    return min(choices, key=lambda name: formats()[name].suffixes.index(path.suffix.lower()))
