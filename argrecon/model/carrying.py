"""Carries a person's corrections from an earlier output into the map that is to replace it."""

from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from itertools import chain, count
from typing import Any

from argrecon.model.corrections import arguments_about, persons_part
from argrecon.model.graph import UTTERANCES, ArgumentMap, implicit_premises, premises, relations, targets
from argrecon.model.staleness import mark_stale
from argrecon.model.wording import RelationTexts, tidied, wording

_LOCAL = ("extras", "identity", "document", "strength")  # attributes that mean nothing in another map


class Carrier:
    """Holds the earlier map. That may be a table of many documents, each of which goes to a map of its own."""

    def __init__(self, earlier: ArgumentMap) -> None:
        self._earlier = earlier
        self._documents: dict[str | None, list[str]] = defaultdict(list)
        for relation in relations(earlier):
            self._documents[earlier.nodes[relation].get("document")].append(relation)

    def carry(self, graph: ArgumentMap) -> int:
        """Give the map the implicit premises, deletions, scores and objections that it lacks, and count them.

        Where the map has a person's version of its own, it is left as it is.
        """
        carried = 0
        for old, new in list(self._counterparts(graph)):
            if (lacking := persons_part(self._earlier, old) - persons_part(graph, new)) and self._fits(old, graph, new):
                self._transplant(old, graph, new)
                carried += lacking.total()
            carried += self._carry_scores(old, graph, new)
        if carried:
            mark_stale(graph)
        return carried

    def _counterparts(self, graph: ArgumentMap) -> Iterator[tuple[str, str]]:
        """Pair relations that say the same, then those that changed sides, then those of one id that kept an end."""
        documents = defaultdict(list)
        for relation in relations(graph):
            document = graph.nodes[relation].get("document", graph.graph.get("id"))
            documents[document if document in self._documents else None].append(relation)
        for document, members in documents.items():
            olds = {old: wording(self._earlier, old) for old in self._documents.get(document, ())}
            news = {new: wording(graph, new) for new in members}
            for key in (_whole, _texts, _id_and_premises, _id_and_claim):
                waiting = defaultdict(list)
                for old, said in olds.items():
                    waiting[key(old, said)].append(old)
                for new, said in list(news.items()):
                    if found := waiting.get(key(new, said)):
                        old = found.pop(found.index(new) if new in found else 0)
                        del olds[old], news[new]
                        yield old, new

    def _fits(self, old: str, graph: ArgumentMap, new: str) -> bool:
        """Tell whether the earlier relation was made from this one, so that it may take its place."""
        earlier = self._earlier
        deleted = earlier.nodes[old].get("reconstruction", {}).get("deleted", ())
        known = {*map(tidied, deleted), *(_text(earlier, node) for node in implicit_premises(earlier, old))}
        return all(
            _text(graph, node) in known
            or (graph.nodes[node]["implicit"]["origin"] == "generated" and graph.degree[node] == 1)
            for node in implicit_premises(graph, new)
        )

    def _transplant(self, old: str, graph: ArgumentMap, new: str) -> None:
        earlier = self._earlier
        present = {_text(graph, node): node for node in implicit_premises(graph, new)}
        unwanted = set(implicit_premises(graph, new))
        for premise in implicit_premises(earlier, old):
            node = present.pop(_text(earlier, premise), None) or _free_id(graph, f"{new}-implicit", numbered=True)
            unwanted.discard(node)
            graph.add_node(node, **_portable(earlier.nodes[premise]))
            graph.add_edge(node, new)
            argued = {wording(graph, other) for other in arguments_about(graph, node)}
            for other in arguments_about(earlier, premise):
                if wording(earlier, other) not in argued:
                    self._add_argument(other, graph, node, graph.nodes[new].get("document"))
        graph.remove_nodes_from(unwanted)
        graph.nodes[new].pop("reconstruction", None)
        if "reconstruction" in earlier.nodes[old]:
            graph.nodes[new]["reconstruction"] = deepcopy(earlier.nodes[old]["reconstruction"])

    def _add_argument(self, old: str, graph: ArgumentMap, target: str, document: str | None) -> None:
        """Copy a relation that is aimed at an implicit premise, with those of its premises that the map lacks."""
        earlier, new = self._earlier, _free_id(graph, old)
        graph.add_node(new, **_portable(earlier.nodes[old]), **({"document": document} if document else {}))
        graph.add_edge(new, target)
        stated = {
            _text(graph, node): node
            for node, data in graph.nodes(data=True)
            if data["kind"] in UTTERANCES and "implicit" not in data and not document
        }
        for premise in premises(earlier, old):
            if (node := stated.get(_text(earlier, premise))) is None:
                graph.add_node(node := _free_id(graph, premise), **_portable(earlier.nodes[premise]))
            graph.add_edge(node, new)
        self._transplant(old, graph, new)

    def _carry_scores(self, old: str, graph: ArgumentMap, new: str) -> int:
        """Carry the base scores of a relation and of its ends."""
        earlier = self._earlier
        ends = {_text(graph, node): node for node in chain(premises(graph, new), targets(graph, new))}
        pairs = [(node, ends.get(_text(earlier, node))) for node in premises(earlier, old) + targets(earlier, old)]
        lacking = [
            (source, node)
            for source, node in [(old, new), *(pair for pair in pairs if earlier.nodes[pair[0]]["kind"] in UTTERANCES)]
            if node and "base_score" in earlier.nodes[source] and "base_score" not in graph.nodes[node]
        ]
        for source, node in lacking:
            graph.nodes[node]["base_score"] = earlier.nodes[source]["base_score"]
        return len(lacking)


def _whole(_: str, said: RelationTexts) -> object:
    return said


def _texts(_: str, said: RelationTexts) -> object:
    return said.premises, said.claim


def _id_and_premises(relation: str, said: RelationTexts) -> object:
    return relation, said.premises


def _id_and_claim(relation: str, said: RelationTexts) -> object:
    return relation, said.claim


def _text(graph: ArgumentMap, node: str) -> str:
    return tidied(graph.nodes[node].get("text", ""))


def _portable(data: dict[str, Any]) -> dict[str, Any]:
    return deepcopy({key: value for key, value in data.items() if key not in _LOCAL})


def _free_id(graph: ArgumentMap, name: str, *, numbered: bool = False) -> str:
    names = chain([] if numbered else [name], (f"{name}-{number}" for number in count(1)))
    return next(free for free in names if free not in graph)
