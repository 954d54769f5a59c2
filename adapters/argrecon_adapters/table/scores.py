"""The columns that hold scores, and which statements of different rows are one statement."""

import re
from collections import defaultdict
from collections.abc import Iterable

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap
from argrecon_adapters.common.json import Record, shown
from argrecon_adapters.common.scores import SCORES, typed_score

_OWNERS = {"premises": "premise", "implicit_premises": "implicit_premise", "claim": "claim", "relation": "relation"}
SCORE_COLUMNS = {f"{owner}_{key}": (role, key) for role, owner in _OWNERS.items() for key in SCORES}
del SCORE_COLUMNS["relation_strength"]
DISTINCT = "distinct"  # numbers the statements of a document that only happen to have the same text

_HEADING = re.compile(r"(premise|implicit|claim|relation)(?:premise)?s?(basescore|strength)s?")


def score_column(heading: str) -> str | None:
    """Return the column that a heading such as "Premise 2 base score" means."""
    if not (found := _HEADING.fullmatch(re.sub(r"[\W\d_]", "", heading.lower()))):
        return None
    name = f"{found[1].replace('implicit', 'implicit_premise')}_{found[2].replace('basescore', 'base_score')}"
    return name if name in SCORE_COLUMNS else None


def take_scores(annotations: list[Record], role: str) -> Record:
    """Move the scores of a row's premises, claim or relation into cells: a number for one, and a list for several."""
    cells = {}
    for name, (owner, key) in SCORE_COLUMNS.items():
        if owner == role and any(key in attributes for attributes in annotations):
            values = [attributes.pop(key, None) for attributes in annotations]
            cells[name] = values if len(values) > 1 else values[0]
    return cells


def give_scores(members: list[Record], role: str, cells: Record) -> None:
    """Undo ``take_scores``."""
    for name, (owner, key) in SCORE_COLUMNS.items():
        if owner != role or name not in cells or not members:
            continue
        cell = cells.pop(name)
        values = [None if value == "" else value for value in (cell if isinstance(cell, list) else [cell])]
        given = [at for at, value in enumerate(values) if value is not None]
        if given and (len(values) < len(members) or given[-1] >= len(members)):
            raise FormatError(
                f'"{name}" is {shown(cell)}, but the row needs {len(members)} of them; '
                "give a list such as [0.8, null], with one for each statement"
            )
        for at in given:
            members[at][key] = typed_score(values[at], f'"{name}"')


class Namesakes:
    """Tells, in writing, the statements of one text apart."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[object, str], dict[str, int]] = defaultdict(dict)

    def mark(self, document: object, node: str, data: Record) -> Record:
        numbers = self._numbers[document, data["text"].strip()]
        number = numbers.setdefault(data.get("identity", node), len(numbers))
        return {DISTINCT: number} if number else {}


def mark_copies(graph: ArgumentMap, statements: Iterable[tuple[str | None, str]]) -> None:
    """Give one ``identity`` to the statements of a document that have one text, unless they are marked as distinct."""
    copies = defaultdict(list)
    for document, node in statements:
        data = graph.nodes[node]
        copies[document, data["text"].strip(), str(data.pop(DISTINCT, 0))].append(node)
    for (_, text, _), nodes in copies.items():
        if len(nodes) == 1:
            continue
        scores = {graph.nodes[node].get("base_score"): node for node in nodes}
        if len(clash := [f"{score} ({node})" for score, node in scores.items() if score is not None]) > 1:
            raise FormatError(
                f"{shown(text)} has the base scores {' and '.join(clash[:2])}; give it one in all its rows"
            )
        for node in nodes:
            graph.nodes[node]["identity"] = nodes[0]
