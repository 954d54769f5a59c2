"""Reads verdicts off a map. Nothing else is needed: no model, and no memory of the run that made it."""

from collections.abc import Iterator, Sequence
from typing import Any

import networkx as nx

from argrecon.errors import ArgreconError
from argrecon.model import RELATIONS, ArgumentMap, premises
from argrecon.strength import score
from argrecon.strength.verdict import Thresholds, verdict

Record = dict[str, Any]


def outcomes(graph: ArgumentMap) -> list[Record]:
    """Score a map that ``verify`` made, edited or not, and return what ``verify --json`` prints for each claim."""
    score(graph)
    found: dict[object, Record] = {}
    for node, data in graph.nodes.items():
        if "verification" in data:
            record = _outcome(graph, node)
            # A table repeats a claim in the row of each argument.
            first = found.setdefault(repr([record[key] for key in ("id", "claim", "strength")]), record)
            first["arguments"] += [argument for argument in record["arguments"] if argument not in first["arguments"]]
    return list(found.values())


def outcome(graph: ArgumentMap) -> Record:
    """Return the id, claim, verdict, strength and arguments of a map with one verified claim."""
    found = outcomes(graph)
    if len(found) != 1:
        raise ArgreconError(f"the map has {len(found)} verified claims, not one; use outcomes(graph)")
    return found[0]


def joined(graphs: Sequence[ArgumentMap]) -> ArgumentMap:
    """Return one map with a part for each claim."""
    if len(graphs) == 1:
        return graphs[0]
    whole = ArgumentMap()
    for number, graph in enumerate(graphs, 1):
        part = nx.relabel_nodes(graph, {node: f"c{number}-{node}" for node in graph})
        for data in part.nodes.values():
            if data["kind"] in RELATIONS:
                data["document"] = graph.graph["id"]
        whole.update(part.edges, part.nodes.items())
    return whole


def in_words(record: Record) -> str:
    head = [record["claim"], f"  {record['verdict']} (strength {record['strength']:.2f})"]
    if "reason" in record:
        head[1] += f": {record['reason']}"
    return "\n".join([*head, *_lines(record["arguments"], "  ")])


def _outcome(graph: ArgumentMap, claim: str) -> Record:
    data = graph.nodes[claim]
    try:
        thresholds = Thresholds(*data["verification"]["thresholds"])
    except (TypeError, KeyError):
        raise ArgreconError(f'the "verification" of "{claim}" needs "thresholds", a list of two numbers') from None
    record = {"id": data["verification"].get("id", claim), "claim": data["text"]}
    record |= {"verdict": verdict(data["strength"], thresholds), "strength": data["strength"]}
    record["arguments"] = _arguments(graph, claim, {claim})
    if "reason" in data["verification"] and not record["arguments"]:
        record["reason"] = data["verification"]["reason"]
    return record


def _arguments(graph: ArgumentMap, target: str, seen: set[str]) -> list[Record]:
    records = []
    for relation in graph.predecessors(target):
        for node in premises(graph, relation) if graph.nodes[relation]["kind"] in RELATIONS else ():
            data, kind = graph.nodes[node], str(graph.nodes[relation]["kind"])
            record = {"text": data["text"], "relation": kind, "base_score": data.get("base_score", 0.5)}
            if "citation" in data:
                record["citation"] = data["citation"]
            if node not in seen:  # an edited map may have cycles
                seen.add(node)
                if deeper := _arguments(graph, node, seen):
                    record |= {"strength": data["strength"], "arguments": deeper}
            records.append(record)
    return records


def _lines(arguments: list[Record], indent: str) -> Iterator[str]:
    for argument in arguments:
        sign, place = "+" if argument["relation"] == "support" else "-", ""
        if citation := argument.get("citation"):
            place = f" [{citation['source']}:{'-'.join(map(str, dict.fromkeys(citation['lines'])))}]"
        yield f"{indent}{sign} {argument['base_score']:.2f}  {argument['text']}{place}"
        yield from _lines(argument.get("arguments", []), f"{indent}    ")
