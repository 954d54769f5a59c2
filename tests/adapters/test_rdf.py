import copy
import re
from pathlib import Path

import pytest
import rdflib
from argrecon_adapters.rdf import to_rdflib
from rdflib.compare import isomorphic

import argrecon
from argrecon.errors import FormatError
from argrecon.model import Report, premises, relation_type, targets

SYNTAXES = {"turtle": "turtle", "ntriples": "nt", "rdfxml": "xml", "jsonld": "json-ld"}
NAMESPACES = ["http://www.arg.dundee.ac.uk/aif#", "http://www.arg.tech/aif#"]
UNDERCUT = """@prefix aif: <{namespace}> . @prefix : <http://example.org/ferry#> .
:fog a aif:I-node ; aif:claimText "Il y a du brouillard."@fr, "There is fog."@en .
:late a aif:Statement ; aif:claimText "The ferry is late." ; :seen 3 .
:radar a aif:I-node ; aif:claimText "It has radar." .
:r a aif:Sign_Inference ; aif:{0} :fog ; aif:{1} :late ; aif:fulfils aif:Sign_Scheme .
[] a aif:CA-node ; aif:{2} :radar ; aif:{3} :r .
"""
VOCABULARIES = [
    ("hasSpecificSituation_Premise", "hasConclusion", "hasConflictingElement", "hasConflictedElement"),
    ("Premise", "Conclusion") * 2,
]

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")


@pytest.mark.parametrize("namespace", NAMESPACES)
@pytest.mark.parametrize("vocabulary", VOCABULARIES)
@pytest.mark.parametrize("syntax", ["turtle", "nt", "xml", "pretty-xml", "json-ld"])
def test_both_namespaces_and_vocabularies_in_every_syntax(maps, namespace, vocabulary, syntax):
    text = UNDERCUT.format(*vocabulary, namespace=namespace)
    graph = maps.loads(rdflib.Graph().parse(data=text, format="turtle").serialize(format=syntax))
    [undercut] = graph.successors("radar")
    assert (premises(graph, "r"), targets(graph, "r"), graph.nodes["r"]["text"]) == (["fog"], ["late"], "Sign")
    assert (relation_type(graph, undercut), targets(graph, undercut)) == ("undercut", ["r"])
    assert graph.nodes["fog"]["text"] == "There is fog."


def test_another_parser_finds_the_same_triples_in_every_syntax(maps, enriched):
    for graph in [enriched, *map(maps.random, range(8))]:
        first, *others = (rdflib.Graph().parse(data=maps.dumps(graph, f), format=s) for f, s in SYNTAXES.items())
        assert all(isomorphic(first, other) for other in others)


@pytest.mark.parametrize("format", SYNTAXES)
def test_real_files_keep_every_triple(maps, real_files, format):
    def triples(graph):
        return {tuple(None if isinstance(part, rdflib.BNode) else part for part in triple) for triple in graph}

    for file in real_files("aif-rdf"):
        after = rdflib.Graph().parse(data=maps.dumps(argrecon.read(file), format), format=SYNTAXES[format])
        assert triples(rdflib.Graph().parse(file)) <= triples(after), file


@pytest.mark.parametrize(
    ("rdf", "json"), [("araucaria-105", "araucaria-105"), ("dialogue-6064", "dialogue-6064-original")]
)
def test_aifdbs_links_in_both_directions_give_the_edges_of_its_json(shared_data, rdf, json):
    found = argrecon.read(shared_data / f"formats/aif-rdf/made-aifdb-{rdf}.rdf")
    expected = argrecon.read(shared_data / f"formats/aif/{json}.json")
    assert dict(found.nodes(data="kind")) == dict(expected.nodes(data="kind"))
    unwritten = {node for node, kind in expected.nodes(data="kind") if kind == "rephrase"}
    assert set(found.edges) <= set(expected.edges)
    assert all(unwritten & set(edge) for edge in expected.edges - found.edges)


def test_order_and_annotations_survive_a_triple_store(maps, enriched):
    back = maps.loads(to_rdflib(enriched).serialize(format="nt"))
    assert maps.whole(back) == maps.whole(enriched)


def test_a_viewers_export_shows_implicit_premises_by_their_prefix(maps):
    text = UNDERCUT.format(*VOCABULARIES[1], namespace=NAMESPACES[1]).replace("It has", "[implicit] It has")
    data = maps.loads(text).nodes["radar"]
    assert (data["text"], data["implicit"]) == ("It has radar.", {"origin": "given"})


