"""``@include(file)`` on a line of its own, for files within the map's folder."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from argrecon.errors import FormatError
from argrecon.model import Report
from argrecon.model.decoding import decode_lines
from argrecon_adapters.argdown.parser import COMMENT

MAX_BYTES = 64 * 2**20  # of all the files that one map includes
MAX_DEPTH = 32

_DIRECTIVE = re.compile(rf"^[ \t]*@include\((?P<name>[^)\n]+)\)(?=[ \t]*(//.*)?$)|\\.|{COMMENT.pattern}", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\A\s*={3,}.*?={3,}", re.DOTALL)


@dataclass(frozen=True)
class Origin:
    """Where a line of the expanded text was written."""

    file: Path | None
    line: int
    line_in_map: int


@dataclass
class Includes:
    """Expands the texts of one file. As in Argdown's own command, each file is included once, which ends cycles."""

    path: Path | None
    report: Report
    _size: int = 0
    _seen: set[Path] = field(default_factory=set)

    def expand(self, text: str, first_line: int = 1) -> tuple[str, list[Origin]]:
        """Return the text with the files in place, and the origin of each of its lines."""
        self._seen = {self.path.resolve()} if self.path else set()
        lines = self._lines(text, self.path, first_line, ())
        return "\n".join(line for line, _ in lines), [origin for _, origin in lines]

    def _lines(self, text: str, file: Path | None, first_line: int, above: tuple[int, ...]) -> list[tuple[str, Origin]]:
        names = {found.start(): found["name"] for found in _DIRECTIVE.finditer(text) if found["name"]}
        lines, offset = [], 0
        for number, line in enumerate(text.split("\n"), first_line):
            if offset not in names:
                lines.append((line, Origin(file, number, above[0] if above else number)))
            else:
                try:
                    included = self._located(names[offset].strip(), file, len(above))
                    content = self._load(included)
                except FormatError as error:
                    cause = f"can't include {names[offset]!r:.100}: {error.cause}"
                    raise FormatError(cause, file=str(file) if above else None, line=number) from None
                lines += self._lines(content, included, 1, (*above, number))
            offset += len(line) + 1
        return lines

    def _located(self, name: str, includer: Path | None, depth: int) -> Path:
        if not (self.path and includer):
            raise FormatError("the map has no folder; give its file's name, or paste the text in")
        if depth >= MAX_DEPTH:
            raise FormatError(f"files include each other more than {MAX_DEPTH} deep; include it from the map itself")
        try:
            folder, path = self.path.parent.resolve(), (includer.parent / name).resolve()
        except (OSError, RuntimeError, ValueError):
            raise FormatError("that is no usable file name; correct it") from None
        if Path(name).anchor or not path.is_relative_to(folder):
            raise FormatError("only a relative path within the map's own folder is allowed; move the file there")
        if any(part.startswith(".") for part in path.relative_to(folder).parts):
            raise FormatError("it is a hidden file; rename it")
        return path

    def _load(self, path: Path) -> str:
        if path in self._seen:
            self.report.repaired["@include lines left out, as their file is included already"] += 1
            return ""
        self._seen.add(path)
        try:
            if not path.is_file():
                raise FormatError("there is no such file beside the one that names it; correct the name")
            self._size += path.stat().st_size
            if self._size > MAX_BYTES:
                raise FormatError(f"the included files exceed {MAX_BYTES // 2**20} MiB; split the map")
            text = decode_lines(path.read_bytes()).removesuffix("\n")
        except OSError as error:
            raise FormatError(str(error.strerror)) from None
        self.report.repaired["@include lines, replaced by their file's text"] += 1
        text, count = _FRONT_MATTER.subn(lambda found: "\n" * found[0].count("\n"), text)
        self.report.lost["front matter of included files"] += count
        return text
