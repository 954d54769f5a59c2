import copy

import networkx as nx
import pytest

from argrecon.model import implicit_premises
from argrecon.neural.models import Models
from argrecon.neural.tasks import Answer, Task
from argrecon.reconstruct.default import Stages, reconstruct
from argrecon.reconstruct.explain import explain
from argrecon.reconstruct.steps import Segment, Step

PREMISE, CLAIM = "Besides, trams carry many riders quietly.", "We should build the tram line."
RULE = "If transport is quiet, then we should build it."
WORSE = "If a thing is quiet, then we should build it."
ASTRAY = "If transport is cheap, then we should build it."


@pytest.fixture
def trams(fakes):
    fakes.knows(Task.BEARS, "quietly", "build", yes=0.9)
    fakes.knows(Task.MEETS, "quietly", "quiet", yes=0.95)
    fakes.knows(Task.GIVES, "we should build", "build the tram", yes=0.95)
    fakes.knows(Task.GIVES, "we should not build", "build the tram", no=0.95)
    fakes.knows(Task.BELIEVABLE, "a thing", "", yes=0.2, no=0.8)
    fakes.lines = {"Rule:": [ASTRAY, WORSE, RULE]}
    return fakes


def assumed(graph):
    return [graph.nodes[node]["text"] for node in implicit_premises(graph, "r")]


def test_the_most_plausible_rule_that_proves_the_step_wins(trams, pair):
    result = trams.enrich(graph := pair(PREMISE, "support", CLAIM))
    assert (result["status"], result["verdict"], assumed(graph)) == ("bridged", "entailment", [RULE])
    assert result["proof"]["core"] == ["P1", "I1", "L1", "L2"]
    assert [(other["premises"], other["proved"]) for other in result["candidates"]] == [
        ([WORSE], True),
        ([ASTRAY], False),
    ]
    assert graph.nodes["p0"]["text"] == PREMISE
    assert "3. Transport is quiet. (by meaning, score 0.95: 1)" in explain(graph, "r")


def test_an_attack_is_bridged_by_a_rule_that_denies_the_claim(trams, pair):
    result = trams.enrich(pair(PREMISE, "attack", CLAIM, "If transport is quiet, then we should not build it."))
    assert (result["status"], result["verdict"]) == ("bridged", "contradiction")


@pytest.mark.parametrize(
    ("assumption", "reason"),
    [
        (ASTRAY, "does not meet its condition"),
        ("If transport is quiet, then we should not build it.", "opposite"),
        ("We should build the tram line.", "without the stated premise"),
        ("If transport is quiet, then transport is quiet.", "repeats"),
        ("The line is to be built.", "proves nothing"),
    ],
)
def test_what_is_no_reconstruction_leaves_the_gap_open(trams, pair, assumption, reason):
    trams.knows(Task.ENTAILS, "to be built", "build", yes=0.99)
    trams.knows(Task.JOINTLY, "to be built", "build", yes=0.99)
    result = trams.enrich(graph := pair(PREMISE, "support", CLAIM, assumption))
    assert (result["status"], result["verdict"], assumed(graph)) == ("open", "neutral", [assumption])
    assert reason in result["reason"]
    assert graph.nodes["i0"]["implicit"]["proved"] is False


def test_the_judges_opinion_of_a_whole_step_is_no_proof(trams, pair):
    trams.knows(Task.ENTAILS, "", "", yes=0.99)
    assert trams.enrich(pair(PREMISE, "support", CLAIM))["status"] == "bridged"
    assert trams.enrich(pair("Ann denies that boys go.", "support", "Boys go."), generate=False)["status"] == "open"


BARE = "If trams carry many riders quietly, then we should build the tram line."


def test_a_persons_bare_rule_is_judged_like_any_rule_with_a_note(trams, pair):
    trams.answers.append((Task.BELIEVABLE, "many riders", "", Answer(0.08, 0.9, 0.02)))
    result = trams.enrich(graph := pair(PREMISE, "support", CLAIM, BARE))
    assert (result["status"], graph.nodes["i0"]["implicit"]["plausibility"]) == ("bridged", 0.8)
    assert result["plausibility"] > 0.8
    assert "generalises nothing" in explain(graph, "r")


def test_the_generators_bare_rule_is_refused(trams, pair):
    trams.lines = {"Rule:": [BARE]}
    assert "bare" in trams.enrich(pair(PREMISE, "support", CLAIM))["reason"]


def test_equal_given_premises_each_keep_their_score(trams, pair):
    step = Step("support", (Segment(PREMISE),), (Segment(CLAIM),), given=(RULE, RULE, WORSE), generate=False)
    [result] = reconstruct([step], Models(trams, trams, trams, trams), Stages())
    assert [assumption.plausibility for assumption in result.assumptions] == [0.8, 0.8, 0.2]


