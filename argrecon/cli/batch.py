"""What the commands that turn maps into maps share: their options, and the loop over inputs and outputs."""

import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import IO, Any, TypeAlias, TypeVar

import click

from argrecon.cli import notify
from argrecon.errors import FormatError
from argrecon.io import files, maps, registry
from argrecon.io.inputs import find_inputs
from argrecon.io.outputs import IndexJob, Job, plan_outputs
from argrecon.model import ArgumentMap, Report, relations

CHUNK_RELATIONS = 256

Transform: TypeAlias = Callable[[list[ArgumentMap]], None]
Function = TypeVar("Function", bound=Callable[..., Any])


def batch_options(function: Function) -> Function:
    """Give a command the parameters ``inputs``, ``output``, ``from_format`` and ``to_format``."""
    options = (
        click.argument("inputs", metavar="INPUT...", nargs=-1, required=True),
        click.option("-o", "--output", metavar="OUTPUT", help="A file or a folder. [default: standard output]"),
        click.option("--from", "from_format", metavar="FORMAT", help="The inputs' format. [default: detected]"),
        click.option(
            "--to",
            "to_format",
            metavar="FORMAT",
            help="The output's format. [default: from OUTPUT's suffix, else the input's own if it holds annotations, "
            "else aif]",
        ),
    )
    for option in reversed(options):
        function = option(function)
    return function


def run_batch(
    inputs: Sequence[str],
    output: str | None,
    from_format: str | None,
    to_format: str | None,
    *,
    transform: Transform | None = None,
    appetite: Callable[[], int] = lambda: CHUNK_RELATIONS,
    strict: bool = False,
) -> int:
    """Read, transform and write every input, and return the exit status: 1 if any file failed, else 0.

    ``transform`` changes maps in place. It gets ``appetite()`` relations at a time, and only once the outputs are known
    to be writable. A bad file is reported and passed by; an error in ``transform`` ends the run.
    """
    found = find_inputs(inputs, from_format, output=Path(output) if output else None)
    plan = plan_outputs(found, output, to_format)
    with ExitStack() as stack:
        batch = _Batch(stack if plan.joined else None, transform, strict, plan.index)
        for error in found.errors:
            batch.fail(error)
        for loaded in _transformed(batch.chunks(plan.jobs, appetite), transform, len(plan.jobs)):
            batch.write(loaded)
    if plan.index and batch.index_entries:
        plan.index.write(batch.index_entries)
    if passed := found.passed_over:
        names = ", ".join(path.name for path in passed[:3]) + (f" and {len(passed) - 3} more" if passed[3:] else "")
        notify(f"passed over, as no maps: {names}")
    for line in batch.report.lines():
        notify(line)
    return int(batch.failed)


@dataclass(frozen=True)
class _Loaded:
    job: Job
    graph: ArgumentMap
    report: Report


def _transformed(chunks: Iterator[list[_Loaded]], transform: Transform | None, total: int) -> Iterator[_Loaded]:
    if not transform:
        yield from chain.from_iterable(chunks)
        return
    from tqdm import tqdm

    with tqdm(total=total, desc="files", leave=False, delay=5, disable=None) as progress:
        for chunk in chunks:
            transform([loaded.graph for loaded in chunk])
            yield from chunk
            progress.update(len(chunk))


@dataclass
class _Batch:
    joined: ExitStack | None  # keeps the one output open, where all the maps go to one
    transform: Transform | None
    strict: bool
    index: IndexJob | None
    index_entries: dict[Path, Any] = field(default_factory=dict)
    report: Report = field(default_factory=Report)
    failed: bool = False
    stream: IO[bytes] | None = None
    documents: set[str] = field(default_factory=set)

    def fail(self, error: FormatError | OSError) -> None:
        notify(error)
        self.failed = True

    def chunks(self, jobs: list[Job], appetite: Callable[[], int]) -> Iterator[list[_Loaded]]:
        chunk: list[_Loaded] = []
        room = 0
        for job in jobs:
            room = room if chunk else appetite()
            try:
                chunk.append(self._read(job))
            except (FormatError, OSError) as error:
                self.fail(error)
                continue
            if self.transform:
                room -= max(1, sum(1 for _ in relations(chunk[-1].graph)))
            if room <= 0 or not self.transform:
                yield chunk
                chunk = []
        if chunk:
            yield chunk

    def _read(self, job: Job) -> _Loaded:
        report = Report()
        graph = job.input.read(report)
        if self.transform or registry.formats()[job.format].needs_id:
            maps.name_after_file(graph, job.input.path)
        if self.joined and (document := graph.graph.get("id")) is not None:
            if document in self.documents:
                graph.graph["id"] = str(job.input)
                report.repaired["maps with the id of an earlier one, now named by their path"] += 1
            self.documents.add(document)
        return _Loaded(job, graph, report)

    def write(self, loaded: _Loaded) -> None:
        job = loaded.job
        try:
            with files.naming(job.input):
                data = maps.render(loaded.graph, job.format, loaded.report)
                if self.strict and (lines := loaded.report.lines()):
                    raise FormatError(f"{'; '.join(lines)}; without --strict it is converted all the same")
        except FormatError as error:
            self.fail(error)
            return
        if self.joined:
            opened = _spooled if self.transform and job.path else _opened
            self.stream = self.stream or self.joined.enter_context(opened(job.path))
        with nullcontext(self.stream) if self.stream else _opened(job.path) as stream:
            stream.write(data)
            stream.flush()
        self.report.update(loaded.report)
        if self.index and job.path:
            self.index_entries[job.path] = self.index.format.entry(loaded.graph)


def _opened(path: Path | None) -> AbstractContextManager[IO[bytes]]:
    return files.replacing(path) if path else nullcontext(sys.stdout.buffer)


@contextmanager
def _spooled(path: Path | None) -> Iterator[IO[bytes]]:
    """Collect a long run's output in a file with no name, so that a kill leaves no part of it lying about."""
    from tempfile import TemporaryFile

    with TemporaryFile() as spool:
        yield spool
        spool.seek(0)
        with _opened(path) as stream:
            shutil.copyfileobj(spool, stream)
