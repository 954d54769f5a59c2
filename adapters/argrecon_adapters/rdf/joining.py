"""Several maps in one file. Each keeps its own nodes, even where two were read from RDF that names the same ones."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from pyoxigraph import BlankNode, NamedNode, Triple

from argrecon.model import ArgumentMap
from argrecon_adapters.rdf.to_triples import resources_of, triples_of
from argrecon_adapters.rdf.vocabulary import PROV, Resource, map_iri, node_iri, term


class MapTriples(NamedTuple):
    triples: list[Triple]
    prefixes: dict[str, str]
    own_names: dict[Resource, NamedNode]  # for each node that has an IRI from elsewhere, the one within its map


def map_triples(graph: ArgumentMap, prefixes: dict[str, str]) -> MapTriples:
    base = map_iri(graph.graph.get("id"))
    own_names: dict[Resource, NamedNode] = {
        resource: own
        for node, resource in resources_of(graph).items()
        if isinstance(resource, NamedNode) and resource != (own := NamedNode(node_iri(base, node)))
    }
    return MapTriples(list(triples_of(graph)), prefixes, own_names)


def kept_apart(parts: Iterable[MapTriples]) -> Iterator[MapTriples]:
    """Rename blank nodes by their map's number, and any node whose IRI an earlier map has."""
    used: set[Resource] = set()
    for number, part in enumerate(parts, 1):
        names = {resource: own for resource, own in part.own_names.items() if resource in used}
        used.update(part.own_names)
        triples = [Triple(*(_renamed(end, number, names) for end in triple)) for triple in part.triples]
        triples += [Triple(own, term(f"{PROV}alternateOf"), resource) for resource, own in names.items()]
        yield part._replace(triples=triples)


def _renamed(thing: Any, number: int, names: dict[Resource, NamedNode]) -> Any:
    return BlankNode(f"m{number}-{thing.value}") if isinstance(thing, BlankNode) else names.get(thing, thing)
