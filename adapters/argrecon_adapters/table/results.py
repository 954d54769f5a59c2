"""The columns that hold a reconstruction, and how an edit is known in a row that has lost its ``argrecon`` column."""

from typing import get_args

from argrecon.model import FORMAT_VERSION, Report
from argrecon.model.annotations import Basis
from argrecon.model.schemes import SCHEMES
from argrecon.model.wording import checksum
from argrecon_adapters.common.json import Record
from argrecon_adapters.common.layer import STATUSES, give_columns, take_columns
from argrecon_adapters.table.columns import FINDINGS, VERDICT

CHECKSUM = "checksum"


def take_result(row: Record, layer: Record, report: Report) -> None:
    """Move a reconstruction's main parts from the layer into the row. A person's own findings move aside."""
    result = take_columns(layer, "reconstruction", (*VERDICT, *FINDINGS))
    if not result:
        return
    report.lost["cells that the results replace"] += sum(row[key] is not None for key in VERDICT)
    for key in FINDINGS:
        if row.get(key) is not None:
            row[f"given_{key}"], row[key] = row[key], None
    row |= dict.fromkeys(VERDICT) | result


def give_result(cells: Record, layer: Record, version: float | None) -> None:
    """Undo ``take_result``, in a row that has a status. ``version`` is None where the layer is gone."""
    if not (isinstance(status := cells.get("status"), str) and status.strip().lower() in STATUSES):
        return
    result = {key: cells.pop(key) for key in VERDICT if key in cells}
    result = {key: value.strip().lower() if isinstance(value, str) else value for key, value in result.items()}
    if (version or FORMAT_VERSION) > 1:
        is_ours = {
            "basis": cells.get("basis") in get_args(Basis),
            "fallacy": isinstance(cells.get("fallacy"), str),
            "questions": isinstance(cells.get("questions"), list),
            "scheme": version is None and "scheme_name" not in cells and cells.get("scheme") in tuple(SCHEMES),
        }
        result |= {key: cells.pop(key) for key, ours in is_ours.items() if ours}
    give_columns(layer, "reconstruction", result)


def implicit_cell(assumptions: list[Record]) -> list[Record]:
    """Return ``implicit_premises``. A generated one has a checksum, which is right while it and their number last."""
    items = [{"text": data["text"], "plausibility": None, **data["implicit"]} for data in assumptions]
    for item in items:
        if item.get("origin") == "generated":
            item[CHECKSUM] = checksum(item["text"], len(items))
    return items


def recall_assumed(relation: Record, assumptions: list[Record]) -> None:
    """Where the record of the judged premises is gone, make it from the checksums, so that an edit shows."""
    assumed = []
    is_known = False
    for data in assumptions:
        written = data["implicit"].pop(CHECKSUM, None)
        is_known |= written is not None
        is_same = data["implicit"]["origin"] != "generated" or written == checksum(data["text"], len(assumptions))
        assumed.append(data["text"] if is_same else "")
    if is_known and "reconstruction" in relation:
        relation["reconstruction"].setdefault("assumed", assumed)
