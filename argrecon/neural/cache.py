"""Remembers each model's answers on disk, so that no text goes through a model twice."""

import hashlib
import json
import os
import sqlite3
from collections.abc import Callable, Hashable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_cache_path
from tqdm import tqdm

from argrecon.errors import ArgreconError

Item = TypeVar("Item", bound=Hashable)


def cache_folder() -> Path:
    folder = Path(os.environ.get("ARGRECON_CACHE") or user_cache_path("argrecon"))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def digest(*parts: object) -> str:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=12).hexdigest()


def fingerprint(*folders: Path) -> str:
    """Identify some model folders by their files' real paths, sizes and times."""
    files = sorted(file.resolve() for folder in folders for file in folder.iterdir() if file.is_file())
    return digest([(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files])


class Cache:
    """With ``on_disk`` off, each distinct item of a call is still computed only once."""

    def __init__(self, on_disk: bool = True) -> None:
        self._file = cache_folder() / "answers.sqlite" if on_disk else ":memory:"

    def map(
        self, model: str, compute: Callable[[list[Item]], Sequence[Any]], items: Sequence[Item], label: str, size: int
    ) -> list[Any]:
        """Return ``compute``'s JSON value for each item, computing the missing ones in batches of like length."""
        keys = {item: digest(model, item) for item in items}
        try:
            with closing(sqlite3.connect(self._file, timeout=60)) as database:
                database.execute("PRAGMA synchronous = NORMAL")
                database.execute("CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID")
                query = "SELECT value FROM answers WHERE key = ?"
                found = {item: row[0] for item, key in keys.items() for row in database.execute(query, [key])}
                missing = sorted((item for item in keys if item not in found), key=lambda item: len(str(item)))
                with tqdm(total=len(missing), desc=label, leave=False, delay=1, disable=None) as progress:
                    for at in range(0, len(missing), size):
                        batch = missing[at : at + size]
                        found.update(zip(batch, map(json.dumps, compute(batch)), strict=True))
                        with database:
                            rows = [(keys[item], found[item]) for item in batch]
                            database.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?)", rows)
                        progress.update(len(batch))
        except sqlite3.Error as error:
            raise ArgreconError(f"{self._file}: {error}; delete this cache, or pass --no-cache") from error
        return [json.loads(found[item]) for item in items]
