import clingo
import networkx as nx
import pytest

import argrecon
from argrecon.errors import FormatError
from argrecon.model import Report, relations

TEXTS = {
    "apx": "% mutual\narg(1).\narg(2).\narg(3).\natt(1,2).\natt(2,1).\natt(3,3).\n",
    "tgf": "1\n2\n3\n#\n1 2\n2 1\n3 3\n",
    "i23": "p af 3\n# mutual\n1 2\n2 1\n3 3\n",
}


def attacks(graph):
    return [(*graph.pred[attack], *graph[attack]) for attack in relations(graph)]


@pytest.mark.parametrize("source", TEXTS)
@pytest.mark.parametrize("target", TEXTS)
def test_each_is_told_from_its_content_and_converts_to_each(maps, source, target):
    written = maps.dumps(maps.loads(TEXTS[source]), target)
    assert attacks(maps.loads(written)) == [("1", "2"), ("2", "1"), ("3", "3")]
    assert written.decode() == TEXTS[target] or source != target


@pytest.mark.parametrize(
    "text",
    [
        '\ufeffatt( 1 , 2 ). ARG(1). arg("2")\r\n\r\n',
        "\ufeff\r\n1\r\n2 \r\n\r\n#\r\n1\t2",
        "# first\r\nP AF 2\r\n\r\n01  2 # why\r\n",
    ],
)
def test_files_as_people_type_them(maps, text):
    assert attacks(maps.loads(text)) == [("1", "2")]


def test_tgf_labels_are_texts_and_come_back(maps):
    text = "a It rains.\nb\n#\na b firmly\n"
    assert maps.loads(text, "tgf").nodes["a"]["text"] == "It rains."
    assert maps.dumps(maps.loads(text, "tgf"), "tgf").decode() == text


def test_real_files_come_back_unchanged(maps, shared_data):
    files = sorted((shared_data / "formats" / "iccma").iterdir())
    assert files
    for file in files:
        assert maps.dumps(argrecon.read(file), file.suffix[1:]).split() == file.read_bytes().split()


def test_only_attacks_between_statements_are_written_and_the_rest_is_reported(maps):
    graph = maps.loads(
        "[a). att(x]: text\n  + [b]\n  >< [c]\n\n"
        "<A>\n  _ [b]\n\n(1) [b]\n(2) [c]\n-- {relation: attack} --\n(3) no\n  -> [d]",
        "argdown",
    )
    text = maps.dumps(graph, "apx", report := Report())
    assert attacks(maps.loads(text)) == [("a_._att_x", "c"), ("c", "a_._att_x")]
    assert set(+report.lost) == {
        *("texts", "titles", "support nodes", "details that only argdown has"),
        *("attacks that have no single attacker", "undercuts and other attacks on no statement"),
    }


@pytest.mark.parametrize("format", TEXTS)
def test_an_empty_map(maps, format):
    assert len(maps.loads(maps.dumps(nx.DiGraph(), format), format)) == 0


def test_apx_is_valid_asp(maps):
    names = ["Fog", "1.2", "a-b", "not", "007", "é", "_x", "12345678901", "plain", "7"]
    tgf = "\n".join([*names, "#", *(f"{name} Fog" for name in names)])
    text = maps.dumps(maps.loads(tgf, "tgf"), "apx").decode()
    solver = clingo.Control()
    solver.add(text)
    solver.ground()
    facts = [str(atom.symbol.arguments[0]).strip('"') for atom in solver.symbolic_atoms.by_signature("att", 2)]
    assert sorted(facts) == sorted(names)
    assert attacks(maps.loads(text)) == [(name, "Fog") for name in names]
    assert "arg(plain).\narg(7)." in text


def test_a_claim_in_two_rows_is_one_argument(maps):
    graph = maps.loads("premise,claim,relation\na,c,attack\nb,c,attack\n")
    assert [target for _, target in attacks(maps.through(graph, "apx"))] == ["r1-claim", "r1-claim"]


def test_repeats_are_repaired(maps):
    assert attacks(maps.loads("arg(a). arg(a). att(a,a). att(a,a).", report=(report := Report()))) == [("a", "a")]
    assert report.lines() == ["repaired: repeated arguments (1), repeated attacks (1)"]


@pytest.mark.parametrize(
    ("format", "text", "message"),
    [
        ("apx", "arg(a).\natt(a,b).", '2: an attack names "b"'),
        ("apx", "arg(a).\nsupport(a,a).", "2: expected `arg"),
        ("tgf", "a\nb\na b", "a line of #"),
        ("tgf", "a\n#\na", "3: expected an attack"),
        ("i23", "p af 2\n1 3", '2: an attack names "3"'),
        ("i23", "1 2", "1: expected `p af N`"),
        ("i23", "p af 999999999999", "1: declares"),
    ],
)
def test_errors(maps, format, text, message):
    with pytest.raises(FormatError, match=message):
        maps.loads(text, format)
