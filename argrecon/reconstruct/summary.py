"""A few lines on what a run found: counts by status, and the weakest assumptions."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import get_args

from argrecon.model import ArgumentMap, Status, implicit_premises, relations

WEAKEST = 3


class Summary:
    def __init__(self) -> None:
        self._statuses: Counter[str] = Counter()
        self._skipped: Counter[str] = Counter()
        self._weakest: list[tuple[float, str, str]] = []

    def add(self, graphs: Iterable[ArgumentMap]) -> None:
        for graph in graphs:
            for relation in relations(graph):
                data = graph.nodes[relation]
                result = data["reconstruction"]
                self._statuses[result["status"]] += 1
                if result["status"] == "skipped":
                    self._skipped[result.get("reason", "no reason is recorded")] += 1
                place = f"{data.get('document') or graph.graph.get('id') or ''} {relation}".strip()
                for premise in (graph.nodes[node] for node in implicit_premises(graph, relation)):
                    if premise["implicit"].get("proved") and "plausibility" in premise["implicit"]:
                        self._weakest.append((premise["implicit"]["plausibility"], place, premise["text"]))
        self._weakest = sorted(self._weakest)[:WEAKEST]

    def lines(self) -> Iterator[str]:
        if total := self._statuses.total():
            counts = ", ".join(f"{self._statuses[name]} {name}" for name in get_args(Status) if self._statuses[name])
            yield f"{total} relation{'s' * (total != 1)}: {counts}"
        for reason, count in self._skipped.most_common(WEAKEST):
            yield f"  {count} skipped: {reason}"
        if self._weakest:
            yield "Weakest assumptions:"
        for plausibility, place, text in self._weakest:
            yield f"  {plausibility:.2f}  {place}: {text}"
