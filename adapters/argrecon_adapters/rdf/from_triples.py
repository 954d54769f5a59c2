"""Triples to a graph. Each triple is either understood, and so can be written again, or kept among the extras."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from functools import lru_cache
from urllib.parse import unquote

from pyoxigraph import BlankNode, Literal, NamedNode, Triple

from argrecon.errors import FormatError
from argrecon.model import UTTERANCES, ArgumentMap, Kind, Report, relations
from argrecon.model.provenance import joined_provenance
from argrecon_adapters.common.building import graph_of
from argrecon_adapters.common.ids import Ids
from argrecon_adapters.common.implicit import strip_prefix
from argrecon_adapters.common.json import Record, parse_json, record, records, shown
from argrecon_adapters.common.layer import check_version, give_columns, restore, restore_edges, set_extras
from argrecon_adapters.common.schemes import spaced
from argrecon_adapters.common.speakers import speakers
from argrecon_adapters.rdf import vocabulary as v
from argrecon_adapters.rdf.vocabulary import AR, PROV, TYPE, Dialect, End, Resource, Term, aif_name, term

_KINDS = {name: kind for kind, name in v.CLASSES.items()} | {
    "Statement": Kind.STATEMENT,
    "Inference": Kind.SUPPORT,
    "Conflict": Kind.ATTACK,
    "Preference": Kind.PREFERENCE,
    "Transition": Kind.TRANSITION,
    "Illocution": Kind.ILLOCUTION,
    "Scheme_Application": Kind.OTHER,
}
_SUPERCLASSES = {Kind.STATEMENT: 1, Kind.OTHER: 2}  # a node's most specific class gives its kind
_LINKS = {name: (kind, end) for kind, names in reversed(v.LINKS.items()) for end, name in enumerate(names)}
_LINKS |= {"Premise": (Kind.OTHER, 0), "Conclusion": (Kind.OTHER, 1), "Anchor": (Kind.ILLOCUTION, 0)}
_LINKS |= {"hasPresumption": (Kind.SUPPORT, 0), "hasException": (Kind.ATTACK, 0)}
_MIRRORED = (Kind.OTHER, Kind.TRANSITION, Kind.ILLOCUTION)  # AIFdb states their properties from both ends of a link
_TEXT_PROPERTIES = [
    f"{v.AIF}claimText",
    f"{v.AIFDB}claimText",
    f"{v.SKOS}definition",
    v.LABEL.value,
    f"{v.SKOS}prefLabel",
]
_TEXT_PROPERTIES_OF_RELATIONS = [v.LABEL.value, *_TEXT_PROPERTIES[:2]]


@lru_cache(maxsize=1024)
def _kind_of_class(thing: Term) -> Kind | None:
    if thing == term(f"{AR}UndecidedRelation"):
        return Kind.UNDECIDED
    name = aif_name(thing)
    return _KINDS.get(name) or (_KINDS[name.rpartition("_")[2]] if re.search("_(Inference|Conflict)$", name) else None)


@lru_cache(maxsize=1024)
def _link_of(predicate: NamedNode) -> tuple[Kind, int] | None:
    """Return the kind of node that a property starts from, and 0 if it leads to a source or 1 if to a target."""
    if predicate == term(f"{AR}leadsTo"):
        return Kind.STATEMENT, 1
    if predicate == v.FURTHER_TARGET:
        return Kind.SUPPORT, 1
    return _LINKS.get(re.sub(r"^has\w+_(Premise|Presumption|Exception)$", r"has\1", aif_name(predicate)))


class Reader:
    def __init__(self, triples: Iterable[tuple[Resource, NamedNode, Term]], report: Report) -> None:
        self.report = report
        self.unread: dict[Term, dict[NamedNode, list[Term]]] = defaultdict(dict)
        self.links: list[tuple[Resource, NamedNode, Resource]] = []
        for subject, predicate, thing in dict.fromkeys(triples):
            properties = self.unread[subject]
            if _link_of(predicate) and isinstance(thing, Resource):
                self.links.append((subject, predicate, thing))
            else:
                properties.setdefault(predicate, []).append(thing)
        self.kinds = self._kinds()
        names = {aif_name(predicate) for predicate in {link[1] for link in self.links}}
        classes = {thing for node in self.kinds for thing in self.unread[node].get(TYPE, ()) if aif_name(thing)}
        aifdb = bool(classes) and all(str(thing).startswith(f"<{v.AIFDB}") for thing in classes)
        generic = not any(name.startswith("has") for name in names) and any(
            self.kinds[subject] in (Kind.SUPPORT, Kind.ATTACK) for subject, _, _ in self.links
        )
        self.dialect = Dialect(v.AIFDB if aifdb else v.AIF, generic)
        self.provenance: set[Term] = set()

    def graph(self, prefixes: dict[str, str]) -> ArgumentMap:
        maps = [subject for subject, found in self.unread.items() if term(f"{AR}Map") in found.get(TYPE, ())]
        if not maps and not self.kinds:
            raise FormatError(f"holds no AIF nodes: nothing has a class or a link from {v.AIF} or {v.AIFDB}")
        versions = [self._take_value(whole, term(f"{AR}version")) for whole in maps]
        for whole, version in zip(maps, versions, strict=True):
            check_version(version)
            self._drop(whole, TYPE, term(f"{AR}Map"))
        is_joined = len(maps) > 1
        self.report.lost["borders between merged maps"] += max(0, len(maps) - 1)
        numbers = {whole: number for number, whole in enumerate(maps)}
        places = {node: self._take_place(node, numbers) for node in self.kinds}
        abouts = [self._about(whole) for whole in maps] if is_joined else []
        attributes = self._take_map(maps[0]) if len(maps) == 1 else _shared(abouts)

        order = sorted(self.kinds, key=places.__getitem__)
        base = v.map_iri(str(attributes.get("id", "")))
        names = _names(order, v.MAPS if is_joined else base)
        graph = graph_of({names[node]: self._node(node, names[node], base) for node in order})
        self._add_edges(graph, names, is_ours=bool(maps))
        restore_edges(graph, records(attributes.pop(v.EDGES, None), "the edges in ar:data"))
        if is_joined:
            _name_documents(graph, {names[node]: abouts[at] for node, (at, _) in places.items() if at < len(maps)})
        if not maps:  # what a viewer exported shows implicit premises only by their prefix
            for name in graph:
                strip_prefix(graph, name)
        if set(versions) <= {1}:  # which has no ar:speaker either
            for name, speaker in speakers(graph, {}).items():
                graph.nodes[name].setdefault("speaker", speaker)

        for subject in self.provenance:
            self.unread.pop(subject, None)
        leftovers = {
            "dialect": asdict(self.dialect) if self.dialect != Dialect() else None,
            "prefixes": {name: iri for name, iri in sorted(prefixes.items()) if name and name not in v.PREFIXES},
            "triples": [line for subject in list(self.unread) for line in self._take_rest(subject)],
        }
        set_extras(graph.graph, "rdf", {key: value for key, value in leftovers.items() if value})
        restore(graph.graph, attributes, "the map")
        return graph

    def _take_place(self, node: Term, maps: dict[Term, int]) -> tuple[int, float]:
        """Return the number of a node's map, and its position there. Nodes with neither come last."""
        wholes = [whole for whole in self.unread[node].get(v.PART_OF, ()) if whole in maps]
        if len(maps) == 1 and wholes:
            self._drop(node, v.PART_OF, wholes[0])
        position = self._take_value(node, term(f"{AR}position"))
        return maps[wholes[0]] if wholes else len(maps), position if isinstance(position, int) else math.inf

    def _take_map(self, whole: Term) -> Record:
        attributes = self._take_data(whole) | self._take_values(whole, v.MAP_PROPERTIES) | self._take_context(whole)
        models = {
            self._take_value(model, v.ROLE): self._take_value(model, v.LABEL)
            for model in self.unread[whole].pop(v.MODEL, ())
        }
        if (release := self._take_value(whole, v.RELEASE)) is not None:
            give_columns(attributes, "provenance", {"release": release, "models": models})
        return attributes

    def _about(self, whole: Term) -> Record:
        """Return the attributes of one map of several. Its triples stay, since the graph can't hold them all."""
        subjects = [whole, *self.unread[whole].get(v.MODEL, ())]
        kept = {subject: {name: list(things) for name, things in self.unread[subject].items()} for subject in subjects}
        attributes = self._take_map(whole)
        self.unread.update(kept)
        return attributes

    def _kinds(self) -> dict[Term, Kind]:
        """Return the nodes, in order. One with no AIF class gets its kind from its links."""
        kinds = {}
        for subject, properties in self.unread.items():
            if classes := [kind for thing in properties.get(TYPE, ()) if (kind := _kind_of_class(thing))]:
                kinds[subject] = min(classes, key=lambda kind: _SUPERCLASSES.get(kind, 0))
            elif any(aif_name(predicate) == "claimText" for predicate in properties):
                kinds[subject] = Kind.STATEMENT
        for subject, predicate, thing in self.links:
            if subject not in kinds:
                kind, _ = _link_of(predicate) or (Kind.OTHER, 0)
                kinds[subject] = Kind.STATEMENT if kind in _MIRRORED and kinds.get(thing) in v.LINKS else kind
        for _, _, thing in self.links:
            kinds.setdefault(thing, Kind.STATEMENT)
        return kinds

    def _node(self, subject: Term, name: str, base: str) -> Record:
        kind, what = self.kinds[subject], f"node {shown(name)}"
        own: Record = {}
        if (iri := subject.value if isinstance(subject, NamedNode) else str(subject)) != v.node_iri(base, name):
            own["iri"] = iri
        if not self._drop(subject, TYPE, self.dialect.type(kind)):
            own |= {"typed": False} if any(map(_kind_of_class, self.unread[subject].get(TYPE, ()))) else {}
        text = self._take_text(subject, kind, own)
        data: Record = {"kind": kind} if text is None and kind not in UTTERANCES else {"kind": kind, "text": text or ""}

        attributes = self._take_data(subject)
        if self._drop(subject, TYPE, term(f"{AR}ImplicitPremise")):
            attributes.setdefault("implicit", {})
            columns = self._take_values(subject, v.IMPLICIT_PROPERTIES) | self._take_generator(subject)
            give_columns(attributes, "implicit", columns)
        elif v.RESULT_PROPERTIES["status"] in self.unread[subject]:
            give_columns(attributes, "reconstruction", self._take_values(subject, v.RESULT_PROPERTIES))
        if span := self._take_values(subject, v.SPAN_PROPERTIES):
            attributes["span"] = list(span.values())
        if language := v.language_of(own.get("language")):
            attributes.setdefault("language", language)
        restore(data, attributes | self._take_values(subject, v.NODE_PROPERTIES) | self._take_context(subject), what)
        if timestamp := self._take_timestamp(subject):
            data.setdefault("extras", {}).setdefault("aif", {})["timestamp"] = timestamp
        if rest := self._take_rest(subject):
            own["triples"] = rest
        set_extras(data, "rdf", own)
        return data

    def _take_text(self, subject: Term, kind: Kind, own: Record) -> str | None:
        """Take the text, in English where there is a choice, and note in ``own`` how it was given."""
        properties, text = self.unread[subject], None
        for iri in _TEXT_PROPERTIES if kind in UTTERANCES else _TEXT_PROPERTIES_OF_RELATIONS:
            if literals := [thing for thing in properties.get(term(iri), ()) if isinstance(thing, Literal)]:
                literal = min(literals, key=lambda literal: not (literal.language or "en").startswith("en"))
                self._drop(subject, term(iri), literal)
                own |= {"text_property": iri} if term(iri) != self.dialect.text_property(kind) else {}
                own |= {"language": literal.language} if literal.language else {}
                text = literal.value
                break
        for scheme in properties.get(fulfils := self.dialect.term("fulfils"), [])[:1]:
            name = spaced(aif_name(scheme).removesuffix("_Scheme"))
            if self.dialect.scheme(kind, name if text is None else text) == scheme:
                self._drop(subject, fulfils, scheme)
                text = name if text is None else text
        return text

    def _take_context(self, subject: Term) -> Record:
        found = {}
        for key, name in v.CONTEXT_PROPERTIES.items():
            match self.unread[subject].get(name):
                case [Literal() as text] if text == Literal(text.value):
                    found[key] = text.value
                    del self.unread[subject][name]
        return found

    def _take_timestamp(self, subject: Term) -> str | None:
        """Take the time as it is written now, or as AIFdb and version 1 have it."""
        created = self.dialect.term("creationDate")
        for name in (v.CREATED, created):
            for date in self.unread[subject].get(name, [])[:1]:
                time = date.value.replace("T", " ") if isinstance(date, Literal) else ""
                if v.TIMESTAMP.fullmatch(time) and (name, date) in (
                    self.dialect.created(time),
                    (created, Literal(time)),
                ):
                    self._drop(subject, name, date)
                    return time
        return None

    def _take_generator(self, subject: Term) -> Record:
        for activity in self.unread[subject].get(generated := term(f"{PROV}wasGeneratedBy"), ()):
            for agent in self.unread.get(activity, {}).get(term(f"{PROV}wasAssociatedWith"), ()):
                for label in self.unread.get(agent, {}).get(v.LABEL, ()):
                    if isinstance(label, Literal) and str(agent).startswith("<urn:argrecon:"):
                        self._drop(subject, generated, activity)
                        self.provenance |= {activity, agent}
                        return {"generator": label.value}
        return {}

    def _add_edges(self, graph: ArgumentMap, names: dict[Term, str], *, is_ours: bool) -> None:
        stated: dict[tuple[Resource, Resource], list[Triple]] = defaultdict(list)
        for link in self.links:
            owner, predicate, other = link
            kind, end = _link_of(predicate) or (Kind.OTHER, 0)
            owners = v.LINKS.keys() if kind is Kind.OTHER else (kind,)
            if kind in _MIRRORED and self.kinds[owner] not in owners and self.kinds[other] in owners:
                owner, other = other, owner
            stated[(owner, other) if end else (other, owner)].append(Triple(*link))
        graph.add_edges_from((names[source], names[target]) for source, target in stated)
        further = v.further_edges(graph)
        for (source, target), links in stated.items():
            edge, ends = (names[source], names[target]), [End(end, self.kinds[end]) for end in (source, target)]
            # In our own files any edge may be the first, as triples have no order and version 1 had no further ones.
            forms = (False, True) if is_ours else (edge in further,)
            if all(links != [self.dialect.link(*ends, further=form)] for form in forms):
                set_extras(graph.edges[edge], "rdf", {"triples": sorted(map(str, links))})

    def _drop(self, subject: Term, predicate: NamedNode, thing: Term) -> bool:
        things = self.unread[subject].get(predicate, [])
        if found := thing in things:
            things.remove(thing)
        return found

    def _take_value(self, subject: Term, predicate: NamedNode) -> object:
        things = self.unread[subject].pop(predicate, None)
        if not things:
            return None
        if len(things) > 1 or not isinstance(literal := things[0], Literal):
            raise FormatError(f"{subject} must have one literal value of {predicate}")
        match literal.datatype.value.removeprefix(v.XSD):
            case "boolean":
                return literal.value in ("true", "1")
            case "integer" | "int" | "long" | "decimal" | "double" | "float" as name:
                try:
                    return (float if name in ("decimal", "double", "float") else int)(literal.value)
                except ValueError:
                    raise FormatError(
                        f"{predicate} of {subject} is {shown(literal.value)}, which is no number"
                    ) from None
        return literal.value

    def _take_values(self, subject: Term, properties: dict[str, NamedNode]) -> Record:
        present = self.unread[subject]
        return {key: self._take_value(subject, name) for key, name in properties.items() if name in present}

    def _take_data(self, subject: Term) -> Record:
        parts = sorted(p.value for p in self.unread[subject].pop(term(f"{AR}dataPart"), ()) if isinstance(p, Literal))
        text = self._take_value(subject, term(f"{AR}data")) or "".join(part.partition(":")[2] for part in parts)
        try:
            return record(parse_json(str(text)), "it") if text else {}
        except FormatError as error:
            raise FormatError(f"ar:data of {subject}: {error.cause}") from None

    def _take_rest(self, subject: Term) -> list[str]:
        """Take a subject's other triples, as lines of N-Triples."""
        properties = self.unread.pop(subject, {})
        return [str(Triple(subject, name, thing)) for name, things in properties.items() for thing in things]  # type: ignore[arg-type]


