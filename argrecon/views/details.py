"""What the page's panel says of each node and of the whole map, as JSON values. Nodes are named by their ids."""

from collections import Counter
from typing import Any

from argrecon.model import RELATIONS, ArgumentMap, implicit_premises, premises, relations, targets
from argrecon.reconstruct.explain import proof_in_words
from argrecon.views import dialogue
from argrecon.views.scene import Scene
from argrecon.views.weights import Weights


def details(graph: ArgumentMap, shown: Scene, weights: Weights) -> dict[str, Any]:
    return {
        "nodes": [_node(graph, node, shown, weights) for node in shown.boxes],
        "edges": shown.edges,
        "relations": sum(1 for _ in relations(graph)),
        "statuses": statuses(graph),
        "weakest": [node for node in weakest_assumptions(graph) if node in shown.boxes],
        "turns": [{"id": node, "text": graph.nodes[node]["text"]} for node in dialogue.turns(graph)],
        "semantics": weights.semantics,
        "stale": weights.stale,
    }


def statuses(graph: ArgumentMap) -> Counter[str]:
    results = (graph.nodes[relation].get("reconstruction") for relation in relations(graph))
    return Counter(result["status"] for result in results if result)


def weakest_assumptions(graph: ArgumentMap) -> list[str]:
    """Return the implicit premises, least plausible first, less those that close no gap and so are not relied on."""
    implicit = {node: data["implicit"] for node, data in graph.nodes.items() if "implicit" in data}
    relied_on = (node for node, mark in implicit.items() if "plausibility" in mark and mark.get("proved", True))
    return sorted(relied_on, key=lambda node: implicit[node]["plausibility"])


def _node(graph: ArgumentMap, node: str, shown: Scene, weights: Weights) -> dict[str, Any]:
    data, box = graph.nodes[node], shown.boxes[node]
    found: dict[str, Any] = {"id": node, "look": box.look.name, "section": shown.sections.get(node)}
    if box.look.shape == "card":
        found |= _statement(graph, node, weights) | {"title": data.get("title")}
    else:
        found |= {"verb": box.lines[0].text} | (_relation(graph, node) if data["kind"] in RELATIONS else {})
    return {key: value for key, value in found.items() if value not in (None, [])}


def _statement(graph: ArgumentMap, node: str, weights: Weights) -> dict[str, Any]:
    data = graph.nodes[node]
    return {
        "text": data.get("text", ""),
        "implicit": data.get("implicit"),
        "base": data.get("base_score"),
        "strength": weights.strengths.get(node),
        "leans": [
            (lean.node, round(lean.effect, 4), lean.exact) for lean in weights.influences.get(node, ()) if lean.effect
        ],
        "said": dialogue.locutions_of(graph, node),
    }


def _relation(graph: ArgumentMap, node: str) -> dict[str, Any]:
    result = graph.nodes[node].get("reconstruction")
    proof = result.get("proof") if result else None
    return {
        "premises": premises(graph, node),
        "assumes": implicit_premises(graph, node),
        "targets": targets(graph, node),
        "result": result and {key: result[key] for key in _RESULT_KEYS if key in result},
        "steps": proof_in_words(proof) if proof else None,
    }


_RESULT_KEYS = ("status", "verdict", "plausibility", "reason", "uncovered", "proof", "candidates")
