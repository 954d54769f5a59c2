"""Puts a relation's reconstruction into plain words."""

from collections.abc import Iterator

from argrecon.errors import ArgreconError
from argrecon.model import RELATIONS, ArgumentMap, implicit_premises, premises, relation_type, relations, targets
from argrecon.model.proof import Link, Proof, ProofLine
from argrecon.model.staleness import refreshed

_MEANING = {
    "explicit": "the stated premises are enough",
    "bridged": "the assumption closes the gap",
    "reversed": "the premises prove the opposite of the relation",
}
_BASIS = {"form": ", by form", "meaning": ", given the scored matches of meaning"}
_CONCLUSION = {
    "entailment": "So this follows: “{claim}”",
    "contradiction": "So this is false: “{claim}”",
    "inconsistent": "These can't all be true.",
    "neutral": "The premises can hold whether or not this does: “{claim}”",
    "unknown": "It is not known whether this follows: “{claim}”",
}


def explain(graph: ArgumentMap, relation: str, *, formulas: bool = False) -> str:
    """Describe one relation of an enriched map: what it assumes, its verdict and its proof."""
    if relation not in graph or graph.nodes[relation]["kind"] not in RELATIONS:
        known = list(relations(graph))
        listed = ", ".join(known[:20]) + (", ..." if known[20:] else "")
        raise ArgreconError(f'no relation has the id "{relation}" (relations here: {listed or "none"})')
    rows = _rows(refreshed(graph, relation), relation, formulas)
    lines = [f"{label:<9} {text}".rstrip() for label, text in rows]
    return "\n".join([f"{relation_type(graph, relation) or 'pair'} {relation}", *(f"  {line}" for line in lines)])


def proof_in_words(proof: Proof) -> list[str]:
    """Return a proof's steps, to be numbered from 1. Without a derivation, list its core, or all that was tried."""
    claims = (sentence["text"] for sentence in proof["sentences"] if sentence["role"] == "claim")
    conclusion = [_CONCLUSION[proof["outcome"]].format(claim=claim) for claim in claims]
    if "lines" in proof:
        return [*map(_line, proof["lines"]), *conclusion]
    sentences = {sentence["id"]: sentence for sentence in proof["sentences"] if sentence["role"] != "claim"}
    core = proof.get("core", [link["id"] for link in proof["links"]])
    verbs = {"premise": "Stated", "implicit": "Assumed", "background": "Granted"}
    steps = [f"{verbs[sentences[name]['role']]}: “{sentences[name]['text']}”" for name in core if name in sentences]
    return [*steps, *(_link(link) for link in proof["links"] if link["id"] in core), *conclusion]


def _line(line: ProofLine) -> str:
    uses = ", ".join(map(str, line.get("uses", ())))
    return f"{'│ ' * line.get('depth', 0)}{line['text']} ({line['rule']}{uses and f': {uses}'})"


def _rows(graph: ArgumentMap, relation: str, formulas: bool) -> Iterator[tuple[str, str]]:
    nodes = graph.nodes
    for node in premises(graph, relation):
        yield "premise", nodes[node].get("text", "")
    for node in targets(graph, relation):
        aimed = nodes[node]["kind"] in RELATIONS
        yield "target", f"the {relation_type(graph, node) or 'pair'} {node}" if aimed else nodes[node].get("text", "")
    for node in implicit_premises(graph, relation):
        plausibility = nodes[node]["implicit"].get("plausibility")
        yield "assumes", nodes[node]["text"] + ("" if plausibility is None else f"  (plausibility {plausibility:.2f})")
    result = nodes[relation].get("reconstruction")
    if not result:
        yield "verdict", "none yet: run argrecon enrich on this map"
        return
    meaning = result.get("reason") or _MEANING.get(result["status"], "no proof was found")
    yield (
        "verdict",
        f"{result['verdict'] or 'none'} ({result['status']}): {meaning}{_BASIS.get(result.get('basis', ''), '')}",
    )
    if "plausibility" in result:
        yield "relation", f"plausibility {result['plausibility']:.2f}"
    yield from ((key, result[key]) for key in ("fallacy", "note") if key in result)
    if result.get("uncovered"):
        yield "uncovered", ", ".join(result["uncovered"])
    if proof := result.get("proof"):
        yield from _proof_rows(proof, formulas)


def _proof_rows(proof: Proof, formulas: bool) -> Iterator[tuple[str, str]]:
    if "counterexample" in proof:
        yield "gap", proof["counterexample"]
    if "core" in proof or proof["links"] or "counterexample" not in proof:
        for number, step in enumerate(proof_in_words(proof), 1):
            yield ("proof" if "core" in proof else "tried") if number == 1 else "", f"{number}. {step}"
    if formulas:
        yield from ((sentence["id"], sentence["formula"]) for sentence in proof["sentences"])
        yield from ((link["id"], link["formula"]) for link in proof["links"] if "formula" in link)


def _link(link: Link) -> str:
    verb = "conflicts with" if link["kind"] == "conflict" else "gives" if link["level"] == "clause" else "matches"
    return f"“{link['source']}” {verb} “{link['target']}” (score {link['score']:.2f})"
