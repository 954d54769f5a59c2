"""The opening of a text, and errors at its lines."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from argrecon.errors import FormatError


def head(data: bytes) -> str:
    """Return the beginning of the text, without leading space, for recognising a format. It never fails."""
    return data[: 2**16].decode(json.detect_encoding(data), errors="replace").lstrip()


@contextmanager
def at_line(line: int | None, row: int | None = None) -> Iterator[None]:
    """Give the errors raised inside a line or, failing that, a row's number."""
    try:
        yield
    except FormatError as error:
        raise FormatError(error.cause if line else f"row {row}: {error.cause}", line=line) from None
