"""The opening of a text, its comments, and errors at its lines."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from argrecon.errors import FormatError
from argrecon.model import Source
from argrecon.model.decoding import decode_lines


def head(data: bytes) -> str:
    """Return the beginning of the text, without leading space, for recognising a format. It never fails."""
    return data[: 2**16].decode(json.detect_encoding(data), errors="replace").lstrip()


def comments_by(pattern: str) -> Callable[[Source], list[str]]:
    """Return a format's ``remarks``, from a pattern whose one group is a comment."""
    return lambda source: re.findall(pattern, decode_lines(source.data))


@contextmanager
def at_line(line: int | None, row: int | None = None) -> Iterator[None]:
    """Give the errors raised inside a line or, failing that, a row's number."""
    try:
        yield
    except FormatError as error:
        raise FormatError(error.cause if line else f"row {row}: {error.cause}", line=line) from None
