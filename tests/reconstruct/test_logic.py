"""The logic as a user meets it. The fake judge knows nothing, so what is proved here is proved by form."""

import json
from itertools import product
from pathlib import Path

import pytest

import argrecon
from argrecon.lint import check
from argrecon.model import implicit_premises, relations
from argrecon.neural.models import Models
from argrecon.neural.tasks import Task
from argrecon.reconstruct.enricher import Enricher
from argrecon.reconstruct.explain import explain, proof_in_words
from argrecon.reconstruct.settings import Settings
from argrecon.research.logic import evaluate_logic
from argrecon.research.logic.cases import LabelledArgument, everyday
from argrecon.research.logic.evaluate import verdicts

FAULTS = Path(__file__).parent / "faults"


@pytest.fixture
def models(fakes):
    return Models(fakes, fakes, fakes, fakes)


@pytest.fixture
def credulous(fakes):
    """Models that take everything for an entailment, and write a rule for it."""
    for task in (Task.ENTAILS, Task.MEETS, Task.GIVES, Task.BEARS):
        fakes.knows(task, "", "", yes=0.99)
    fakes.lines = {"Rule:": ["If a reason is good, then its conclusion is sound."]}
    return Models(fakes, fakes, fakes, fakes)


def enriched(file, models):
    graph = argrecon.read(FAULTS / file)
    Enricher(Settings(), models)([graph])
    return graph, next(relations(graph))


@pytest.mark.parametrize(
    ("name", "status", "basis", "fallacy", "assumed"),
    [
        ("affirm-consequent", "bridged", "form", "affirming the consequent", "If the street is wet, then it rains."),
        (
            "affirm-consequent-lost-if",
            "bridged",
            "form",
            "affirming the consequent",
            "If Bob has a fever, then Bob has the flu.",
        ),
        ("deny-antecedent", "bridged", "form", "denying the antecedent", "If the street is wet, then it rains."),
        ("undistributed-middle", "bridged", "form", "undistributed middle", "All things that are secretive are spies."),
        ("half-condition", "bridged", "form", None, "The drug is cheap."),
        ("socrates", "bridged", "form", None, "All humans are mortal."),
        ("modus-tollens", "explicit", "form", None, None),
        ("disjunctive-syllogism", "explicit", "form", None, None),
        ("transitivity", "explicit", "meaning", None, None),
    ],
)
def test_the_logic_settles_these_before_the_generator_is_asked(fakes, models, name, status, basis, fallacy, assumed):
    graph, relation = enriched(f"{name}.argdown", models)
    result = graph.nodes[relation]["reconstruction"]
    assert (result["status"], result["basis"], result.get("fallacy")) == (status, basis, fallacy)
    assert [graph.nodes[node]["text"] for node in implicit_premises(graph, relation)] == [assumed] * bool(assumed)
    assert not [request for request in fakes.requests if request.opening == "If"]
    assert ("fallacy" in [finding.kind for finding in check(graph)]) == bool(fallacy)


@pytest.mark.parametrize("name", ["expert-says", "analogy", "big-decision"])
def test_a_source_an_analogy_or_a_judgement_is_never_explicit(credulous, name):
    graph, relation = enriched(f"{name}.argdown", credulous)
    assert graph.nodes[relation]["reconstruction"]["status"] == "bridged"


def test_look_alikes_are_neither_proved_nor_plausible(credulous):
    graph, _ = enriched("look-alikes.jsonl", credulous)
    results = [graph.nodes[relation]["reconstruction"] for relation in relations(graph)]
    assert [(result["status"], result["plausibility"]) for result in results] == [("open", 0)] * 3


