import itertools

import networkx as nx
import numpy as np
import pytest

from argrecon.amr.spanning import best_heads


def is_tree(heads):
    graph = nx.empty_graph(len(heads), nx.DiGraph)
    graph.add_edges_from((head, node) for node, head in enumerate(heads) if head != node)
    return nx.is_arborescence(graph)


@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_the_tree_is_the_best_of_all_trees(size):
    trees = [list(heads) for heads in itertools.product(range(size), repeat=size) if is_tree(heads)]
    for scores in np.random.default_rng(size).normal(size=(50, size, size)):
        assert best_heads(scores) == trees[scores[range(size), trees].sum(axis=1).argmax()]
