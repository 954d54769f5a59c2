import csv
import io
import json

import networkx as nx
import pytest

import argrecon
from argrecon.errors import FormatError
from argrecon.model import Report, implicit_premises, premises, relation_type, relations, targets

PAIR = {"premise": "There is fog.", "claim": "The ferry is late."}


@pytest.fixture
def table(maps):
    return lambda *rows, report=None: maps.loads("\n".join(map(json.dumps, rows)), report=report)


@pytest.fixture
def rows(maps):
    return lambda graph: [json.loads(line) for line in maps.dumps(graph, "table").splitlines()]


def test_a_bare_pair_is_undecided_and_keeps_its_other_keys(table, rows):
    assert rows(table(PAIR | {"label": 1, "implicit_premises": ["Fog slows ships."]})) == [
        {
            "document": None,
            "id": "r1",
            "relation": None,
            "premises": ["There is fog."],
            "claim": "The ferry is late.",
            "topic": None,
            "implicit_premises": [{"text": "Fog slows ships.", "plausibility": None, "origin": "given"}],
            "verdict": None,
            "status": None,
            "plausibility": None,
            "target": None,
            **dict.fromkeys(["basis", "fallacy", "scheme", "scheme_name", "speaker", "claim_speaker", "language"]),
            **dict.fromkeys(["premise_spans", "claim_span"]),
            "label": 1,
        }
    ]


def test_rows_share_nothing(table):
    assert nx.number_weakly_connected_components(table(PAIR, PAIR, PAIR)) == 3


def test_a_target_is_a_row_of_the_same_document(table, rows):
    given = [
        PAIR | {"document": document, "id": name, "relation": relation, "target": target, "topic": document}
        for document in "ab"
        for name, relation, target in ((2, "undercut", 1.0), (1, "support", None))
    ]
    graph = table(*given)
    assert [targets(graph, "a/2"), targets(graph, "b/2")] == [["a/1"], ["b/1"]]
    assert relation_type(graph, "b/2") == "undercut"
    assert graph.nodes["b/2"]["topic"] == "b"
    keys = ("document", "id", "relation", "target", "claim", "topic")
    assert [[row[key] for key in keys] for row in rows(graph)] == [[row[key] for key in keys] for row in given]


@pytest.mark.parametrize("target", [None, "elsewhere"])
def test_an_undercut_without_its_target_keeps_its_type_and_claim(table, rows, target):
    [row] = rows(table(PAIR | {"relation": "undercut", "target": target}))
    assert (row["relation"], row["claim"], row["target"]) == ("undercut", "The ferry is late.", target)


@pytest.mark.parametrize("format", ["table", "csv"])
def test_an_enriched_table_comes_back_exactly(maps, enriched, format):
    first = maps.through(enriched, format)
    assert first.nodes["c4"]["reconstruction"] == enriched.nodes["c4"]["reconstruction"]
    assert [first.nodes[n] for n in implicit_premises(first, "c4")] == [
        enriched.nodes[n] for n in implicit_premises(enriched, "c4")
    ]
    assert first.nodes["c1-claim"]["strength"] == 0.625
    assert maps.whole(maps.through(first, format)) == maps.whole(first)


@pytest.mark.parametrize("format", ["table", "csv"])
def test_hostile_text_stays_text(maps, rows, format):
    for seed in range(60):
        graph = maps.random(seed, tidy=True)
        assert rows(maps.through(graph, format)) == rows(graph), seed


def test_a_column_of_the_users_is_no_result_until_a_result_replaces_it(maps, table):
    graph = table(PAIR | {"status": "draft", "verdict": "good"})
    assert "reconstruction" not in graph.nodes["r1"]
    report = Report()
    assert json.loads(maps.dumps(maps.enrich(graph), "table", report))["status"] == "bridged"
    assert +report.lost == {"cells that the results replace": 2}


