"""How well ``check`` finds a flipped relation, and how often it flags a sound one."""

import random
from collections.abc import Iterator, Sequence
from copy import deepcopy

from argrecon.lint import check
from argrecon.model import ArgumentMap, Kind, relation_type, relations
from argrecon.reconstruct.enricher import Enricher
from argrecon.research.statistics import Figure, share

FLIPS = 3  # random draws a map


def on_maps(graphs: Sequence[ArgumentMap], enrich: Enricher) -> Iterator[tuple[str, Figure]]:
    rng = random.Random(0)
    flips = [_flipped(graph, rng) for graph in graphs for _ in range(FLIPS)]
    enrich([*graphs, *(graph for graph, _ in flips)])
    firsts = [[finding.id for finding in check(graph)[:1]] == [relation] for graph, relation in flips]
    yield "one relation flipped: it is the first finding", share(firsts)
    kinds = [({f.id: f.kind for f in check(graph)}, graph) for graph in graphs]
    found = [by_id.get(relation) for by_id, graph in kinds for relation in relations(graph)]
    yield "untouched: flagged wrong-way or unrelated", share([kind in ("wrong-way", "unrelated") for kind in found])
    yield "untouched: flagged implausible", share([kind == "implausible" for kind in found])


def _flipped(graph: ArgumentMap, rng: random.Random) -> tuple[ArgumentMap, str]:
    copy = deepcopy(graph)
    relation = rng.choice(list(relations(copy)))
    copy.nodes[relation]["kind"] = Kind.ATTACK if relation_type(copy, relation) == "support" else Kind.SUPPORT
    return copy, relation
