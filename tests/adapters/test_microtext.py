import pytest
from lxml import etree

import argrecon
from argrecon.errors import FormatError
from argrecon.model import Report, implicit_premises, premises, relation_type, relations, targets


@pytest.fixture(scope="module")
def dtd(shared_data, tmp_path_factory):
    file = tmp_path_factory.mktemp("dtd") / "part2.dtd"
    file.write_bytes((shared_data / "microtexts/arggraph.dtd").read_bytes() + b"<!ATTLIST edu implicit CDATA #IMPLIED>")
    return etree.DTD(str(file))


def test_statements_are_in_reading_order_with_joints_joined_and_first_mentions(recycling):
    assert list(recycling.nodes(data="text"))[:2] == [
        ("a1", "Our town should charge a deposit on bottles."),
        ("a2", "Where bottles are worth money, few end up in the river."),
    ]
    assert (recycling.graph["id"], recycling.graph["topic"]) == ("recycling", "bottle_deposit")
    assert recycling.graph["extras"]["microtext"]["attributes"] == {"stance": "pro"}
    assert recycling.nodes["a4"]["extras"] == {"microtext": {"type": "opp"}}


def test_relations(recycling):
    found = {
        r: (premises(recycling, r), relation_type(recycling, r), *targets(recycling, r)) for r in relations(recycling)
    }
    assert found == {
        "c1": (["a2", "a7"], "support", "a1"),
        "c2": (["a3"], "support", "a2"),
        "c3": (["a4"], "attack", "a1"),
        "c4": (["a5", "a6"], "undercut", "c3"),
    }


def test_an_implicit_unit_is_not_an_implicit_premise(recycling):
    assert implicit_premises(recycling, "c1") == []


@pytest.mark.parametrize("target", ["a5", "c20"])
def test_add_may_point_at_the_other_premise_or_at_another_add(maps, recycling_xml, target):
    extra = b'<edge id="c20" src="a7" trg="c4" type="add"/></arggraph>'
    data = recycling_xml.replace(b'src="a6" trg="c4"', f'src="a6" trg="{target}"'.encode()).replace(
        b"</arggraph>", extra
    )
    assert premises(maps.loads(data), "c4") == ["a5", "a6", "a7"]


def test_the_corpus_comes_back_as_it_was(maps, microtexts):
    for file in microtexts:
        report = Report()
        written = maps.dumps(argrecon.read(file, report=report), "microtext", report)
        assert written == file.read_bytes().replace(b'"> \n', b'">\n'), file  # one file has a stray space
        assert report.lines() == []


@pytest.mark.parametrize("format", ["aif", "turtle"])
def test_the_corpus_converts_with_every_unit_linked_premise_and_undercut(maps, microtexts, format):
    for file in microtexts:
        root = etree.parse(file).getroot()
        graph = maps.through(argrecon.read(file), format)
        edges = set()
        for edge in root.xpath("edge[@type != 'seg']"):
            source, name, target = (edge.get(key) for key in ("src", "id", "trg"))
            edges |= {(source, target)} if edge.get("type") == "add" else {(source, name), (name, target)}
        assert set(graph.edges) == edges, file
        assert {node for node, text in graph.nodes(data="text") if text} >= set(root.xpath("adu/@id")), file


def test_whatever_is_written_is_valid(maps, dtd, enriched, real_files):
    real = (argrecon.read(file, report=Report()) for file in real_files("aif", "xaif", "aif-rdf"))
    for graph in filter(len, [enriched, *map(maps.random, range(60)), *real]):
        assert dtd.validate(etree.fromstring(maps.dumps(graph, "microtext"))), dtd.error_log


def test_edits_and_removals_reach_the_segments(maps, recycling):
    recycling.nodes["a2"]["text"] = "Deposits keep rivers clean."
    recycling.remove_nodes_from(["a3", "a4"])
    report = Report()
    back = maps.through(recycling, "microtext", report)
    assert back.nodes["a2"]["text"] == "Deposits keep rivers clean."
    assert list(relations(back)) == ["c1"]
    assert +report.lost == {"relations that are undecided or lack a premise or a target": 3}


def test_roles_follow_from_the_attacks(maps, recycling):
    for data in recycling.nodes.values():
        data.pop("extras", None)
    assert etree.fromstring(maps.dumps(recycling, "microtext")).xpath("adu[@type='opp']/@id") == ["a4"]


def test_implicit_premises_stay_marked_and_the_rest_is_reported(maps, enriched):
    report = Report()
    back = maps.through(enriched, "microtext", report)
    assert [back.nodes[node]["text"] for node in implicit_premises(back, "c3")] == ["If so, then so."] * 2
    assert +report.lost == {"annotations": 12}
    assert (back.nodes["a1"]["base_score"], back.nodes["a1"]["strength"]) == (0.5, 0.625)


def test_a_statement_may_begin_like_an_implicit_premise(maps, recycling):
    recycling.nodes["a4"]["text"] = "[implicit] is a word."
    for format in ("microtext", "aif", "microtext"):
        recycling = maps.through(recycling, format)
        assert (recycling.nodes["a4"]["text"], premises(recycling, "c3")) == ("[implicit] is a word.", ["a4"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'trg="c3" type="und"', b'trg="c9" type="und"', '32: edge "c4" has trg="c9", but no element has that id'),
        (b'type="exa"', b'type="example"', 'has the type "example"; choose from'),
        (b'<adu id="a3"', b'<adu id="a2"', '16: the id "a2" is used twice'),
        (b'src="a6" trg="c4"', b'src="a6" trg="c5"', "must lead to a sup, exa, reb or und edge"),
        (b'trg="c3" type="und"', b'trg="c10" type="und"', "must lead to a sup, exa, reb or und edge"),
        (b"</arggraph>", b"", "not valid XML"),
    ],
)
def test_errors_give_the_line(maps, recycling_xml, old, new, message):
    with pytest.raises(FormatError, match=message):
        maps.loads(recycling_xml.replace(old, new))
