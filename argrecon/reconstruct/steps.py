"""Takes from a map what a method needs to judge each relation."""

from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import normalize

import networkx as nx

from argrecon import thresholds
from argrecon.language.english import foreign_language
from argrecon.language.grammar import formalise
from argrecon.logic.formula import has_form
from argrecon.model import (
    RELATIONS,
    UTTERANCES,
    ArgumentMap,
    Kind,
    Reconstruction,
    Verdict,
    premises,
    relation_type,
    targets,
)


class Segment(NamedTuple):
    """A statement as written, and the statement before it, which may explain its pronouns."""

    text: str
    neighbour: str = ""


@dataclass(frozen=True)
class Step:
    """One relation. Aimed at another relation, its ``claim`` is that relation's premises."""

    relation: str | None  # "support", "attack", or None to have it predicted
    premises: tuple[Segment, ...]
    claim: tuple[Segment, ...]
    topic: str = ""
    aimed_at: str | None = None  # the type of the relation that it is aimed at
    beyond: tuple[Segment, ...] = ()  # what that relation bears on
    given: tuple[str, ...] = ()  # implicit premises to judge
    generate: bool = True  # whether to write new ones instead

    @property
    def sides(self) -> tuple[str, ...]:
        return (self.relation,) if self.relation else ("support", "attack")

    @property
    def segments(self) -> tuple[Segment, ...]:
        return self.premises + self.claim + self.beyond

    @property
    def length(self) -> int:
        return len(" ".join([written(self.segments), *self.given]))

    @property
    def excess(self) -> str | None:
        """Why it is too long for the models, if it is. The logic reads longer texts."""
        limit = thresholds.MAX_MODEL_CHARACTERS
        return (
            f"its texts have {self.length} characters, and the models read at most {limit}"
            if self.length > limit
            else None
        )


class Assumption(NamedTuple):
    text: str
    proved: bool
    plausibility: float | None = None


@dataclass(frozen=True)
class Result:
    reconstruction: Reconstruction
    assumptions: list[Assumption] = field(default_factory=list)


VERDICTS: dict[str, Verdict] = {"support": "entailment", "attack": "contradiction"}


def skipped(reason: str) -> Result:
    return Result({"status": "skipped", "verdict": None, "reason": reason})


def written(segments: tuple[Segment, ...]) -> str:
    return " ".join(segment.text for segment in segments)


class StepReader:
    def __init__(self, graph: ArgumentMap) -> None:
        self._graph = graph
        self._neighbours = _neighbours(graph)

    def read(self, relation: str) -> Step:
        graph, data = self._graph, self._graph.nodes[relation]
        aimed = self._aimed_at(relation)
        return Step(
            relation=None if data["kind"] == Kind.UNDECIDED else str(data["kind"]),
            premises=self._segments(premises(graph, relation)),
            claim=self._goal(relation),
            topic=str(data.get("topic") or graph.graph.get("topic") or "").replace("_", " "),
            aimed_at=(relation_type(graph, aimed) or "support") if aimed else None,
            beyond=self._goal(aimed) if aimed else (),
        )

    def obstacle(self, relation: str, step: Step) -> str | None:
        """Return the reason why a relation can't be judged, if there is one."""
        ends = targets(self._graph, relation)
        if not step.premises:
            return "it has no premise"
        if not ends:
            return "it has no target"
        if len(ends) > 1 and (step.relation != "support" or self._aimed_at(relation)):
            return "it has several targets; give each a relation of its own"
        if not step.claim:
            return "the relation that it is aimed at has no premise"
        if not all(any(map(str.isalnum, segment.text)) for segment in step.premises + step.claim):
            return "a premise or the target has no text"
        if set(ends) & set(premises(self._graph, relation)):
            return "its target is one of its own premises"
        if step.length > thresholds.MAX_LOGIC_CHARACTERS:
            return f"its texts have {step.length} characters, and at most {thresholds.MAX_LOGIC_CHARACTERS} are read"
        if step.excess and not _has_form(step):
            return step.excess
        if language := foreign_language(written(step.segments)):
            return f"its text is not English (it looks like '{language}'), and the models read only English"
        return None

    def _aimed_at(self, relation: str) -> str | None:
        return next(
            (end for end in targets(self._graph, relation) if self._graph.nodes[end]["kind"] in RELATIONS), None
        )

    def _goal(self, relation: str) -> tuple[Segment, ...]:
        aimed = self._aimed_at(relation)
        return self._segments(premises(self._graph, aimed) if aimed else targets(self._graph, relation))

    def _segments(self, nodes: list[str]) -> tuple[Segment, ...]:
        return tuple(Segment(_text(self._graph, node), self._neighbours.get(node, "")) for node in nodes)


def _has_form(step: Step) -> bool:
    read = formalise([premise.text for premise in step.premises], written(step.claim))
    return any(has_form(sentence.formula) for premise in read.premises for sentence in premise)


def _text(graph: ArgumentMap, node: str) -> str:
    return " ".join(normalize("NFC", graph.nodes[node].get("text") or "").split())


def _neighbours(graph: ArgumentMap) -> dict[str, str]:
    """Give each statement the text before it in its own part of the map, so that a table's rows stay apart."""
    part_of = {node: part for part, nodes in enumerate(nx.weakly_connected_components(graph)) for node in nodes}
    latest: dict[int, str] = {}
    neighbours = {}
    for node, data in graph.nodes(data=True):
        if data["kind"] in UTTERANCES and "implicit" not in data:
            neighbours[node] = latest.get(part_of[node], "")
            text = _text(graph, node)
            latest[part_of[node]] = text if len(text) <= thresholds.MAX_MODEL_CHARACTERS else ""
    return neighbours
