"""One map from a file, and one map to a file."""

import gc
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import IO, Any, TypeAlias

from argrecon.errors import ConversionWarning, FormatError
from argrecon.io import files, registry, stamps
from argrecon.model import UTTERANCES, ArgumentMap, Kind, Report, Source
from argrecon.model.decoding import report_encoding
from argrecon.model.staleness import mark_stale, refreshed

File: TypeAlias = str | PathLike[str] | IO[str] | IO[bytes]


def read(file: File, format: str | None = None, *, report: Report | None = None) -> ArgumentMap:
    """Return the map in a path or an open file. The format is told from the suffix and content unless it is named.

    Repairs are counted in ``report`` or, without one, raised as a ``ConversionWarning``.
    """
    place, path = _located(file)
    with files.naming(path), _reporting(report) as counts:
        format = format and registry.reader_named(format)
        source = load(place, format)
        format = format or registry.detect(source)
        graph = parse(source, format, counts)
    name_after_file(graph, path)
    return graph


def write(graph: ArgumentMap, file: File, format: str | None = None, *, report: Report | None = None) -> None:
    """Write a map to a path or an open file, in the format named, else that of the suffix, else AIF.

    What the format can't hold is counted in ``report`` or, without one, raised as a ``ConversionWarning``.
    """
    place, path = _located(file)
    with files.naming(path), _reporting(report) as counts:
        _check_nodes(graph)
        format = registry.writer_named(format) if format else registry.output_format(path)
        data = render(refreshed(graph), format, counts)
        write_companion(graph, format, path, counts)
    if isinstance(place, Path):
        with files.replacing(place) as stream:
            stream.write(data)
    else:
        place.write(data.decode() if hasattr(place, "encoding") else data)


def load(file: Path | IO[Any], format: str | None) -> Source:
    """Return a map's bytes. They may be none only where its format, or that of its suffix, allows that."""
    names = [format] if format else registry.with_suffix(_located(file)[1], registry.readable())
    return files.load(file, may_be_empty=any(registry.formats()[name].may_be_empty for name in names))


def parse(source: Source, format: str, report: Report) -> ArgumentMap:
    reader = registry.formats()[format].read
    assert reader
    report_encoding(source.data, report)
    with collector_paused():
        graph = reader(source, report)
        try:
            mark_stale(graph)
        except (AttributeError, LookupError, TypeError) as error:
            cause = f"the record of a reconstruction is damaged ({error!r}); remove that relation's argrecon data"
            raise FormatError(cause) from error
    return graph


def render(graph: ArgumentMap, format: str, report: Report) -> bytes:
    writer = registry.formats()[format].write
    assert writer
    with rendering(format):
        return writer(graph, report)


def write_companion(graph: ArgumentMap, format: str, path: Path | None, report: Report, *, force: bool = False) -> None:
    """Write the file that some formats need beside a map, unless another file of that name is a person's."""
    if not (companion := registry.formats()[format].companion):
        return
    if path is None or (path.exists() and not path.is_file()):
        report.lost["text files, which need an output path"] += 1
        return
    suffix, data = companion(graph)
    beside = path.with_suffix(suffix)
    if beside.is_file() and beside.read_bytes() == data:
        return
    if beside.exists() and not force and not stamps.is_stamped(beside, format):
        cause = "holds another text than the map's; choose another output, or replace it with --force"
        raise FormatError(cause, file=str(beside))
    with files.replacing(beside) as stream:
        stream.write(data)
    stamps.stamp(beside, format)


@contextmanager
def rendering(format: str) -> Iterator[None]:
    """Run a writer."""
    try:
        with collector_paused():
            yield
    except (AttributeError, LookupError, SyntaxError, TypeError, ValueError) as error:
        # Extras are opaque until the format that made them is written, and may have been edited on the way.
        cause = f"can't be written as {format}: its extras or attributes are not as that format left them ({error!r})"
        raise FormatError(cause) from error


def _check_nodes(graph: ArgumentMap) -> None:
    """Refuse a graph that a program built wrongly."""
    if not graph.is_directed() or graph.is_multigraph():
        raise FormatError(f"a map is a networkx.DiGraph, not a {type(graph).__name__}")
    kinds = set(Kind)
    for node, data in graph.nodes(data=True):
        if not isinstance(node, str) or data.get("kind") not in kinds:
            raise FormatError(f'node {node!r} needs a string as its id, and as its "kind" one of: {", ".join(Kind)}')
        if not isinstance(data.get("text", None if data["kind"] in UTTERANCES else ""), str):
            raise FormatError(f'node {node!r} needs a string as its "text"')


def name_after_file(graph: ArgumentMap, path: Path | None) -> None:
    """Give a map its file's name as its id, unless it or its relations name their document."""
    if path and "id" not in graph.graph and not any("document" in data for data in graph.nodes.values()):
        graph.graph["id"] = path.stem.encode(errors="replace").decode()


@contextmanager
def collector_paused() -> Iterator[None]:
    """A large map is millions of new dicts and no garbage, which the cycle collector would scan over and over."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


def _located(file: File) -> tuple[Path | IO[Any], Path | None]:
    if isinstance(file, str | PathLike):
        return Path(file), Path(file)
    return file, files.path_of(file)


@contextmanager
def _reporting(report: Report | None) -> Iterator[Report]:
    counts = report or Report()
    yield counts
    if report is None and (lines := counts.lines()):
        warnings.warn("; ".join(lines), ConversionWarning, stacklevel=4)
