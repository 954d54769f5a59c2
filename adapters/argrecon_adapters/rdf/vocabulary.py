"""The terms of AIF, in its two namespaces and two vocabularies, and our own for what it lacks."""

import re
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias
from urllib.parse import quote

from pyoxigraph import BlankNode, Literal, NamedNode, Triple

from argrecon.model import UTTERANCES, Kind

Resource: TypeAlias = NamedNode | BlankNode
Term: TypeAlias = Resource | Literal | Triple

AIF = "http://www.arg.dundee.ac.uk/aif#"
AIFDB = "http://www.arg.tech/aif#"
AR = "urn:argrecon:vocabulary#"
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
EDGES = "#edges"  # the key, in a map's ar:data, of the attributes of its edges
TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")

IMPLICIT_PROPERTIES = {key: term(AR + key) for key in ("origin", "proved", "plausibility", "step")}
RESULT_PROPERTIES = {key: term(AR + key) for key in ("status", "verdict", "plausibility", "method", "reason")}
NODE_PROPERTIES = {key: term(AR + key) for key in ("document", "topic", "strength")} | {
    "base_score": term(f"{AR}baseScore")
}
MAP_PROPERTIES = {"id": term(f"{DCTERMS}identifier"), "topic": term(f"{AR}topic")}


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
        name = text.title().replace(" ", "") if " " in text else text
        return self.term(f"{name}_Scheme") if kind == Kind.SUPPORT and name in SCHEMES else None

    def link(self, source: Resource, source_kind: Kind, target: Resource, target_kind: Kind) -> Triple:
        """Return the triple that states an edge."""
        if (source_kind, target_kind) == (Kind.TRANSITION, Kind.ILLOCUTION):
            return Triple(target, self.term("Anchor"), source)
        if source_kind in LINKS:
            return Triple(source, self._link(source_kind, 1), target)
        if target_kind in LINKS:
            return Triple(target, self._link(target_kind, 0), source)
        return Triple(source, term(f"{AR}leadsTo"), target)

    def _link(self, kind: Kind, end: int) -> NamedNode:
        name = LINKS[kind][end]
        return self.term(LINKS[Kind.OTHER][end] if self.generic_links and name.startswith("has") else name)


def aif_name(thing: Term) -> str:
    """Return a term's name in either AIF namespace, or ""."""
    if isinstance(thing, NamedNode) and thing.value.startswith((AIF, AIFDB)):
        return thing.value.partition("#")[2]
    return ""


def map_iri(document: str | None) -> str:
    return f"urn:argrecon:map:{quote(document or '', safe='')}"


def node_iri(base: str, node: str) -> str:
    return f"{base}:{quote(node, safe='')}"
