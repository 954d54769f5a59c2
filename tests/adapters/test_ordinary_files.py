"""Files as people have them, where the format or a part of the map was once mistaken."""

import pytest

import argrecon
from argrecon.errors import NotAMapError
from argrecon.model import Report, relation_type, relations


@pytest.fixture
def read(tmp_path):
    def read(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return argrecon.read(tmp_path / name, report=Report())

    return read


def test_a_bag_file_may_begin_as_apx_does(read):
    assert read("map.bag", "arg(a).\narg(b, 0.8).\nsup(b, a).\n").nodes["b"]["base_score"] == 0.8


def test_a_list_of_dashes_is_no_argdown_unless_its_suffix_says_so(read):
    with pytest.raises(NotAMapError):
        read("shopping.txt", "Shopping\n  - milk\n  - eggs\n")
    assert len(list(relations(read("map.argdown", "Go out.\n  - It rains.\n")))) == 1
    assert len(list(relations(read("map.txt", "Go out.\n  - It rains.\n  + It is warm.\n")))) == 2


@pytest.mark.parametrize("heading", ["Titre de la discussion :", "Diskussionstitel:", "Título de la discusión:"])
def test_a_kialo_title_in_another_language(read, heading):
    assert read("map.txt", f"{heading} Voter ?\n\n1. Oui.\n\n1.1. Pour : Un devoir.\n").graph["topic"] == "Voter ?"


def test_a_graphml_edge_may_say_con(read):
    edge = '<edge source="a" target="b" label="Con"/>'
    graph = read("map.graphml", f'<graphml><graph><node id="a"/><node id="b"/>{edge}</graph></graphml>')
    assert [relation_type(graph, relation) for relation in relations(graph)] == ["attack"]


def test_xml_that_declares_its_encoding_is_not_said_to_be_in_another(tmp_path):
    text = '<?xml version="1.0" encoding="ISO-8859-2"?><graphml><graph><node id="Łódź"/></graph></graphml>'
    (file := tmp_path / "map.graphml").write_bytes(text.encode("iso8859_2"))
    assert (list(argrecon.read(file, report=(report := Report()))), report.lines()) == (["Łódź"], [])


def test_a_scheme_is_fulfilled_however_it_is_spelt(read, tmp_path):
    graph = read("map.csv", "premise,claim,relation,scheme_name\nA is so.,B is so.,support,Argument from analogy\n")
    argrecon.write(graph, tmp_path / "map.ttl")
    assert "aif:fulfils aif:Analogy_Scheme" in (tmp_path / "map.ttl").read_text(encoding="utf-8")
