"""What every view shows: main claims, findings, speakers and turns, and text in any script."""

import html
import io
import re
from pathlib import Path

import pytest
import regex

import argrecon
from argrecon.model import Report
from argrecon.views import index
from argrecon.views.claims import main_claims
from argrecon.views.dialogue import turns
from argrecon.views.scene import scene
from argrecon.views.text import wrap

FAULTS = Path(__file__).parent / "faults"
FOG = "Fog supports Late"


@pytest.fixture(params=["svg", "dot", "mermaid", "index"])
def words(request, dumps):
    """Return what a view says of a map, without its markup and line breaks."""

    def shown(graph):
        if request.param == "index":
            text = index.write({Path("a.html"): index.entry(graph)}).decode().partition("<body>")[2]
        else:
            text = dumps(graph, request.param)
        text = re.sub(r"#(\d+);", r"&#\1;", text) if request.param == "mermaid" else text
        return " ".join(html.unescape(re.sub(r'<[^>]*>|" \+ "\\n" \+ "', " ", text)).split())

    return shown


def test_a_fallacy_is_named_with_its_counterexample_and_a_proof_with_its_basis(words, debate):
    result = debate.nodes[FOG]["reconstruction"]
    result.update(basis="meaning", fallacy="affirming the consequent")
    result["proof"]["counterexample"] = "There is fog, and the ferry is on time."
    shown = words(debate)
    assert "affirming the consequent" in shown and "There is fog, and the ferry is on time." in shown
    assert "proved by" not in shown and "plausibility" in shown and "belie" not in shown
    result["status"] = "explicit"
    assert "proved by meaning" in words(debate)


def test_a_stale_relation_has_no_verdict_or_score(words, debate):
    debate.remove_node("Radar attacks Late-implicit-1")
    debate.nodes[FOG]["reconstruction"].update(status="stale", basis="form", fallacy="denying the antecedent")
    shown = words(debate)
    assert "stale" in shown.lower()
    assert not re.search(r"0\.90|proved|antecedent", shown)


@pytest.mark.parametrize(
    ("argdown", "expected"),
    [
        ((FAULTS / "thesis.argdown").read_text(), ["Thesis"]),
        ("[A]: a\n  + a1\n  >< [B]: b\n    + b1", ["A", "B"]),
        ("[A]: a\n  + a1\n  -> [B]: b\n    + b1", ["A", "B"]),
        ("[A]: a\n  - [B]: b\n    + b1", ["A"]),
        ("[A]: a\n  - [B]: b\n    - [A]", ["A", "B"]),
        ("[A]: a\n  + [P]: p\n    >< [Q]: q", ["A"]),
        ("[A]: a\n  + [B]: b\n    + [A]", ["A", "B"]),
        ("[Objection]: o\n  -> [A]: a", ["A"]),
    ],
)
def test_main_claims(argdown, expected):
    assert main_claims(argrecon.read(io.StringIO(argdown), "argdown")) == expected


def test_an_objection_that_opens_a_text_is_no_thesis():
    graph = argrecon.read(FAULTS / "thesis.argdown")
    graph.nodes["Thesis"]["span"] = [0, 27]
    assert main_claims(graph) == ["Status quo"]


def test_a_claim_in_three_rows_is_drawn_once_with_three_reasons(dumps):
    graph = argrecon.read(FAULTS / "one-claim.csv")
    shown = scene(graph)
    [claim] = (node for node, box in shown.boxes.items() if box.look.name == "claim")
    assert (len(shown.boxes), sum(target == claim for _, target in shown.edges)) == (7, 3)
    assert dumps(graph, "html", report := Report()).count('class="node claim"') == 1
    assert report.lines() == []


def test_sections_of_one_name_get_a_frame_each(debate):
    debate.nodes["Fog"]["section"], debate.nodes["Radar"]["section"] = ["Weather", "Notes"], ["Ship", "Notes"]
    sections = scene(debate).sections
    assert (sections["Fog"], sections["Radar"], sections["Night"]) == ("Weather / Notes", "Ship / Notes", "The crew")


def test_a_speaker_with_no_locution_is_shown(debate):
    debate.nodes["Fog"]["speaker"] = "Ann"
    assert scene(debate).boxes["Fog"].lines[0].text == "Ann"


def test_real_debates_list_each_turn_once_and_no_annotator(shared_data):
    for file in (shared_data / "debates").glob("*/*.json"):
        graph = argrecon.read(file, report=Report())
        texts = [graph.nodes[turn]["text"] for turn in turns(graph)]
        assert len(set(texts)) == len(texts) > 0, file
        assert not any(re.match(r"(Barbara|Jacky|Rory|Anna|M|Joanna|Martyna|Steffi|Qi) ?:", text) for text in texts), (
            file
        )


def test_every_line_of_a_statement_runs_its_way(dumps):
    graph = argrecon.read(FAULTS / "scripts.argdown")
    graph.nodes["A"].update(title="A", text="מחקר חדש שפורסם השבוע Google Scholar Citations מראה שהרכבת זולה.")
    title, *lines = scene(graph).boxes["A"].lines
    assert any(line.text[0].isascii() for line in lines)
    assert dumps(graph, "svg").count('direction="rtl"') == dumps(graph, "dot").count("\u202b") == len(lines)
    assert not title.is_right_to_left


@pytest.mark.parametrize("sign", ["🇩🇪", "👏🏽", "1️⃣", "👨‍👩‍👧", "कि", "葛\U000e0100"])
@pytest.mark.parametrize("ems", [4, 5, 6.5])
def test_lines_break_between_graphemes(sign, ems):
    lines = wrap(sign * 20, ems)
    assert len(lines) > 2
    assert [part for line in lines for part in regex.findall(r"\X", line)] == [sign] * 20


def test_mermaid_has_the_boxes_sections_and_links(dumps, debate):
    lines = [line.strip() for line in dumps(debate, "mermaid").splitlines()]
    assert (lines[1], lines[4]) == ('title: "Should the ferry sail?"', "flowchart BT")
    assert 'n1("<b>Late</b><br>The ferry will be late."):::claim' in lines
    assert sum(line.startswith("subgraph") for line in lines) == lines.count("end") == 2
    links = [line.split()[1] for line in lines if re.fullmatch(r"n\d+ \S+ n\d+", line)]
    assert (len(links), set(links)) == (debate.size(), {"---", "-.-", "-->", "--x", "--o"})


def test_text_in_mermaid_stays_text(dumps, map_of, hostile):
    texts = [*hostile, "1. `a` **b** $$c$$ fa:fa-car #35; direction LR", '%%{init: {"theme": "dark"}}%% www.a.org']
    output = dumps(map_of(texts), "mermaid")
    labels = [re.sub("</?[bi]>|<br>", "", label) for label in re.findall(r'^  n\d+\W+?"(.*)"', output, re.MULTILINE)]
    assert not re.search(r'[<>"`*$&%{:\\]|#(?!\d+;)|direction LR|www\.', "".join(labels))
    read = {re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label).replace(" ", "") for label in labels}
    assert read >= {text.replace(" ", "") for text in texts}
    assert "<" not in output.splitlines()[1]
