"""What commands.py and enrich.py share: a cache with no answers, and the measures of a whole process."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from argrecon.neural.store.folder import cache_folder

ARGRECON = str(Path(sys.executable).with_name("argrecon"))


class Usage(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    output: str

    def __str__(self):
        return f"{self.wall:.2f} s | {self.cpu:.2f} s | {self.megabytes:,.0f} MB"


def cold_cache(work: Path) -> Path:
    """Return a new cache folder that shares the prepared models of the usual one."""
    folder = Path(tempfile.mkdtemp(dir=work))
    (models := cache_folder() / "models").mkdir(exist_ok=True)
    (folder / "models").symlink_to(models)
    return folder


def measure(command: list, cache: Path, allowed: tuple[int, ...] = (0,)) -> Usage:
    """A child starts at its parent's peak memory, so call this before anything large is loaded."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("MALLOC_")}
    environment["ARGRECON_CACHE"] = str(cache)
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        output.seek(max(0, output.tell() - 2000))
        tail = output.read().decode(errors="replace")
    if os.waitstatus_to_exitcode(status) not in allowed:
        sys.exit(f"failed: {command}\n{tail}")
    return Usage(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, tail)
