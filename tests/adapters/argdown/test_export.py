"""Argdown's JSON export."""

import pytest

import argrecon
from argrecon.errors import FormatError


def sections(graph):
    statements = (data for data in graph.nodes.values() if data["kind"] == "statement")
    return sorted((data["text"], data.get("section", [])) for data in statements)


def without_spaces(graph):
    """The export respaces the rules of an inference."""
    for data in graph.nodes.values():
        data["text"] = data.get("text", "").replace(" ", "")
    return graph


def test_the_export_of_a_text_is_the_same_map(argdown, official, maps, samples):
    texts = [text for text, _ in samples if "are lost" not in text]
    for text, model in zip(texts, official(texts, "json"), strict=True):
        graph, expected = without_spaces(maps.loads(model["json"])), without_spaces(argdown.loads(text))
        assert argdown.meaning(graph) == argdown.meaning(expected), text
        assert sections(graph) == sections(expected), text


def test_the_export_of_an_enriched_text_has_its_assumptions(argdown, official, maps, debate):
    graph = argdown.enrich(argdown.loads(debate))
    [model] = official([argdown.dumps(graph)], "json")
    assert sorted(map(repr, argdown.relations(maps.loads(model["json"])))) == sorted(
        map(repr, argdown.relations(graph))
    )


def test_a_real_export(argdown, shared_data):
    graph = argrecon.read(shared_data / "formats" / "argdown-json" / "legalisation-softdrugs.json")
    expected = argrecon.read(shared_data / "formats" / "argdown" / "softdrugs.argdown")
    assert set(graph.edges) == set(expected.edges)


def test_a_damaged_export_is_refused(maps):
    with pytest.raises(FormatError, match="not as Argdown exports it"):
        maps.loads('{"statements": {}, "arguments": {}, "relations": [{"from": "A"}]}')
