"""A file that lies where an output is to go. What a person put into it is carried over, or else the file is left."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from argrecon.errors import FormatError
from argrecon.io import files, maps, registry
from argrecon.model import ArgumentMap, Report, Source, lineage, relations
from argrecon.model.carrying import Carrier
from argrecon.model.corrections import assume_corrected
from argrecon.model.provenance import was_enriched_from

_WORD = re.compile(r"\b[^\W\d_]+\b")  # not the letters within an id
_PLUMBING = re.compile(r'[A-Za-z0-9+/]{60,}|xmlns(:\w+)?=\\?"[^"]*"')  # base64, and XML's namespaces
_OURS = re.compile(rb"argrecon|[#\[]implicit")


class EarlierOutput:
    """Call ``resume`` on each map before it is changed, and ``check`` on the bytes before they are written.

    A file that the user named may be replaced by another map. One that only lies in the output folder may not.
    """

    def __init__(self, path: Path, format: str, *, named: bool) -> None:
        self._path, self._format, self._named = path, format, named
        self._source = files.load(path, may_be_empty=True)
        self._graph: ArgumentMap | None = None
        self._unreadable: FormatError | None = None
        if self._source.data.strip() and registry.formats()[format].read:
            self._read()
        self._carrier = None if self._graph is None else Carrier(self._graph)
        self._changed: set[str | None] = set()  # the documents whose inputs may be newer than this file
        self._is_resumed = False
        self.kept_edits = False

    @property
    def was_used(self) -> bool:
        """Whether the new output is made from this file as well as from its input."""
        return self._is_resumed or self.kept_edits

    def resume(self, graph: ArgumentMap, source: Path | None, *, alone: bool) -> ArgumentMap:
        """Return the map to work on: the earlier output if its one input is unchanged, else this with its edits."""
        if source is None or not files.is_older(source, self._path):
            self._changed |= {graph.graph.get("id"), *(data.get("document") for data in graph.nodes.values())}
        if self._graph is not None and alone and was_enriched_from(self._graph, graph):
            self._is_resumed, self.kept_edits = True, lineage.is_edited(self._graph)
            return self._graph
        if self._carrier and self._carrier.carry(graph):
            self.kept_edits = True
        return graph

    def check(self, data: bytes) -> None:
        """Refuse to let these bytes replace the file if a person's work, or another map, would be lost."""
        if data == self._source.data:
            return
        if self._is_resumed:
            check_remarks(self._source, self._earlier_format, data, self._format)
            return
        if (error := self._unreadable) and (not self._named or _OURS.search(self._source.data)):
            cause = f"line {error.line}: {error.cause}" if error.line else error.cause.partition(";")[0]
            raise _left(self._path, f"it can't be read to look for edits ({cause}); mend it")
        if self._graph is None:
            return
        successor = ArgumentMap()
        with suppress(FormatError):  # some formats refuse a map with nothing in it
            successor = maps.parse(Source(data, self._path), self._format, Report())
        if not lineage.are_versions(self._graph, successor):
            if not self._named or lineage.is_edited(self._graph):
                raise _left(self._path, "it holds another map; choose another output")
            return
        check_remarks(self._source, self._earlier_format, data, self._format)
        if lost := next(chain(lineage.losses(self._graph, successor, self._changed), self._lost_words(data)), None):
            cause = f"it seems to hold an edit that can't be carried over ({_brief(lost)}); make that in the input"
            raise _left(self._path, cause)

    def _read(self) -> None:
        try:
            self._earlier_format = registry.detect(self._source)
            self._graph = maps.parse(self._source, self._earlier_format, Report())
        except FormatError as error:
            self._unreadable = error
            return
        for relation in list(relations(self._graph)):
            assume_corrected(self._graph, relation)

    def _lost_words(self, data: bytes) -> Iterator[str]:
        """Name the words that only the file's ``extras`` account for, as those of an added key, and that are gone."""
        assert self._graph is not None
        if not registry.formats()[self._earlier_format].write:
            return
        bare = self._graph.copy()
        for attributes in (bare.graph, *bare.nodes.values(), *bare.edges.values()):
            attributes.pop("extras", None)
        whole, plain = (_words(maps.render(graph, self._earlier_format, Report())) for graph in (self._graph, bare))
        gone = whole.keys() - plain.keys() - _words(data).keys()
        if words := [word for word in _words(self._source.data) if word in gone]:
            yield f'the words "{" ".join(words)}"'


def check_remarks(earlier: Source, earlier_format: str, data: bytes, format: str) -> None:
    """Refuse to let some bytes replace a file if they lack one of its comments."""
    if (held := _remarks(earlier, earlier_format)) and (lost := held - _remarks(Source(data, earlier.path), format)):
        remark = _brief(f'"{next(iter(lost))}"')
        raise _left(earlier.path, f"the new file would lack the remark {remark}; keep that elsewhere and remove it")


def _remarks(source: Source, format: str) -> Counter[str]:
    find = registry.formats()[format].remarks
    return Counter(" ".join(remark.split()) for remark in (find(source) if find else ()) if remark.strip())


def _left(path: Path | None, cause: str) -> FormatError:
    return FormatError(f"left as it is, because {cause}, or replace it with --force", file=str(path))


def _brief(quoting: str) -> str:
    return quoting if len(quoting) < 120 else f'{quoting[:115]}…"'


def _words(data: bytes) -> dict[str, None]:
    return dict.fromkeys(_WORD.findall(_PLUMBING.sub("", data.decode(errors="replace"))))
