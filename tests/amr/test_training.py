import gzip
import json

import penman
import pytest

from argrecon.amr import load_parser
from argrecon.errors import FormatError
from argrecon.research.parser.aligner import align
from argrecon.research.parser.corpus import read_sentence
from argrecon.research.parser.train import train_parser

PARSES = {
    "Teachers do not sleep.": "(s / sleep-01 :polarity - :ARG0 (p / person :ARG0-of (t / teach-01)))",
    "Cats do not eat.": "(e / eat-01 :polarity - :ARG0 (c / cat))",
    "Mice can swim.": "(p / possible-01 :ARG1 (s / swim-01 :ARG0 (m / mouse)))",
    "Birds can sing.": "(p / possible-01 :ARG1 (s / sing-01 :ARG0 (b / bird)))",
}


def aligned_words(sentences):
    return [
        {sentence.labels[node]: sentence.words[anchor.word] for node, anchor in anchors.items()}
        for sentence, anchors in zip(sentences, align(sentences), strict=True)
    ]


def test_nodes_align_by_spelling_and_by_habit():
    words = aligned_words([read_sentence(text, penman.parse(amr), "soteu") for text, amr in PARSES.items()] * 5)
    assert words[1] == {"eat-01": "eat", "=-": "not", "cat": "Cats"}
    assert words[2] == {"possible-01": "can", "swim-01": "swim", "mouse": "Mice"}


def test_namesakes_align_to_the_word_beside_their_neighbours():
    amr = "(s / see-01 :ARG1 (c / cat :mod (w / white)) :ARG0 (c2 / cat :mod (b / black)))"
    [anchors] = align([read_sentence("The black cat saw the white cat", penman.parse(amr), "soteu")])
    assert (anchors[1].word, anchors[3].word) == (6, 2)


@pytest.mark.models
def test_training_writes_a_parser_that_has_learnt_its_data(tmp_path):
    rows = [json.dumps({"sentence": text, "amr": amr, "source": "grapes"}) + "\n" for text, amr in PARSES.items()]
    for name in ("gold-train.jsonl.gz", "silver-train.jsonl.gz"):
        (tmp_path / name).write_bytes(gzip.compress("".join(rows * 13).encode()))
    train_parser(tmp_path, tmp_path / "parser", epochs=12)
    assert load_parser(tmp_path / "parser").parse(list(PARSES)) == [penman.decode(amr) for amr in PARSES.values()]


def test_missing_data_is_named(tmp_path):
    with pytest.raises(FormatError, match="gold-train.jsonl.gz"):
        train_parser(tmp_path, tmp_path / "parser")
