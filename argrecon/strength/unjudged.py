"""What a relation counts when it has no plausibility, in a map where others have one."""

from collections import defaultdict
from collections.abc import Mapping
from typing import TypeVar

from argrecon.strength.rules import NEUTRAL, Attributes, checked

Key = TypeVar("Key")


def stand_ins(relations: Mapping[Key, Attributes]) -> dict[Key, float]:
    """Give each unjudged relation the median plausibility of its document's judged ones.

    With none judged, there is nothing to outweigh, so only a stale relation gets one: 0.5. No stale relation counts
    more than it did before an assumption was deleted.
    """
    judged, unjudged = defaultdict(list), {}
    for relation, data in relations.items():
        if (plausibility := data.get("reconstruction", {}).get("plausibility")) is not None:
            judged[data.get("document")].append(plausibility)
        elif "base_score" not in data:
            unjudged[relation] = data
    typical = {document: sorted(found)[(len(found) - 1) // 2] for document, found in judged.items()}

    found = {}
    for relation, data in unjudged.items():
        record = data.get("reconstruction", {})
        if data.get("document") in typical or record.get("status") == "stale" or "ceiling" in record:
            ceiling = checked(record.get("ceiling", 1.0), "ceiling", str(relation))
            found[relation] = min(typical.get(data.get("document"), NEUTRAL), ceiling)
    return found
