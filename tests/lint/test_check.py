import json

import networkx as nx
import pytest
from click.testing import CliRunner

import argrecon
from argrecon.cli import main
from argrecon.lint import check


def chain(*relations):
    """Each relation is (premise or None, kind, target); statements are named by their text."""
    graph = nx.DiGraph()
    for at, (premise, kind, target) in enumerate(relations):
        graph.add_nodes_from((name, {"kind": "statement", "text": name}) for name in (premise, target) if name)
        graph.add_node(f"r{at}", kind=kind)
        nx.add_path(graph, filter(None, [premise, f"r{at}", target]))
    return graph


def judged(graph, relation, support, attack, status="bridged", assumption=0.9):
    belief = {"support": support, "attack": attack}
    plausibility = belief[graph.nodes[relation]["kind"]] * assumption
    result = {"status": status, "verdict": None, "plausibility": plausibility, "bearing": belief}
    graph.nodes[relation]["reconstruction"] = result
    implicit = {"origin": "generated", "plausibility": assumption}
    graph.add_node(f"{relation}-i", kind="statement", text="If so, then so.", implicit=implicit)
    graph.add_edge(f"{relation}-i", relation)


def test_findings_come_worst_first():
    graph = chain(*[(f"p{at}", "support", "c") for at in range(5)], (None, "attack", "c"))
    judged(graph, "r0", 0.9, 0.0)
    judged(graph, "r1", 0.9, 0.0, status="open")
    judged(graph, "r2", 0.9, 0.0, assumption=0.1)
    judged(graph, "r3", 0.02, 0.02)
    judged(graph, "r4", 0.02, 0.9)
    assert [(finding.id, finding.kind) for finding in check(graph)] == [
        ("r5", "no-premise"),
        ("r4", "wrong-way"),
        ("r3", "unrelated"),
        ("r2", "implausible"),
        ("r1", "open"),
    ]
    assert check(graph)[1].message == "“p4” seems to attack “c”, not to support it"


def test_a_circle_of_supports_is_one_finding_and_attacks_make_none():
    circle = [("a", "support", "b"), ("b", "support", "c"), ("c", "support", "a")]
    [finding] = check(chain(*circle, ("x", "attack", "y"), ("y", "support", "x")))
    assert finding[:3] == ("r0", "circular", "support runs in a circle: “b” → “c” → “a” → “b”")


def test_a_long_circle_is_found_without_recursion():
    [finding] = check(chain(*[(f"s{at}", "support", f"s{(at + 1) % 5000}") for at in range(5000)]))
    assert "…" in finding.message


def run(*arguments):
    return CliRunner().invoke(main, ["check", *map(str, arguments)], catch_exceptions=False)


GERMAN = "Die Straßenbahn ist sehr leise.", "Wir sollten sie deshalb bauen."


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("a.argdown", "// note\n\n[C]: {1}\n  + {0}\n", 4),
        ("a.argdown", "<A>\r\n\r\n(1) {0}\r\n----\r\n(2) {1}\r\n", 4),
        ("a.jsonl", '\n{{"premise": "{0}", "claim": "{1}", "relation": "support"}}\n', 2),
        ("a.csv", "Title\npremise;claim;relation\n{0};{1};support\n", 3),
        ("a.txt", "Discussion Title: Tram\n\n1. {1}\n1.1. Pro: {0}\n", 4),
        ("a.ann", "T1\tClaim 0 5\t{1}\nT2\tPremise 6 9\t{0}\nR1\tsupports Arg1:T2 Arg2:T1\n", 3),
    ],
)
def test_a_finding_names_its_line(tmp_path, name, text, line):
    (tmp_path / name).write_bytes(text.format(*GERMAN).encode())
    assert run(tmp_path / name).stdout.startswith(f"{tmp_path / name}:{line}: skipped: ")


def test_a_microtext_finding_names_the_line_of_its_edge(tmp_path):
    argrecon.write(chain((GERMAN[0], "support", GERMAN[1])), file := tmp_path / "a.xml")
    finding = json.loads(run(file, "--json").stdout)
    assert 'type="sup"' in file.read_text().splitlines()[finding["line"] - 1]
    assert (finding["document"], finding["kind"]) == ("map", "skipped")


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ([], 1),
        (["--fail-on", "circular"], 0),
        (["--fail-on", "circular", "skipped"], 1),
        (["--fail-on", "open,Skipped"], 1),
        (["--fail-on", "nonsense"], 2),
    ],
)
def test_the_exit_status_follows_the_kinds_that_fail(tmp_path, options, status):
    argrecon.write(chain((GERMAN[0], "support", GERMAN[1]), (None, "attack", GERMAN[1])), tmp_path / "a.json")
    assert run(*options, tmp_path).exit_code == status


def test_our_own_failures_pass_and_a_broken_file_does_not(tmp_path):
    argrecon.write(chain((GERMAN[0], "support", GERMAN[1])), tmp_path / "a.json")
    assert run(tmp_path).exit_code == 0
    (tmp_path / "b.json").write_text('{"nodes": [')
    result = run(tmp_path)
    assert (result.exit_code, len(result.stdout.splitlines())) == (2, 1)
    assert "b.json" in result.stderr
