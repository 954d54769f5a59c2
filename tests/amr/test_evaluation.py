import json

import penman
import pytest

from argrecon.errors import FormatError
from argrecon.research.parser.evaluate import evaluate_parser


class AlwaysDry:
    def parse(self, sentences):
        return [penman.decode("(r / rain-01 :polarity -)") for _ in sentences]


def test_scores_are_counted_over_the_whole_file(tmp_path):
    file = tmp_path / "references.jsonl"
    rows = [{"sentence": "No rain.", "amr": "(x / rain-01 :polarity -)"}, {"sentence": "Rain.", "amr": "(x / rain-01)"}]
    file.write_text("\n".join(map(json.dumps, rows)))
    scores = evaluate_parser(file, AlwaysDry())
    assert scores["smatch"] == pytest.approx(2 * 5 / (6 + 5))
    assert scores["negation_f1"] == pytest.approx(2 * 1 / (2 + 1))


@pytest.mark.parametrize("content", ["", "{", '{"sentence": "Rain."}', '{"sentence": "Rain.", "amr": "(r /"}'])
def test_a_bad_file_is_named(tmp_path, content):
    file = tmp_path / "references.jsonl"
    file.write_text(content)
    with pytest.raises(FormatError, match="references.jsonl: "):
        evaluate_parser(file, AlwaysDry())
