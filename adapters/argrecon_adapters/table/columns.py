"""The columns of a table, and the ways in which people spell them."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from argrecon_adapters.common.json import Record
from argrecon_adapters.common.layer import LAYER
from argrecon_adapters.table.scores import SCORE_COLUMNS, score_column

VERDICT = ("verdict", "status", "plausibility")
FINDINGS = ("basis", "fallacy", "questions")
"""The parts of a reconstruction that have columns. Version 1 had no findings, so there such a column is a person's."""

COLUMNS = (
    *("document", "id", "relation", "premises", "claim", "topic", "implicit_premises", *VERDICT, "target"),
    *("basis", "fallacy", "scheme", "scheme_name", "speaker", "claim_speaker", "language"),
    *("premise_spans", "claim_span"),
)
"""The columns that every row is written with."""

OURS = frozenset({*COLUMNS, *FINDINGS, LAYER})
ROLES = {"premises": "premise-{}", "claim": "claim", "implicit_premises": "implicit-{}"}
"""The columns that hold statements, and how the ids of those statements end."""

_SPELLINGS = {name: name for name in OURS} | {
    "premise": "premises",
    "implicit_premise": "implicit_premises",
    "base_score": "base_score",
    "basescore": "base_score",
}


@lru_cache(maxsize=1024)
def column_name(name: str) -> str:
    """Return the proper spelling of one of our columns, and any other name as it is."""
    return _SPELLINGS.get(re.sub(r"[\s-]+", "_", name.strip().lower())) or score_column(name) or name


def own_cells(rows: Iterable[tuple[int | None, Record]]) -> Iterator[str]:
    """Yield what stands in the columns that people added."""
    for _, row in rows:
        for key, value in row.items():
            if value is not None and (name := column_name(key)) not in OURS and name not in SCORE_COLUMNS:
                yield str(value)
