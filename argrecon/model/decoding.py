"""Bytes as text: Unicode, or else Windows-1252, in which Excel and older Windows programs save."""

import math
from typing import TYPE_CHECKING

from argrecon.errors import FormatError
from argrecon.model.format import Report

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_WINDOWS = "cp1252"
# The first that fits is taken. Left to choose among all code pages, the library misreads one short text in two.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", _WINDOWS]
_GIBBERISH = 0.2  # the library's usual limit, which Greek or Russian exceeds when it is read as Windows-1252


def decode(data: bytes) -> str:
    r"""Return the text, without its byte-order mark. Line ends are left as they are.

    >>> decode(b"caf\xc3\xa9"), decode(b"The caf\xe9 is full.")
    ('café', 'The café is full.')
    """
    if (match := _match(data)) is None:
        raise FormatError("not UTF-8 or Windows-1252 text; save the file as UTF-8 (in a spreadsheet, as CSV UTF-8)")
    return str(match)


def decode_lines(data: bytes) -> str:
    r"""Return the text with every line end as ``\n``."""
    return decode(data).replace("\r\n", "\n").replace("\r", "\n")


def report_encoding(data: bytes, report: Report) -> None:
    """Name the encoding of bytes that are not Unicode, since it can only be presumed."""
    if data.isascii() or data.startswith(b"<?xml"):  # which declares its own
        return
    if (match := _match(data)) is not None and match.encoding == _WINDOWS:
        report.repaired["files that are not UTF-8, read as Windows-1252"] += 1


def _match(data: bytes) -> "CharsetMatch | None":
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    readable = (match for match in matches if match.encoding != _WINDOWS or match.chaos < _GIBBERISH)
    return min(readable, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
