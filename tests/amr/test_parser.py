import random
import shutil
import subprocess
import sys

import penman
import pytest

from argrecon.amr import load_parser
from argrecon.amr.parser import SHIPPED_PARSER
from argrecon.errors import ModelError
from argrecon.research.parser.evaluate import evaluate_parser


@pytest.fixture(scope="module")
def parser():
    return load_parser()


def concept_triples(graph):
    concepts = {variable: concept for variable, _, concept in graph.instances()}
    return {(concepts[source], role, concepts.get(target, target)) for source, role, target in graph.triples}


def test_a_control_verb_shares_its_subject(parser):
    assert parser.parse(["The girl does not want to sleep."]) == [
        penman.decode("(w / want-01 :polarity - :ARG0 (g / girl) :ARG1 (s / sleep-01 :ARG0 g))")
    ]


@pytest.mark.parametrize(
    ("sentence", "triple"),
    [
        ("Taxes don't help the poor.", ("help-01", ":polarity", "-")),
        ("Cameras never prevent crime.", ("prevent-01", ":polarity", "-")),
        ("Smoking is illegal.", ("legal-02", ":polarity", "-")),
        ("Rent caps are unworkable.", ("possible-01", ":polarity", "-")),
        ("We cannot wait.", ("possible-01", ":polarity", "-")),
        ("If prices rise, people will suffer.", ("suffer-01", ":condition", "rise-01")),
        ("Students drink tea or coffee.", ("or", ":op2", "coffee")),
        ("The city should build a school.", ("recommend-01", ":ARG1", "build-01")),
        ("We met Zorblat Quenn.", ("name", ":op2", '"Quenn"')),
        ("They sold 2.5 million cars.", ("car", ":quant", "2500000")),
        ("The wombats sleep.", ("sleep-01", ":ARG0", "wombat")),
    ],
)
def test_what_the_logic_needs_is_found(parser, sentence, triple):
    assert triple in concept_triples(parser.parse([sentence])[0])


def test_alignments_point_at_characters(parser):
    assert parser.parse(["The dogs barked."])[0].metadata["alignments"] == "b:9-15 d:4-8"


def test_a_batch_gives_what_single_calls_give(parser):
    sentences = ["Hunting is good for the environment because it saves resources.", "", "It rains.", "Dogs bark."]
    assert parser.parse(sentences) == [parser.parse([sentence])[0] for sentence in sentences]
    assert parser.parse([]) == []


def test_odd_text_gets_a_valid_graph(parser, assert_valid):
    odd = [
        "",
        " \n",
        "🙂",
        "not",
        "5",
        "n't",
        '"',
        "\\",
        "a/b:c~d#e",
        "\ud800\x00",
        "x" * 5000,
        "9" * 5000,
        "没有",
        "²",
    ]
    parts = [*odd[:10], "Ann", "U.S.", "(", ")", "or", "if", "dogs", "eat", "no", "1,5", "İ", "'s", "=", "one", "-"]
    generator = random.Random(0)
    mixed = [" ".join(generator.choices(parts, k=generator.randint(1, 25))) for _ in range(150)]
    for graph in parser.parse([*odd, *mixed, "not " * 300, "antidisestablishmentarianisms " * 100]):
        assert_valid(graph)


def test_the_end_of_a_very_long_text_is_parsed(parser, assert_valid):
    [graph] = parser.parse(["Dogs bark at the postman every day. " * 100 + "Cats do not swim."])
    assert_valid(graph)
    assert ("swim-01", ":polarity", "-") in concept_triples(graph)


def test_scores_on_the_development_set_hold(parser, shared_data):
    scores = evaluate_parser(shared_data / "amr" / "silver-dev.jsonl.gz", parser)
    assert scores["smatch"] > 0.82
    assert scores["negation_f1"] > 0.77


def test_importing_the_package_does_not_import_torch():
    code = "import sys, argrecon.amr; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(ModelError, match="absent: can't load the AMR parser .no such folder.; name a folder"):
        load_parser(tmp_path / "absent")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("config.json", '{"format_version": 99}', "format_version is 99"),
        ("config.json", "{", "Expecting"),
        ("config.json", "{}", "neither a format_version nor"),
        ("model.safetensors", "", "header"),
    ],
)
def test_a_damaged_folder_gets_one_line(tmp_path, name, content, cause):
    shutil.copy(SHIPPED_PARSER / "config.json", tmp_path)
    (tmp_path / name).write_text(content)
    with pytest.raises(ModelError, match=cause) as error:
        load_parser(tmp_path)
    assert "\n" not in str(error.value)
