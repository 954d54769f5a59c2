"""Triples to and from Turtle, N-Triples, RDF/XML and JSON-LD. Oxigraph keeps their order, and fetches nothing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from lxml import etree
from pyoxigraph import BlankNode, DefaultGraph, Literal, NamedNode, Quad, RdfFormat, Triple, parse, serialize

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Report, Source
from argrecon.model.decoding import decode
from argrecon_adapters.common.ids import Ids
from argrecon_adapters.common.json import dump_json, json_text, parse_json
from argrecon_adapters.common.layer import extras
from argrecon_adapters.common.xml import parse_xml, xml_root, xml_text
from argrecon_adapters.rdf.from_triples import Reader
from argrecon_adapters.rdf.joining import MapTriples, kept_apart, map_triples
from argrecon_adapters.rdf.to_triples import prefixes_of, triples_of
from argrecon_adapters.rdf.vocabulary import PREFIXES, TYPE, XSD, Resource, Term, map_iri, node_iri

_BASE = "file:///"  # for relative IRIs; the file's own path would make the result depend on where it lies
_MAX_TRIPLE_TERMS = 500  # nested much deeper, they overflow the parser's stack
_UNSTABLE_LABEL = re.compile(r"[0-9a-f]{20,}|[^A-Za-z_].*")  # made up by the parser, or no XML name


def read_turtle(source: Source, report: Report) -> ArgumentMap:
    text = decode(source.data)
    if len(re.findall(r"<<\s*[(#]", text)) > _MAX_TRIPLE_TERMS:
        raise FormatError(f"has more than {_MAX_TRIPLE_TERMS} triples about triples, which is the limit")
    if "\n" not in text:  # old Mac line ends
        text = text.replace("\r", "\n")
    elif '"""' in text or "'''" in text:  # a line end inside a long string is text
        text = text.replace("\r\n", "\n")
    return _read(text, RdfFormat.TURTLE, report)


def read_rdfxml(source: Source, report: Report) -> ArgumentMap:
    return _read(etree.tostring(xml_root(source, "RDF"), encoding="unicode"), RdfFormat.RDF_XML, report)


def read_jsonld(source: Source, report: Report) -> ArgumentMap:
    return _read(json_text(source.parsed(parse_json)), RdfFormat.JSON_LD, report)


def _read(text: str, syntax: RdfFormat, report: Report) -> ArgumentMap:
    parser = parse(text, syntax, base_iri=_BASE)
    try:
        reader = Reader(_triples(parser, report), report)
    except SyntaxError as error:
        if "LoadDocumentCallback" in error.msg:
            raise FormatError('its "@context" is a link, and links are never fetched; paste the context in') from None
        cause = re.sub(r"^Parser error (at|between) [^:]*: ", "", error.msg)
        line = error.lineno if syntax == RdfFormat.TURTLE else None
        raise FormatError(f"not valid {syntax.name}: {cause[:200]}", line=line) from None
    except MemoryError as error:  # Oxigraph's way to refuse a term of more than 16 MiB
        raise FormatError(f"too large to read as {syntax.name}: {error}") from None
    return reader.graph(parser.prefixes if syntax == RdfFormat.TURTLE else {})


def _triples(quads: Iterable[Quad], report: Report) -> Iterator[tuple[Resource, NamedNode, Term]]:
    """Yield the triples of all graphs, with one object for each term, and blank nodes named alike on every run."""
    labels = Ids()
    graphs = set()

    @cache
    def shared(part: Any) -> Any:
        if not isinstance(part, BlankNode):
            return part
        return BlankNode(labels.claim("b" if _UNSTABLE_LABEL.fullmatch(part.value) else part.value))

    for subject, predicate, thing, graph in quads:
        graphs.add(graph)
        yield shared(subject), shared(predicate), shared(thing)
    report.lost["names of RDF graphs"] += len(graphs - {DefaultGraph()})


def write_turtle(graph: ArgumentMap, report: Report) -> bytes:
    return _serialised(triples_of(graph), RdfFormat.TURTLE, _turtle_prefixes(graph))


def write_ntriples(graph: ArgumentMap, report: Report) -> bytes:
    return _serialised(triples_of(graph), RdfFormat.N_TRIPLES, {})