def test_the_real_pairs_keep_every_cell(maps, rows, shared_data):
    data = (shared_data / "pairs/paper-dev.jsonl").read_bytes()
    for before, after in zip(map(json.loads, data.splitlines()), rows(maps.loads(data)), strict=True):
        assert after["premises"] == [before.pop("premise")]
        assert before.items() <= after.items()


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([PAIR], indent=2),
        json.dumps(PAIR, indent=2),
        f"\ufeff\r\n{json.dumps(PAIR)}\r\n\r\n",
        '{"Premise": "There is fog.", "CLAIM": "The ferry is late."}',
        "premise,claim\nThere is fog.,The ferry is late.",
        "Ferries, 2024\r\n\r\n Claim ; Premise ;\r\n;;\r\nThe ferry is late. ; There is fog.;\r\n;;\r\n",
        'sep=|\npremise|claim\n"There is fog."|"The ferry is late."\npremise|claim\n',
        "premises\tclaim\r['There is fog.']\tThe ferry is late.\r",
        "Here you are:\n```csv\npremise,claim\nThere is fog.,The ferry is late.\n```\nAnything else, today?\n",
        f"```sh\nls\n```\r\n~~~jsonl\r\n{json.dumps(PAIR)}\r\n~~~\r\n",
        f"```json\n{json.dumps([PAIR], indent=2)}\n```",
        "# Ferries\n\n| **Premise** | Claim |\n|:--|---|\n| There is fog. | The ferry is late. |\n\nIs it | so?",
        "Premise 1,Premise 2,Claim\nThere is fog.,,The ferry is late.\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_however_it_was_saved(maps, table, text, encoding):
    data = (text.lstrip("\ufeff") if encoding == "utf-16" else text).encode(encoding)
    assert maps.whole(maps.loads(data)) == maps.whole(table(PAIR))


def test_numbered_premises_are_linked_and_a_decimal_comma_is_read(maps):
    graph = maps.loads("premise_1;premise_2;claim;relation;status;plausibility\na;b;c;Support;open;0,25\n")
    [relation] = relations(graph)
    assert len(premises(graph, relation)) == 2
    assert graph.nodes[relation]["reconstruction"] == {"status": "open", "verdict": None, "plausibility": 0.25}


@pytest.mark.parametrize("text", ["=1+1", "+SUM(A1)", "-1+1", "@x", "'=1", "\t=1", "a;=1"])
def test_no_cell_is_a_formula(maps, table, rows, text):
    graph = table({"id": text, "premise": text, "claim": text, "topic": text, text: text})
    data = maps.dumps(graph, "csv").decode()
    cells = [cell for row in csv.reader(io.StringIO(data)) for cell in row]
    assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in cells)
    assert data.count(";=") == data.count('"a;=1"')
    assert rows(maps.loads(data))[0]["claim"] == text.strip()


@pytest.mark.parametrize(
    ("data", "format", "message"),
    [
        (json.dumps(PAIR) + '\n{"premise": "a"}', None, '^2: the row has no "claim"'),
        (json.dumps(PAIR) + '\n{"premise": "a", ', None, "^2: not valid JSON"),
        (json.dumps([PAIR, PAIR | {"relation": "pro"}]), None, '^row 2: "relation" is "pro"; choose from'),
        (json.dumps(PAIR | {"premises": ["b"]}), None, 'gives "premises" twice'),
        (json.dumps(PAIR | {"claim": ["a", "b"]}), None, "the claim must be text"),
        (json.dumps(PAIR | {"argrecon": {"version": 9}}), None, "upgrade argrecon"),
        (json.dumps([PAIR | {"id": 1}, PAIR | {"id": 1}, PAIR | {"target": 1}]), None, "the id of 2 rows"),
        ("premise,claim\nFog, thick,Late\n", None, "^2: 3 cells under 2 columns"),
        ('premise,claim\na,b\n"Fog,Late\nc,d\n', None, "^3: not valid CSV"),
        ("premise,claim\nШкола закрыта,Дети дома\n".encode("cp1251"), None, "^not UTF-8 or Windows-1252 text"),
        ("premise,claim,status,plausibility\na,b,open,75\n", None, "is 75.0; it must be from 0 to 1"),
        ("\n```\npremise,claim\nFog, thick,Late\n```", None, "^4: 3 cells under 2 columns"),
        ("premise,claim\n", None, "holds no rows"),
        ("reason,conclusion\na,b\n", "csv", 'no header with the columns "premise" and "claim"'),
    ],
)
def test_errors_give_the_row(maps, data, format, message):
    with pytest.raises(FormatError, match=message):
        maps.loads(data, format)


def test_a_stray_quote_in_the_header_is_named(tmp_path):
    (file := tmp_path / "rows.csv").write_text('premise;claim"\nfog;late\n')
    with pytest.raises(FormatError, match="rows.csv:1: the header has a stray quote"):
        argrecon.read(file)
