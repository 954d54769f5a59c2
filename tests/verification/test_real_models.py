import json
from pathlib import Path

import pytest

import argrecon
from argrecon.verification import outcome

pytestmark = pytest.mark.models
EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_report_settles_what_it_mentions_and_nothing_else():
    claims = ["The footbridge is closed.", "The cables are in good condition.", "The mayor rides a bicycle to work."]
    found = [outcome(graph) for graph in argrecon.verify(claims, evidence=EXAMPLES / "bridge-report.txt")]
    assert [row["verdict"] for row in found] == ["true", "false", "uncertain"]
    strongest = max(found[1]["arguments"], key=lambda argument: argument["base_score"])
    assert strongest["citation"] == {"source": "bridge-report.txt", "lines": [3, 4]}


def test_the_command_argues_and_its_map_scores_the_same(run):
    result = run("verify", str(EXAMPLES / "claims.jsonl"), "--json", "-o", "claims.argdown")
    found = [json.loads(line) for line in result.stdout.splitlines()]
    absurd, opinion, evidenced = found
    assert absurd["strength"] < 0.45 and (opinion["verdict"], evidenced["verdict"]) == ("uncertain", "true")
    assert all(row["arguments"] for row in found)
    again = {
        data.get("text"): data.get("strength")
        for data in argrecon.score(argrecon.read("claims.argdown")).nodes.values()
    }
    assert [again[row["claim"]] for row in found] == pytest.approx([row["strength"] for row in found])
