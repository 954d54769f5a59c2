import random

import penman
import pytest

from argrecon.amr.deserialising import deserialise
from argrecon.amr.graphs import to_graph


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            '( want-01 :polarity - :ARG0 ( person_0 :name ( name :op1 "Ann (Jr)" ) )'
            " :ARG1 ( help-01 :ARG0 person_0 :ARG1 ( person_1 ) ) )",
            '(w / want-01 :polarity - :ARG0 (p / person :name (n / name :op1 "Ann (Jr)"))'
            " :ARG1 (h / help-01 :ARG0 p :ARG1 (p2 / person)))",
        ),
        ("( go-02 :mode imperative :quant 2.5 )", "(g / go-02 :mode imperative :quant 2.5)"),
        ("( see-01 :ARG0 ( i ) :ARG1 ( cat :mod", "(s / see-01 :ARG0 (i / i) :ARG1 (c / cat))"),
        ("( see-01 stray :ARG0 ( cat ) ) ) ) :polarity -", "(s / see-01 :ARG0 (c / cat) :polarity -)"),
    ],
)
def test_model_output_is_read(text, expected):
    assert to_graph(deserialise(text)) == penman.decode(expected)


def test_output_without_a_concept_has_no_graph():
    assert deserialise("( :ARG0 - )") is None


def test_any_run_of_tokens_gives_a_valid_graph(assert_valid):
    tokens = '( ( ) ) :ARG0 :ARG0-of :ARG1 :mod : - 3 cat cat_1 go-02 c "a" " / ~e.1 # \\ 🙂 imperative'
    generator = random.Random(0)
    for _ in range(1000):
        assert_valid(to_graph(deserialise(" ".join(["(", "dog", *generator.choices(tokens.split(), k=40)]))))


def test_endless_nesting_is_flattened(assert_valid):
    graph = to_graph(deserialise("( cat " + "".join(f":mod ( cat_{number} " for number in range(1000))))
    assert_valid(graph)
    assert len(graph.variables()) == 1001
