"""One row a relation, as JSON Lines or CSV."""

from argrecon.model import Format
from argrecon.model.format import Join
from argrecon_adapters.table import csv, jsonl

JSONL = Format(
    "JSON Lines, one row a relation",
    (".jsonl", ".ndjson", ".json"),
    jsonl.read,
    jsonl.write,
    holds_annotations=True,
    recognise=jsonl.recognise,
    needs_id=True,
    join=Join(jsonl.write, always=True),
)
CSV = Format(
    "The same rows, for spreadsheets",
    (".csv", ".tsv"),
    csv.read,
    csv.write,
    holds_annotations=True,
    recognise=csv.recognise,
    needs_id=True,
)
