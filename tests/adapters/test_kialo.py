import re

import pytest

import argrecon
from argrecon.io.inputs import find_inputs
from argrecon.model import relation_type, relations

CURRENT = r"""Discussion Name:
Where should the club meet?

1. Question:
Where should the club meet?

  1.1. Thesis:
  The club should meet in the library.

    1.1.1. Pro:
    40% [1] of members live near it [2 [2]], says report \[1\] of [2019].

    1.1.2. Con:
    -> See discussion #1234: It closes early.

  1.2. Thesis:
  2030. That is when the pub reopens.

    1.2.1. Pro:
    -> See 1.1.2.

Sources:
[1] https://example.org/a_\(b\)
[2] https://example.org/hours
"""


def texts(graph):
    return [data["text"] for data in graph.nodes.values() if data["kind"] == "statement"]


def test_the_current_export(maps):
    graph = maps.loads(CURRENT)
    assert graph.graph["topic"] == "Where should the club meet?"
    assert texts(graph)[2:] == [
        "40% of members live near it, says report [1] of [2019].",
        "It closes early.",
        "2030. That is when the pub reopens.",
    ]
    assert graph.nodes["1.1.1"]["extras"]["kialo"] == {
        "citations": ["1", "2"],
        "links": ["https://example.org/a_(b)", "https://example.org/hours"],
    }
    assert graph.nodes["1.1.2"]["extras"]["kialo"] == {"discussion": "1234"}
    assert [relation_type(graph, relation) for relation in relations(graph)] == ["support", "attack", "support"]


@pytest.mark.parametrize("heading", ["Discussion Name:", "Name der Diskussion:"])
def test_an_export_in_german_is_found_in_a_folder(maps, tmp_path, heading):
    text = CURRENT.replace("Discussion Name:", heading).replace("Sources:", "Quellen:")
    text = text.replace("Thesis:", "These:").replace("Con:", "Contra:").replace("Question:", "Frage:")
    (tmp_path / "club.txt").write_text(text)
    assert [item.format for item in find_inputs([str(tmp_path)]).maps] == ["kialo"]
    graph = maps.loads(text)
    assert (graph.graph["topic"], graph.graph["language"]) == ("Where should the club meet?", "de")
    assert texts(graph) == texts(maps.loads(CURRENT))


@pytest.mark.parametrize("name", ["generative-ai-63741", "second-language-55586", "overpopulation-14121"])
def test_real_current_exports(shared_data, name):
    file = shared_data / "formats" / "kialo" / f"{name}.txt"
    graph, text = argrecon.read(file), file.read_text(encoding="utf-8")
    assert graph.graph["topic"] == text.splitlines()[1]
    assert len(list(relations(graph))) == text.count(". Pro:") + text.count(". Con:")
    assert not [text for text in texts(graph) if re.search(r"\[\d+\]|\\|http|->| ,", text)]
