from dataclasses import make_dataclass
from importlib.metadata import version

import pytest

import argrecon
from argrecon.model import Kind, implicit_premises
from argrecon.reconstruct.enricher import Enricher
from argrecon.reconstruct.settings import Settings


def strength(graph):
    return argrecon.score(graph).nodes["Late"]["strength"]


def assume(graph, relation, *texts, **implicit):
    for text in texts:
        graph.add_node(node := f"given-{len(graph)}", kind=Kind.STATEMENT, text=text)
        graph.nodes[node]["implicit"] = {"origin": "given", **implicit}
        graph.add_edge(node, relation)


def test_only_a_new_topic_model_or_setting_has_it_judged_again(enriched, method):
    method.enrich(enriched, runtime="int8")
    assert not method.asked
    Enricher(make_dataclass("Later", [("added", int, 1)], bases=(Settings,), frozen=True)(cache=False))([enriched])
    assert not method.asked
    enriched.graph["topic"] = "Ferries"
    method.enrich(enriched)
    assert len(method.asked) == 3
    method.models["judge"] = "judge@2"
    method.enrich(enriched)
    assert len(method.asked) == 3
    method.enrich(enriched, steps=2)
    assert len(method.asked) == 3


def test_the_output_names_the_release_and_the_models(cli, format):
    cli(f"enrich in/ferry.argdown -o map --to {format}")
    provenance = argrecon.read("map").graph["provenance"]
    assert (provenance["release"], provenance["models"]) == (version("argrecon"), {"judge": "judge@1"})


@pytest.mark.parametrize("name", ["edit-renamed.argdown", "jsonl-edit-nocol.jsonl"])
def test_an_edit_is_kept_though_its_title_changed_or_the_record_is_gone(cli, ferry, name):
    cli(f"enrich {name} -o {name}")
    [rule] = ferry.assumed(argrecon.read(name), "fog")
    assert (rule["text"], rule["implicit"]["origin"]) == ("Ships must slow down when they cannot see.", "edited")
    assert rule["implicit"]["plausibility"] != 0.616


def test_a_relation_that_becomes_skipped_keeps_no_proved_premise(enriched, method, ferry):
    ferry.assumed(enriched, "radar")[0]["text"] = "Radar sees through fog."
    method.enrich(enriched).nodes["Late"]["text"] = "?"
    method.enrich(enriched)
    assert (ferry.record(enriched, "fog")["status"], ferry.assumed(enriched, "fog")) == ("skipped", [])
    assert not ferry.assumed(enriched, "radar")[0]["implicit"].keys() & {"proved", "plausibility"}


def test_deleting_a_bad_assumption_never_strengthens_its_relation(enriched, method, ferry):
    before = strength(enriched)
    ferry.delete(enriched, "strike")
    assert strength(enriched) <= before
    for revision in ("judge@1", "judge@2"):
        method.models["judge"] = revision
        assert strength(method.enrich(enriched)) <= before
        assert (ferry.record(enriched, "strike")["plausibility"], ferry.assumed(enriched, "strike")) == (0.05, [])


@pytest.mark.parametrize("scored", [0, 1])
def test_nor_does_deleting_one_of_two_when_a_person_scored_one(cli, method, ferry, scored):
    graph = argrecon.read("in/ferry.argdown")
    assume(graph, relation := ferry.relation(graph, "strike"), "Crews work ferries.", "No strike ever ends.")
    ferry.assumed(graph, "strike")[scored]["base_score"] = [0.9, 0.01][scored]
    before = strength(method.enrich(graph))
    graph.remove_node(implicit_premises(graph, relation)[1])
    assert strength(graph) <= before + 1e-9
    assert strength(method.enrich(graph)) <= before + 1e-9


def test_an_assumption_in_its_place_lifts_the_ceiling(enriched, method, ferry):
    ferry.delete(enriched, "strike")
    assume(method.enrich(enriched), ferry.relation(enriched, "strike"), "A ship needs its crew.")
    assert ferry.record(method.enrich(enriched), "strike")["plausibility"] >= 0.5


def test_a_deletion_lasts_where_only_the_status_shows_it(enriched, method, ferry):
    ferry.delete(enriched, "strike")
    result = {"status": "bridged", "verdict": "entailment", "plausibility": 0.05}
    enriched.nodes[ferry.relation(enriched, "strike")]["reconstruction"] = result
    method.enrich(enriched)
    assert (ferry.record(enriched, "strike")["plausibility"], ferry.assumed(enriched, "strike")) == (0.05, [])


def test_a_given_plausibility_is_kept_and_counts(cli, method, ferry):
    graph = argrecon.read("in/ferry.argdown")
    assume(graph, ferry.relation(graph, "fog"), "Fog slows ships.", plausibility=0.125)
    [premise] = ferry.assumed(argrecon.score(method.enrich(graph)), "fog")
    assert (premise["implicit"]["plausibility"], premise["implicit"]["proved"], premise["strength"]) == (
        0.125,
        True,
        0.125,
    )


def test_a_plausibility_typed_over_the_models_is_kept_until_it_is_removed(cli, method, ferry, format):
    cli(f"enrich in/ferry.argdown -o map --to {format}")
    ferry.edit("map", lambda graph: ferry.assumed(graph, "fog")[0]["implicit"].update(plausibility=0.125))
    method.models["judge"] = "judge@2"
    cli("enrich map -o map")
    assert ferry.assumed(argrecon.read("map"), "fog")[0]["implicit"]["plausibility"] == 0.125
    ferry.edit("map", lambda graph: ferry.assumed(graph, "fog")[0]["implicit"].pop("plausibility"))
    cli("enrich map -o map")
    assert ferry.assumed(argrecon.read("map"), "fog")[0]["implicit"]["plausibility"] >= 0.5


def test_a_plausibility_typed_on_a_relation_becomes_its_base_score(enriched, method, ferry):
    ferry.record(enriched, "fog")["plausibility"] = 0.125
    method.models["judge"] = "judge@2"
    assert method.enrich(enriched).nodes[ferry.relation(enriched, "fog")]["base_score"] == 0.125


def test_two_equal_premises_do_not_take_a_third_ones_score(cli, method, ferry):
    graph = argrecon.read("in/ferry.argdown")
    assume(graph, ferry.relation(graph, "fog"), "Fog slows ships.", "Fog slows ships.", "No strike ever ends.")
    first, second, third = (data["implicit"]["plausibility"] for data in ferry.assumed(method.enrich(graph), "fog"))
    assert first == second > third == 0.05


def test_a_skipped_attack_does_not_outweigh_a_proved_support_and_score_says_so(cli):
    cli("enrich skipped.jsonl -o out.jsonl")
    assert (
        "not judged (1 skipped) count no more than a typical judged one" in cli("score out.jsonl -o out.jsonl").stderr
    )
    graph = argrecon.read("out.jsonl")
    assert {data["strength"] for data in graph.nodes.values() if "late" in data.get("text", "")} == {0.5}
