"""Says on standard error how far a long job has come: as a bar on a terminal, and as a line now and then in a log."""

import sys
import time
from types import TracebackType
from typing import Any, Self

BAR_DELAY = 2  # seconds. A job that ends sooner shows nothing, and imports nothing for it
LINE_DELAY = 10
LINE_INTERVAL = 30


class Progress:
    """A context manager that counts things done, such as ``Progress("files", total=20)``."""

    def __init__(self, label: str, total: int | None = None) -> None:
        self._label, self._total, self._done = label, total, 0
        self._on_terminal = bool(sys.stderr and sys.stderr.isatty())
        self._start = time.monotonic()
        self._due = self._start + (BAR_DELAY if self._on_terminal else LINE_DELAY)
        self._bar: Any = None

    def advance(self, count: int = 1) -> None:
        """Count some more as done. A count of 0 shows that the job is still at work."""
        self._done += count
        if (now := time.monotonic()) < self._due:
            return
        from tqdm import tqdm

        if not self._on_terminal:
            of_total = f" of {self._total:,}" if self._total else ""
            elapsed = tqdm.format_interval(now - self._start)
            print(f"argrecon: {self._label}: {self._done:,}{of_total} after {elapsed}", file=sys.stderr, flush=True)
            self._due = now + LINE_INTERVAL
        elif self._bar is None:
            self._bar = tqdm(desc=self._label, total=self._total, initial=self._done, leave=False, miniters=0)
        else:
            self._bar.update(count)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        if self._bar is not None:
            self._bar.close()
