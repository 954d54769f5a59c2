"""One row a relation, as JSON Lines or CSV."""

from argrecon.model.format import Format
from argrecon_adapters.table import jsonl

JSONL = Format(
    "JSON Lines, one row a relation",
    (".jsonl", ".ndjson", ".json"),
    jsonl.read,
    jsonl.write,
    holds_annotations=True,
    recognise=jsonl.recognise,
    needs_id=True,
    joinable=True,
)
