import pytest

from argrecon.research.corpora.claims import labelled
from argrecon.research.evaluation.verification import figures


def test_figures_of_a_small_run():
    labels = ["true", "true", "false", "false", "uncertain", "uncertain"]
    claims = labelled({"claim": "It is so.", "label": label} for label in labels)
    balanced, leaning, committed, right = figures([0.9, 0.5, 0.1, 0.6, 0.5, 0.8], claims)
    assert [balanced.value, leaning.value, committed.value] == pytest.approx([0.5, 0.625, 0.5])
    assert right.startswith("0.667") and right.endswith("2 of 3")
