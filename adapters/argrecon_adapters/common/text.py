"""Bytes as text, and errors at its lines."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from argrecon.errors import FormatError


def decode(data: bytes) -> str:
    """Return UTF-8, UTF-16 or UTF-32 as text, without its byte-order mark. Line ends are left as they are."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        cause = "not UTF-8 text; save the file as UTF-8 (in a spreadsheet, as CSV UTF-8)"
        raise FormatError(cause, line=data.count(b"\n", 0, error.start) + 1) from None


def decode_lines(data: bytes) -> str:
    r"""Return the text with every line end as ``\n``."""
    return decode(data).replace("\r\n", "\n").replace("\r", "\n")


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
