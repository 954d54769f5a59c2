import pytest

import argrecon
from argrecon.errors import FormatError
from argrecon.model import Report, implicit_premises, premises, relation_type, relations, targets


def idea(name, *children, **attributes):
    ranks = {str(rank): child for rank, child in reversed(list(enumerate(children, 9)))}
    return {"id": name, "title": f"{name}!\n", "attr": attributes or [], "ideas": ranks or []}


def outline(graph):
    return [(premises(graph, node), relation_type(graph, node), *targets(graph, node)) for node in relations(graph)]


DASHED = {"styleNames": ["attr_implicit_claim"]}
DOUBT = idea("doubt", idea("radar", **DASHED), group="opposing")
REASON = idea("reason", idea("fog"), idea("rule", **DASHED), idea("wind"), DOUBT, group="supporting")
LATE = idea("late", REASON, idea("aside"), idea("check this", styleNames=["sticky_note"]))


@pytest.mark.parametrize("document", [idea("root", LATE) | {"formatVersion": 3}, LATE | {"formatVersion": 2}])
def test_groups_are_relations(maps, document):
    graph = maps.loads(document, report=(report := Report()))
    assert outline(graph) == [
        (["fog", "wind"], "support", "late"),
        (["radar"], "undercut", "reason"),
        (["aside"], None, "late"),
    ]
    assert (implicit_premises(graph, "reason"), graph.nodes["fog"]["text"]) == (["rule"], "fog!")
    assert graph.graph["extras"]["mindmup"] == {"notes": ["check this!"]}
    assert report.lines() == ["repaired: links not marked supporting or opposing, read as undecided (1)"]


@pytest.mark.parametrize(
    ("document", "message"),
    [({"nodes": []}, 'no "ideas"'), ({"ideas": {"x": {}}}, "must be numbers"), ({"ideas": {"1": 3}}, "JSON object")],
)
def test_errors(maps, document, message):
    with pytest.raises(FormatError, match=message):
        maps.loads(document, "mindmup")


def test_real_files(shared_data):
    graph = argrecon.read(shared_data / "formats/mindmup/example.mup")
    assert outline(graph) == [(["4"], "attack", "1"), (["6", "7"], "support", "1")]
    assert implicit_premises(graph, "2") == ["3"]
    graph = argrecon.read(shared_data / "formats/mindmup/white-swan.mup")
    assert outline(graph) == [(["3", "4"], "support", "1"), (["6"], "attack", "1")]
