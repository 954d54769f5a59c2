import csv
import io
import json

import pytest

import argrecon
from argrecon.errors import FormatError
from argrecon.model import Report

HOLDING = ["aif", "xaif", "arguebuf", "argdown", "turtle", "rdfxml", "jsonld", "graphml", "table", "csv"]


def dumps(graph, format, report=None):
    file = io.BytesIO()
    argrecon.write(graph, file, format, report=report or Report())
    return file.getvalue().decode()


def loads(text, format, report=None):
    return argrecon.read(io.BytesIO(text.encode()), format, report=report or Report())


def by_text(graph):
    return {data["text"]: data["strength"] for data in graph.nodes.values() if "strength" in data}


def strength(text, format, claim="C"):
    return by_text(argrecon.score(loads(text, format)))[claim]


@pytest.mark.parametrize("format", [*HOLDING, "microtext"])
def test_strengths_are_written_and_can_be_recomputed_from_the_file_alone(maps, format):
    for seed in range(25):
        is_whole = format != "microtext"  # which holds no plausibility and no symmetric attack
        graph = maps.generate(seed, cycles=is_whole and seed % 2, enriched=is_whole)
        graph.remove_nodes_from([node for node, degree in graph.degree if not degree])
        back = loads(dumps(argrecon.score(graph), format), format)
        assert by_text(back) == by_text(graph), seed
        for data in back.nodes.values():
            data.pop("strength", None)
        assert by_text(argrecon.score(back)) == pytest.approx(by_text(graph), abs=1e-7), seed


@pytest.mark.parametrize("format", ["apx", "tgf", "i23"])
def test_a_solvers_input_reports_the_loss(maps, format):
    dumps(argrecon.score(maps.build({"a": None, "b": None}, "a-b")), format, report := Report())
    assert report.lost["annotations"] == 2


@pytest.mark.parametrize(
    "data", ["base_score: 0.8", "baseScore: .8", "Base score: 80%", "base-score: '0,8'", "by: me, BASE_SCORE: 0.80"]
)
@pytest.mark.parametrize(
    "text", ["C\n  + P {%s}\n", "C\n  + <P>: p {%s}\n", "<A>: a {%s}\n\n(1) P {base_score: 1}\n----\n(2) C\n"]
)
def test_argdown_as_people_type_it(text, data):
    written = dumps(argrecon.score(loads(text % data, "argdown")), "argdown", report := Report())
    assert strength(text % data, "argdown") == strength(written, "argdown") == 0.9
    assert not report.lines()
    assert written.lower().count("score") == (text % data).lower().count("score")


def test_a_plausibility_typed_on_an_inference_outlasts_enriching(maps):
    graph = loads("<A>\n\n(1) P {base_score: 1}\n-- {plausibility: 0.8} --\n(2) C\n", "argdown")
    assert by_text(argrecon.score(graph))["C"] == 0.9
    assert strength(dumps(maps.assume(graph, "A", 0.1, 0.1), "argdown"), "argdown") == 0.9


@pytest.mark.parametrize(
    "data",
    ["base_score: 0,8", "base_score:0.8", "base_score = 0.8", "base_score: 8", "base_score: true", "base_score: high"],
)
def test_bad_argdown_scores_are_refused_with_their_line(data):
    with pytest.raises(FormatError, match="^2: .*(base score as|from 0 to 1)"):
        loads(f"C\n  + P {{{data}}}\n", "argdown")


@pytest.mark.parametrize(
    "text",
    [
        "premise,claim,relation,premise_base_score\nP,C,support,0.8",
        "\ufeffPremise;Claim;Relation;Premise base score;Claim base score\r\nP;C;Support;0,8;\r\n",
        "premise,claim,relation,premiseBaseScore,plausibility\nP,C,support,1,80%",
        "Premise 1,Premise 1 base score,Premise 2,Premise 2 base score,claim,relation\nP,1,Q,.8,C,support",
        "Premise 1,Premise 1 base score,Premise 2,Premise 2 base score,claim,relation\nP,.8,,,C,support",
        'premise_1,premise_2,claim,relation,premise_base_score\nP,Q,C,support,"[1, 0.8]"',
        "premise,claim,relation,premise_base_score,implicit_premise,implicit_base_score\nP,C,support,1,If P then C,0.8",
        "premise,claim,relation,premise_base_score\nP,C,support,\nQ,P,support,0.6",
        "premise,claim,relation,premise_base_score\nP,C,support,0.6\nQ,C,support,",
        '{"premise": "P", "claim": "C", "relation": "support", "Premise base score": "0.8"}',
    ],
)
def test_tables_as_people_type_them(text):
    assert strength(text, None) == pytest.approx(0.9)
    assert strength(dumps(loads(text, None), "csv"), "csv") == pytest.approx(0.9)
    assert strength(dumps(loads(text, None), "argdown"), "argdown") == pytest.approx(0.9)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("premise,claim,claim_base_score\nP,C,80", '^2: "claim_base_score" is "80"; it must be a number from 0 to 1'),
        ("premise,claim,Base score\nP,C,0.8", "does not say whose it is"),
        ("premise 1,premise 2,claim,premise_base_score\nP,Q,C,0.8", "^2: .* the row needs 2"),
        ("premise,claim,claim_base_score\nP,C,0.8\nQ,C,0.7", r'"C" has the base scores 0.8 \(r1-claim\) and 0.7'),
    ],
)
def test_bad_table_scores_are_refused(text, message):
    with pytest.raises(FormatError, match=message):
        loads(text, "csv")


def test_a_spreadsheet_shows_strengths_in_columns(maps):
    graph = argrecon.score(maps.build({"a": 0.8, "b": None, "c": None}, ("a b", "+", "c")))
    [row] = csv.DictReader(io.StringIO(dumps(graph, "csv")))
    assert (json.loads(row["premise_strength"]), row["claim_strength"]) == ([0.8, 0.5], "0.7")


def test_rows_share_a_statement_only_within_a_document():
    text = "document,premise,claim,relation\nx,P,C,support\nx,Q,C,support\ny,P,C,attack"
    graph = argrecon.score(loads(text, "csv"))
    assert [graph.nodes[f"r{row}-claim"]["strength"] for row in (1, 2, 3)] == [0.875, 0.875, 0.25]
    assert [influence.text for influence in argrecon.influences(graph, "r2-claim")] == ["P", "Q"]


def test_namesakes_stay_apart_in_a_table(maps):
    graph = maps.build({"a": 0.8, "b": 0.2, "c": None}, "a+c", "b-c")
    graph.nodes["a"]["text"] = graph.nodes["b"]["text"] = "Yes."
    assert strength(dumps(graph, "csv"), "csv", "Statement c.") == 0.8


@pytest.mark.parametrize("format", ["aif", "turtle", "graphml", "microtext"])
def test_a_score_out_of_range_is_refused_on_reading(maps, format):
    with pytest.raises(FormatError, match="base_score.* from 0 to 1"):
        loads(dumps(maps.build({"a": 0.75, "c": None}, "a+c"), format).replace("0.75", "7.5"), format)
