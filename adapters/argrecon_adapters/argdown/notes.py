"""Where annotations go: what a person reads is ``{data}`` in place, and the bulk is comment lines at the end."""

import re
from dataclasses import dataclass, field
from itertools import zip_longest

from argrecon.errors import FormatError
from argrecon.model import FORMAT_VERSION, Implicit, Kind
from argrecon_adapters.argdown.content import Node
from argrecon_adapters.argdown.data import Data
from argrecon_adapters.argdown.document import Document
from argrecon_adapters.common.json import json_text, parse_json, record
from argrecon_adapters.common.layer import check_version, restore, take_columns
from argrecon_adapters.common.scores import SCORES, typed_score

BLANK = "blank"  # marks a statement with no text, whose title would otherwise serve as its text
RELATION = "relation"  # marks an inference whose conclusion only points at the relation's targets

_BASE_SCORE = re.compile(r"base[ _-]?score(?P<glued>\s*[:= ].*)?", re.IGNORECASE)
_SHOWN = {"implicit": tuple(Implicit.__annotations__), "reconstruction": ("status", "verdict", "plausibility")}
_HEADING = "// argrecon: data for programs, which is rewritten on saving. What stands above takes precedence.\n"
_APPENDIX_LINE = re.compile(r"^// argrecon(?: (\{.*)|: data for programs.*)\n?", re.MULTILINE)


def _record_name(kind: Kind) -> str:
    return "implicit" if kind is Kind.STATEMENT else "reconstruction"


def split(node: Node) -> tuple[Data, Data]:
    """Return the data to show with a statement or an inference, and the attributes left for the appendix."""
    stored = dict(node.notes)
    name = _record_name(node.kind)
    shown = take_columns(stored, name, _SHOWN[name])
    shown |= {key: stored.pop(key) for key in SCORES if key in stored}
    if node.kind is Kind.STATEMENT and not node.text.strip():
        shown[BLANK] = True
    return shown, stored


def join(kind: Kind, shown: Data, stored: Data, *, is_implicit: bool = False) -> Data:
    """Undo `split`. A record whose shown part a person has deleted is gone, and other keys are the author's own."""
    notes = dict(stored)
    name = _record_name(kind)
    rest = record(notes.pop(name, {}), name)
    if is_implicit or (kind is not Kind.STATEMENT and "status" in shown and "verdict" in shown):
        notes[name] = {key: shown[key] for key in _SHOWN[name] if key in shown} | rest
    notes |= {key: shown[key] for key in SCORES if key in shown} | base_score_in(shown)
    if kind is not Kind.STATEMENT and name not in notes and "plausibility" in shown:
        notes.setdefault("base_score", typed_score(shown["plausibility"], '"plausibility"'))
    if isinstance(notes.get("strength"), str):  # such as `strength: weak`
        del notes["strength"]
    checked: Data = {"kind": kind}
    restore(checked, notes, "this line")
    del checked["kind"]
    return checked


def base_score_in(shown: Data) -> Data:
    """Return ``{"base_score": number}`` if the data gives one in any spelling, and refuse what YAML has misread."""
    found: Data = {}
    for (key, value), following in zip_longest(shown.items(), list(shown.items())[1:]):
        if spelling := _BASE_SCORE.fullmatch(str(key)):
            if spelling["glued"] or (following and str(following[0]).rstrip("% ").isdigit() and following[1] is None):
                raise FormatError("write a base score as {base_score: 0.8}, with a space after the colon and a point")
            if key == "base_score" or not found:
                found["base_score"] = typed_score(value, f'"{key}"')
    return found


@dataclass
class Appendix:
    map: Data = field(default_factory=dict)
    nodes: dict[str, Data] = field(default_factory=dict)

    @classmethod
    def read(cls, document: Document) -> "Appendix":
        appendix = cls()
        for line in _APPENDIX_LINE.finditer(document.source):
            try:
                fields = record(parse_json(line[1]), "the line") if line[1] else {}
                if "node" in fields:
                    appendix.nodes[str(fields["node"])] = record(fields.get("attributes"), '"attributes"')
                elif fields:
                    check_version(fields.get("version"))
                    restore(appendix.map, fields.get("map", {}), "the map")
            except FormatError as error:
                raise document.error(f"{error.cause}, or delete this line", line.start()) from None
        return appendix

    def __str__(self) -> str:
        header = {"version": FORMAT_VERSION} | ({"map": self.map} if self.map else {})
        lines = [header, *({"node": node, "attributes": stored} for node, stored in self.nodes.items())]
        text = "".join(f"// argrecon {json_text(line)}\n" for line in lines)
        return _HEADING + text.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")  # line ends, to JavaScript


def without_appendix(text: str) -> str:
    return _APPENDIX_LINE.sub("", text)
