"""One row a relation, as JSON Lines, CSV or TSV."""

from functools import partial

from argrecon.model import Format
from argrecon.model.format import Join
from argrecon_adapters.table import from_csv, jsonl, to_csv


def _delimited(description: str, suffix: str, separator: str) -> Format:
    return Format(
        description,
        (suffix,),
        from_csv.read,
        partial(to_csv.write, separator=separator),
        holds_annotations=True,
        recognise=from_csv.recognise,
        needs_id=True,
        join=Join(to_csv.cells_of, partial(to_csv.joined, separator=separator)),
    )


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
CSV = _delimited("The same rows, for spreadsheets", ".csv", ",")
TSV = _delimited("The same rows, with tabs", ".tsv", "\t")