def test_the_queries_in_the_manual(enriched):
    manual = (Path(__file__).parents[2] / "docs/rdf.md").read_text(encoding="utf-8")
    enriched.nodes["c3"]["reconstruction"].update(status="open", verdict="neutral", reason="nothing proved")
    triples = to_rdflib(enriched)
    queries = re.findall(r"```sparql\n(.*?)```", manual, re.DOTALL)
    assumed, unproved, undercut = ([tuple(map(str, row)) for row in triples.query(query)] for query in queries)
    assert len(assumed) == 6  # the undercut has no claim
    assert assumed[0][1:] == ("If so, then so.", "0.00001", "o/m")
    assert unproved == [("urn:argrecon:map:recycling:c3", "open", "nothing proved")]
    assert sorted(undercut)[0] == ("and the town pays for the machines.", enriched.nodes["a1"]["text"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("@prefix : <urn:a:> .\n:a :b", "^2: not valid Turtle"),
        ("<urn:a> <urn:b> <urn:c> .", "holds no AIF nodes"),
        ("@prefix ar: <urn:argrecon:vocabulary#> . <urn:m> a ar:Map ; ar:version 99 .", "upgrade argrecon"),
    ],
)
def test_errors(maps, text, message):
    with pytest.raises(FormatError, match=message):
        maps.loads(text)


def test_a_file_named_nt_has_one_triple_a_line(enriched, tmp_path):
    argrecon.write(enriched, path := tmp_path / "map.nt")
    assert len(rdflib.Graph().parse(path, format="nt")) == len(set(path.read_text(encoding="utf-8").splitlines())) > 100


def test_findings_context_and_provenance_can_be_queried(maps, enriched):
    enriched.graph["provenance"] = {"release": "0.2.0", "models": {"judge": "a/b@c"}, "input": "f00"}
    enriched.nodes["c3"]["reconstruction"].update(basis="form", fallacy="denying the antecedent")
    enriched.nodes["a4"]["speaker"] = "Ann"
    query = """SELECT ?release ?role ?model ?basis ?fallacy ?speaker (SUBSTR(?text, ?start + 1, 5) AS ?words) WHERE {
        ?map ar:release ?release ; ar:sourceText ?text ; ar:model [ ar:role ?role ; rdfs:label ?model ] .
        [] ar:basis ?basis ; ar:fallacy ?fallacy ;
           aif:hasConflictingElement [ ar:speaker ?speaker ; ar:start ?start ] }"""
    assert [tuple(map(str, row)) for row in to_rdflib(enriched).query(query)] == [
        ("0.2.0", "judge", "a/b@c", "form", "denying the antecedent", "Ann", "Shops")
    ]
    assert maps.whole(maps.through(enriched, "turtle")) == maps.whole(enriched)


def test_a_language_tag_gives_the_language(maps):
    graph = maps.loads(UNDERCUT.format(*VOCABULARIES[0], namespace=NAMESPACES[0]))
    assert dict(graph.nodes(data="language")).items() >= {("fog", "en"), ("late", None)}


def joined(format, *graphs):
    join = argrecon.io.formats()[format].join
    return b"".join(join.write(join.part(graph, Report()) for graph in graphs))


@pytest.mark.parametrize("format", SYNTAXES)
def test_several_maps_in_one_file_have_all_their_triples_and_are_read_as_documents(maps, enriched, format):
    other = copy.deepcopy(enriched)
    other.graph |= {"id": "other", "topic": "cans"}
    data = joined(format, enriched, other)
    assert isomorphic(rdflib.Graph().parse(data=data, format=SYNTAXES[format]), to_rdflib(enriched) + to_rdflib(other))
    back = maps.loads(data, format)
    assert list(back) == [f"{document}:{node}" for document in ("recycling", "other") for node in enriched]
    assert back.nodes["other:c1"] | {"extras": {}} == enriched.nodes["c1"] | {
        "document": "other",
        "topic": "cans",
        "extras": {},
    }


@pytest.mark.parametrize("format", SYNTAXES)
def test_joined_maps_share_no_node(maps, format):
    first, second = (maps.loads(UNDERCUT.format(*VOCABULARIES[0], namespace=NAMESPACES[0])) for _ in range(2))
    first.graph["id"], second.graph["id"] = "first", "second"
    back = maps.loads(joined(format, first, second), format)
    assert (len(back), back.size()) == (2 * len(first), 2 * first.size())
