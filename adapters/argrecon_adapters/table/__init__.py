"""One row a relation, as JSON Lines, CSV or TSV."""

from collections.abc import Callable
from functools import partial
from typing import Any

from argrecon.model.format import Format, Join, deferred


def _in(name: str) -> Callable[..., Any]:
    return deferred(f"argrecon_adapters.table.{name}")


def _delimited(description: str, suffix: str, separator: str) -> Format:
    return Format(
        description,
        (suffix,),
        _in("from_csv:read"),
        partial(_in("to_csv:write"), separator),
        holds_annotations=True,
        recognise=_in("from_csv:recognise"),
        remarks=_in("from_csv:remarks"),
        needs_id=True,
        join=Join(_in("to_csv:cells_of"), partial(_in("to_csv:joined"), separator)),
    )


JSONL = Format(
    "JSON Lines, one row a relation",
    (".jsonl", ".ndjson", ".json"),
    _in("jsonl:read"),
    _in("jsonl:write"),
    holds_annotations=True,
    recognise=_in("jsonl:recognise"),
    remarks=_in("jsonl:remarks"),
    needs_id=True,
    join=Join(_in("jsonl:write"), always=True),
)
CSV = _delimited("The same rows, for spreadsheets", ".csv", ",")
TSV = _delimited("The same rows, with tabs", ".tsv", "\t")