def _shared(maps: list[Record]) -> Record:
    """Return what holds for all of several maps."""
    first = {key: about[key] for about in maps[:1] for key in ("language", "semantics") if key in about}
    shared = {key: value for key, value in first.items() if all(about.get(key) == value for about in maps)}
    records = [about["provenance"] for about in maps if isinstance(about.get("provenance"), dict)]
    return shared | ({"provenance": joined_provenance(records)} if records else {})


def _name_documents(graph: ArgumentMap, homes: dict[str, Record]) -> None:
    """Give each relation the id and the topic of the map that it came from."""
    for relation in filter(homes.__contains__, relations(graph)):
        home = homes[relation]
        names = {key: home[name] for key, name in (("document", "id"), ("topic", "topic")) if name in home}
        restore(graph.nodes[relation], names, f"node {shown(relation)}")


def _names(resources: list[Term], base: str) -> dict[Term, str]:
    """Name each node by the end of its IRI or, where that is not unique, by the whole."""
    whole = {node: node.value for node in resources if isinstance(node, NamedNode | BlankNode)}
    short = {
        node: unquote(iri[len(base) + 1 :]) if iri.startswith(f"{base}:") else re.split("[#/:]", iri)[-1] or iri
        for node, iri in whole.items()
    }
    uses, ids = Counter(short.values()), Ids()
    ours = {node for node, iri in whole.items() if iri.startswith(f"{base}:")}
    return {node: ids.claim(name if uses[name] == 1 or node in ours else whole[node]) for node, name in short.items()}
