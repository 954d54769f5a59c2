"""The terms of AIF, in its two namespaces and two vocabularies, and our own for what it lacks."""

import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeAlias
from urllib.parse import quote

from pyoxigraph import BlankNode, Literal, NamedNode, Triple

from argrecon.model import UTTERANCES, ArgumentMap, Kind
from argrecon.model.schemes import scheme_key

Resource: TypeAlias = NamedNode | BlankNode
Term: TypeAlias = Resource | Literal | Triple

AIF = "http://www.arg.dundee.ac.uk/aif#"
AIFDB = "http://www.arg.tech/aif#"
AR = "urn:argrecon:vocabulary#"
MAPS = "urn:argrecon:map"
DCTERMS = "http://purl.org/dc/terms/"
PROV = "http://www.w3.org/ns/prov#"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
XSD = "http://www.w3.org/2001/XMLSchema#"
PREFIXES = {"aif": AIF, "ar": AR, "dcterms": DCTERMS, "prov": PROV, "rdf": RDF, "rdfs": RDFS, "xsd": XSD}

term = cache(NamedNode)  # for the few terms of the vocabularies, not for data
TYPE, LABEL, PART_OF = term(f"{RDF}type"), term(f"{RDFS}label"), term(f"{DCTERMS}isPartOf")

CLASSES = {
    Kind.STATEMENT: "I-node",
    Kind.SUPPORT: "RA-node",
    Kind.ATTACK: "CA-node",
    Kind.REPHRASE: "MA-node",
    Kind.PREFERENCE: "PA-node",
    Kind.LOCUTION: "L-node",
    Kind.TRANSITION: "TA-node",
    Kind.ILLOCUTION: "YA-node",
    Kind.OTHER: "S-node",
}
LINKS = {  # from a node of the kind, to its sources and to its targets
    Kind.SUPPORT: ("hasPremise", "hasConclusion"),
    Kind.UNDECIDED: ("hasPremise", "hasConclusion"),
    Kind.ATTACK: ("hasConflictingElement", "hasConflictedElement"),
    Kind.PREFERENCE: ("hasPreferredElement", "hasDispreferredElement"),
    Kind.REPHRASE: ("Premise", "Conclusion"),
    Kind.OTHER: ("Premise", "Conclusion"),
    Kind.TRANSITION: ("StartLocution", "EndLocution"),
    Kind.ILLOCUTION: ("Locution", "IllocutionaryContent"),
}
SCHEMES = frozenset(
    """Analogy ArbitraryVerbalClassification Bias CausalSlipperySlope CauseToEffect CircumstantialAdHominem Commitment
    CorrelationToCause Dilemma DirectAdHominem EstablishedRule Ethotic EvidenceToHypothesis Example ExceptionalCase
    ExpertOpinion FearAppeal FullSlipperySlope Gradualism Ignorance InconsistentCommitment ModusPonens
    NegativeConsequences PopularOpinion PopularPractice PositionToKnow PositiveConsequences PracticalReasoning
    PrecedentSlipperySlope Sign VagueVerbalClassification VerbalClassification VerbalSlipperySlope Waste""".split()  # noqa: SIM905
)
_SCHEMES_BY_KEY = {scheme_key(name): name for name in SCHEMES}
EDGES = "#edges"  # the key, in a map's ar:data, of the attributes of its edges
TIMESTAMP = re.compile(r"\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01]) \d\d:\d\d:\d\d")  # not MySQL's 0000-00-00

IMPLICIT_PROPERTIES = {key: term(AR + key) for key in ("origin", "proved", "plausibility", "step")}
RESULT_PROPERTIES = {
    key: term(AR + key) for key in ("status", "verdict", "plausibility", "basis", "fallacy", "method", "reason")
}
NODE_PROPERTIES = {key: term(AR + key) for key in ("document", "topic", "strength")} | {
    "base_score": term(f"{AR}baseScore")
}
SPAN_PROPERTIES = {key: term(AR + key) for key in ("start", "end")}
MAP_PROPERTIES = {"id": term(f"{DCTERMS}identifier"), "topic": term(f"{AR}topic"), "semantics": term(f"{AR}semantics")}
CONTEXT_PROPERTIES = {  # other people's files may use these in their own ways, so only a single plain text is read
    "title": term(f"{DCTERMS}title"),
    "language": term(f"{DCTERMS}language"),
    "speaker": term(f"{AR}speaker"),
    "source_text": term(f"{AR}sourceText"),
}
RELEASE, MODEL, ROLE = (term(AR + key) for key in ("release", "model", "role"))
CREATED, FURTHER_TARGET = term(f"{DCTERMS}created"), term(f"{AR}hasFurtherTarget")
_ONE_SOURCE = (Kind.ATTACK, Kind.PREFERENCE)  # the ontology allows these no more
_ONE_TARGET = (Kind.SUPPORT, Kind.ATTACK, Kind.PREFERENCE)


