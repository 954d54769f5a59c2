"""Schemes, speakers, spans and findings in tables; several maps in one; and a person's corrections."""

import csv
import io
import json

import networkx as nx
import pytest
from click.testing import CliRunner

import argrecon
from argrecon.cli import main
from argrecon.model import Kind, Report, implicit_premises, premises, relation_type, targets
from argrecon.model.copies import merged
from argrecon.model.schemes import SCHEMES, scheme_named
from argrecon.model.staleness import record

TABLES = ["table", "csv", "tsv"]
PAIR = {"premise": "There is fog.", "claim": "The ferry is late.", "relation": "support"}
RULE = "If there is fog, then ships are slow."


@pytest.fixture
def debate():
    graph = nx.DiGraph(id="ferry", language="en", provenance={"release": "1", "models": {"judge": "a/b@c"}})
    graph.add_node("fog", kind=Kind.STATEMENT, text="There is fog.", speaker="Ann", span=[0, 13])
    graph.add_node("wind", kind=Kind.STATEMENT, text="Es ist windig.", speaker="Bo", language="de")
    graph.add_node("late", kind=Kind.STATEMENT, text="The ferry is late.", speaker="Ann", span=[14, 32])
    graph.add_node("rule", kind=Kind.STATEMENT, text=RULE, implicit={"origin": "generated", "proved": True})
    findings = {"basis": "form", "fallacy": "affirming the consequent", "scheme": "cause", "questions": ["Why?"]}
    result = {"status": "bridged", "verdict": "entailment", "assumed": [RULE], **findings}
    graph.add_node("r", kind=Kind.SUPPORT, text="Expert Opinion", reconstruction=result)
    graph.add_edges_from([("fog", "r"), ("wind", "r"), ("rule", "r"), ("r", "late")])
    return graph


@pytest.fixture
def objection(debate):
    debate.add_node("radar", kind=Kind.STATEMENT, text="Ferries have radar.")
    debate.add_node("o", kind=Kind.ATTACK)
    debate.add_edges_from([("radar", "o"), ("o", "rule")])
    return debate


@pytest.fixture
def rows(maps):
    return lambda graph: [json.loads(line) for line in maps.dumps(graph, "table").splitlines()]


def test_a_row_has_the_scheme_speakers_spans_and_findings(rows, debate):
    [row] = rows(debate)
    expected = {
        "scheme": "authority",
        "scheme_name": "Expert Opinion",
        "speaker": ["Ann", "Bo"],
        "claim_speaker": "Ann",
        "language": "en",
        "premise_spans": [[0, 13], None],
        "claim_span": [14, 32],
        "basis": "form",
        "fallacy": "affirming the consequent",
        "questions": ["Why?"],
    }
    assert {key: row[key] for key in expected} == expected
    assert row["argrecon"]["map"] == {"provenance": debate.graph["provenance"]}


@pytest.mark.parametrize("format", TABLES)
def test_they_come_back(maps, rows, debate, format):
    back = maps.through(debate, format, report := Report())
    assert (rows(back), report.lines()) == (rows(debate), [])
    assert back.nodes["r"] == debate.nodes["r"]
    assert back.nodes["r-premise-2"] == debate.nodes["wind"]
    assert back.graph["provenance"] == debate.graph["provenance"]


def test_the_scheme_that_was_found_is_not_taken_for_the_maps_own(maps, rows, debate):
    del debate.nodes["r"]["text"]
    [row] = rows(debate)
    assert (row["scheme"], row["scheme_name"]) == ("cause", None)
    assert "text" not in maps.loads(row).nodes["r"]
    assert "text" not in maps.loads(row | {"argrecon": None}).nodes["r"]
    assert rows(maps.loads(row | {"scheme": "sign"}))[0]["scheme_name"] == "sign"


def test_columns_that_people_type(maps, rows):
    graph = maps.loads("Premise;Claim;Scheme;Speaker;Language;Claim span\na;b;Argument from Analogy;Ann;DE;[2, 3]\n")
    assert graph.graph == {"language": "de"}
    assert (graph.nodes["r1-premise-1"]["speaker"], graph.nodes["r1-claim"]["span"]) == ("Ann", [2, 3])
    assert [rows(graph)[0][key] for key in ("scheme", "scheme_name")] == ["analogy", "Argument from Analogy"]


def test_cells_of_another_meaning_stay_a_persons_own(maps, rows):
    own = {"speaker": 7, "language": "English", "claim_span": "line 2", "scheme": 3, "fallacy": "straw man"}
    graph = maps.loads(PAIR | own)
    assert own.items() <= rows(graph)[0].items()
    [row] = rows(maps.enrich(graph))
    assert (row["fallacy"], row["given_fallacy"]) == (None, "straw man")


