"""The strengths that a page shows and what they lean on, worked out on a copy of the map."""

from dataclasses import dataclass

from argrecon.model import ArgumentMap
from argrecon.strength import Influence, strongest_influences
from argrecon.strength.recorded import agrees_with, scored_with, strengths_under

INFLUENCES = 6  # are kept for each statement


@dataclass(frozen=True)
class Weights:
    semantics: str
    strengths: dict[str, float]
    influences: dict[str, list[Influence]]
    stale: bool  # the map has strengths that no semantics gives, as after an edit


def weigh(graph: ArgumentMap) -> Weights:
    semantics = scored_with(graph)
    strengths, influences = strengths_under(graph, semantics), strongest_influences(graph, semantics, count=INFLUENCES)
    return Weights(semantics, strengths, influences, not agrees_with(graph, strengths))
