"""JSON in and out, checks of its shape, and telling the JSON formats apart."""

import re
from typing import Any, TypeAlias

import orjson

from argrecon.errors import FormatError
from argrecon.model import Source
from argrecon.model.decoding import decode
from argrecon_adapters.common.text import head

Record: TypeAlias = dict[str, Any]

_OPENING = re.compile(r'\{\s*(["\'}]|$)|\[\s*([{\]]|$)')


def parse_json(data: bytes | str) -> Any:
    try:
        return orjson.loads(decode(data) if isinstance(data, bytes) else data)
    except orjson.JSONDecodeError as error:
        rest = error.doc[error.pos :].strip()
        cause = f"{error.msg}, at {rest[:20].splitlines()[0]!r}" if rest else "the file ends too soon"
        raise FormatError(f"not valid JSON at column {error.colno}: {cause}", line=error.lineno) from None


def dump_json(value: object, *, indent: bool = True) -> bytes:
    """Return a JSON file or, without ``indent``, one line of one."""
    options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY
    try:
        return orjson.dumps(value, option=options | (orjson.OPT_INDENT_2 if indent else 0))
    except orjson.JSONEncodeError as error:
        cause = "data nested more than 250 deep" if "Recursion" in str(error) else error
        raise FormatError(f"the map holds a value that can't be written as JSON: {cause}") from None


def json_text(value: object) -> str:
    """Return compact JSON, to be held in another format's string."""
    return dump_json(value, indent=False).decode().removesuffix("\n")


def json_object(source: Source) -> Record:
    """Return the object that a file holds."""
    return record(source.parsed(parse_json), "the file")


def record(value: object, what: str) -> Record:
    if not isinstance(value, dict):
        raise FormatError(f"{what} must be a JSON object, not {shown(value)}")
    return value


def records(value: object, what: str) -> list[Record]:
    """Return a list of objects. Null counts as an empty list."""
    if not isinstance(value, list | None):
        raise FormatError(f"{what} must be a list, not {shown(value)}")
    for number, item in enumerate(value or (), 1):
        if type(item) is not dict:
            record(item, f"item {number} of {what}")
    return value or []


def string(value: object, what: str) -> str:
    """Return text, or a number as text."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise FormatError(f"{what} is missing" if value is None else f"{what} must be text, not {shown(value)}")
    return str(value)


def shown(value: object) -> str:
    """Return a value as it may be quoted in a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = orjson.dumps(value, default=str).decode()
    return text if len(text) <= 60 else f"{text[:57]}..."


def json_format(source: Source) -> str | None:
    """Return which of aif, xaif, ova, arguebuf, sadface, jsonld and table a JSON file is in, if any."""
    suffix = source.path.suffix.lower() if source.path else ""
    opening = source.parsed(head)
    if not _OPENING.match(opening) and suffix != ".json":
        return None
    if re.match(r"\{.*\}[ \t]*+[\r\n]\s*+\{", opening) or (suffix in (".jsonl", ".ndjson") and opening[0] == "{"):
        return "table" if re.search(r'"premises?"\s*:', opening, re.IGNORECASE) else None
    document = source.parsed(parse_json)
    if document in ({}, []):
        raise FormatError(f"holds only {json_text(document)}, which is no argument map")
    first = document[0] if isinstance(document, list) else document
    if not isinstance(first, dict):
        return None
    if not first.keys().isdisjoint(("@context", "@graph", "@id")):
        return "jsonld"
    if {"claim", "premise"} <= (keys := {key.lower().removesuffix("s") for key in first}):
        return "table"
    return _graph_format(document) if first is document and keys & {"aif", "node", "schemaversion"} else None


def _graph_format(document: Record) -> str | None:
    nodes, edges = document.get("nodes"), document.get("edges")
    node = nodes[0] if isinstance(nodes, list) and nodes and isinstance(nodes[0], dict) else {}
    edge = edges[0] if isinstance(edges, list) and edges and isinstance(edges[0], dict) else {}
    if "AIF" in document or "aif" in document:
        return "xaif"
    if isinstance(nodes, dict) or (nodes is None and "schemaVersion" in document):
        return "arguebuf"
    if "nodeID" in node:
        return "aif"
    if "analysis" in document or isinstance(edge.get("from"), dict):
        return "ova"
    if node.get("type") in ("atom", "scheme") or "resources" in document:
        return "sadface"
    return "aif" if "nodes" in document and (not nodes or "fromID" in edge) else None
