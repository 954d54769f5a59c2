"""What a file format must offer. Formats register one of these in the entry-point group ``argrecon.formats``."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from argrecon.model.graph import ArgumentMap


@dataclass(frozen=True)
class Source:
    """The bytes of one input, and its path where it has one."""

    data: bytes
    path: Path | None = None


@dataclass
class Report:
    """Counts what a conversion repaired, and what the target could not hold, by plural noun phrase."""

    repaired: Counter[str] = field(default_factory=Counter)
    lost: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Format:
    """A reader, a writer, or both. Either raises ``FormatError``; the caller adds the file's name."""

    description: str
    suffixes: tuple[str, ...]
    read: Callable[[Source, Report], ArgumentMap] | None = None
    write: Callable[[ArgumentMap, Report], bytes] | None = None
    holds_annotations: bool = False
