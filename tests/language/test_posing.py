import pytest

from argrecon.language.english import foreign_language
from argrecon.language.posing import is_faithful, may_need_context, set_aside
from argrecon.language.rules import parse_rule
from argrecon.language.words import negate


@pytest.mark.parametrize(
    ("written", "posed"),
    [
        ("but trams are quiet,", "Trams are quiet."),
        ("Although trams are dear,", "Trams are dear."),
        ("Yes, of course some might argue that trams are slow.", "Trams are slow."),
        ("That's why I think we need trams!", "We need trams!"),
        ("as they run on rails.", "They run on rails."),
        ("Trams, however, are quiet.", "Trams are quiet."),
        ("Trams are quiet. #pro #(city life)", "Trams are quiet."),
    ],
)
def test_connectives_and_frames_are_set_aside(written, posed):
    assert set_aside(written) == posed


@pytest.mark.parametrize(
    "text",
    [
        "No tram is quiet.",
        "So many trams are late.",
        "I don't think trams are quiet.",
        "Since 1990 trams have been quiet.",
        "Although trams are dear, they are quiet.",
        "However hard we try, trams are late.",
        "As a result of the strike trams are late.",
        "Still water breeds flies.",
        "I believe in trams.",
        "Nobody says that trams are quiet.",
    ],
)
def test_words_that_carry_meaning_stay(text):
    assert set_aside(text) == text


def test_pronouns_and_fragments_may_need_context():
    assert may_need_context("They are quiet.")
    assert may_need_context("and need no fuel.")
    assert not may_need_context("Trams are quiet.")


@pytest.mark.parametrize(
    ("rewrite", "faithful"),
    [
        ("Trams are not loud.", True),
        ("Trams are loud.", False),
        ("Buses are not loud.", False),
        ("Trams are not.", False),
    ],
)
def test_a_rewrite_may_only_fill_in_from_the_context(rewrite, faithful):
    assert is_faithful(rewrite, "They are not loud.", "We need a tram.") == faithful


def test_rules_as_people_type_them():
    assert parse_rule("if it rains then we stay") == parse_rule("If it rains,  we stay.") == ("it rains", "we stay")
    assert parse_rule("Iffy rules are no rules.") is None


def test_negating_twice_gives_the_clause_back():
    assert negate(negate("we should stay")) == "we should stay"


def test_short_english_is_not_taken_for_another_language():
    assert foreign_language("Fog. Sail.") is None
    assert foreign_language("Ann met Bob. Bob met Ann.") is None
    assert foreign_language("TRAMS ARE QUIET. WE NEED THEM.") is None
    assert foreign_language("Es regnet. Wir bleiben zu Hause.") == "de"


@pytest.mark.parametrize(
    "text",
    [
        "People claim asylum at the border.",
        "Critics said nothing about the costs.",
        "Many argue their case in court.",
        "I believe the witness.",
        "I admit defeat in this matter.",
        "Some say grace before every meal.",
    ],
)
def test_only_a_clause_is_taken_out_of_its_frame(text):
    assert set_aside(text) == text
