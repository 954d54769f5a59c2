"""A graph as triples, in a fixed order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any
from urllib.parse import quote

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, parse

from argrecon.model import FORMAT_VERSION, ArgumentMap
from argrecon_adapters.common.json import Record
from argrecon_adapters.common.layer import carried, carried_edges, extras, take_columns
from argrecon_adapters.common.xml import xml_json
from argrecon_adapters.rdf import vocabulary as v
from argrecon_adapters.rdf.vocabulary import AR, PROV, TYPE, Dialect, End, Resource, Term, term

MAX_LITERAL = 2**20  # characters; RDF parsers refuse literals of several megabytes

Pairs = Iterator[tuple[NamedNode, Term]]


def prefixes_of(graph: ArgumentMap) -> dict[str, str]:
    return v.PREFIXES | {"aif": _dialect(graph).namespace}


def _dialect(graph: ArgumentMap) -> Dialect:
    return Dialect(**extras(graph.graph, "rdf").get("dialect", {}))


def triples_of(graph: ArgumentMap) -> Iterator[Triple]:
    dialect = _dialect(graph)
    base = v.map_iri(graph.graph.get("id"))
    whole = NamedNode(base)
    resources = resources_of(graph)
    ends = {node: End(resources[node], data["kind"]) for node, data in graph.nodes(data=True)}
    further = v.further_edges(graph)
    links: dict[Term, list[Triple]] = defaultdict(list)
    for target, sources in graph.pred.items():
        for source, data in sources.items():
            own = _leftovers(data)
            for link in own or [dialect.link(ends[source], ends[target], further=(source, target) in further)]:
                links[link.subject].append(link)

    attributes = carried(graph.graph, ("rdf",))
    yield Triple(whole, TYPE, term(f"{AR}Map"))
    yield Triple(whole, term(f"{AR}version"), Literal(FORMAT_VERSION))
    yield from _about(whole, _values(v.MAP_PROPERTIES, _take(attributes, v.MAP_PROPERTIES)))
    yield from _about(whole, _context_pairs(attributes))
    provenance = take_columns(attributes, "provenance", ("release", "models"))
    edges = carried_edges(graph, ("rdf",))
    yield from _about(whole, _data(attributes | ({v.EDGES: edges} if edges else {})))
    yield from _provenance(whole, provenance)
    agents: dict[str, NamedNode] = {}
    for position, (node, subject) in enumerate(resources.items(), 1):
        data = graph.nodes[node]
        attributes = carried(data, ("rdf",), {"language": v.language_of(extras(data, "rdf").get("language"))})
        generator = take_columns(attributes, "implicit", ["generator"]).get("generator")
        yield from _about(subject, _aif_pairs(data, attributes, dialect))
        yield from links.pop(subject, ())
        yield from _leftovers(data)
        yield from _about(subject, _annotation_pairs(attributes))
        yield Triple(subject, v.PART_OF, whole)
        yield Triple(subject, term(f"{AR}position"), Literal(position))
        if generator is not None:
            activity = NamedNode(f"{v.node_iri(base, node)}:generation")
            agents.setdefault(generator, NamedNode(f"urn:argrecon:generator:{quote(generator)}"))
            yield Triple(subject, term(f"{PROV}wasGeneratedBy"), activity)
            yield Triple(activity, TYPE, term(f"{PROV}Activity"))
            yield Triple(activity, term(f"{PROV}wasAssociatedWith"), agents[generator])
            yield from (Triple(activity, term(f"{PROV}used"), resources[relation]) for relation in graph.succ[node])
    for name, agent in agents.items():
        yield Triple(agent, TYPE, term(f"{PROV}SoftwareAgent"))
        yield Triple(agent, v.LABEL, Literal(name))
    yield from _leftovers(graph.graph)


def resources_of(graph: ArgumentMap) -> dict[str, Resource]:
    base = v.map_iri(graph.graph.get("id"))
    return {node: _resource(base, node, data) for node, data in graph.nodes(data=True)}


def _provenance(whole: NamedNode, provenance: Record) -> Iterator[Triple]:
    if "release" in provenance:
        yield Triple(whole, v.RELEASE, Literal(provenance["release"]))
    models = {NamedNode(f"{whole.value}#{quote(role, safe='')}"): role for role in provenance.get("models", {})}
    yield from (Triple(whole, v.MODEL, model) for model in models)
    for model, role in models.items():
        yield Triple(model, v.ROLE, Literal(role))
        yield Triple(model, v.LABEL, Literal(provenance["models"][role]))


def _resource(base: str, node: str, data: Record) -> Resource:
    iri = extras(data, "rdf").get("iri") or v.node_iri(base, node)
    return BlankNode(iri[2:]) if iri.startswith("_:") else NamedNode(iri)


def _aif_pairs(data: Record, attributes: Record, dialect: Dialect) -> Pairs:
    """Yield what AIF has terms for, and take it from ``attributes``."""
    kind, own = data["kind"], extras(data, "rdf")
    if own.get("typed", True):
        yield TYPE, dialect.type(kind)
    if "implicit" in data:
        yield TYPE, term(f"{AR}ImplicitPremise")
    if "text" in data:
        text_property = NamedNode(own["text_property"]) if "text_property" in own else dialect.text_property(kind)
        yield text_property, Literal(data["text"], language=own.get("language"))
        if scheme := dialect.scheme(kind, data["text"]):
            yield dialect.term("fulfils"), scheme
    if v.TIMESTAMP.fullmatch(str(extras(data, "aif").get("timestamp"))):
        yield dialect.created(take_columns(attributes["extras"], "aif", ["timestamp"])["timestamp"])
        if not attributes["extras"]:
            del attributes["extras"]


def _annotation_pairs(attributes: Record) -> Pairs:
    if attributes:
        results = {} if "implicit" in attributes else v.RESULT_PROPERTIES
        yield from _values(v.IMPLICIT_PROPERTIES, take_columns(attributes, "implicit", v.IMPLICIT_PROPERTIES))
        yield from _values(results, take_columns(attributes, "reconstruction", results))
        yield from _values(v.NODE_PROPERTIES, _take(attributes, v.NODE_PROPERTIES))
        yield from _values(v.SPAN_PROPERTIES, dict(zip(v.SPAN_PROPERTIES, attributes.pop("span", ()), strict=False)))
        yield from _context_pairs(attributes)
        yield from _data(attributes)


def _context_pairs(attributes: Record) -> Pairs:
    short = [key for key in v.CONTEXT_PROPERTIES if key in attributes and len(attributes[key]) <= MAX_LITERAL]
    return _values(v.CONTEXT_PROPERTIES, _take(attributes, short))


def _take(attributes: Record, keys: Iterable[str]) -> Record:
    return {key: attributes.pop(key) for key in keys if key in attributes}


def _values(properties: dict[str, NamedNode], values: Record) -> Pairs:
    for key, value in values.items():
        if isinstance(value, str | int):
            yield properties[key], Literal(value)
        elif value is not None:
            yield properties[key], Literal(f"{Decimal(str(value)):f}", datatype=term(f"{v.XSD}decimal"))


def _data(attributes: Record) -> Pairs:
    text = xml_json(attributes) if attributes else ""
    if len(text) > MAX_LITERAL:
        for number, start in enumerate(range(0, len(text), MAX_LITERAL), 1):
            yield term(f"{AR}dataPart"), Literal(f"{number:06}:{text[start : start + MAX_LITERAL]}")
    elif text:
        yield term(f"{AR}data"), Literal(text, datatype=term(f"{v.RDF}JSON"))


def _about(subject: Resource, pairs: Pairs) -> Iterator[Triple]:
    return (Triple(subject, predicate, thing) for predicate, thing in pairs)


def _leftovers(data: Mapping[str, Any]) -> list[Triple]:
    lines = extras(data, "rdf").get("triples")
    return (
        [quad.triple for quad in parse("".join(f"{line} .\n" for line in lines), RdfFormat.N_TRIPLES)] if lines else []
    )
