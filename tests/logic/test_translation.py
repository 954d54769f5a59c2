import penman
import pytest

from argrecon.logic.formula import And, Implies, Not, Or, letter, show
from argrecon.logic.prover import decide
from argrecon.logic.translation import atom, in_words, translate

WANTS, WANTS_TO_GO, GOES = atom("arg0", "want", "boy"), atom("arg1", "want", "go"), atom("arg0", "go", "boy")


def formula(amr, **options):
    return translate(penman.decode(amr), **options)


@pytest.mark.parametrize("connectives", [True, False])
@pytest.mark.parametrize(
    ("amr", "expected"),
    [
        ("(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-01 :ARG0 b))", And((GOES, WANTS, WANTS_TO_GO))),
        (
            "(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-01 :ARG0 b :polarity -))",
            And((WANTS, Not(And((GOES, WANTS_TO_GO))))),
        ),
        ("(g / go-01 :ARG0 (c / car) :polarity -)", Not(atom("arg0", "go", "car"))),
    ],
)
def test_the_papers_examples(amr, expected, connectives):
    assert formula(amr, connectives=connectives) == expected


def test_modifiers_quantities_and_names_are_folded_into_their_terms():
    amr = "(v / visit-01 :ARG0 (p / parent :mod (o / old) :quant 2)"
    amr += ' :ARG1 (c / city :name (n / name :op1 "Bad" :op2 "Ems")))'
    assert formula(amr) == And((atom("arg0", "visit", "old 2 parent"), atom("arg1", "visit", "bad ems")))


def test_a_negated_modifier_keeps_its_negation():
    assert formula("(i / idea :mod (g / good :polarity -))") == Not(atom("mod", "idea", "good"))


def test_and_is_flattened_also_where_it_is_referred_to_again():
    amr = "(w / want-01 :ARG0 (a / and :op1 (b / boy) :op2 (g / girl)) :ARG1 (g2 / go-01 :ARG0 a))"
    assert set(formula(amr).parts) == {
        WANTS,
        WANTS_TO_GO,
        GOES,
        atom("arg0", "want", "girl"),
        atom("arg0", "go", "girl"),
    }


def test_an_inverse_role_gives_the_same_atom():
    assert formula("(b / boy :ARG0-of (g / go-01))") == GOES


def test_a_lone_concept_is_not_an_empty_truth():
    assert formula("(r / rain-01 :polarity -)") == Not(letter("rain"))


def test_condition_and_or_become_connectives():
    conditional = "(g / go-01 :ARG0 (b / boy) :polarity - :condition (r / rain-01))"
    assert formula(conditional) == Implies(letter("rain"), Not(GOES))
    either = "(g / go-01 :ARG0 (o / or :op1 (b / boy) :op2 (c / car)))"
    assert formula(either) == Or((GOES, atom("arg0", "go", "car")))
    assert "→" not in show(formula(conditional, connectives=False))


def test_what_is_possible_is_not_thereby_so():
    assert decide({"may": formula("(p / possible-01 :ARG1 (g / go-01 :ARG0 (b / boy)))")}, GOES).outcome == "neutral"


@pytest.mark.parametrize(("modal", "outcome"), [("possible-01", "neutral"), ("recommend-01", "contradiction")])
def test_a_negation_under_a_modal(modal, outcome):
    template = "(m / {} :ARG1 (g / go-01 {} :ARG0 (b / boy)))"
    assert (
        decide({"p": formula(template.format(modal, ":polarity -"))}, formula(template.format(modal, ""))).outcome
        == outcome
    )


def test_alignments_and_odd_constants_do_not_reach_the_atoms():
    assert show(formula('(g / go-01~e.2 :polarity -~e.1 :ARG0~e.0 "a, (b)")')) == "¬arg0(go,a b)"


def test_role_templates():
    assert in_words(atom("arg1", "eat", "cake")) == "eat cake"
    assert in_words(atom("domain", "tall", "boy")) == "boy is tall"
    assert in_words(letter("should:arg0(go,boy)")) == "should boy go"


def test_a_negative_pronoun_negates_its_verb():
    assert formula("(g / go-01 :ARG0 (n / no-one))") == Not(atom("arg0", "go", "person"))
