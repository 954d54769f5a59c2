import numpy as np
import penman

from argrecon.amr.graphs import Node, to_graph
from argrecon.amr.linking import link_nodes

ROLES = ["", ":ARG0", ":ARG1", ":ARG0-of", ":op1", ":op2", ":polarity"]


def link(labels, *edges, words=None):
    """Link nodes, the first being the top, given (head, role, dependent, probability) for the likely edges."""
    nodes = [Node(label, (word, word + 1)) for label, word in zip(labels, words or range(len(labels)), strict=True)]
    heads, odds = np.full((len(nodes),) * 2, -20.0), np.zeros((len(nodes), len(nodes), len(ROLES)))
    heads[0, 0] = 0
    for head, role, dependent, probability in edges:
        odds[dependent, head, ROLES.index(role)] = probability
        heads[dependent, head] = np.log(odds[dependent, head].sum())
    return to_graph(link_nodes(nodes, heads, odds, ROLES))


def test_a_second_likely_parent_is_a_reentrancy():
    graph = link(["want-01", "boy", "go-02"], (0, ":ARG0", 1, 0.9), (0, ":ARG1", 2, 0.9), (2, ":ARG0", 1, 0.8))
    assert graph == penman.decode("(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-02 :ARG0 b))")


def test_a_reentrancy_never_closes_a_cycle():
    graph = link(["say-01", "know-01", "go-02"], (0, ":ARG1", 1, 0.9), (1, ":ARG1", 2, 0.9), (2, ":ARG1", 0, 0.8))
    assert graph == penman.decode("(s / say-01 :ARG1 (k / know-01 :ARG1 (g / go-02)))")


def test_a_core_role_goes_to_the_surer_node():
    graph = link(["see-01", "cat", "dog"], (0, ":ARG0", 1, 0.6), (0, ":ARG1", 1, 0.3), (0, ":ARG0", 2, 0.9))
    assert graph == penman.decode("(s / see-01 :ARG0 (d / dog) :ARG1 (c / cat))")


def test_operands_are_numbered_in_word_order():
    graph = link(["or", "tea", "milk", "wine"], (0, ":op2", 1, 0.6), (0, ":op2", 2, 0.7), (0, ":op1", 3, 0.8))
    assert graph == penman.decode("(o / or :op1 (t / tea) :op2 (m / milk) :op3 (w / wine))")


def test_a_constant_is_never_a_head():
    graph = link(["rain-01", "=-", "city"], (0, ":polarity", 1, 0.9), (1, ":ARG0", 2, 0.9), (0, ":ARG1", 2, 0.1))
    assert graph == penman.decode("(r / rain-01 :polarity - :ARG1 (c / city))")


def test_not_cancels_a_negative_prefix_but_not_another_negative_word():
    labels, edges = ["possible-01", "=-", "=-"], [(0, ":polarity", 1, 0.9), (0, ":polarity", 2, 0.9)]
    assert link(labels, *edges, words=[1, 0, 1]).attributes() == []
    assert link(labels, *edges, words=[1, 0, 2]).attributes() == [("p", ":polarity", "-")]
