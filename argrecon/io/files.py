"""Bytes in and out: a limit on what is read, and outputs that are either whole or absent."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from argrecon.errors import FormatError
from argrecon.model import Source

MAX_BYTES = 512 * 2**20
_TOO_LARGE = f"larger than the limit of {MAX_BYTES // 2**20} MiB; split it into smaller files"


def load(file: Path | IO[Any]) -> Source:
    """Return all of a path, or the rest of an open file."""
    if isinstance(file, Path):
        if file.stat().st_size > MAX_BYTES:
            raise FormatError(_TOO_LARGE)
        with file.open("rb") as stream:
            return Source(_drain(stream), file)
    return Source(_drain(file), path_of(file))


def _drain(stream: IO[Any]) -> bytes:
    data = bytearray()
    while block := stream.read(2**16):
        data += block.encode() if isinstance(block, str) else block
        if len(data) > MAX_BYTES:
            raise FormatError(_TOO_LARGE)
    if not data or data.isspace():
        raise FormatError("the file is empty")
    return bytes(data)


def path_of(stream: IO[Any]) -> Path | None:
    """Return the path of an open file, or None for a pipe or a buffer."""
    name = getattr(stream, "name", None)
    return Path(name) if isinstance(name, str) and not name.startswith("<") else None


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Open a file that takes the place of ``path`` only once it is complete."""
    if path.exists() and not path.is_file():  # a device or a pipe can't be replaced
        with path.open("wb") as stream:
            yield stream
        return
    if path.is_symlink():
        path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".argrecon-{os.urandom(6).hex()}.partial")
    try:
        with partial.open("xb") as stream:
            yield stream
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Fail now, rather than after a long run, if ``path`` can't be written."""
    nearest = next(place for place in (path, *path.parents) if place.exists())
    if nearest == path and path.is_dir():
        raise FormatError("is a folder, so the output can't be written there", file=str(path))
    if nearest != path and not nearest.is_dir():
        raise FormatError("is a file, but the output needs a folder of that name", file=str(nearest))
    if not os.access(nearest, os.W_OK):
        raise FormatError("no permission to write here; choose another output", file=str(nearest))


@contextmanager
def naming(file: object) -> Iterator[None]:
    """Add a file's name to the format errors raised inside."""
    try:
        yield
    except FormatError as error:
        if error.file is None and file is not None:
            error.file = str(file)
        raise