def write_rdfxml(graph: ArgumentMap, report: Report) -> bytes:
    return _rdfxml(triples_of(graph), prefixes_of(graph), report)


def write_jsonld(graph: ArgumentMap, report: Report) -> bytes:
    return _jsonld(triples_of(graph), prefixes_of(graph))


def part(graph: ArgumentMap, report: Report) -> MapTriples:
    return map_triples(graph, _turtle_prefixes(graph))


def xml_part(graph: ArgumentMap, report: Report) -> MapTriples:
    write_rdfxml(graph, report)  # so that what XML can't hold is told of this map, and fails no other
    return part(graph, report)


def join_turtle(parts: Iterable[MapTriples]) -> Iterator[bytes]:
    return (_serialised(part.triples, RdfFormat.TURTLE, part.prefixes) for part in kept_apart(parts))


def join_ntriples(parts: Iterable[MapTriples]) -> Iterator[bytes]:
    return (_serialised(part.triples, RdfFormat.N_TRIPLES, {}) for part in kept_apart(parts))


def join_rdfxml(parts: Iterable[MapTriples]) -> Iterator[bytes]:
    yield _rdfxml(_all_triples(parts), PREFIXES, Report())


def join_jsonld(parts: Iterable[MapTriples]) -> Iterator[bytes]:
    yield _jsonld(_all_triples(parts), PREFIXES)


def _all_triples(parts: Iterable[MapTriples]) -> Iterable[Triple]:
    return dict.fromkeys(triple for part in kept_apart(parts) for triple in part.triples)


def _turtle_prefixes(graph: ArgumentMap) -> dict[str, str]:
    nodes = node_iri(map_iri(graph.graph.get("id")), "")
    return {"": nodes, **extras(graph.graph, "rdf").get("prefixes", {}), **prefixes_of(graph)}


def _rdfxml(triples: Iterable[Triple], prefixes: dict[str, str], report: Report) -> bytes:
    text = xml_text(_serialised(triples, RdfFormat.RDF_XML, prefixes).decode(), report)
    data = f"{text}\n".replace("\r", "&#13;").encode()
    try:
        parse_xml(data)
    except FormatError:
        raise FormatError("RDF/XML can't spell one of this map's properties; write turtle or jsonld instead") from None
    return data


def _serialised(triples: Iterable[Triple], syntax: RdfFormat, prefixes: dict[str, str]) -> bytes:
    try:
        return serialize(triples, format=syntax, prefixes=prefixes) or b""
    except OSError as error:
        raise FormatError(f"can't be written as {syntax.name}: {error}") from None


def _jsonld(triples: Iterable[Triple], context: dict[str, str]) -> bytes:
    """Write a flat, compact document with its context inline."""
    prefixes = {iri: name for name, iri in context.items()}

    def compact(thing: Term) -> str:
        if isinstance(thing, Triple):
            raise FormatError("JSON-LD can't hold a triple about a triple; write turtle instead")
        if isinstance(thing, BlankNode):
            return str(thing)
        cut = max(thing.value.rfind("#"), thing.value.rfind("/")) + 1
        prefix = prefixes.get(thing.value[:cut])
        return f"{prefix}:{thing.value[cut:]}" if prefix else thing.value

    def value(thing: Term) -> object:
        if not isinstance(thing, Literal):
            return {"@id": compact(thing)}
        if thing.language:
            return {"@value": thing.value, "@language": thing.language}
        plain = thing.datatype.value == f"{XSD}string"
        return thing.value if plain else {"@value": thing.value, "@type": compact(thing.datatype)}

    subjects: dict[str, dict[str, list[object]]] = defaultdict(lambda: defaultdict(list))
    for subject, predicate, thing in triples:
        if predicate == TYPE and isinstance(thing, NamedNode):
            subjects[compact(subject)]["@type"].append(compact(thing))
        else:
            subjects[compact(subject)][compact(predicate)].append(value(thing))
    nodes = [
        {"@id": subject, **{key: values if values[1:] else values[0] for key, values in properties.items()}}
        for subject, properties in subjects.items()
    ]
    return dump_json({"@context": context, "@graph": nodes})
