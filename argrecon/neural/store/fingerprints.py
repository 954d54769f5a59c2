"""Short names for values, files and folders, which change when their contents do."""

import hashlib
import json
from pathlib import Path

from xxhash import xxh3_128


def digest(*parts: object) -> str:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=12).hexdigest()


def checksum(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, xxh3_128).hexdigest()


def fingerprint(*folders: Path, pattern: str = "*") -> str:
    """Identify folders by their contents, wherever they lie. A download from the hub is known by its revision."""
    return digest(
        [
            revision_of(folder)
            or sorted((file.name, checksum(file)) for file in folder.glob(pattern) if file.is_file())
            for folder in folders
        ]
    )


def revision_of(folder: Path) -> str | None:
    """Return the commit of a download from the hub, or None for any other folder."""
    is_snapshot = folder.parent.name == "snapshots" and folder.parent.parent.name.startswith("models--")
    return folder.name if is_snapshot else None
