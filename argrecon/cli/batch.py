"""What the commands that turn maps into maps share: their options, and the loop over inputs and outputs."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, TypeAlias, TypeVar

import click

from argrecon.cli.reading import LoadedMap, from_option, read_in_chunks, tell_passed_over
from argrecon.cli.terminal import emit, notify
from argrecon.errors import FormatError
from argrecon.io import files, maps, registry
from argrecon.io.destination import Destination
from argrecon.io.inputs import Input, find_inputs
from argrecon.io.outputs import Plan, plan_outputs
from argrecon.model import ArgumentMap, Report
from argrecon.model.format import Join

CHUNK_RELATIONS = 256

Transform: TypeAlias = Callable[[list[ArgumentMap]], None]
Function = TypeVar("Function", bound=Callable[..., Any])


def batch_options(function: Function) -> Function:
    """Give a command the parameters ``inputs``, ``output``, ``from_format``, ``to_format`` and ``force``."""
    options = (
        click.argument("inputs", metavar="INPUT...", nargs=-1, required=True),
        click.option("-o", "--output", metavar="OUTPUT", help="A file or a folder. [default: standard output]"),
        from_option,
        click.option(
            "--to",
            "to_format",
            metavar="FORMAT",
            help="The output's format. [default: from OUTPUT's suffix, else the input's own if it holds annotations, "
            "else aif]",
        ),
        click.option(
            "--force", is_flag=True, help="Replace outputs, even if they hold a person's edits or other maps."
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
    force: bool = False,
) -> int:
    """Read, transform and write every input, and return the exit status: 1 if any file failed, else 0.

    ``transform`` changes maps in place. It gets ``appetite()`` relations at a time, and only once the outputs are known
    to be writable. A bad file is reported and passed by; an error in ``transform`` ends the run.
    """
    found = find_inputs(inputs, from_format, output=Path(output) if output else None)
    plan = plan_outputs(found, output, to_format)
    run = _BatchRun(plan, transform, appetite if transform else None, strict, force)
    for error in found.errors:
        run.fail(error)
    if plan.join:
        run.write_joined(plan.join)
    else:
        run.write_each()
    tell_passed_over(found.passed_over)
    for line in run.report.lines():
        notify(line)
    return int(run.failed)


@dataclass
class _BatchRun:
    plan: Plan
    transform: Transform | None
    appetite: Callable[[], int] | None
    strict: bool
    force: bool
    report: Report = field(default_factory=Report)
    failed: bool = False

    def fail(self, error: FormatError | OSError) -> None:
        notify(error)
        self.failed = True

    def write_each(self) -> None:
        jobs, index = {job.input: job for job in self.plan.jobs}, self.plan.index
        destinations: dict[Input, Destination] = {}
        entries = {}

        def prepare(loaded: LoadedMap) -> ArgumentMap:
            job = jobs[loaded.input]
            if self.transform or registry.formats()[job.format].needs_id:
                maps.name_after_file(loaded.graph, job.input.path)
            if job.path is None:
                return loaded.graph
            destinations[job.input] = Destination(job, loaded.graph, force=self.force)
            return destinations[job.input].resume(loaded.graph, job.input.path)

        for source, graph, report in self._transformed(prepare):
            job, destination = jobs[source], destinations.pop(source, None)
            with self._passing_by(source):
                content = io.BytesIO(maps.render(graph, job.format, report))
                self._check_strictly(report)
                if destination:
                    destination.check(content)
                maps.write_companion(graph, job.format, job.path, report, force=self.force)
                if destination:
                    _deliver(content, destination)
                else:
                    emit(content.getvalue())
                self.report.update(report)
                if index and job.path:
                    entries[job.path] = index.format.entry(graph)
        if index and entries:
            index.write(entries)

    def write_joined(self, join: Join) -> None:
        job = self.plan.jobs[0]
        destination = Destination(job, None, force=self.force) if job.path else None
        parts = self._parts(join, destination)
        if not (first := list(islice(parts, 1))):
            return
        blocks = join.write(chain(first, parts))
        if destination is None:
            for block in blocks:
                emit(block)
            return
        from tempfile import TemporaryFile

        with TemporaryFile() as spool:  # it has no name, so a kill leaves no part of a long run's output lying about
            spool.writelines(blocks)
            with self._passing_by(job.input):
                destination.check(spool)
                _deliver(spool, destination)

    def _parts(self, join: Join, destination: Destination | None) -> Iterator[Any]:
        documents = set()

        def prepare(loaded: LoadedMap) -> ArgumentMap:
            source, graph, report = loaded
            maps.name_after_file(graph, source.path)
            if (document := graph.graph.get("id")) is not None and document in documents:
                graph.graph["id"] = str(source)
                report.repaired["maps with the id of an earlier one, now named by their path"] += 1
            documents.add(document)
            return destination.resume(graph, source.path) if destination else graph

        for source, graph, report in self._transformed(prepare):
            with self._passing_by(source):
                with maps.rendering(self.plan.jobs[0].format):
                    part = join.part(graph, report)
                self._check_strictly(report)
                self.report.update(report)
                yield part

    def _transformed(self, prepare: Callable[[LoadedMap], ArgumentMap]) -> Iterator[LoadedMap]:
        for chunk in read_in_chunks([job.input for job in self.plan.jobs], self.appetite, self.fail):
            ready = []
            for loaded in chunk:
                with self._passing_by(loaded.input):
                    ready.append(loaded._replace(graph=prepare(loaded)))
            if self.transform and ready:
                self.transform([loaded.graph for loaded in ready])
            yield from ready

    def _check_strictly(self, report: Report) -> None:
        if self.strict and (lines := report.lines()):
            raise FormatError(f"{'; '.join(lines)}; without --strict it is converted all the same")

    @contextmanager
    def _passing_by(self, source: Input) -> Iterator[None]:
        """Report a file's failure, and go on with the next."""
        try:
            with files.naming(source):
                yield
        except FormatError as error:
            self.fail(error)


def _deliver(content: IO[bytes], destination: Destination) -> None:
    destination.write(content)
    if destination.kept_edits:
        notify(f"{destination.path}: kept the edits that it held")