class End(NamedTuple):
    """One end of an edge."""

    resource: Resource
    kind: Kind


@dataclass(frozen=True)
class Dialect:
    """How a file spells AIF. What is added to a file is spelt as the rest of it is."""

    namespace: str = AIF
    generic_links: bool = False  # Premise and Conclusion for supports, attacks and preferences alike

    def term(self, name: str) -> NamedNode:
        return term(self.namespace + name)

    def type(self, kind: Kind) -> NamedNode:
        return term(f"{AR}UndecidedRelation") if kind == Kind.UNDECIDED else self.term(CLASSES[kind])

    def text_property(self, kind: Kind) -> NamedNode:
        return self.term("claimText") if kind in UTTERANCES else LABEL

    def scheme(self, kind: Kind, text: str) -> NamedNode | None:
        name = _SCHEMES_BY_KEY.get(scheme_key(text)) if kind == Kind.SUPPORT and text else None
        return self.term(f"{name}_Scheme") if name else None

    def created(self, timestamp: str) -> tuple[NamedNode, Literal]:
        """The ontology's ``creationDate`` is a day, and for relations alone. AIFdb's is any node's time."""
        if self.namespace == AIFDB:
            return self.term("creationDate"), Literal(timestamp)
        return CREATED, Literal(timestamp.replace(" ", "T"), datatype=term(f"{XSD}dateTime"))

    def link(self, source: End, target: End, *, further: bool = False) -> Triple:
        """Return the triple that states an edge. A ``further`` one is not the first at its end of a relation."""
        further = further and not self.generic_links
        if (source.kind, target.kind) == (Kind.TRANSITION, Kind.ILLOCUTION):
            return Triple(target.resource, self.term("Anchor"), source.resource)
        if source.kind in LINKS:
            name = FURTHER_TARGET if further and source.kind in _ONE_TARGET else self._link(source.kind, 1)
            return Triple(source.resource, name, target.resource)
        if target.kind in LINKS:
            name = self.term("hasPremise") if further and target.kind in _ONE_SOURCE else self._link(target.kind, 0)
            return Triple(target.resource, name, source.resource)
        return Triple(source.resource, term(f"{AR}leadsTo"), target.resource)

    def _link(self, kind: Kind, end: int) -> NamedNode:
        name = LINKS[kind][end]
        return self.term(LINKS[Kind.OTHER][end] if self.generic_links and name.startswith("has") else name)


def further_edges(graph: ArgumentMap) -> set[tuple[str, str]]:
    """Return the edges that are not the first at their end of a relation. Stated premises come before implicit ones."""
    nodes, found = graph.nodes, set[tuple[str, str]]()
    for node, data in nodes.items():
        kind = data["kind"]
        if kind in _ONE_TARGET and len(aims := graph.succ[node]) > 1:
            found.update((node, target) for target in list(aims)[1:])
        if kind in _ONE_SOURCE and len(graph.pred[node]) > 1:
            said = (source for source in graph.pred[node] if nodes[source]["kind"] in UTTERANCES)
            found.update((source, node) for source in sorted(said, key=lambda source: "implicit" in nodes[source])[1:])
    return found


def language_of(tag: str | None) -> str | None:
    """Return the ISO 639-1 code in a literal's language tag, if it has one."""
    code = (tag or "").partition("-")[0].lower()
    return code if len(code) == 2 else None


def aif_name(thing: Term) -> str:
    """Return a term's name in either AIF namespace, or ""."""
    if isinstance(thing, NamedNode) and thing.value.startswith((AIF, AIFDB)):
        return thing.value.partition("#")[2]
    return ""


def map_iri(document: str | None) -> str:
    return f"{MAPS}:{quote(document or '', safe='')}"


def node_iri(base: str, node: str) -> str:
    return f"{base}:{quote(node, safe='')}"
