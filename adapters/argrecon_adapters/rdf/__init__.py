"""AIF in RDF. docs/rdf.md has the mapping."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from argrecon.model import ArgumentMap, Format, Report, Source
from argrecon.model.format import Join, deferred
from argrecon_adapters.common.json import json_format
from argrecon_adapters.common.text import comments_by, head
from argrecon_adapters.common.xml import comments, root_name

if TYPE_CHECKING:
    import rdflib

_TURTLE = re.compile(
    r"(#[^\r\n]*\s+)*+(@prefix\s|@base\s|PREFIX\s+\S*:\s*<|BASE\s*<|(<\w+:[^\s<>]*>|_:\S+)\s+(<\w+:|a\s))", re.I
)
_QUOTED = "|".join(rf"{quote}(?:[^\\]|\\[\s\S])*?{quote}" for quote in ('"""', "'" * 3, '"', "'"))
_TURTLE_COMMENTS = comments_by(rf"<[^\s<>]*+>|{_QUOTED}|\\.|#(.*)")


def to_rdflib(graph: ArgumentMap) -> "rdflib.Graph":
    """Return a map as an rdflib graph with our prefixes bound, ready for SPARQL."""
    import rdflib

    from argrecon_adapters.rdf.syntaxes import write_turtle

    return rdflib.Graph().parse(data=write_turtle(graph, Report()), format="turtle")


def _is_turtle(source: Source) -> bool:
    return _TURTLE.match(source.parsed(head)) is not None


def _format(
    syntax: str, description: str, suffixes: tuple[str, ...], recognise: Callable[[Source], bool] | None
) -> Format:
    def function(name: str) -> Callable[..., Any]:
        return deferred(f"argrecon_adapters.rdf.syntaxes:{name}")

    return Format(
        description,
        suffixes,
        function("read_turtle" if syntax == "ntriples" else f"read_{syntax}"),  # of which N-Triples is a part
        function(f"write_{syntax}"),
        holds_annotations=True,
        recognise=recognise,
        needs_id=True,
        remarks={"turtle": _TURTLE_COMMENTS, "ntriples": _TURTLE_COMMENTS, "rdfxml": comments}.get(syntax),
        join=Join(function("xml_part" if syntax == "rdfxml" else "part"), function(f"join_{syntax}")),
    )


TURTLE = _format("turtle", "AIF RDF as Turtle", (".ttl",), _is_turtle)
NTRIPLES = _format("ntriples", "AIF RDF as N-Triples, one triple a line", (".nt",), None)
RDFXML = _format("rdfxml", "AIF RDF as XML", (".rdf", ".owl", ".xml"), lambda source: root_name(source) == "RDF")
JSONLD = _format("jsonld", "AIF RDF as JSON-LD", (".jsonld", ".json"), lambda source: json_format(source) == "jsonld")
