"""Remembers answers on disk as they come, so that no text goes through a model twice and a stopped run resumes."""

import hashlib
import json
import os
import sqlite3
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_cache_path
from tqdm import tqdm

from argrecon.errors import ArgreconError

Item = TypeVar("Item", bound=Hashable)
RECENT = 10_000  # answers that are kept in memory when none may be kept on disk


def cache_folder() -> Path:
    folder = Path(os.environ.get("ARGRECON_CACHE") or user_cache_path("argrecon")).expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def digest(*parts: object) -> str:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=12).hexdigest()


def fingerprint(*folders: Path, pattern: str = "*") -> str:
    """Identify folders by their contents, wherever they lie. A download from the hub is known by its revision."""
    return digest(
        [
            folder.name
            if folder.parent.name == "snapshots" and folder.parent.parent.name.startswith("models--")
            else sorted(_checksum(file) for file in folder.glob(pattern) if file.is_file())
            for folder in folders
        ]
    )


def _checksum(file: Path) -> tuple[str, str]:
    with file.open("rb") as stream:
        return file.name, hashlib.file_digest(stream, "sha256").hexdigest()


def in_batches(items: list[Item], size: int) -> Iterator[list[Item]]:
    """Cut the items into batches of at most ``size``, with no small one left over."""
    count = -(-len(items) // size)
    return (items[at * len(items) // count : (at + 1) * len(items) // count] for at in range(count))


class Cache:
    """Holds a JSON value for each item and model. ``model`` names all that the value depends on besides the item."""

    def __init__(self, on_disk: bool = True) -> None:
        self._store = _Disk() if on_disk else _Memory()

    def map(
        self,
        model: str,
        compute: Callable[[list[Item]], Sequence[Any]],
        items: Sequence[Item],
        label: str,
        size: int,
        key: Callable[[Item], object] = lambda item: item,
    ) -> list[Any]:
        """Return ``compute``'s value for each item, computing the missing ones in batches of like length."""

        def run(missing: list[Item]) -> Iterator[dict[Item, Any]]:
            for batch in in_batches(sorted(missing, key=lambda item: len(str(item))), size):
                yield dict(zip(batch, compute(batch), strict=True))

        return self.start(model, run, items, label, key)()

    def start(
        self,
        model: str,
        run: Callable[[list[Item]], Iterable[dict[Item, Any]]],
        items: Sequence[Item],
        label: str,
        key: Callable[[Item], object] = lambda item: item,
    ) -> Callable[[], list[Any]]:
        """Hand the missing items to ``run``, which yields their values in any order. Return a wait for all values."""
        keys = {item: digest(model, key(item)) for item in items}
        found = self._store.get(keys.values())
        missing = [item for item in keys if keys[item] not in found]
        batches = run(missing) if missing else ()

        def finish() -> list[Any]:
            with tqdm(total=len(missing), desc=label, leave=False, delay=1, disable=None) as progress:
                for batch in batches:
                    values = {keys[item]: json.dumps(value, separators=(",", ":")) for item, value in batch.items()}
                    self._store.put(values)
                    found.update(values)
                    progress.update(len(batch))
            return [json.loads(found[keys[item]]) for item in items]

        return finish


class _Disk:
    """SQLite makes each batch whole or absent, and lets runs take turns."""

    def get(self, keys: Iterable[str]) -> dict[str, str]:
        with self._database() as database:
            query = "SELECT key, value FROM answers WHERE key IN (SELECT value FROM json_each(?))"
            return dict(database.execute(query, [json.dumps(list(keys))]))

    def put(self, values: dict[str, str]) -> None:
        with self._database() as database, database:
            database.executemany("INSERT OR IGNORE INTO answers VALUES (?, ?)", values.items())

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        file = cache_folder() / "answers.sqlite"
        try:
            with closing(sqlite3.connect(file, timeout=120)) as database:
                database.execute("PRAGMA synchronous = NORMAL")
                database.execute("CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, value TEXT)")
                yield database
        except sqlite3.OperationalError as error:
            way_out = "see that it has room and may be written, or set ARGRECON_CACHE to another folder"
            raise ArgreconError(f"{file}: {error}; {way_out}") from error
        except sqlite3.Error as error:
            raise ArgreconError(f"{file}: {error}; delete this cache, or pass --no-cache") from error


class _Memory:
    def __init__(self) -> None:
        self._values: OrderedDict[str, str] = OrderedDict()

    def get(self, keys: Iterable[str]) -> dict[str, str]:
        return {key: self._values[key] for key in keys if key in self._values}

    def put(self, values: dict[str, str]) -> None:
        self._values.update(values)
        while len(self._values) > RECENT:
            self._values.popitem(last=False)
