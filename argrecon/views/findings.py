"""What every view shows of a reconstruction. Of a stale one, that is nothing that the solver or a model said."""

from collections.abc import Mapping
from typing import Any

from argrecon.model import ArgumentMap

_SHOWN = ("status", "verdict", "plausibility", "basis", "fallacy", "reason", "note", "uncovered", "proof", "candidates")
_SHOWN_WHEN_STALE = ("status", "reason")


def result_of(data: Mapping[str, Any]) -> dict[str, Any]:
    """Return a relation's reconstruction, with its ``counterexample`` beside the ``fallacy`` that it shows."""
    whole = data.get("reconstruction", {})
    keys = _SHOWN_WHEN_STALE if whole.get("status") == "stale" else _SHOWN
    result = {key: whole[key] for key in keys if whole.get(key) is not None}
    if counterexample := result.get("proof", {}).get("counterexample"):
        result["counterexample"] = counterexample
    return result


def unaided_basis(result: Mapping[str, Any]) -> str | None:
    """Return what a step is proved by. A bridged one holds only if its assumption does, so it is not called proved."""
    return None if result.get("status") == "bridged" else result.get("basis")


def assumption_of(graph: ArgumentMap, node: str) -> dict[str, Any]:
    """Return an implicit premise's mark. A score that a person gave it does not go stale."""
    mark: dict[str, Any] = graph.nodes[node]["implicit"]
    if all(result_of(graph.nodes[relation]).get("status") != "stale" for relation in graph.succ[node]):
        return mark
    judged = ("proved",) if "scored_by" in mark else ("proved", "plausibility")
    return {key: value for key, value in mark.items() if key not in judged}


def weakest_assumptions(graph: ArgumentMap) -> list[str]:
    """Return the implicit premises, least plausible first, less those that close no gap and so are not relied on."""
    marks = {node: assumption_of(graph, node) for node, data in graph.nodes.items() if "implicit" in data}
    relied_on = (node for node, mark in marks.items() if "plausibility" in mark and mark.get("proved", True))
    return sorted(relied_on, key=lambda node: marks[node]["plausibility"])
