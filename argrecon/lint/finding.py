"""What is wrong with a relation, and how badly."""

from textwrap import shorten
from typing import NamedTuple

from argrecon.model import RELATIONS, ArgumentMap, relation_type

# Each kind's tier: faults of structure and of form are certain, the models' findings are not; the rest are ours.
KINDS = dict.fromkeys(("no-premise", "circular", "inconsistent", "fallacy"), 0)
KINDS |= {"wrong-way": 1, "unrelated": 1, "implausible": 1, "open": 2, "skipped": 3, "stale": 3}
FAILING = frozenset(kind for kind, tier in KINDS.items() if tier < 2)


class Finding(NamedTuple):
    id: str  # of the relation
    kind: str
    message: str
    doubt: float = 1.0  # 0 to 1; it orders the findings of one tier


def worst_first(finding: Finding) -> tuple[int, float]:
    return KINDS[finding.kind], -finding.doubt


def quoted(graph: ArgumentMap, nodes: list[str]) -> str:
    """Name some statements or relations in a few words."""
    return " and ".join(
        f"the {relation_type(graph, node) or 'pair'} {node}"
        if graph.nodes[node]["kind"] in RELATIONS
        else f"“{shorten(graph.nodes[node].get('text') or '', 80, placeholder='…')}”"
        for node in nodes
    )
