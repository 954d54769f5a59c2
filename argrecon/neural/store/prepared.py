"""Keeps each base model on disk in the form that its runtime loads. One that is damaged is made again."""

import json
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from argrecon.io.files import replacing
from argrecon.neural.store.checkpoint import RUNTIME, Checkpoint
from argrecon.neural.store.fingerprints import checksum, digest, fingerprint
from argrecon.neural.store.folder import MODELS, cache_folder

LOCK = "preparing.lock"
MANIFEST = "manifest.json"  # the model's name and each file's checksum. It is written last


def folder_of(checkpoint: Checkpoint) -> Path:
    return cache_folder() / MODELS / digest(RUNTIME, fingerprint(checkpoint.base))


def ensure(folder: Path, model: str, write: Callable[[], None]) -> None:
    """Have ``write`` fill the model's folder, unless it is whole."""
    if _is_whole(folder):
        return
    folder.parent.mkdir(exist_ok=True)
    with FileLock(folder.with_name(LOCK)):
        if _is_whole(folder):  # another run was at it
            return
        when = "again, as it was damaged" if (folder / MANIFEST).exists() else "once"
        print(f"Preparing {model} ({when}).", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        try:
            write()
        except BaseException:
            shutil.rmtree(folder)
            raise
        manifest = {"model": model, "files": {file.name: checksum(file) for file in folder.iterdir()}}
        with replacing(folder / MANIFEST) as stream:
            stream.write(json.dumps(manifest).encode())


def name_of(folder: Path) -> str | None:
    """Return the model that a folder was prepared from, or None if it holds none."""
    try:
        return str(json.loads((folder / MANIFEST).read_bytes())["model"])
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _is_whole(folder: Path) -> bool:
    try:
        files = json.loads((folder / MANIFEST).read_bytes())["files"]
        return all(checksum(folder / name) == expected for name, expected in files.items())
    except (OSError, ValueError, KeyError, TypeError):
        return False
