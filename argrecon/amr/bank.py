"""Read files of sentences with their graphs, for training and evaluation."""

import gzip
import json
from pathlib import Path
from typing import NamedTuple

import penman

from argrecon.errors import FormatError


class Row(NamedTuple):
    """A sentence, its graph as written, and the corpus that it comes from."""

    sentence: str
    tree: penman.Tree
    source: str


def read_rows(file: Path) -> list[Row]:
    """Read JSON Lines, gzipped or not, with the keys `sentence`, `amr` and optionally `source`."""
    try:
        content = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        records = (json.loads(line) for line in content.splitlines() if line.strip())
        rows = [Row(record["sentence"], penman.parse(record["amr"]), record.get("source", "")) for record in records]
    except (OSError, EOFError, ValueError, KeyError, TypeError, penman.DecodeError) as error:
        cause = " ".join(str(error).split())
        raise FormatError(f'expected JSON Lines with "sentence" and "amr" ({cause})', file=str(file)) from error
    if not rows:
        raise FormatError("the file has no sentences", file=str(file))
    return rows
