"""XML in, with nothing fetched and no entity bombs, and text that is safe to put in XML."""

import re
from typing import TYPE_CHECKING

from argrecon.errors import FormatError
from argrecon.model import Report, Source
from argrecon_adapters.common.json import json_text
from argrecon_adapters.common.text import head

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_OPENING = re.compile(r"<\?xml|<!--|<!DOCTYPE|<([\w.-]+:)?[\w.-]+(\s+[\w:.-]+\s*=|\s*/>|>(?!:))")
_MAX_TEXT = 10**7  # libxml2's usual limit on one text. Lifting it leaves the limit on entities in force.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def parse_xml(data: bytes) -> "Element":
    """Return the root. Entities defined in the file are expanded, within libxml2's limits; no other is loaded."""
    from lxml import etree

    parser = etree.XMLParser(
        resolve_entities="internal", load_dtd=False, no_network=True, remove_pis=True, huge_tree=len(data) > _MAX_TEXT
    )
    try:
        return etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r",? (see|use|try) (xmlCtxt|XML_PARSE).*|, line \d+, column \d+$", "", error.msg, flags=re.S)
        blank_lines = data.count(b"\n", 0, len(data) - len(data.lstrip()))
        raise FormatError(f"not valid XML: {cause.strip()}", line=(error.lineno or 1) + blank_lines) from None


def xml_root(source: Source, expected: str) -> "Element":
    """Return the root, which must have the expected name."""
    root = source.parsed(parse_xml)
    if local_name(root) != expected:
        raise FormatError(f"expected the root element <{expected}>, not <{local_name(root)}>", line=root.sourceline)
    return root


def root_name(source: Source) -> str | None:
    """Return the name of the root element, for recognising a format, or None if the source is not XML."""
    opening = source.parsed(head)
    if re.match(r"<!doctype html|<html", opening, re.IGNORECASE):
        raise FormatError("this is an HTML page, not an argument map")
    if _OPENING.match(opening) or (source.path and source.path.suffix.lower() == ".xml"):
        return local_name(source.parsed(parse_xml))
    return None


def comments(source: Source) -> list[str]:
    root = source.parsed(parse_xml)
    return [comment.text or "" for comment in root.xpath("//comment()")]


def local_name(element: "Element") -> str:
    """Return an element's name without its namespace, or "" for a comment."""
    tag = element.tag
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def xml_text(text: str, report: Report) -> str:
    """Return text with a space for each character that XML can't hold."""
    if text.isprintable():
        return text
    text, count = _FORBIDDEN.subn(" ", text)
    if count:
        report.lost["control characters"] += count
    return text


def xml_json(value: object) -> str:
    """Return JSON with an escape for each character that XML can't hold."""
    text = json_text(value)
    return text if text.isprintable() else _FORBIDDEN.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def dump_xml(root: "Element") -> bytes:
    from lxml import etree

    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
