"""Bytes in and out: a limit on what is read, and outputs that are either whole or absent."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from argrecon.errors import FormatError
from argrecon.model import Source

MAX_BYTES = 512 * 2**20
_TOO_LARGE = f"larger than the limit of {MAX_BYTES // 2**20} MiB; split it into smaller files"


def load(file: Path | IO[Any], *, may_be_empty: bool = False) -> Source:
    """Return all of a path, or the rest of an open file."""
    if isinstance(file, Path):
        with file.open("rb", buffering=0) as stream:
            if os.fstat(stream.fileno()).st_size > MAX_BYTES:
                raise FormatError(_TOO_LARGE)
            source = Source(_drain(stream), file)
    else:
        source = Source(_drain(file), path_of(file))
    if not may_be_empty and (not source.data or source.data.isspace()):
        raise FormatError("the file is empty")
    return source


def _drain(stream: IO[Any]) -> bytes:
    data = bytearray()
    while block := stream.read(2**16):
        data += block.encode() if isinstance(block, str) else block
        if len(data) > MAX_BYTES:
            raise FormatError(_TOO_LARGE)
    return bytes(data)


def path_of(stream: IO[Any]) -> Path | None:
    """Return the path of an open file, or None for a pipe or a buffer."""
    name = getattr(stream, "name", None)
    return Path(name) if isinstance(name, str) and not name.startswith("<") else None


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Open a file that takes the place of ``path`` only once it is complete."""
    exists = os.path.lexists(path)
    if exists and path.exists() and not path.is_file():  # a device or a pipe can't be replaced
        with path.open("wb") as stream:
            yield stream
        return
    if exists and path.is_symlink():
        path = Path(os.path.realpath(path))
    if not (folder := path.parent).is_dir():
        folder.mkdir(parents=True, exist_ok=True)
    partial = folder / f".argrecon-{os.urandom(6).hex()}.partial"
    try:
        with partial.open("xb") as stream:
            yield stream
        if exists and path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    except BaseException as error:
        partial.unlink(missing_ok=True)
        if isinstance(error, OSError) and error.filename in (None, str(partial)):
            error.filename = str(path)
        raise


def identity(path: Path) -> tuple[int, int] | None:
    """Return what all the names of one file share, or None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def is_older(path: Path, other: Path) -> bool:
    """Tell whether a file was last saved, moved or copied before another was last saved."""
    status = path.stat()
    return max(status.st_mtime_ns, status.st_ctime_ns) < other.stat().st_mtime_ns


def check_writable(paths: Iterable[Path]) -> None:
    """Fail now, rather than after a long run, if one of these files can't be written."""
    folders = set()
    for path in paths:
        if not os.path.lexists(path):
            folders.add(path.parent)
        elif path.is_dir():
            raise FormatError("is a folder, so the output can't be written there", file=str(path))
        elif path.is_file() and not path.is_symlink():
            _check_access(path)
            folders.add(path.parent)
    for folder in sorted(folders):
        nearest = next(place for place in (folder, *folder.parents) if os.path.lexists(place))
        if not nearest.is_dir():
            raise FormatError("is a file, but the output needs a folder of that name", file=str(nearest))
        _check_access(nearest)


def _check_access(path: Path) -> None:
    if not os.access(path, os.W_OK):
        raise FormatError("no permission to write here; choose another output", file=str(path))


@contextmanager
def naming(file: object) -> Iterator[None]:
    """Add a file's name to the format errors raised inside."""
    try:
        yield
    except FormatError as error:
        if error.file is None and file is not None:
            error.file = str(file)
        raise
