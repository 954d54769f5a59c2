"""Faults that show in a relation's reconstruction. A relation gets only the first that applies."""

from collections.abc import Iterator
from typing import Any

from argrecon import thresholds
from argrecon.lint.finding import Finding, quoted
from argrecon.model import ArgumentMap, Kind, implicit_premises, premises, relations, targets
from argrecon.model.proof import Proof
from argrecon.model.staleness import own_score


def judged_findings(graph: ArgumentMap) -> Iterator[Finding]:
    for relation in relations(graph):
        if "reconstruction" in graph.nodes[relation] and premises(graph, relation):
            yield from filter(None, [_finding(graph, relation)])


def _finding(graph: ArgumentMap, relation: str) -> Finding | None:
    kind, result = graph.nodes[relation]["kind"], graph.nodes[relation]["reconstruction"]
    premise, target = quoted(graph, premises(graph, relation)), quoted(graph, targets(graph, relation))
    if result["status"] in ("skipped", "stale"):
        reason = result.get("reason", "no reason is given")
        return Finding(relation, result["status"], f"{premise} was not checked: {reason}")
    proof = result.get("proof")
    if proof and (clashing := _contradicting(proof)):
        return Finding(relation, "inconsistent", f"the stated premises can't all be true: {clashing}")
    if "fallacy" in result:
        case = proof.get("counterexample", "") if proof else ""
        follows = "does not follow" if kind != Kind.ATTACK else "is not refuted"
        return Finding(relation, "fallacy", f"{result['fallacy']}: {target} {follows}. {case}".rstrip())
    other = "attack" if kind == Kind.SUPPORT else "support"
    bearing = {} if kind == Kind.UNDECIDED else result.get("bearing", {})
    own, opposite = bearing.get(kind, 1.0), bearing.get(other, 0.0)
    doubt = (1 - result.get("plausibility", 0.0) + opposite) / 2
    if result["status"] == "reversed":
        return Finding(relation, "wrong-way", f"{premise} is proved to {other} {target}, not to {kind} it")
    if result.get("basis") == "form":
        own = 1.0  # a proof by form outranks the models' view of the pair
    if own < thresholds.DOUBTED and opposite >= thresholds.OPPOSITE:
        return Finding(relation, "wrong-way", f"{premise} seems to {other} {target}, not to {kind} it", doubt)
    if own < thresholds.UNRELATED:
        return Finding(relation, "unrelated", f"{premise} seems to be no reason for or against {target}", doubt)
    assumed = (graph.nodes[node] for node in implicit_premises(graph, relation))
    scored = [(_plausibility(data), data["text"]) for data in assumed]
    if result["status"] == "bridged" and (weakest := min(scored, default=(1.0, "")))[0] < thresholds.IMPLAUSIBLE:
        return Finding(relation, "implausible", f"it assumes “{weakest[1]}” (plausibility {weakest[0]:.2f})", doubt)
    if result["status"] == "open":
        return Finding(relation, "open", f"no assumption closed the gap from {premise} to {target}", doubt)
    return None


def _plausibility(data: dict[str, Any]) -> float:
    """A person's own score outranks the models'."""
    own = own_score(data)
    return float(data["implicit"].get("plausibility", 1.0) if own is None else own)


def _contradicting(proof: Proof) -> str:
    """Quote the stated premises that contradict each other by their form, if some do."""
    core = [sentence for sentence in proof["sentences"] if sentence["id"] in proof.get("core", ())]
    is_certain = "lines" in proof and len(core) == len(proof["core"]) and all(s["role"] != "implicit" for s in core)
    if proof["outcome"] != "inconsistent" or not is_certain:
        return ""
    return " and ".join(f"“{sentence['text']}”" for sentence in core if sentence["role"] == "premise")
