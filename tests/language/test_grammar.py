import random
from itertools import product

import pytest

from argrecon.language.grammar import formalise
from argrecon.language.lexicon import CLOSED
from argrecon.logic.formula import all_of, show
from argrecon.logic.prover import decide
from argrecon.logic.wording import as_sentence, say


def formula(text):
    return all_of(sentence.formula for sentence in formalise([text], "").premises[0])


def outcome(premises, claim):
    read = formalise(premises, claim)
    axioms = [sentence.formula for premise in read.premises for sentence in premise]
    return decide({str(at): axiom for at, axiom in enumerate(axioms)}, read.claim.formula).outcome


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("If it rains, the street is wet.", "[it rain] → [street is wet]"),
        ("if it rains the street is wet", "[it rain] → [street is wet]"),
        ("IF IT RAINS, THEN THE STREET IS WET!", "[it rain] → [street is wet]"),
        ("The street is wet only if it rains. #weather", "[street is wet] → [it rain]"),
        ("We walk unless it’s raining.", "¬[it rain] → [we walk]"),
        (
            "If Ann calls, Bob answers; otherwise Bob sleeps.",
            "([ann call] → [bob answer]) ∧ (¬[ann call] → [bob sleep])",
        ),
        ("Ann is neither rich nor famous.", "¬[ann is rich] ∧ ¬[ann is famous]"),
        ("Ann sings or dances, but not both.", "([ann sing] ∨ [ann dance]) ∧ ¬([ann sing] ∧ [ann dance])"),
        ("Only members vote.", "∀x ([x vote] → [x is member])"),
        ("Not every cat purrs.", "¬∀x ([x is cat] → [x purr])"),
        ("Everyone loves someone.", "∀x ∃y [x love y]"),
        ("If a farmer owns a donkey, he feeds it.", "∀x ∀y (([x is farmer] ∧ [y is donkey] ∧ [x own y]) → [x feed y])"),
        ("If a tree dies, its leaves fall.", "∀x (([x is tree] ∧ [x die]) → [leaf of x fall])"),
        ("All wugs glorp.", "∀x ([x is wug] → [x glorp])"),
        ("Ann is provided with a car.", "[ann is provided with car]"),
        ("The cake was eaten by Ann.", "[ann did eat cake]"),
        ("Ann must not smoke.", "[ann must not smoke]"),
        ("Ann need not smoke.", "¬[ann must smoke]"),
        ("Most cats do not purr.", "[most cat do not purr]"),
        ("Ann says that Bob sings and Carl dances.", "[ann say that bob sings and carl dance]"),
        ("Do cats purr?", "[do cat purr ?]"),
    ],
)
def test_formulas(text, expected):
    assert show(formula(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "All humans are mortal.",
        "No wolves eat grass.",
        "If he had left early, then he would have caught the train.",
        "Some nurses own cats and are happy.",
        "If it does not rain, then the match went ahead.",
        "Ann does not have a car.",
        "Either Ann cannot swim or I am wrong.",
    ],
)
def test_a_formula_is_said_as_it_was_written(text):
    assert as_sentence(say(formula(text))) == text


def test_a_singular_after_no_is_a_count_noun():
    assert say(formula("No tulip is a fern.")) == "no tulips are ferns"


FACTS = [
    ("the pump runs", "the pump does not run"),
    ("Maria is at home", "Maria isn't at home"),
    ("the guards have a key", "the guards have no key"),
    ("we can sell the house", "we cannot sell the house"),
]
WORDINGS = {
    "if": ["if {0}, then {1}", "if {0}, {1}", "{1} if {0}", "{0} only if {1}", "provided that {0}, {1}"],
    "or": ["either {0} or {1}", "{0}, or {1}", "{0} unless {1}", "at least one of these is true: {0}, or {1}"],
    "and": ["{0} and {1}", "{0}, but {1}", "although {0}, {1}"],
    "iff": ["{0} if and only if {1}"],
}
MEANINGS = {"if": lambda a, b: b or not a, "or": lambda a, b: a or b, "and": lambda a, b: a and b, "iff": bool.__eq__}


def worded(rng, depth):
    """Return a random sentence, and a function from a row of the truth table to its value."""
    if depth == 0:
        at, denied = rng.randrange(len(FACTS)), rng.random() < 0.4
        return FACTS[at][denied], lambda row: row[at] != denied
    if depth == 2:
        (one, first), (other, second) = worded(rng, 0), worded(rng, 0)
        text, value = worded(rng, 1)
        return rng.choice(
            [
                (f"the claim that {text} is false", lambda row: not value(row)),
                (f"if either {one} or {other}, then {text}", lambda row: value(row) or not (first(row) or second(row))),
                (f"if {one} and {other}, then {text}", lambda row: value(row) or not (first(row) and second(row))),
            ]
        )
    kind, (one, first), (other, second) = rng.choice(list(WORDINGS)), worded(rng, 0), worded(rng, 0)
    return rng.choice(WORDINGS[kind]).format(one, other), lambda row: MEANINGS[kind](first(row), second(row))


def test_the_verdicts_on_randomly_worded_formulas_agree_with_truth_tables():
    rng, seen = random.Random(0), set()
    for _ in range(400):
        premises = [worded(rng, rng.randrange(3)) for _ in range(rng.randint(1, 3))]
        claim, value = worded(rng, rng.randrange(2))
        rows = [row for row in product([False, True], repeat=len(FACTS)) if all(holds(row) for _, holds in premises)]
        values = tuple({value(row) for row in rows})
        expected = {(): "inconsistent", (True,): "entailment", (False,): "contradiction"}.get(values, "neutral")
        texts = [as_sentence(text) for text, _ in premises]
        assert outcome(texts, f"Therefore, {claim}.") == expected, (texts, claim)
        seen.add(expected)
    assert len(seen) == 4


def test_any_string_of_words_gets_a_formula_that_can_be_said():
    rng = random.Random(0)
    words = [
        *sorted(CLOSED),
        *["dog", "dogs", "Ann", "barks", "tall", ",", ";", ":", '"', "(", ")", "{", "}", "non-", "3", "thing"] * 4,
    ]
    words += ["is", "are", "not", "and", "or", "if", "then", "that", "a", "the", "either"] * 8
    for _ in range(600):
        premise, claim = (" ".join(rng.choices(words, k=rng.randint(1, 9))) for _ in range(2))
        assert say(formalise([premise], claim + rng.choice(".?")).claim.formula)


def test_a_sentence_too_long_to_follow_is_one_atom():
    assert show(formula("It is false that " * 300 + "it rains.")).startswith("[it is false that")
