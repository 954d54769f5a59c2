import random
import re
from itertools import pairwise

import networkx as nx
import pytest

from argrecon.model import Kind
from argrecon.model.staleness import mark_stale

SKETCH = """\
[Green]: Hunting is good for the environment.
  + It saves resources. // the main point
  - <Lead>: Shot pollutes.
"""


def same_nodes_and_edges(one, other):
    return dict(one.nodes.items()) == dict(other.nodes.items()) and set(one.edges) == set(other.edges)


def stated(graph):
    return [data["text"] for data in graph.nodes.values() if data["kind"] == "statement" and "implicit" not in data]


def test_an_enriched_sketch_reads_as_if_written_by_hand(argdown):
    graph = argdown.loads(SKETCH)
    for relation, verdict in (
        ("It saves resources supports Green", "entailment"),
        ("Lead attacks Green", "contradiction"),
    ):
        graph.nodes[relation]["reconstruction"] = {"status": "bridged", "verdict": verdict, "digest": "7"}
        graph.add_node(f"{relation}-implicit-1", kind=Kind.STATEMENT, text="A rule.", implicit={"origin": "generated"})
        graph.add_edge(f"{relation}-implicit-1", relation)
    text, _, appendix = argdown.dumps(graph).partition("\n// argrecon")
    assert text.splitlines() == [
        "[Green]: Hunting is good for the environment.",
        "  + <From It saves resources> #inference {status: bridged}",
        "    <+ A rule. #implicit {origin: generated}",
        "    <+ It saves resources. // the main point",
        "  - <From Lead> #inference {status: bridged}",
        "    <+ A rule. #implicit {origin: generated}",
        "    <+ <Lead>: Shot pollutes.",
    ]
    assert len(appendix.splitlines()) == 3


def test_premises_join_an_authors_structure_which_is_numbered_again(argdown):
    graph = argdown.loads("<A>\n\n(1) a\n-- MP {uses: [1], by: 'me'} --\n(2) b\n----\n(3) c {uses: [1, 2]}\n")
    for step in ("A step 1", "A step 2"):
        graph.add_node(f"{step}-implicit-1", kind=Kind.STATEMENT, text="x", implicit={"origin": "given"})
        graph.add_edge(f"{step}-implicit-1", step)
    assert argdown.dumps(graph).splitlines()[2:9] == [
        "(1) a",
        "(2) x #implicit {origin: given, isInMap: true}",
        "-- MP {uses: [1, 2], by: 'me'} --",
        "(3) b",
        "(4) x #implicit {origin: given, isInMap: true}",
        "----",
        "(5) c {uses: [1, 3, 4]}",
    ]


def check_enriching(argdown, text):
    graph = argdown.loads(text)
    text = text.replace("\r\n", "\n")
    assert argdown.dumps(graph) == text or "are lost" in text  # its bare URL is escaped
    enriched = argdown.dumps(argdown.enrich(graph))
    words = iter(re.findall(r"[^\W\d]+", enriched))
    assert all(word in words for word in re.findall(r"[^\W\d]+", text))  # all of them, in their order
    again = argdown.loads(enriched)
    assert same_nodes_and_edges(again, graph)
    assert stated(again) == stated(graph)
    assert argdown.dumps(again) == enriched
    assert argdown.dumps(argdown.enrich(again)) == enriched
    assert argdown.dumps(argdown.enrich(again, "Another rule.")) == argdown.dumps(
        argdown.enrich(graph, "Another rule.")
    )


def test_enriching_keeps_the_authors_text_and_reads_back_the_same(argdown, debate):
    check_enriching(argdown, debate)


def test_enriching_real_files(argdown, samples):
    for text, _ in samples:
        check_enriching(argdown, text)


def test_a_person_need_not_number_the_lines_again(argdown):
    graph = argdown.loads("<A>\n\n(1) a\n-- {uses: [1]} --\n(2) b\n-- {uses: [2]} --\n(3) c")
    enriched = argdown.dumps(argdown.enrich(graph, "x"))
    deleted, added = re.sub(r"\(2\) x.*\n", "", enriched), enriched.replace("(2) x", "(2) y #implicit\n(2) x")
    assert argdown.relations(argdown.loads(deleted)) == [("a", "support", "b"), ("b", "x", "support", "c")]
    assert argdown.relations(argdown.loads(added)) == [("a", "x", "y", "support", "b"), ("b", "x", "support", "c")]


def test_an_edited_text_keeps_its_tags_data_and_comments(argdown):
    graph = argdown.loads("[A]: old /* why */ text #tag {by: me} // note\n  + [B]\n\n[A]: old text #tag\n")
    graph.nodes["A"].update(text="new [1] #tag", strength=0.5)
    graph.nodes["B"]["text"] = "b"
    assert argdown.dumps(graph).startswith(
        "[A]: new \\[1\\] #tag {by: me} // note\n/* why */\n  + [B]: b\n\n[A]: new \\[1\\] #tag {strength: 0.5}\n"
    )


def test_removing_a_statement_keeps_what_hung_under_it(argdown):
    graph = argdown.loads("# H\n\n[A]: a\n  + [B]: b // gone\n    - [C]: c\n      + [D]: d\n  + [E]: e\n")
    graph.remove_nodes_from(["B", "B supports A", "C attacks B"])
    assert argdown.dumps(graph) == "# H\n\n[A]: a\n  + [E]: e\n\n// gone\n\n[C]: c\n  + [D]: d\n"