@pytest.mark.parametrize(
    ("premise", "claim"),
    [
        ("Ann was rich.", "Ann is rich."),
        ("Ann may be rich.", "Ann is rich."),
        ("Ann is probably rich.", "Ann is rich."),
        ("Ann claims to be rich.", "Ann is rich."),
        ("Ann's brother is rich.", "Ann is rich."),
        ("The firm hired 40 cooks in Leeds.", "The firm employed 50 cooks."),
        ("The firm hired cooks in Leeds.", "The firm hired cooks in York."),
        ("The dog chased the cat home.", "The cat chased the dog."),
    ],
)
def test_what_no_judge_can_match(credulous, premise, claim):
    assert verdicts([LabelledArgument([premise], claim, "")], credulous) == ["neutral"]


def test_leaves_that_mean_the_same_or_exclude_each_other_are_matched(fakes, pair):
    fakes.knows(Task.ENTAILS, "bought a car", "purchased a car", yes=0.98)
    rule = ["Everyone who purchased a car pays tax.", "Ann bought a car."]
    assert fakes.enrich(pair(rule, "support", "Ann pays tax."), generate=False)["status"] == "open"  # one way only
    fakes.knows(Task.ENTAILS, "purchased a car", "bought a car", yes=0.95)
    result = fakes.enrich(pair(rule, "support", "Ann pays tax."))
    assert (result["status"], result["basis"], result["plausibility"]) == ("explicit", "meaning", 0.98)
    fakes.knows(Task.ENTAILS, "The road is", "The road is", no=0.99)
    assert fakes.enrich(pair("The road is safe.", "support", "The road is dangerous."))["status"] == "reversed"


@pytest.mark.parametrize(
    ("premises", "claim", "steps"),
    [
        (
            "If it rains, the street is wet. The street is not wet.",
            "So it does not rain.",
            [
                "If it rains, the street is wet. (stated)",
                "The street is not wet. (stated)",
                "It does not rain. (modus tollens: 1, 2)",
            ],
        ),
        (
            "All cats purr. No dogs purr.",
            "No dogs are cats.",
            [
                "All cats purr. (stated)",
                "No dogs purr. (stated)",
                "If X is a cat, then X purrs. (instantiation: 1)",
                "If X is a dog, then X does not purr. (instantiation: 2)",
                "│ Suppose X is a dog. (supposition)",
                "│ X does not purr. (modus ponens: 4, 5)",
                "│ X is not a cat. (modus tollens: 3, 6)",
                "If X is a dog, then X is not a cat. (conditional proof: 5, 7)",
                "No dogs are cats. (generalisation, as X was arbitrary: 8)",
            ],
        ),
    ],
)
def test_a_proof_names_its_rules_in_the_maps_words(fakes, pair, premises, claim, steps):
    assert proof_in_words(fakes.enrich(pair(premises, "support", claim))["proof"])[:-1] == steps


def test_existential_import_is_stated_and_proves_no_existence(fakes, pair):
    fakes.enrich(graph := pair("All dodos are birds.", "support", "Some birds are dodos."))
    assert "Something is a dodo. (existential import)" in explain(graph, "r")
    assert fakes.enrich(pair("All dodos are birds.", "support", "There are dodos."), generate=False)["status"] == "open"


@pytest.mark.parametrize(
    ("premises", "claim", "fallacy", "case"),
    [
        (
            "If it rains, the street is wet. The street is wet.",
            "It rains.",
            "affirming the consequent",
            "the street is wet and it does not rain",
        ),
        (
            "You can vote only if you are registered. Dana is registered.",
            "Dana can vote.",
            "affirming the consequent",
            "Dana is registered and cannot vote",
        ),
        ("Ann sings or Bob sings. Ann sings.", "Bob does not sing.", "affirming a disjunct", "Ann sings and Bob sings"),
        (
            "Kim is not both rich and wise. Kim is not rich.",
            "Kim is wise.",
            "denying a conjunct",
            "Kim is not rich and is not wise",
        ),
        (
            "All judges are lawyers.",
            "All lawyers are judges.",
            "illicit conversion",
            "something is a lawyer and is not a judge",
        ),
        (
            "All bees fly. No owls are bees.",
            "No owls fly.",
            "illicit major",
            "something is an owl, flies and is not a bee",
        ),
        (
            "All bees fly. All bees sting.",
            "Everything that stings flies.",
            "illicit minor",
            "something stings, does not fly",
        ),
        ("No fish sing. No fish walk.", "Nothing that walks sings.", "exclusive premises", "something walks, sings"),
    ],
)
def test_a_fallacy_is_named_with_a_counterexample(fakes, pair, premises, claim, fallacy, case):
    result = fakes.enrich(graph := pair(premises, "support", claim), generate=False)
    assert (result["status"], result["fallacy"]) == ("open", fallacy)
    assert case in result["proof"]["counterexample"]
    [finding] = check(graph)
    assert (finding.kind, fallacy in finding.message, case in finding.message) == ("fallacy", True, True)


