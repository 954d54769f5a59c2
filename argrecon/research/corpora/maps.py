"""The project's own model-written argument maps and rules. research/data/README.md describes them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from argrecon.language.posing import set_aside, sufficiency
from argrecon.research.corpora.rows import DATA, read_rows


@dataclass(frozen=True)
class Edge:
    """A posed relation with its rules. ``relation`` is "attack" for an undercut, whose claim is a sufficiency."""

    topic: str
    premise: str
    relation: str
    claim: str
    rules: list[str] = field(default_factory=list)
    plausibility: float = 1.0
    opposite_result: str | None = None
    undercut: bool = False


@dataclass(frozen=True)
class Text:
    topic: str
    units: list[dict[str, str]]
    edges: list[dict[str, Any]]
    unrelated: list[list[int]]

    def wording(self, units: list[int], resolved: bool) -> str:
        """Join some units, posed; ``resolved`` fills in their pronouns too."""
        chosen = (self.units[unit] for unit in units)
        return " ".join(set_aside(unit.get("alone", unit["text"]) if resolved else unit["text"]) for unit in chosen)

    def sufficiency_of(self, edge: dict[str, Any], resolved: bool) -> str:
        goal = self.edges[edge["target"]]["sources"] if edge["relation"] == "undercut" else [edge["target"]]
        return sufficiency(self.wording(edge["sources"], resolved), edge["relation"], self.wording(goal, resolved))

    def posed(self, edge: dict[str, Any], resolved: bool = True) -> Edge:
        undercut = edge["relation"] == "undercut"
        target = edge["target"]
        return Edge(
            topic=self.topic,
            premise=self.wording(edge["sources"], resolved),
            relation="attack" if undercut else edge["relation"],
            claim=self.sufficiency_of(self.edges[target], resolved) if undercut else self.wording([target], resolved),
            rules=edge["rules"],
            plausibility=edge["plausibility"],
            opposite_result=edge["opposite"],
            undercut=undercut,
        )


def read_texts(name: str) -> list[Text]:
    return [Text(row["topic"], row["units"], row["edges"], row["unrelated"]) for row in read_rows(DATA / name)]


def read_rules(file: Path) -> list[Edge]:
    return [
        Edge(
            row["topic"],
            set_aside(row["premise"]),
            row["relation"],
            set_aside(row["claim"]),
            [row["rule"]],
            row["plausibility"],
        )
        for row in read_rows(file)
    ]