def test_a_rule_in_other_words_is_applied_as_a_rule(trams, pair):
    assert (
        trams.enrich(pair(PREMISE, "support", CLAIM, "We should build it if transport is quiet."))["status"]
        == "bridged"
    )


def test_the_second_try_names_what_is_missing(trams, pair):
    trams.lines = {"Mention: many, riders, quietly": [RULE], "Rule:": [ASTRAY]}
    assert trams.enrich(pair(PREMISE, "support", CLAIM))["status"] == "bridged"


def test_a_chain_is_proved_rule_by_rule(trams, pair):
    chain = ["If transport is quiet, then it lets people sleep.", "If a thing aids sleep, then we should build it."]
    trams.lines = {"Two rules:": [" ".join(chain)]}
    trams.knows(Task.MEETS, "lets people sleep", "aids sleep", yes=0.9)
    assert trams.enrich(graph := pair(PREMISE, "support", CLAIM))["status"] == "bridged"
    assert assumed(graph) == chain


def test_an_undercut_denies_that_the_premises_suffice(trams, pair):
    graph = pair(PREMISE, "support", CLAIM)
    graph.add_node("u", kind="statement", text="But the buses are quiet too.")
    graph.add_node("cut", kind="attack")
    graph.add_edges_from([("u", "cut"), ("cut", "r")])
    trams.enrich(graph)
    assert graph.nodes["cut"]["reconstruction"]["proof"]["sentences"][-1]["text"] == (
        "That trams carry many riders quietly is reason enough to accept that we should build the tram line."
    )


def test_a_pronoun_is_filled_in_from_the_neighbour(trams, pair):
    trams.lines = {"Text: We should build it.": ["We should build the tram."], **trams.lines}
    result = trams.enrich(pair(PREMISE, "support", "So we should build it."))
    assert result["proof"]["sentences"][-1]["text"] == "We should build the tram."


def test_an_unlabelled_pair_gets_a_prediction(trams, pair):
    assert trams.enrich(pair(PREMISE, "undecided", CLAIM))["verdict"] == "entailment"
    result = trams.enrich(graph := pair("The mayor owns a dog.", "undecided", CLAIM))
    assert (result["verdict"], assumed(graph)) == ("neutral", [])


@pytest.mark.parametrize(
    ("premises", "claim", "reason"),
    [
        ([], CLAIM, "no premise"),
        ("...", CLAIM, "no text"),
        ("Trams are quiet. " * 200, CLAIM, "at most 2000"),
        ("Die Straßenbahn ist leise.", "Wir sollten sie bauen.", "not English"),
    ],
)
def test_what_cannot_be_judged_is_skipped_with_the_reason(trams, pair, premises, claim, reason):
    result = trams.enrich(pair(premises, "support", claim))
    assert (result["status"], result["verdict"], trams.requests) == ("skipped", None, [])
    assert reason in result["reason"]


def test_enriching_again_changes_nothing_and_asks_nothing(trams, pair):
    trams.enrich(graph := pair(PREMISE, "support", CLAIM))
    before, trams.requests = copy.deepcopy(graph), []
    trams.enrich(graph)
    assert nx.utils.graphs_equal(graph, before)
    assert not trams.requests


def test_an_edited_premise_is_kept_and_judged(trams, pair):
    trams.enrich(graph := pair(PREMISE, "support", CLAIM))
    premise = graph.nodes[implicit_premises(graph, "r")[0]]
    premise["text"] = ASTRAY
    assert trams.enrich(graph)["status"] == "open"
    assert (assumed(graph), premise["implicit"]["origin"]) == ([ASTRAY], "edited")


def test_a_deleted_premise_stays_deleted_and_weakens_its_relation(trams, pair):
    before = trams.enrich(graph := pair(PREMISE, "support", CLAIM))["plausibility"]
    graph.remove_nodes_from(implicit_premises(graph, "r"))
    assert trams.enrich(graph)["plausibility"] < before
    assert trams.enrich(graph, generator="another")["deleted"] == [RULE]
    assert assumed(graph) == []


def test_a_generated_premise_is_replaced_when_its_statement_changes(trams, pair):
    trams.enrich(graph := pair(PREMISE, "support", CLAIM))
    graph.nodes["p0"]["text"] = "Trams cost little."
    trams.knows(Task.MEETS, "cost little", "cheap", yes=0.9)
    trams.enrich(graph)
    assert assumed(graph) == [ASTRAY]
