"""What the parser of the Argdown project makes of what we write."""

import random

from argrecon_adapters.argdown.outline import Outline
from argrecon_adapters.argdown.parser import parse

from argrecon.model import Report


def check(texts, official):
    """It accepts each text, and finds the statements, structures, data and relations that we find."""
    for text, model in zip(texts, official(texts), strict=True):
        assert "errors" not in model, text
        outline = Outline(parse(text, Report()))
        theirs = {(False, item["title"]): item for item in model["statements"]}
        theirs |= {(True, item["title"]): item for item in model["arguments"]}
        assert theirs.keys() == outline.items.keys(), text
        for key, item in outline.items.items():
            if item.is_argument:
                assert [line["title"] for line in theirs[key]["pcs"]] == [outline.item_of[e].title for e in item.lines]
                inferences = [line["inference"].get("data", {}) for line in theirs[key]["pcs"] if "inference" in line]
                assert inferences == [step.inference.data for step in item.steps], text
            elif item.definition:
                assert (
                    theirs[key]["text"].removesuffix(" #implicit" * item.definition.is_implicit) == item.definition.text
                )
                assert theirs[key].get("data", {}).keys() == item.data.keys(), text
        # It keeps a statement's relation to itself only where no other of that type points at the statement.
        types = [link["type"] for link in model["relations"] if link["from"] != link["to"]]
        assert sorted(types) == sorted(link.type for link in outline.links if link.source is not link.target), text


def test_generated_maps_with_hostile_text(argdown, official):
    check([argdown.dumps(argdown.random_map(seed)) for seed in range(200)], official)


def test_enriched_and_changed_maps(argdown, official, debate):
    enriched = argdown.dumps(argdown.enrich(argdown.loads(debate)))
    graphs = [argdown.change(argdown.loads(text), random.Random(n)) for text in (debate, enriched) for n in range(30)]
    check([enriched, *(argdown.dumps(graph, lost=None) for graph in graphs)], official)


def test_enriched_real_files(argdown, official, samples):
    check([argdown.dumps(argdown.enrich(argdown.loads(text))) for text, _ in samples], official)


def test_data_that_it_would_drop_is_written_in_a_form_that_it_reads(argdown, official):
    graph = argdown.loads('[A]: a {\n  "b": {\n    "c": 1\n  },\n  "d": "e } f"\n}\n  + [G]: g', report := Report())
    [model] = official([argdown.dumps(graph)])
    assert [item.get("data") for item in model["statements"]] == [{"b": {"c": 1}, "d": "e } f"}, None]
    assert len(+report.repaired) == 1


def test_new_data_is_kept_apart_from_a_comment(argdown, official):
    graph = argdown.loads("a // why\n  + b // so\n")
    graph.nodes["a"]["strength"] = graph.nodes["b"]["strength"] = 0.5
    check([argdown.dumps(graph)], official)