def test_the_topic_is_the_title(argdown, debate):
    graph = argdown.loads(debate)
    graph.graph["topic"] = "Hours"
    assert argdown.dumps(graph) == debate.replace("title: Sunday opening", "title: Hours")
    graph = argdown.loads("// note\na\n")
    graph.graph["topic"] = "A === B"
    assert argdown.loads(argdown.dumps(graph)).graph["topic"] == "A === B"


@pytest.mark.parametrize("enriched", [False, True])
def test_changes_through_the_api_are_written_and_comments_stay(argdown, debate, enriched):
    text = argdown.dumps(argdown.enrich(argdown.loads(debate))) if enriched else debate
    kept = 0
    for seed in range(60):
        rng, graph = random.Random(seed), argdown.loads(text)
        for _ in range(3):
            argdown.change(graph, rng)
        mark_stale(graph)
        written = argdown.dumps(graph, lost=None)
        assert argdown.meaning(argdown.loads(written)) == argdown.meaning(graph)
        kept += all(part in written for part in ("// from the survey", "treasurer's", "## In detail", "Vote in May"))
    assert kept >= 57


def test_a_change_that_the_text_cannot_take_costs_its_layout_and_says_so(argdown):
    graph = argdown.loads("// note\n(1) a\n----\n(2) b\n")
    graph.add_node("backing", kind=Kind.SUPPORT)
    graph.add_edges_from([("b", "backing"), ("backing", "Argument for b")])
    written = argdown.dumps(graph, lost=["the comments, headings and layout of a text that could not take the changes"])
    assert argdown.meaning(argdown.loads(written)) == argdown.meaning(graph)


def test_generated_maps_come_back_whole_and_in_reading_order(argdown):
    for seed in range(300):
        mark_stale(graph := argdown.random_map(seed))
        text = argdown.dumps(graph)
        again = argdown.loads(text)
        assert argdown.meaning(again) == argdown.meaning(graph), seed
        assert (stated(again), again.graph["topic"]) == (stated(graph), graph.graph["topic"])
        assert argdown.dumps(again) == text


def test_pairs_with_no_relation_and_other_attributes_come_back(argdown):
    graph = nx.DiGraph([("p", "r"), ("r", "c")], id="pairs", year=2024)
    graph.add_nodes_from((name, {"kind": Kind.STATEMENT, "text": f"{name}!", "colour": [1]}) for name in "pc")
    graph.add_node("r", kind=Kind.UNDECIDED, topic="t", reconstruction={"status": "open", "verdict": "neutral"})
    again = argdown.loads(argdown.dumps(graph))
    assert same_nodes_and_edges(again, graph)
    assert (again.graph["id"], again.graph["year"]) == ("pairs", 2024)


def test_what_argdown_cannot_hold_is_reported(argdown):
    graph = nx.DiGraph([("said", "r"), ("r", "a"), ("a", "b"), ("a", "same"), ("same", "b"), ("idle", "a")])
    kinds = {
        "a": "statement",
        "b": "statement",
        "said": "locution",
        "r": "support",
        "same": "rephrase",
        "idle": "attack",
    }
    graph.add_nodes_from((name, {"kind": kind}) for name, kind in kinds.items())
    graph.add_nodes_from(["a", "b", "said"], text="two\nlines")
    lost = ["rephrase nodes", "relations with no premise", "edges that pass through no relation"]
    lost += ["the marking of statements as locutions", "line breaks and extra spaces in texts"]
    assert argdown.relations(argdown.loads(argdown.dumps(graph, lost))) == [("two lines", "support", "two lines")]


def test_an_empty_map_is_a_valid_text(argdown):
    assert len(argdown.loads(argdown.dumps(nx.DiGraph()))) == 0


@pytest.mark.parametrize("undercuts", [False, True])
def test_a_long_chain_needs_no_recursion_and_no_growing_indentation(argdown, undercuts):
    graph = nx.DiGraph()
    graph.add_nodes_from((f"s{n}", {"kind": Kind.STATEMENT, "text": "x"}) for n in range(3000))
    for above, below in pairwise(range(3000)):
        graph.add_node(f"r{below}", kind=Kind.ATTACK)
        graph.add_edges_from(
            [(f"s{below}", f"r{below}"), (f"r{below}", f"{'r' if undercuts and above else 's'}{above}")]
        )
    text = argdown.dumps(graph)
    assert max(map(len, text.splitlines())) < 80
    assert nx.dag_longest_path_length(argdown.loads(text)) == nx.dag_longest_path_length(graph)


def test_titles_and_sections_of_another_format_are_written(argdown):
    graph = nx.DiGraph([("2", "r"), ("r", "1")])
    graph.add_node("r", kind=Kind.SUPPORT)
    places = {"1": ["For"], "2": ["For", "Costs #2"], "3": ["For"], "4": ["Against"], "5": None}
    graph = nx.compose(nx.empty_graph(places, nx.DiGraph), graph)
    for name, section in places.items():
        graph.add_node(name, kind=Kind.STATEMENT, text="x", title=f"Point {name}")
        graph.nodes[name].update({"section": section} if section else {})
    again = argdown.loads(argdown.dumps(graph))
    found = {data["title"]: data.get("section") for data in again.nodes.values() if data["kind"] == "statement"}
    assert found == {f"Point {name}": section for name, section in places.items()}
