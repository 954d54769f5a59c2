import pytest

from argrecon.research.statistics import auc, share, share_higher, table


def test_auc_counts_ties_half():
    assert auc([0.9, 0.5], [0.5, 0.1]).value == pytest.approx(3.5 / 4)
    assert share_higher([0.9, 0.5], [0.1, 0.5]).value == 0.75


def test_the_interval_of_a_share_is_the_binomial_one():
    assert share([True] * 50 + [False] * 50) == pytest.approx((0.5, 0.4, 0.6), abs=0.02)


def test_a_table_is_markdown():
    assert table(["a", "b"], [["long", 0.5]]) == "| a    | b     |\n| ---- | ----- |\n| long | 0.500 |"
