"""Remembers answers on disk as they come, so that no text goes through a model twice and a stopped run resumes."""

import json
import sqlite3
import sys
import zlib
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import closing
from typing import Any, TypeVar

from argrecon.errors import ArgreconError
from argrecon.neural.store.fingerprints import digest
from argrecon.neural.store.folder import ANSWERS, cache_folder
from argrecon.progress import Progress

Item = TypeVar("Item", bound=Hashable)
RECENT = 10_000  # answers that are kept in memory when none may be kept on disk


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

        return self.gather(model, run, items, label, key)

    def gather(
        self,
        model: str,
        run: Callable[[list[Item]], Iterable[dict[Item, Any]]],
        items: Sequence[Item],
        label: str,
        key: Callable[[Item], object] = lambda item: item,
        keep: Callable[[Any], bool] = lambda value: True,
    ) -> list[Any]:
        """Return each item's value. ``run`` yields those of the missing items, in any order."""
        keys = {item: digest(model, key(item)) for item in items}
        found = self._store.get(keys.values())
        missing = [item for item in keys if keys[item] not in found]
        with Progress(label, len(missing)) as progress:
            for batch in run(missing) if missing else ():
                found |= {keys[item]: json.dumps(value, separators=(",", ":")) for item, value in batch.items()}
                self._store.put({keys[item]: found[keys[item]] for item, value in batch.items() if keep(value)})
                progress.advance(len(batch))
        return [json.loads(found[keys[item]]) for item in items]


class _Disk:
    """SQLite makes each batch whole or absent, and lets runs take turns. A damaged answer counts as missing."""

    def get(self, keys: Iterable[str]) -> dict[str, str]:
        query = "SELECT key, CAST(value AS BLOB), sum FROM checked WHERE key IN (SELECT value FROM json_each(?))"
        rows = self._execute(query, [[json.dumps(list(keys))]])
        return {key: value.decode() for key, value, stored in rows if value and zlib.crc32(value) == stored}

    def put(self, values: dict[str, str]) -> None:
        rows = [[key, value, zlib.crc32(value.encode())] for key, value in values.items()]
        self._execute("INSERT OR REPLACE INTO checked VALUES (?, ?, ?)", rows)

    def _execute(self, statement: str, bindings: list[list[Any]], *, repair: bool = True) -> list[Any]:
        file = cache_folder() / ANSWERS
        try:
            with closing(sqlite3.connect(file, timeout=120)) as database, database:
                database.execute("PRAGMA synchronous = NORMAL")
                database.execute("CREATE TABLE IF NOT EXISTS checked (key TEXT PRIMARY KEY, value TEXT, sum INTEGER)")
                return [row for values in bindings for row in database.execute(statement, values)]
        except sqlite3.Error as error:
            if not repair or not error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                way_out = "see that it has room and may be written, or set ARGRECON_CACHE to another folder"
                raise ArgreconError(f"{file}: {error}; {way_out}") from error
        print(f"Starting {file} again, as it was damaged.", file=sys.stderr)
        file.unlink(missing_ok=True)
        return self._execute(statement, bindings, repair=False)


class _Memory:
    def __init__(self) -> None:
        self._values: OrderedDict[str, str] = OrderedDict()

    def get(self, keys: Iterable[str]) -> dict[str, str]:
        return {key: self._values[key] for key in keys if key in self._values}

    def put(self, values: dict[str, str]) -> None:
        self._values.update(values)
        while len(self._values) > RECENT:
            self._values.popitem(last=False)
