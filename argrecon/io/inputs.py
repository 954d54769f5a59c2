"""From the INPUT arguments of a command to the files that are maps, each with its format."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from argrecon.errors import FormatError, NotAMapError
from argrecon.io import files, maps, registry
from argrecon.model import ArgumentMap, Report, Source

_HELD_BYTES = 2**20  # once their format is known, inputs beyond this are let go, and later read again


@dataclass(eq=False)
class Input:
    path: Path | None  # None is standard input
    relative: Path  # its place under the folder that was named
    format: str
    source: Source | None = None

    def __str__(self) -> str:
        return str(self.path or "standard input")

    def read(self, report: Report) -> ArgumentMap:
        source, self.source = self.source, None
        with files.naming(self):
            return maps.parse(source or maps.load(self.path or sys.stdin.buffer, self.format), self.format, report)


@dataclass
class FoundInputs:
    maps: list[Input] = field(default_factory=list)
    errors: list[FormatError | OSError] = field(default_factory=list)
    passed_over: list[Path] = field(default_factory=list)  # read, and found to be no maps
    unopened: list[Path] = field(default_factory=list)  # with a suffix that no map has
    identities: set[tuple[int, int]] = field(default_factory=set)  # of every file that was looked at
    bytes_read: int = 0
    several: bool = False  # more than one argument, or a folder


def find_inputs(arguments: Sequence[str], format: str | None = None, *, output: Path | None = None) -> FoundInputs:
    """Return the maps among files, folders and ``-``. An output folder inside an input folder is left out."""
    format = format and registry.reader_named(format)
    found = FoundInputs(several=len(arguments) > 1 or any(Path(argument).is_dir() for argument in arguments))
    for argument in dict.fromkeys(arguments):
        path = None if argument == "-" else Path(argument)
        if path and path.is_dir():
            before = len(found.maps) + len(found.errors)
            for file in _walk(found, path, format, files.identity(output) if output else None):
                _add(found, file, format, folder=path)
            if len(found.maps) + len(found.errors) == before:
                found.errors.append(FormatError("no argument maps in this folder", file=argument))
        else:
            _add(found, path, format)
    return found


def _walk(found: FoundInputs, folder: Path, format: str | None, output: tuple[int, int] | None) -> Iterator[Path]:
    choices = {format: registry.readable()[format]} if format else registry.readable()
    try:
        entries = [(path, path.is_dir()) for path in sorted(folder.iterdir(), key=str)]
    except OSError as error:
        found.errors.append(error)
        return
    for path, is_folder in entries:
        if path.name.startswith((".", "~$")):  # hidden files, and a spreadsheet's locks
            continue
        if is_folder:
            if not path.is_symlink() and files.identity(path) != output:
                yield from _walk(found, path, format, output)
        elif registry.with_suffix(path, choices):
            yield path
        else:
            found.unopened.append(path)


def _add(found: FoundInputs, path: Path | None, format: str | None, folder: Path | None = None) -> None:
    if path and (identity := files.identity(path)):
        if identity in found.identities:
            return
        found.identities.add(identity)
    try:
        with files.naming(path or "standard input"), maps.collector_paused():
            source = maps.load(path or sys.stdin.buffer, format)
            if folder or not format:
                detected = registry.detect(source, in_folder=folder is not None)
                if format not in (None, detected):
                    raise NotAMapError(f"not in the format {format}")
                format = detected
    except (FormatError, OSError) as error:
        if path and folder and isinstance(error, NotAMapError):
            found.passed_over.append(path)
        else:
            found.errors.append(error)
    else:
        relative = Path(*path.parts[len(folder.parts) if folder else -1 :]) if path else Path("stdin")
        found.bytes_read += len(source.data)
        read_again = found.several and found.bytes_read > _HELD_BYTES and path and path.is_file()
        found.maps.append(Input(path, relative, format, None if read_again else source))
