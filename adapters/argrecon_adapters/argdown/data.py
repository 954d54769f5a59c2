"""The YAML of front matter and of ``{data}``: reading it within limits, writing it, and changing single keys."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import yaml

from argrecon.errors import FormatError

Data = dict[str, Any]

MAX_DEPTH = 64
MAX_GROWTH = 100  # how many times its own length aliases may expand a text to

_CONSTANTS = {"": None, "~": None} | {
    spelling: value
    for word, value in (("null", None), ("true", True), ("false", False))
    for spelling in (word, word.title(), word.upper())
}
_NUMBER = re.compile(r"([-+]?[0-9]{1,300})|[-+]?(?:[0-9]++(?:\.[0-9]*+)?|\.[0-9]++)(?:[eE][-+]?[0-9]+)?")
_BARE_WORD = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")
_BLOCK_START = re.compile(r"\{[ \t]*\n")
# Argdown looks for the end of data, titles and front matter without regard to quotes. YAML forbids the others.
_UNSAFE_IN_STRINGS = re.compile("[}\\]>\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]|=(?===)|@(?=include)")


@dataclass(slots=True)
class _Value:
    """A YAML value, and how large it is with its aliases expanded."""

    value: Any
    anchor: str | None = None
    size: int = 1
    depth: int = 0
    key: str | None = None  # of a mapping that waits for the value to go with it

    def add(self, part: "_Value") -> None:
        self.size += part.size
        self.depth = max(self.depth, part.depth + 1)
        if isinstance(self.value, list):
            self.value.append(part.value)
        elif self.key is not None:
            self.value[self.key], self.key = part.value, None
        elif isinstance(part.value, dict | list):
            raise ValueError("a key is a list or a mapping; put it in quotes")
        elif (key := str(part.value)) in self.value:
            raise ValueError(f'the key "{key}" is given twice; keep one, or give it a [list]')
        else:
            self.key = key


def load(source: str) -> Data:
    """Read a YAML mapping as YAML 1.2 does, so that ``no`` is a word. An error's line is counted within ``source``."""
    unfinished = [_Value([])]
    anchors: dict[str | None, _Value] = {}
    line = 1
    try:
        for event in yaml.parse(source, Loader=yaml.CSafeLoader):
            line = event.start_mark.line + 1 if event.start_mark else line
            if done := _completed_by(event, unfinished, anchors):
                anchors[done.anchor] = done
                unfinished[-1].add(done)
            if len(unfinished) + unfinished[-1].depth > MAX_DEPTH + 2:
                raise ValueError(f"it nests more than {MAX_DEPTH} levels deep; flatten it")
            if unfinished[-1].size > MAX_GROWTH * (len(source) + 1):
                raise ValueError(f"aliases expand it more than {MAX_GROWTH} times; write the values out")
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else line
        cause = f"invalid YAML: {error.problem}; correct it, with any text that has punctuation in quotes"
        raise FormatError(cause, line=line) from None
    except yaml.YAMLError:
        raise FormatError("invalid YAML: it has a control character; remove it", line=line) from None
    except ValueError as error:
        raise FormatError(f"invalid YAML: {error}", line=line) from None
    match unfinished[0].value:
        case [] | [None]:
            return {}
        case [dict() as data]:
            return data
    raise FormatError("invalid YAML: expected pairs such as `key: value`", line=1)


def _completed_by(event: yaml.Event, unfinished: list[_Value], anchors: dict[str | None, _Value]) -> _Value | None:
    match event:
        case yaml.ScalarEvent(value=text):
            return _Value(text if event.style or event.tag else _scalar(text), event.anchor, len(text) + 1)
        case yaml.CollectionStartEvent():
            unfinished.append(_Value({} if isinstance(event, yaml.MappingStartEvent) else [], event.anchor))
        case yaml.CollectionEndEvent():
            return unfinished.pop()
        case yaml.AliasEvent(anchor=anchor):
            if anchor not in anchors:
                raise ValueError(f"*{anchor} has no anchor before it; put text with a * in quotes")
            return anchors[anchor]
    return None


def _scalar(text: str) -> Any:
    if number := _NUMBER.fullmatch(text):
        return int(text) if number[1] else float(text)
    return _CONSTANTS.get(text, text)


def load_braced(source: str) -> Data:
    """Read ``{…}``, which holds block YAML if a line break follows the opening brace."""
    return load(source[1:-1] if _BLOCK_START.match(source) else source)


def dump(value: Any) -> str:
    """Write a JSON value as flow YAML on one line.

    >>> dump({"status": "open", "verdict": None, "uses": [1, 2], "note": "a}"})
    '{status: open, verdict: null, uses: [1, 2], note: "a\\\\u007d"}'
    """
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{dump(key)}: {dump(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(dump, value)) + "]"
    if isinstance(value, str) and _BARE_WORD.fullmatch(value) and value not in _CONSTANTS:
        return value
    return _UNSAFE_IN_STRINGS.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def amend_braced(source: str, old: Data, new: Data) -> str:
    """Return ``{…}`` that holds ``new``, with as much as possible of how ``source`` spelt ``old``."""
    if not (old and new):
        return dump(new) if new else ""
    if _BLOCK_START.match(source):
        return "{" + amend_block(source[1:-1], old, new) + "}"
    added = "".join(f", {dump(key)}: {dump(value)}" for key, value in new.items() if key not in old)
    return _checked(_replace_values(source[:-1], old, new).rstrip(" ,") + added + "}", new) or dump(new)


def amend_block(source: str, old: Data, new: Data) -> str:
    """Do the same for YAML with a key a line."""
    margin = re.search(r"^( *)[^\s#]", source, re.MULTILINE)
    lines = {key: f"\n{margin[1] if margin else ''}{dump(key)}: {dump(value)}" for key, value in new.items()}
    added = "".join(line for key, line in lines.items() if key not in old)
    return _checked(_replace_values(source, old, new).rstrip() + added + "\n", new) or "".join(lines.values()) + "\n"


def _replace_values(source: str, old: Data, new: Data) -> str:
    """Replace the short values that changed. This is a guess, which `_checked` confirms."""
    for key in old:
        if key in new and new[key] != old[key]:
            pair = rf"""\b{re.escape(key)}["']?: +(\[[^\]\n]*\]|"[^"\n]*"|[^,}}#\n]*[^,}}#\s])"""
            if found := re.search(pair, source):
                source = source[: found.start(1)] + dump(new[key]) + source[found.end(1) :]
    return source


def _checked(source: str, expected: Data) -> str | None:
    with suppress(FormatError):
        if load(source) == expected:
            return source
    return None