@pytest.mark.parametrize(
    ("premises", "side", "claim", "missing"),
    [
        ("All humans are mortal.", "support", "Socrates is mortal.", "Socrates is a human."),
        ("All whales are mammals.", "support", "No whales lay eggs.", "No mammals lay eggs."),
        ("The butler or the cook did it.", "support", "The cook did it.", "The butler did not do it."),
        ("Tweety is a penguin.", "attack", "Tweety can fly.", "No penguins can fly."),
    ],
)
def test_the_premise_that_the_logic_supplies_proves_the_step_when_read_back(
    fakes, pair, premises, side, claim, missing
):
    assert fakes.enrich(pair(premises, side, claim))["assumed"] == [missing]
    result = fakes.enrich(pair(premises, side, claim, missing))
    assert (result["status"], result["basis"]) == ("bridged", "form")


def test_premises_that_contradict_each_other_prove_nothing_and_are_a_certain_finding(fakes, pair):
    premises = ["All swans are white.", "The lake is deep.", "Bruno is a swan and is not white."]
    result = fakes.enrich(graph := pair(premises, "support", "The lake is deep."))
    [finding] = check(graph)
    assert (result["status"], result["proof"]["outcome"], finding.kind) == ("open", "inconsistent", "inconsistent")
    assert "swans" in finding.message and "lake" not in finding.message


@pytest.mark.parametrize(
    ("claim", "status", "verdict"),
    [
        ("Is Ann wet?", "explicit", "entailment"),
        ("Therefore, Ann is not wet.", "explicit", "contradiction"),
        ("Does this mean that Bob swims?", "open", "neutral"),
    ],
)
def test_a_row_with_no_relation_and_one_text_of_premises(credulous, tmp_path, claim, status, verdict):
    row = {"premise": "Whoever swims is wet. Ann swims. Bob is wet.", "claim": claim, "relation": None}
    (tmp_path / "rows.jsonl").write_text(json.dumps(row))
    Enricher(Settings(generate=False), credulous)([graph := argrecon.read(tmp_path / "rows.jsonl")])
    argrecon.write(graph, tmp_path / "out.jsonl")
    written = json.loads((tmp_path / "out.jsonl").read_text())
    assert (written["status"], written["verdict"]) == (status, verdict)


def test_an_argument_too_long_for_the_models_is_still_decided(fakes, pair):
    chain = [f"If valve {at} is open, then valve {at + 1} is open." for at in range(100)]
    result = fakes.enrich(pair([*chain, "Valve 0 is open."], "support", "Valve 100 is open."))
    assert (result["status"], len(result["proof"]["lines"])) == ("explicit", 201)
    assert fakes.enrich(pair(chain, "support", "Valve 100 is open."))["status"] == "open"


