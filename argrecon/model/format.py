"""What a file format must offer. Formats register one of these in the entry-point group ``argrecon.formats``."""

import pkgutil
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from argrecon.model.graph import ArgumentMap

T = TypeVar("T")


@dataclass(frozen=True)
class Source:
    """The bytes of one input, and its path where it has one."""

    data: bytes
    path: Path | None = None
    _parsed: dict[object, object] = field(default_factory=dict, repr=False, compare=False)

    def parsed(self, parse: Callable[[bytes], T]) -> T:
        """Return ``parse(data)``, which is worked out once for all the recognisers and the reader."""
        if parse not in self._parsed:
            self._parsed[parse] = parse(self.data)
        return cast(T, self._parsed[parse])


@dataclass
class Report:
    """Counts what a conversion repaired, and what the target could not hold, by plural noun phrase."""

    repaired: Counter[str] = field(default_factory=Counter)
    lost: Counter[str] = field(default_factory=Counter)
    places: dict[str, int | None] = field(default_factory=dict, compare=False)  # the line of each relation, if known

    def update(self, other: "Report") -> None:
        self.repaired.update(other.repaired)
        self.lost.update(other.lost)

    def lines(self) -> list[str]:
        """Return at most two lines, and none for a conversion that changed nothing.

        >>> Report(lost=Counter({"dialogue nodes": 3, "undercuts": 0})).lines()
        ['not kept: dialogue nodes (3)']
        """
        return [
            f"{label}: " + ", ".join(f"{what} ({count})" for what, count in counts.items())
            for label, counts in (("repaired", +self.repaired), ("not kept", +self.lost))
            if counts
        ]


@dataclass(frozen=True)
class Index:
    """A file that lists the outputs in a folder. Only the entries are held until it is written, not the maps."""

    entry: Callable[[ArgumentMap], Any]  # what it says of one map: small, and picklable
    write: Callable[[dict[Path, Any]], bytes]  # from the entries, by their outputs' paths within the folder
    mark: bytes  # is in every such file, which tells it from a person's own file of that name


@dataclass(frozen=True)
class Join:
    """How several maps, each with an id of its own, go into one file.

    By default the parts are bytes, and are written end to end. They come one at a time, so ``write`` holds only what
    it must.
    """

    part: Callable[[ArgumentMap, Report], Any]  # what the file needs of one map, such as its rows
    write: Callable[[Iterable[Any]], Iterable[bytes]] = iter
    always: bool = False  # also when the output has no suffix, which otherwise makes it a folder


@dataclass(frozen=True)
class Format:
    """A reader, a writer, or both. Either raises ``FormatError``; the caller adds the file's name.

    Every run loads every format, so the module that declares one must import no slow library: see ``deferred``.

    ``recognise`` says, quickly, whether content is in this format and no other. It may raise ``FormatError`` for
    content that is broken; that error is shown if no other format recognises it. A format with no ``recognise`` is
    chosen by suffix alone.
    """

    description: str
    suffixes: tuple[str, ...]  # in lower case; the first is used for output
    read: Callable[[Source, Report], ArgumentMap] | None = None
    write: Callable[[ArgumentMap, Report], bytes] | None = None
    holds_annotations: bool = False
    recognise: Callable[[Source], bool] | None = None
    needs_id: bool = False  # a map with no id of its own is given its file's name before it is written
    join: Join | None = None
    may_be_empty: bool = False  # an empty file is a map with nothing in it
    companion: Callable[[ArgumentMap], tuple[str, bytes]] | None = None  # the suffix and bytes of a file beside it
    remarks: Callable[[Source], Iterable[str]] | None = None  # what people type beside the map, such as comments
    index: Index | None = None  # is added to a folder of several outputs


def deferred(name: str) -> Callable[..., Any]:
    """Return a stand-in for the function ``"module:function"`` that imports the module only when it is called."""
    return lambda *arguments: _resolved(name)(*arguments)


_resolved = cache(pkgutil.resolve_name)
