"""Runs the pipeline on the workers of a Dask scheduler. They get steps and give results, and never see a file."""

import os
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

from argrecon.errors import ArgreconError
from argrecon.neural.models import Models
from argrecon.neural.store.answers import in_batches
from argrecon.reconstruct.models import identity, models_for
from argrecon.reconstruct.pipeline import reconstruct
from argrecon.reconstruct.settings import Settings
from argrecon.reconstruct.steps import Result, Step

TASK = 64  # relations: enough for full batches, and little to redo when a worker is lost
SMALLEST_TASK = 8
CONNECT_SECONDS = 30
_TURN = threading.Lock()  # a worker's threads share its models, so its tasks take turns


class Cluster:
    def __init__(self, settings: Settings) -> None:
        self._address = str(settings.scheduler)
        self._settings = _for_workers(settings)

    @property
    def workers(self) -> int:
        """How many there are now. A batch system adds and removes them during a run."""
        try:
            return max(1, len(self._client.nthreads()))
        except OSError as error:
            raise self._lost() from error

    def execute(self, steps: list[Step], expected: str) -> Iterator[tuple[list[Step], list[Result]]]:
        """Yield batches as they are finished. ``expected`` is the identity of the code and the models."""
        size = min(TASK, max(SMALLEST_TASK, len(steps) // (4 * self.workers)))
        from distributed import KilledWorker, as_completed

        submit = partial(self._client.submit, _work, pure=False)
        tasks = {submit(_Task(batch), self._settings, expected): batch for batch in in_batches(steps, size)}
        try:
            for future in as_completed(tasks, loop=self._client.loop):  # type: ignore[no-untyped-call]
                yield tasks.pop(future), future.result()
        except KilledWorker as error:
            raise ArgreconError(
                f"{self._address}: workers keep dying; give each 4 GB of memory, and run again"
            ) from error
        except ImportError as error:
            raise ArgreconError(f"{self._address}: a worker failed ({error}); install argrecon on each") from error
        except (CancelledError, ConnectionError, TimeoutError) as error:
            raise self._lost() from error

    def _lost(self) -> ArgreconError:
        return ArgreconError(f"{self._address}: the scheduler was lost; run again, and what was done is kept")

    @cached_property
    def _client(self) -> Any:
        try:
            from distributed import Client
        except ImportError as error:
            raise ArgreconError('--scheduler needs Dask; install the extra with pip install ".[cluster]"') from error
        try:
            client: Any = Client(self._address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, TypeError) as error:
            raise ArgreconError(f"{self._address}: no Dask scheduler answers; give one as tcp://HOST:PORT") from error
        if not client.nthreads():
            print(f"Waiting for a worker to join {self._address}.", file=sys.stderr)
        return client


class _Task:
    """Keeps the steps whole: Dask would search a list for futures, and log its texts when a task fails."""

    def __init__(self, steps: list[Step]) -> None:
        self.steps = steps


def _for_workers(settings: Settings) -> Settings:
    """A worker starts in another folder. It keeps no answers on disk, where many would queue for one file."""
    local = ["judge", "embedder", "parser", *["generator"] * (settings.endpoint is None)]
    named = {key: Path(name).expanduser() for key in local if (name := getattr(settings, key))}
    folders: dict[str, Any] = {key: folder.resolve() for key, folder in named.items() if folder.is_dir()}
    return replace(settings, scheduler=None, cache=False, **folders)


def _work(task: _Task, settings: Settings, expected: str) -> list[Result]:
    with _TURN:
        return reconstruct(task.steps, _models(settings, expected), settings)


@lru_cache(maxsize=1)
def _models(settings: Settings, expected: str) -> Models:
    from distributed import get_worker

    if identity(settings, models := models_for(settings)) != expected:
        raise ArgreconError("a worker has another release of argrecon, or other models; install the same on each")
    os.environ["OMP_NUM_THREADS"] = str(get_worker().state.nthreads)  # Dask sets 1, and no runtime has read it yet
    return models
