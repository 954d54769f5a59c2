"""Ids that services can count on from: 7, "7", or OVA3's "7_164926129380455983".

They take the highest id and add one, so a single id such as "c1-implicit-1" stops them. Nodes with such ids are
numbered in the file, and the layer's ``ids`` gives their ids back.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Any, TypeAlias

from argrecon_adapters.aif.lists import NODE_KEYS, ends_of
from argrecon_adapters.common.ids import edge_id
from argrecon_adapters.common.json import Record

Id: TypeAlias = str | int

NUMBERED = re.compile(r"(?P<count>[0-9]{1,15})(?P<session>_[0-9]+)?")


def fresh_ids(taken: Iterable[object]) -> Iterator[Id]:
    """Count on from the highest of the numbered ids, in the style of the first.

    >>> next(fresh_ids(["a"])), next(fresh_ids([0, 4])), next(fresh_ids(["4"])), next(fresh_ids(["4_99", "2_11"]))
    (1, 5, '5', '5_99')
    """
    numbered = [(name, found) for name in taken if (found := NUMBERED.fullmatch(str(name)))]
    numbers = count(max((int(found["count"]) for _, found in numbered), default=0) + 1)
    if not numbered or isinstance(numbered[0][0], int):
        return numbers
    return (f"{number}{numbered[0][1]['session'] or ''}" for number in numbers)


def node_numbers(nodes: list[Record], earlier: Mapping[str, Id]) -> dict[str, Id]:
    """Return the file's id for each node whose own is not numbered. One that it had earlier stays, if it is free."""
    ids = {str(entry["nodeID"]): entry["nodeID"] for entry in nodes}
    kept = {node: number for node, number in earlier.items() if str(number) == node or str(number) not in ids}
    # The numbers of deleted nodes are not used again, as other services' layers may still name them.
    fresh = fresh_ids([*(kept.get(node, written) for node, written in ids.items()), *earlier.values()])
    return {node: kept[node] if node in kept else next(fresh) for node in ids if not NUMBERED.fullmatch(node)}


def numbered_edges(edges: list[Record], *, keep_names: bool) -> list[Record]:
    """Give numbers to the edges whose ids argrecon made up, and to the others that have none unless they are kept."""

    def is_kept(edge: Record) -> bool:
        name = str(edge["edgeID"])
        return not name.startswith(edge_id(*ends_of(edge))) and (keep_names or bool(NUMBERED.fullmatch(name)))

    kept = list(map(is_kept, edges))
    fresh = fresh_ids(edge["edgeID"] for edge, keep in zip(edges, kept, strict=True) if keep)
    return [edge if keep else edge | {"edgeID": next(fresh)} for edge, keep in zip(edges, kept, strict=True)]


def renamed(lists: Record, names: Mapping[str, Id], keys: tuple[str, ...] = NODE_KEYS) -> Record:
    """Return an object of lists, with other ids wherever their records name nodes."""

    def entry(old: Any) -> Any:
        if not isinstance(old, dict):
            return old
        return old | {key: names[str(old[key])] for key in keys if key in old and str(old[key]) in names}

    if not names:
        return lists
    return {name: list(map(entry, value)) if isinstance(value, list) else value for name, value in lists.items()}


def renamed_layer(layer: Record, names: Mapping[str, Id]) -> Record:
    """Return the layer with other ids for the nodes."""
    texts = {old: str(new) for old, new in names.items()}
    layer = renamed(layer, texts, ("source", "target"))
    if isinstance(nodes := layer.get("nodes"), dict):
        return layer | {"nodes": {texts.get(node, node): attributes for node, attributes in nodes.items()}}
    return layer
