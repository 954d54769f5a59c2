"""What the page's panel says of each node and of the whole map, as JSON values. Nodes are named by their ids."""

from collections import Counter
from typing import Any

from argrecon.model import RELATIONS, ArgumentMap, implicit_premises, premises, relations, targets
from argrecon.model.dialogue import anchors
from argrecon.reconstruct.explain import proof_in_words
from argrecon.views import dialogue
from argrecon.views.findings import assumption_of, result_of, weakest_assumptions
from argrecon.views.scene import Scene, scheme_of
from argrecon.views.weights import Weights


def details(shown: Scene, weights: Weights) -> dict[str, Any]:
    graph = shown.graph
    nodes, turns = [_node(graph, node, shown, weights) for node in shown.boxes], dialogue.turns(graph)
    locutions = [*turns, *(locution for node in nodes for locution in node.get("said", ()))]
    return {
        "nodes": nodes,
        "edges": shown.edges,
        "relations": sum(1 for _ in relations(graph)),
        "statuses": statuses(graph),
        "weakest": [node for node in weakest_assumptions(graph) if node in shown.boxes],
        "turns": turns,
        "locutions": {node: dialogue.words_of(graph, node) for node in locutions},
        "semantics": weights.semantics,
        "rescored": weights.stale,
    }


def statuses(graph: ArgumentMap) -> Counter[str]:
    results = (graph.nodes[relation].get("reconstruction") for relation in relations(graph))
    return Counter(result["status"] for result in results if result)


def _node(graph: ArgumentMap, node: str, shown: Scene, weights: Weights) -> dict[str, Any]:
    data, box = graph.nodes[node], shown.boxes[node]
    found: dict[str, Any] = {"id": node, "look": box.look.name, "section": shown.sections.get(node)}
    if box.look.shape == "card":
        found |= _statement(graph, node, weights) | {"title": data.get("title")}
    else:
        found |= {"verb": box.lines[0].text, "scheme": scheme_of(data) or None} | (
            _relation(graph, node) if data["kind"] in RELATIONS else {}
        )
    return {key: value for key, value in found.items() if value not in (None, [])}


def _statement(graph: ArgumentMap, node: str, weights: Weights) -> dict[str, Any]:
    data = graph.nodes[node]
    return {
        "text": data.get("text", ""),
        "speaker": data.get("speaker"),
        "quoted": graph.graph.get("source_text", "")[slice(*data["span"])] if "span" in data else None,
        "implicit": assumption_of(graph, node) if "implicit" in data else None,
        "base": data.get("base_score"),
        "strength": weights.strengths.get(node),
        "leans": [
            (lean.node, round(lean.effect, 4), lean.exact) for lean in weights.influences.get(node, ()) if lean.effect
        ],
        "said": list(dict.fromkeys(anchor.locution for anchor in anchors(graph, node))),
    }


def _relation(graph: ArgumentMap, node: str) -> dict[str, Any]:
    result = result_of(graph.nodes[node])
    return {
        "premises": premises(graph, node),
        "assumes": implicit_premises(graph, node),
        "targets": targets(graph, node),
        "result": result or None,
        "steps": proof_in_words(result["proof"]) if "proof" in result else None,
    }
