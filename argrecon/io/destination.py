"""One output file of a command. It is written without more ado only if no person's work can be in it."""

import shutil
from pathlib import Path
from typing import IO

from argrecon.io import files, stamps
from argrecon.io.earlier import EarlierOutput, check_remarks
from argrecon.io.outputs import Job
from argrecon.model import ArgumentMap

_PLAIN, _ENRICHED = "a map", "an enriched map"


class Destination:
    """``graph`` is the job's map, or None where several maps go to the file."""

    def __init__(self, job: Job, graph: ArgumentMap | None, *, force: bool) -> None:
        assert job.path
        self.path, self._alone = job.path, graph is not None
        self._origin: str | None = None
        self._rewritten: Job | None = None
        self._earlier: EarlierOutput | None = None
        exists = job.path.is_file()
        if exists and job.input.path and files.identity(job.input.path) == files.identity(job.path):
            self._rewritten = None if force else job
            return  # the input is rewritten, with all its edits
        self._origin, *others = _origins(job, graph)
        if exists and not force and not any(stamps.is_stamped(job.path, one) for one in (self._origin, *others)):
            self._earlier = EarlierOutput(job.path, job.format, named=job.named)

    @property
    def kept_edits(self) -> bool:
        return bool(self._earlier and self._earlier.kept_edits)

    def resume(self, graph: ArgumentMap, source: Path | None) -> ArgumentMap:
        """Return the map to work on, which has the edits that the file holds."""
        return self._earlier.resume(graph, source, alone=self._alone) if self._earlier else graph

    def check(self, content: IO[bytes]) -> None:
        """Raise a ``FormatError`` if the content must not replace the file."""
        content.seek(0)
        if self._earlier:
            self._earlier.check(content.read())
        elif job := self._rewritten:
            check_remarks(files.load(self.path, may_be_empty=True), job.input.format, content.read(), job.format)

    def write(self, content: IO[bytes]) -> None:
        content.seek(0)
        with files.replacing(self.path) as stream:
            shutil.copyfileobj(content, stream)
        if self._origin and not (self._earlier and self._earlier.was_used):
            stamps.stamp(self.path, self._origin)


def _origins(job: Job, graph: ArgumentMap | None) -> list[str]:
    """Return the origin to stamp the output with, and then the others whose untouched outputs it may replace.

    In a folder that is only the same input. A file that the user named may have come from any input, except that a
    plain map does not replace unread what came from an enriched one, which may be the only copy of its edits.
    """
    source = str(job.input.path.absolute()) if job.input.path else "standard input"
    if not job.named:
        return [source]
    if graph is not None and any("reconstruction" in data for data in graph.nodes.values()):
        return [_ENRICHED, _PLAIN, source]
    return [_PLAIN, source]
