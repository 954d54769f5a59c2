"""Builds and scores the map of each claim."""

from collections.abc import Iterator, Sequence
from typing import Any

from argrecon.language.english import foreign_language
from argrecon.model import ArgumentMap, Kind
from argrecon.strength import score
from argrecon.strength.verdict import THIRDS, Thresholds
from argrecon.verification.arguments import Reason, write_arguments
from argrecon.verification.claims import Claim
from argrecon.verification.grounding import Retriever
from argrecon.verification.models import arguing_models, scorers_for
from argrecon.verification.settings import VerifySettings

CLAIM = "claim"  # the id of its node
CHUNK = 128  # claims
DECIMALS = 4  # of a base score
IRRELEVANT = 0.15  # a passage that bears less than this is no argument


class Verifier:
    def __init__(self, settings: VerifySettings) -> None:
        self._depth, self._models, self._scorers = settings.depth, arguing_models(settings), scorers_for(settings)
        self._retrieve = Retriever(self._models.embedder, settings.passages)
        if isinstance(settings.thresholds, str):
            self._thresholds = self._scorers.fitted
        else:
            self._thresholds = Thresholds(*settings.thresholds) if settings.thresholds else THIRDS

    def __call__(self, claims: Sequence[Claim]) -> Iterator[ArgumentMap]:
        for at in range(0, len(claims), CHUNK):
            chunk = [(claim, self._start(claim)) for claim in claims[at : at + CHUNK]]
            english = [(claim, graph) for claim, graph in chunk if _is_english(claim.text, graph)]
            self._quote([(claim, graph) for claim, graph in english if claim.evidence])
            self._argue([graph for claim, graph in english if not claim.evidence])
            yield from (score(graph) for _, graph in chunk)

    def _start(self, claim: Claim) -> ArgumentMap:
        graph = ArgumentMap(id=str(claim.id))
        record = {"id": claim.id, "thresholds": [self._thresholds.low, self._thresholds.high]}
        graph.add_node(CLAIM, kind=Kind.STATEMENT, text=claim.text, base_score=0.5, verification=record)
        return graph

    def _quote(self, claims: list[tuple[Claim, ArgumentMap]]) -> None:
        """Make an argument of each passage that bears on its claim. Its words stay the source's own."""
        quotes = [(claim, graph, quote) for claim, graph in claims for quote in self._retrieve(claim)]
        bearings = self._scorers.evidence.bearing([(quote.passage.text, claim.text) for claim, _, quote in quotes])
        for (claim, graph, (source, passage)), bearing in zip(quotes, bearings, strict=True):
            if abs(bearing) >= IRRELEVANT:
                argument = Reason(passage.text, "support" if bearing > 0 else "attack", claim.text)
                citation = {"source": source, "lines": [passage.first_line, passage.last_line]}
                _add(graph, CLAIM, argument, abs(bearing), citation=citation)
        for _, graph in claims:
            if len(graph) == 1:
                _remark(graph, "no passage of the evidence bears on the claim")

    def _argue(self, graphs: list[ArgumentMap]) -> None:
        """Write and weigh a level of arguments at a time. Each is the claim of the next level."""
        level = [(graph, CLAIM) for graph in graphs]
        for _ in range(self._depth):
            written = write_arguments(self._models.generator, [graph.nodes[node]["text"] for graph, node in level])
            found = []
            for (graph, node), arguments in zip(level, written, strict=True):
                if arguments is None and node == CLAIM:
                    _remark(graph, "the generator gave no readable answer")
                said = {data.get("text") for data in graph.nodes.values()}
                found += [(graph, node, argument) for argument in arguments or () if argument.text not in said]
            weights = self._scorers.written.weigh([argument for _, _, argument in found])
            level = [(place[0], _add(*place, weight)) for place, weight in zip(found, weights, strict=True)]


def strength_of(arguments: Sequence[Reason], base_scores: Sequence[float]) -> float:
    """Return the strength that these arguments alone give their claim."""
    graph = ArgumentMap()
    graph.add_node(CLAIM, kind=Kind.STATEMENT, text="")
    for argument, base_score in zip(arguments, base_scores, strict=True):
        _add(graph, CLAIM, argument, base_score)
    return float(score(graph).nodes[CLAIM]["strength"])


def _add(graph: ArgumentMap, target: str, argument: Reason, base_score: float, **attributes: Any) -> str:
    number = len(graph) // 2 + 1
    node, relation = f"a{number}", f"r{number}"
    graph.add_node(node, kind=Kind.STATEMENT, text=argument.text, base_score=round(base_score, DECIMALS), **attributes)
    graph.add_node(relation, kind=Kind(argument.relation))
    graph.add_edges_from([(node, relation), (relation, target)])
    return node


def _is_english(text: str, graph: ArgumentMap) -> bool:
    if language := foreign_language(text):
        _remark(graph, f'the claim seems to be in "{language}", and the models read only English')
    return not language


def _remark(graph: ArgumentMap, reason: str) -> None:
    graph.nodes[CLAIM]["verification"]["reason"] = reason
