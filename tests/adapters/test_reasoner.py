"""HermiT finds our RDF consistent with the AIF ontology and our own, even when it is told that no two nodes are one."""

import shutil
from pathlib import Path

import owlready2
import pytest
import rdflib
from argrecon_adapters.rdf import to_rdflib
from argrecon_adapters.rdf.vocabulary import AIF, AR
from rdflib import OWL, RDF
from rdflib.collection import Collection

import argrecon
from argrecon.model import Report

ONTOLOGY = Path(__file__).parents[2] / "schemas/argrecon.owl.ttl"
VERSION_1 = f"""@prefix aif: <{AIF}> . @prefix ar: <{AR}> . @prefix : <urn:argrecon:map:old:> .
<urn:argrecon:map:old> a ar:Map ; ar:version 1 ; <http://purl.org/dc/terms/identifier> "old" .
:late a aif:I-node ; aif:claimText "The ferry is late." ; ar:position 1 .
:radar a aif:I-node ; aif:claimText "It has radar." ; ar:position 2 .
:r a aif:CA-node ; aif:hasConflictingElement :radar ; aif:hasConflictedElement :late ; ar:position 3 .
"""
FAULTS = [
    ':late aif:creationDate "2020-05-28 23:41:10" .',
    ':r aif:hasConflictingElement :rule . :rule a aif:I-node, ar:ImplicitPremise ; ar:origin "given" ; ar:position 4 .',
]

pytestmark = [
    pytest.mark.skipif(not shutil.which("java"), reason="the reasoner needs Java"),
    pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib"),
]


@pytest.fixture
def is_consistent(shared_data, tmp_path):
    def check(triples):
        nodes = sorted(set(triples.subjects(rdflib.URIRef(f"{AR}position"))))
        triples = triples + rdflib.Graph().parse(ONTOLOGY)
        triples.add((different := rdflib.BNode(), RDF.type, OWL.AllDifferent))
        triples.add((different, OWL.distinctMembers, Collection(triples, rdflib.BNode(), nodes).uri))
        triples.serialize(tmp_path / "maps.nt", format="nt", encoding="utf-8")
        world = owlready2.World()
        for file in (shared_data / "formats/aif-rdf/ontology/AIF.owl", tmp_path / "maps.nt"):
            with file.open("rb") as stream:
                world.get_ontology(f"urn:test:{file.stem}").load(only_local=True, fileobj=stream)
        try:
            owlready2.sync_reasoner_hermit(world, debug=0, ignore_unsupported_datatypes=True)
        except owlready2.OwlReadyInconsistentOntologyError:
            return False
        return True

    return check


@pytest.mark.parametrize("fault", FAULTS)
def test_the_reasoner_finds_what_version_1_got_wrong(is_consistent, fault):
    assert not is_consistent(rdflib.Graph().parse(data=VERSION_1 + fault, format="turtle"))


def test_enriched_maps_are_consistent(is_consistent, maps, enriched, shared_data):
    enriched.graph["provenance"] = {"release": "1", "models": {"judge": "x@1"}}
    names = ("made-incomplete", "made-dialogue", "araucaria-7", "recap-make_video_games_olym")
    real = [maps.enrich(argrecon.read(shared_data / f"formats/aif/{name}.json", report=Report())) for name in names]
    graphs = [enriched, maps.loads(VERSION_1 + "\n".join(FAULTS)), *real]
    assert is_consistent(sum(map(to_rdflib, graphs), rdflib.Graph()))
