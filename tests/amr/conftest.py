import networkx as nx
import penman
import pytest


@pytest.fixture(scope="session")
def assert_valid():
    """Check that a graph is connected, has one concept a variable, and survives being written and read."""

    def check(graph):
        assert sorted(variable for variable, _, concept in graph.instances() if concept) == sorted(graph.variables())
        links = nx.empty_graph(graph.variables())
        links.add_edges_from((edge.source, edge.target) for edge in graph.edges())
        assert nx.is_connected(links)
        assert len(set(graph.triples)) == len(graph.triples)
        assert penman.decode(penman.encode(graph)) == graph

    return check
