"""AIF in RDF. docs/rdf.md has the mapping."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from argrecon.model import ArgumentMap, Format, Report, Source
from argrecon.model.format import deferred
from argrecon_adapters.common.json import json_format
from argrecon_adapters.common.text import head
from argrecon_adapters.common.xml import root_name

if TYPE_CHECKING:
    import rdflib

_TURTLE = re.compile(
    r"(#[^\r\n]*\s+)*+(@prefix\s|@base\s|PREFIX\s+\S*:\s*<|BASE\s*<|(<\w+:[^\s<>]*>|_:\S+)\s+(<\w+:|a\s))", re.I
)


def to_rdflib(graph: ArgumentMap) -> "rdflib.Graph":
    """Return a map as an rdflib graph with our prefixes bound, ready for SPARQL."""
    import rdflib

    from argrecon_adapters.rdf.syntaxes import write_turtle

    return rdflib.Graph().parse(data=write_turtle(graph, Report()), format="turtle")


def _is_turtle(source: Source) -> bool:
    return _TURTLE.match(source.parsed(head)) is not None


def _format(syntax: str, description: str, suffixes: tuple[str, ...], recognise: Callable[[Source], bool]) -> Format:
    read, write = (deferred(f"argrecon_adapters.rdf.syntaxes:{verb}_{syntax}") for verb in ("read", "write"))
    return Format(description, suffixes, read, write, holds_annotations=True, recognise=recognise, needs_id=True)


TURTLE = _format("turtle", "AIF RDF as Turtle; N-Triples is read too", (".ttl", ".nt"), _is_turtle)
RDFXML = _format("rdfxml", "AIF RDF as XML", (".rdf", ".owl", ".xml"), lambda source: root_name(source) == "RDF")
JSONLD = _format("jsonld", "AIF RDF as JSON-LD", (".jsonld", ".json"), lambda source: json_format(source) == "jsonld")