def test_a_fallacy_column_of_version_1_is_no_finding(maps):
    row = PAIR | {"status": "open", "fallacy": "straw man", "argrecon": {"version": 1}}
    assert "fallacy" not in maps.loads(row).nodes["r1"]["reconstruction"]


@pytest.mark.parametrize(
    ("name", "scheme"),
    [
        ("CauseToEffect", "cause"),
        ("ExpertOpinion_Inference", "authority"),
        ("argument from position to know", "authority"),
        ("Appeal to Popular Opinion", "popularity"),
        ("Inference to the Best Explanation", "sign"),
        ("PRACTICAL REASONING", "goal"),
        ("Default Inference", None),
        ("", None),
    ],
)
def test_names_of_schemes(name, scheme):
    assert scheme_named(name) == scheme


def test_no_name_belongs_to_two_schemes():
    assert len(SCHEMES) == 12
    assert all(scheme_named(name) == scheme for scheme, names in SCHEMES.items() for name in (scheme, *names))


@pytest.mark.parametrize(("suffix", "separator"), [(".csv", ","), (".tsv", "\t")])
def test_many_maps_go_into_one_table(tmp_path, debate, suffix, separator):
    argrecon.write(debate, tmp_path / "in" / "ferry.json")
    (tmp_path / "in" / "pairs.jsonl").write_text(json.dumps(PAIR | {"label": "é"}))
    output = tmp_path / f"all{suffix}"
    assert CliRunner().invoke(main, ["convert", str(tmp_path / "in"), "-o", str(output)]).exit_code == 0
    table = csv.DictReader(io.StringIO(output.read_text("utf-8-sig")), delimiter=separator)
    assert [(row["document"], row["scheme"], row["label"]) for row in table] == [
        ("ferry", "authority", ""),
        ("pairs", "", "é"),
    ]


def test_a_fence_inside_a_cell_is_text(maps):
    graph = maps.loads('premise,claim\n"Run\n```\npremise,claim\n```",It works.\n')
    assert graph.nodes["r1-premise-1"]["text"] == "Run\n```\npremise,claim\n```"


@pytest.mark.parametrize("format", TABLES)
def test_an_attacked_assumption_is_one_statement(maps, rows, objection, format):
    back = maps.through(objection, format)
    assert [text for _, text in back.nodes(data="text")].count(RULE) == 1
    assert (relation_type(back, "o"), targets(back, "o")) == ("attack", implicit_premises(back, "r"))
    assert rows(back) == rows(objection)


def test_an_objection_follows_its_assumption(maps, rows, objection):
    support, attack = rows(objection)
    back = maps.loads([attack | {"argrecon": None}, support])
    assert targets(back, "o") == implicit_premises(back, "r")
    support["implicit_premises"][0]["text"] = "Fog slows ships."
    assert rows(maps.loads([support, attack]))[1]["claim"] == "Fog slows ships."
    back = maps.loads([support | {"implicit_premises": []}, attack])
    assert (relation_type(back, "o"), back.nodes["o-claim"]["text"]) == ("attack", RULE)


def test_an_edit_is_known_without_our_column(maps, rows, debate):
    def read(row):
        graph = maps.loads(row)
        return graph.nodes["r-implicit-1"]["implicit"]["origin"], graph.nodes["r"]["reconstruction"]["status"]

    [row] = rows(debate)
    del row["argrecon"]
    assert read(row) == ("generated", "bridged")
    row["implicit_premises"][0]["text"] = "Ships must slow down when they cannot see."
    assert read(row) == ("edited", "stale")
    debate.add_node("fact", kind=Kind.STATEMENT, text="It is thick.", implicit={"origin": "generated"})
    debate.add_edge("fact", "r")
    record(debate, "r", debate.nodes["r"]["reconstruction"])
    [row] = rows(debate)
    del row["argrecon"], row["implicit_premises"][1]
    assert read(row) == ("edited", "stale")  # so the deleted one is not generated again


def test_one_claim_in_three_rows_is_one_statement(maps):
    graph = maps.loads("premise,claim,relation\nClean,Go,support\nCheap,Go,support\nSlow,Go,attack\n")
    whole = merged(graph)
    assert [premises(whole, relation)[0] for relation in whole.pred["r1-claim"]] == [f"r{n}-premise-1" for n in "123"]
    assert len(whole) == len(graph) - 2
    argrecon.score(graph)
    assert len({graph.nodes[f"r{n}-claim"]["strength"] for n in "123"}) == 1
    assert graph.nodes["r3-claim"]["strength"] > 0.5
