"""Argdown's JSON export. It is spelt as Argdown again, so that it means just what its text would."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Report, Source
from argrecon_adapters.argdown.data import Data, dump
from argrecon_adapters.argdown.reader import interpret
from argrecon_adapters.argdown.text import as_title, escape, escape_but_tags, escape_rules, opening_words
from argrecon_adapters.common.ids import Ids
from argrecon_adapters.common.json import json_object

_ARROWS = {"support": "+>", "entails": "+>", "attack": "->", "contrary": "->", "contradictory": "><", "undercut": "_>"}
_STRICT = "===\nmodel: {mode: strict}\n==="
_ARGUMENT, _STATEMENT = "argument", "equivalence-class"


def read(source: Source, report: Report) -> ArgumentMap:
    try:
        text = "\n\n".join(_ExportedModel(json_object(source)).blocks()) + "\n"
    except (AttributeError, LookupError, TypeError) as error:
        raise FormatError(f"not as Argdown exports it ({error!r:.80}); export it again") from None
    try:
        return interpret(text, report).graph()
    except FormatError as error:  # its line is none of the file's
        raise FormatError(error.cause) from None


class _ExportedModel:
    def __init__(self, model: Data) -> None:
        self.model = model
        self.items = {(_STATEMENT, title): item for title, item in model["statements"].items()}
        self.items |= {(_ARGUMENT, title): item for title, item in model["arguments"].items()}
        self.heads = self._heads()
        self.undercuts: dict[tuple[str, int], list[str]] = defaultdict(list)
        self.lines: dict[tuple[str, str], list[str]] = defaultdict(list)
        for relation in model["relations"]:
            source = (relation["fromType"], relation["from"])
            if relation["toType"] == "inference":
                self.undercuts[relation["to"], relation["conclusionIndex"]].append(f"\n  <_ {self.heads[source]}")
            else:
                target = self.heads[relation["toType"], relation["to"]]
                self.lines[source].append(f"\n  {_ARROWS[relation['relationType']]} {target}")

    def blocks(self) -> Iterator[str]:
        if any(relation["relationType"] in ("entails", "contrary") for relation in self.model["relations"]):
            yield _STRICT
        placed = [(_place(section), _heading(section)) for section in _sections(self.model.get("sections", []))]
        for key, item in self.items.items():
            if item.get("pcs"):
                placed.append((_place(item["pcs"][0]), self._definition(key) + "\n\n" + self._structure(key[1], item)))
            else:
                placed.append((_place(_canonical(item)), self._definition(key)))
        yield from (block for _, block in sorted(placed, key=lambda pair: pair[0]))

    def _heads(self) -> dict[tuple[str, str], str]:
        """Keep the author's titles. Name what Argdown has merely numbered as if it had no title."""
        heads, free = {}, Ids(title for _, title in self.items)
        for (kind, title), item in self.items.items():
            name = as_title(title)
            if title.removeprefix("Untitled ").isdigit() and not title.isdigit():
                words = _canonical(self.items[_STATEMENT, item["pcs"][-1]["title"]] if item.get("pcs") else item)
                name = "Argument for " * (kind == _ARGUMENT) + opening_words(words.get("text") or title)
            name = title if name == title else free.claim(name)
            heads[kind, title] = f"<{name}>" if kind == _ARGUMENT else f"[{name}]"
        return heads

    def _definition(self, key: tuple[str, str]) -> str:
        item = self.items[key]
        member = _canonical(item)
        text = "" if member.get("isReference") else member.get("text") or ""
        tags = [f"#{tag}" if tag.replace("-", "").isalnum() else f"#({tag})" for tag in item.get("tags", ())]
        beside = [tag for tag in tags if tag.lower() in ("#implicit", "#inference") and tag not in text]
        body = escape_but_tags(text, tags)
        parts = [self.heads[key] + ":" * bool(body), body, *beside, dump(item["data"]) if item.get("data") else ""]
        return " ".join(filter(None, parts)) + "".join(self.lines[key])

    def _structure(self, title: str, argument: Data) -> str:
        lines = []
        for index, statement in enumerate(argument["pcs"]):
            if inference := statement.get("inference"):
                rules = ", ".join(map(escape_rules, inference.get("inferenceRules") or ()))
                data = dump(inference["data"]) if inference.get("data") else ""
                lines.append(f"-- {rules} {data} --" if rules or data else "----")
                lines[-1] += "".join(self.undercuts[title, index])
            uses = {"uses": statement["data"]["uses"]} if "uses" in (statement.get("data") or {}) else {}
            lines.append(
                f"({index + 1}) {self.heads[_STATEMENT, statement['title']]} {dump(uses) if uses else ''}".rstrip()
            )
        return "\n".join(lines)


def _canonical(item: Data) -> Data:
    """Return the last definition that is marked as canonical, or else the last, or else the first reference."""
    members: list[Data] = item["members"]
    defined = [member for member in members if not member.get("isReference")]
    marked = [member for member in defined if (member.get("data") or {}).get("isCanonical")]
    return (marked or defined or members[:1] or [{}])[-1]


def _place(element: Data) -> tuple[Any, Any]:
    return element.get("startLine", 0), element.get("startColumn", 0)


def _sections(sections: list[Data]) -> Iterator[Data]:
    for section in sections:
        yield section
        yield from _sections(section.get("children", []))


def _heading(section: Data) -> str:
    is_group = section.get("isGroup", (section.get("data") or {}).get("isGroup")) is not False
    return f"{'#' * min(section['level'], 99)} {escape(section['title'])}" + ("" if is_group else " {isGroup: false}")
