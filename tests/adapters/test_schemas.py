import json
from pathlib import Path
from typing import get_type_hints

import pyshacl
import pytest
import rdflib
from argrecon_adapters.rdf import to_rdflib, to_triples
from argrecon_adapters.rdf.vocabulary import AIF, AR, CLASSES, LINKS, SCHEMES
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

import argrecon
from argrecon.model import ANNOTATIONS, FORMAT_VERSION, Report, annotations, proof

FOLDER = Path(__file__).parents[2] / "schemas"
SCHEMAS = {file.name: json.loads(file.read_bytes()) for file in FOLDER.glob("*.json")}
REGISTRY = Registry().with_resources((name, Resource.from_contents(schema)) for name, schema in SCHEMAS.items())

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")


def validator(name):
    return Draft202012Validator(SCHEMAS[f"{name}.schema.json"], registry=REGISTRY)


def shacl(triples):
    conforms, _, text = pyshacl.validate(triples, shacl_graph=str(FOLDER / "argrecon.shacl.ttl"))
    return None if conforms else text


@pytest.mark.parametrize(
    ("module", "name"),
    [(annotations, name) for name in ("Implicit", "Reconstruction", "Candidate")]
    + [(proof, name) for name in ("Proof", "Sentence", "Link", "ProofLine")],
)
def test_the_schema_has_the_keys_of_the_records(module, name):
    file = f"{module.__name__.rpartition('.')[2]}.schema.json"
    schema, typed = SCHEMAS[file]["$defs"][name.lower()], getattr(module, name)
    assert schema["properties"].keys() == get_type_hints(typed).keys()
    assert set(schema["required"]) == typed.__required_keys__


def test_the_schemas_are_valid_and_have_the_format_version():
    for schema in SCHEMAS.values():
        Draft202012Validator.check_schema(schema)
    assert SCHEMAS["annotations.schema.json"]["$defs"]["version"]["enum"][-1] == FORMAT_VERSION
    assert SCHEMAS["annotations.schema.json"]["properties"].keys() >= set(ANNOTATIONS)


def test_json_output_is_valid(maps, enriched):
    for graph in [enriched, *map(maps.random, range(15))]:
        validator("aif").validate(json.loads(maps.dumps(graph, "aif")))
        validator("layer").validate(json.loads(maps.dumps(graph, "xaif"))["argrecon"])
        for line in maps.dumps(graph, "table").splitlines():
            validator("table").validate(json.loads(line))


def test_rdf_output_is_valid(maps, enriched):
    assert shacl(sum(map(to_rdflib, map(maps.random, range(8))), to_rdflib(enriched))) is None


def test_wrong_annotations_are_invalid(maps, enriched):
    enriched.nodes["c1"]["reconstruction"]["plausibility"] = 1.5
    assert not validator("aif").is_valid(json.loads(maps.dumps(enriched, "aif")))
    assert "1.5" in shacl(to_rdflib(enriched))


def test_the_microtexts_and_the_real_files_give_valid_output(maps, microtexts, real_files):
    triples, check = rdflib.Graph(), validator("aif")
    for number, file in enumerate([*microtexts, *real_files("aif-rdf")[-2:], *real_files("xaif")[:3]]):
        graph = argrecon.read(file, report=Report())
        graph.graph["id"] = str(number)  # the two languages share ids
        check.validate(json.loads(maps.dumps(graph, "aif")))
        triples.parse(data=maps.dumps(graph, "turtle"), format="turtle")
    assert shacl(triples) is None


def test_the_ontology_declares_exactly_the_terms_that_are_written(maps, enriched, monkeypatch):
    enriched.nodes["c1"]["reconstruction"]["reason"] = enriched.nodes["c1"]["document"] = "x"
    enriched.nodes["c1"]["reconstruction"].update(basis="form", fallacy="x")
    enriched.nodes["a1"]["speaker"] = enriched.graph["semantics"] = "x"
    enriched.graph["provenance"] = {"release": "1", "models": {"judge": "x@1"}}
    enriched.add_edge("c1", "a3")
    monkeypatch.setattr(to_triples, "MAX_LITERAL", 500)
    triples = sum(map(to_rdflib, map(maps.random, range(12))), to_rdflib(enriched))
    used = {part for triple in triples for part in triple if part.startswith(AR)}
    assert used == {
        term for term in rdflib.Graph().parse(FOLDER / "argrecon.owl.ttl").subjects() if term.startswith(AR)
    }


def test_the_aif_terms_are_the_ontologys(shared_data):
    ontology = (shared_data / "formats/aif-rdf/ontology/AIF.owl").read_text(encoding="utf-8")
    names = {*CLASSES.values(), *(name for pair in LINKS.values() for name in pair), *(f"{s}_Scheme" for s in SCHEMES)}
    only_in_aifdb = {
        "MA-node",
        "Premise",
        "Conclusion",
        "StartLocution",
        "EndLocution",
        "Locution",
        "IllocutionaryContent",
    }
    assert AIF.rstrip("#") in ontology
    assert {name for name in names if f'IRI="#{name}"' not in ontology} == only_in_aifdb