def test_just_the_24_traditional_syllogisms_are_explicit(models):
    forms = {"a": "All {} are {}.", "e": "No {} are {}.", "i": "Some {} are {}.", "o": "Some {} are not {}."}
    s, m, p = "poets", "bakers", "stones"
    figures = {"1": [(m, p), (s, m)], "2": [(p, m), (s, m)], "3": [(m, p), (m, s)], "4": [(p, m), (m, s)]}
    cases = {}
    for mood, (figure, terms) in product(product(forms, repeat=3), figures.items()):
        *premises, claim = (forms[kind].format(*two) for kind, two in zip(mood, [*terms, (s, p)], strict=True))
        cases["".join(mood) + figure] = LabelledArgument(premises, claim, "")
    found = dict(zip(cases, verdicts(list(cases.values()), models), strict=True))
    valid = "aaa1 eae1 aii1 eio1 aai1 eao1 eae2 aee2 eio2 aoo2 eao2 aeo2 "
    valid += "aii3 iai3 eio3 oao3 eao3 aai3 aee4 iai4 eio4 aeo4 eao4 aai4"
    assert {name for name, verdict in found.items() if verdict == "entailment"} == set(valid.split())
    assert sum(verdict == "contradiction" for verdict in found.values()) == 24


def test_everyday_arguments(models):
    cases = everyday("train")
    assert [
        case for case, verdict in zip(cases, verdicts(cases, models), strict=True) if not case.agrees(verdict)
    ] == []


def test_a_stale_relation_shows_no_proof(fakes, pair):
    fakes.enrich(graph := pair("All cats purr. Tom is a cat.", "support", "Tom purrs."))
    graph.nodes["c"]["text"] = "Tom barks."
    assert "(stale)" in explain(graph, "r") and "modus" not in explain(graph, "r")
    assert [finding.kind for finding in check(graph)] == ["stale"]


def test_a_proof_of_format_version_1_is_explained():
    sentences = [
        {"id": "P1", "role": "premise", "text": "It is foggy.", "formula": "arg1(foggy,it)"},
        {"id": "C", "role": "claim", "text": "There is fog.", "formula": "fog"},
    ]
    link = {
        "id": "L1",
        "level": "clause",
        "kind": "match",
        "source": "It is foggy.",
        "target": "There is fog.",
        "score": 0.99,
    }
    assert proof_in_words({"outcome": "entailment", "sentences": sentences, "links": [link], "core": ["P1", "L1"]}) == [
        "Stated: “It is foggy.”",
        "“It is foggy.” gives “There is fog.” (score 0.99)",
        "So this follows: “There is fog.”",
    ]


def test_the_evaluation_reads_each_set_and_counts_what_is_wrongly_explicit(models, tmp_path):
    valid = {"premises": ["All cats purr.", "Tom is a cat."], "claim": "Tom purrs.", "label": "entailment", "depth": 1}
    text, questions = "All cats purr. Tom is a cat.", [["Does Tom purr?", "yes"], ["Does Tom bark?", "no"]]
    sets = {
        "semeval": [{"text": f"{text} So Tom purrs.", "valid": label} for label in (True, False)],
        "justlogic": [valid, valid | {"claim": "Tom does not purr.", "label": "contradiction"}, valid | {"depth": 3}],
        "folio": [valid, valid | {"claim": "Tom barks."}],
        "logicbench": [{"logic": logic, "context": text, "questions": questions} for logic in ("fol", "nm_logic")],
    }
    (tmp_path / "validity").mkdir()
    for name, rows in sets.items():
        (tmp_path / "validity" / f"{name}-dev.jsonl").write_text("\n".join(map(json.dumps, rows)))
    lines = list(evaluate_logic(tmp_path, models))[1].splitlines()[2:6]
    cells = [[cell.strip() for cell in line.split("|")[2:6]] for line in lines]
    assert [(count, accuracy[:5], *explicit) for count, accuracy, *explicit in cells] == [
        ("2", "0.500", "1 of 1", "1 of 1"),
        ("2", "1.000", "1 of 1", "0 of 1"),
        ("2", "0.500", "1 of 2", "0 of 0"),
        ("2", "1.000", "1 of 1", "0 of 1"),
    ]
