"""The annotations that a person reads and edits, as ``{data}`` on a line. They override those of the appendix."""

import re
from itertools import zip_longest

from argrecon.errors import FormatError
from argrecon.model import Kind
from argrecon_adapters.argdown.content import ContentNode
from argrecon_adapters.argdown.data import Data
from argrecon_adapters.common.json import record
from argrecon_adapters.common.layer import STATUSES, restore
from argrecon_adapters.common.scores import SCORES, typed_score

BLANK = "blank"  # marks a statement with no text, whose title would otherwise serve as its text
RELATION = "relation"  # the kind, where no sign shows it: of an undecided pair, or of an attack with no target
RULE = "rule"  # a junction's scheme
SYMMETRIC = "symmetric"  # marks a junction whose attack runs both ways, where `><` can't say so
DRAWN = {"isInMap": True}  # the official map leaves out a numbered line that has neither this nor a title
UNVOUCHED: Data = {"status": "stale", "verdict": None, "reason": "part of its result was removed; enrich it again"}

_BASE_SCORE = re.compile(r"base[ _-]?score(?P<glued>\s*[:= ].*)?", re.IGNORECASE)
_WRITTEN = {"implicit": ("origin", "plausibility"), "reconstruction": ("status", "plausibility")}
_READ = {
    "implicit": ("origin", "proved", "plausibility", "step", "generator"),
    "reconstruction": ("status", "verdict", "plausibility"),
}


def _record_name(kind: Kind) -> str:
    return "implicit" if kind is Kind.STATEMENT else "reconstruction"


def shown(node: ContentNode) -> Data:
    """Return the data to write on a node's line."""
    name = _record_name(node.kind)
    annotation = node.notes.get(name, {})
    data = {key: annotation[key] for key in _WRITTEN[name] if key in annotation}
    if annotation.get("proved") is False:
        data["proved"] = False
    data |= {key: node.notes[key] for key in SCORES if key in node.notes}
    if node.kind is Kind.STATEMENT and not node.text.strip():
        data[BLANK] = True
    return data


def own_keys(node: ContentNode) -> set[str]:
    """Return the keys that were read as annotations if a node's line has them. Any others are the author's."""
    name = _record_name(node.kind)
    return {*shown(node), *(_READ[name] if name in node.notes else ())}


def stored(node: ContentNode) -> Data:
    """Return the attributes for the appendix."""
    attributes = {key: value for key, value in node.notes.items() if key not in SCORES}
    if "scored_by" in attributes.get("implicit", ()):  # a person can take their score back by deleting it
        attributes["implicit"] = {key: value for key, value in node.notes["implicit"].items() if key != "plausibility"}
    return attributes


def join(kind: Kind, data: Data, stored: Data, *, is_implicit: bool = False) -> Data:
    """Return a node's attributes, from the data on its line and those in the appendix."""
    notes = dict(stored)
    name = _record_name(kind)
    annotation = record(notes.pop(name, {}), name)
    if is_implicit if kind is Kind.STATEMENT else annotation or _is_result(data):
        notes[name] = annotation | {key: data[key] for key in _READ[name] if key in data}
        if not (annotation or "verdict" in data or "proved" in data):
            notes[name] = _unvouched(notes[name])
    notes |= {key: data[key] for key in SCORES if key in data} | base_score_in(data)
    if kind is not Kind.STATEMENT and name not in notes and "plausibility" in data:
        notes.setdefault("base_score", typed_score(data["plausibility"], '"plausibility"'))
    if isinstance(notes.get("strength"), str):  # such as `strength: weak`
        del notes["strength"]
    checked: Data = {"kind": kind}
    restore(checked, notes, "this line")
    del checked["kind"]
    return checked


def _unvouched(annotation: Data) -> Data:
    """With its stored part gone, nothing shows that a model's verdict or score is about the present words."""
    if annotation.get("status") == "bridged":  # it had an assumption, so a reader finds that edited or deleted
        return annotation | {"assumed": ["an assumption whose text is lost"]}
    if "status" in annotation:
        return UNVOUCHED | {"assumed": []}
    is_authors = annotation.get("origin", "given") == "given"
    return {key: value for key, value in annotation.items() if is_authors or key != "plausibility"}


def _is_result(data: Data) -> bool:
    """Tell what enriching wrote from an author's own `{status: open}`."""
    return data.get("status") in STATUSES and (data["status"] != "open" or "plausibility" in data or "verdict" in data)


def base_score_in(data: Data) -> Data:
    """Return ``{"base_score": number}`` if the data gives one in any spelling, and refuse what YAML has misread."""
    found: Data = {}
    for (key, value), following in zip_longest(data.items(), list(data.items())[1:]):
        if spelling := _BASE_SCORE.fullmatch(str(key)):
            if spelling["glued"] or (following and str(following[0]).rstrip("% ").isdigit() and following[1] is None):
                raise FormatError("write a base score as {base_score: 0.8}, with a space after the colon and a point")
            if key == "base_score" or not found:
                found["base_score"] = typed_score(value, f'"{key}"')
    return found
