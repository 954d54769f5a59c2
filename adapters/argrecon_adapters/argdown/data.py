"""The YAML of front matter and of ``{data}``: reading it within limits, writing it, and changing single keys."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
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
_UNSAFE_IN_STRINGS = re.compile("[}\\]>\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]|=(?===)")


@dataclass(slots=True)
class _Value:
    """A YAML value, and how large it is with its aliases expanded."""

    value: Any
    size: int = 1
    depth: int = 0
    anchor: str | None = None
    parts: list[Any] = field(default_factory=list)


def load(source: str) -> Data:
    """Read a YAML mapping as YAML 1.2 does, so that ``no`` is a word. An error's line is counted within ``source``."""
    unfinished = [_Value(None)]
    anchors: dict[str | None, _Value] = {}
    line = 1
    try:
        for event in yaml.parse(source, Loader=yaml.CSafeLoader):
            line = event.start_mark.line + 1 if event.start_mark else line
            if isinstance(event, yaml.ScalarEvent):
                value = event.value if event.style or event.tag else _scalar(event.value)
                done = _Value(value, len(event.value) + 1, anchor=event.anchor)
            elif isinstance(event, yaml.CollectionStartEvent):
                unfinished.append(_Value(isinstance(event, yaml.MappingStartEvent), depth=1, anchor=event.anchor))
                _check_depth(len(unfinished) - 1)
                continue
            elif isinstance(event, yaml.CollectionEndEvent):
                done = unfinished.pop()
                done.value = _mapping(done.parts) if done.value else done.parts
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in anchors:
                    raise ValueError(f"*{event.anchor} has no anchor before it; put text with a * in quotes")
                done = anchors[event.anchor]
            else:
                continue
            anchors[done.anchor] = done
            holder = unfinished[-1]
            holder.parts.append(done.value)
            holder.size += done.size
            holder.depth = max(holder.depth, done.depth + 1)
            _check_depth(done.depth)
            if holder.size > MAX_GROWTH * len(source):
                raise ValueError(f"aliases expand it more than {MAX_GROWTH} times; write the values out")
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else line
        raise FormatError(f"invalid YAML: {error.problem}; put text with punctuation in quotes", line=line) from None
    except yaml.YAMLError:
        raise FormatError("invalid YAML: it has a control character; remove it", line=line) from None
    except ValueError as error:
        raise FormatError(f"invalid YAML: {error}", line=line) from None
    match unfinished[0].parts:
        case [] | [None]:
            return {}
        case [dict() as data]:
            return data
    raise FormatError("invalid YAML: expected pairs such as `key: value`", line=1)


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


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ValueError(f"it nests more than {MAX_DEPTH} levels deep; flatten it")


def _scalar(text: str) -> Any:
    if number := _NUMBER.fullmatch(text):
        return int(text) if number[1] else float(text)
    return _CONSTANTS.get(text, text)


def _mapping(parts: list[Any]) -> Data:
    mapping: Data = {}
    for key, value in zip(parts[::2], parts[1::2], strict=True):
        if isinstance(key, dict | list):
            raise ValueError("a key is a list or a mapping; put it in quotes")
        if str(key) in mapping:
            raise ValueError(f'the key "{key}" is given twice; keep one, or give it a [list]')
        mapping[str(key)] = value
    return mapping
