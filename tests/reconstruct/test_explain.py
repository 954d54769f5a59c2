from argrecon.reconstruct.explain import explain


def test_explaining_a_relation_sees_its_edit_and_reads_no_other(fakes, pair):
    """Or explaining all of a map would take the square of its size."""
    graph = pair("All cats purr. Tom is a cat.", "support", "Tom purrs.")
    assert fakes.enrich(graph)["status"] == "explicit"
    graph.add_node("unreadable", kind="support", reconstruction=None)
    assert "explicit" in explain(graph, "r")
    graph.nodes["c"]["text"] = "Tom barks."
    assert "stale" in explain(graph, "r")
