"""Tells an output that is just as argrecon wrote it, in any format, without keeping a list of them anywhere.

The last digits of the file's modification time are set to a checksum of its size and its origin. Saving the file
changes them. A file with no stamp is not assumed to be edited, but is read to find out, so a copy, a checkout or a file
system with coarse times costs only time.
"""

import os
import zlib
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG

_TICK = 100  # nanoseconds, the finest that Windows keeps
_PERIOD = 10_000_000  # the time is put back by less than this, which no build tool notices


def stamp(path: Path, origin: str) -> None:
    with suppress(OSError):
        if S_ISREG((status := path.stat()).st_mode):
            modified = status.st_mtime_ns - (status.st_mtime_ns - _digits(status, origin)) % _PERIOD
            os.utime(path, ns=(status.st_atime_ns, modified))


def is_stamped(path: Path, origin: str) -> bool:
    status = path.stat()
    return status.st_mtime_ns % _PERIOD == _digits(status, origin)


def _digits(status: os.stat_result, origin: str) -> int:
    checksum = zlib.crc32(os.fsencode(f"{status.st_size} {origin}"))
    return _TICK * (1 + checksum % (_PERIOD // _TICK - 1))
