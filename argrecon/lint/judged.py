"""Faults that show in a relation's reconstruction. A relation gets only the first that applies."""

from collections.abc import Iterator

from argrecon.lint.finding import Finding, quoted
from argrecon.model import ArgumentMap, Kind, implicit_premises, premises, relations, targets

DOUBTED = 0.1  # a relation looks the wrong way round below this belief in it,
OPPOSITE = 0.3  # if its opposite has this much
UNRELATED = 0.03
IMPLAUSIBLE = 0.2


def judged_findings(graph: ArgumentMap) -> Iterator[Finding]:
    for relation in relations(graph):
        if "reconstruction" in graph.nodes[relation] and premises(graph, relation):
            yield from filter(None, [_finding(graph, relation)])


def _finding(graph: ArgumentMap, relation: str) -> Finding | None:
    kind, result = graph.nodes[relation]["kind"], graph.nodes[relation]["reconstruction"]
    premise, target = quoted(graph, premises(graph, relation)), quoted(graph, targets(graph, relation))
    if result["status"] == "skipped":
        return Finding(relation, "skipped", f"{premise} was not checked: {result.get('reason', 'no reason is given')}")
    other = "attack" if kind == Kind.SUPPORT else "support"
    bearing = {} if kind == Kind.UNDECIDED else result.get("bearing", {})
    belief, opposite = bearing.get(kind, 1.0), bearing.get(other, 0.0)
    doubt = (1 - result.get("plausibility", 0.0) + opposite) / 2
    if result["status"] == "reversed" or (belief < DOUBTED and opposite >= OPPOSITE):
        return Finding(relation, "wrong-way", f"{premise} seems to {other} {target}, not to {kind} it", doubt)
    if belief < UNRELATED:
        return Finding(relation, "unrelated", f"{premise} seems to be no reason for or against {target}", doubt)
    assumed = (graph.nodes[node] for node in implicit_premises(graph, relation))
    scored = [(data["implicit"].get("plausibility", 1.0), data["text"]) for data in assumed]
    if result["status"] == "bridged" and (weakest := min(scored, default=(1.0, "")))[0] < IMPLAUSIBLE:
        return Finding(relation, "implausible", f"it assumes “{weakest[1]}” (plausibility {weakest[0]:.2f})", doubt)
    if result["status"] == "open":
        return Finding(relation, "open", f"no assumption closed the gap from {premise} to {target}", doubt)
    return None
