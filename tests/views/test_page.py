"""The page in headless Chromium. The ``visit`` fixture checks that it asks for nothing and logs nothing."""

from pathlib import Path

import networkx as nx
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

import argrecon
from argrecon.cli import main
from argrecon.model import Report
from argrecon.strength import ConvergenceError, score

MISFITS = """() => {
  const boxes = [...document.querySelectorAll(".node")].map((node) => [node, node.firstChild.getBoundingClientRect()]);
  const inside = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const headings = [...document.querySelectorAll(".section")].map((name) => [name, name.getBoundingClientRect()]);
  return boxes.flatMap(([node, box], at) => [
    ...[...node.querySelectorAll("text")].filter((line) => !inside(line.getBoundingClientRect(), box)),
    ...[...boxes.slice(0, at), ...headings].filter(([, other]) => meet(box, other)).map(([other]) => other),
  ]).map((element) => element.textContent);
}"""


def test_a_relation_shows_its_assumption_and_proof_and_on_request_formulas_and_candidates(visit, debate):
    page = visit(debate)
    page.locator(".node.attack").click()
    panel = page.locator("#panel")
    expect(panel.locator(".row.implicit")).to_have_text("0.30If a ship has radar, then it is on time.")
    expect(panel.locator("li").last).to_have_text("So this is false: “The ferry will be late.”")
    for heading, hidden in [("Formulas and links", "(q → c)"), ("Other candidates", "Not chosen")]:
        expect(panel.get_by_text(hidden)).to_be_hidden()
        panel.get_by_text(heading).click()
        expect(panel.get_by_text(hidden)).to_be_visible()


def test_a_statement_of_an_unscored_map_shows_what_its_strength_leans_on(visit, debate):
    page = visit(debate)
    page.locator(".node.claim").click()
    expect(page.locator("#panel .meter")).to_have_text(f"Strength {score(debate).nodes['Late']['strength']:.2f}")
    expect(page.locator("#panel .row.implicit", has_text="If visibility").locator(".figure")).to_contain_text("+0.")
    expect(page.locator("#panel .row.implicit", has_text="If a ship").locator(".figure")).to_contain_text("−0.")


def test_the_weakest_assumptions_lead_into_the_map_and_back_returns(visit, debate):
    page = visit(debate)
    expect(page.locator("#panel .row.implicit .figure")).to_have_text(["0.30", "0.90"])
    page.locator("#panel .row.implicit").first.click()
    expect(page.locator(".node.selected")).to_contain_text("If a ship has radar")
    expect(page.locator("#panel")).to_contain_text("The author did not say this")
    page.go_back()
    expect(page.locator(".node.selected")).to_have_count(0)


def test_search_by_mouse(visit, debate):
    page = visit(debate)
    page.click("#search")
    page.keyboard.type("CAFE nobody")
    expect(page.locator(".node.found")).to_have_count(1)
    page.locator("#panel .row").click()
    expect(page.locator(".node.selected")).to_contain_text("Nobody relieves")
    page.fill("#search", "(.*")
    expect(page.locator("#panel h2")).to_have_text("Nothing found")


def test_search_and_selection_by_keyboard(visit, debate):
    page = visit(debate)
    selected = page.locator(".node.selected")
    page.keyboard.type("/ferry")
    expect(page.locator("#panel h2")).to_have_text("2 results")
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(selected).to_contain_text("new radar")
    for key in ("Enter", "Tab", "Tab", "Enter"):  # into the panel, past the link back, to the relation
        page.keyboard.press(key)
    expect(selected).to_contain_text("attacks")
    page.keyboard.press("Escape")
    expect(selected).to_have_count(0)
    page.keyboard.press("ArrowDown")
    expect(selected).to_contain_text("will be late")
    page.keyboard.press("ArrowDown")
    expect(selected).not_to_contain_text("will be late")


def test_pan_and_zoom(visit, debate):
    page = visit(debate)
    claim = page.locator(".node.claim")

    def place():
        page.evaluate("new Promise(requestAnimationFrame)")
        return claim.bounding_box()

    start = place()
    page.mouse.move(start["x"] + 20, start["y"] + 20)
    page.mouse.down()
    page.mouse.move(start["x"] + 120, start["y"] + 20)
    page.mouse.up()
    assert place()["x"] == pytest.approx(start["x"] + 100, abs=1)
    expect(page.locator(".node.selected")).to_have_count(0)
    page.keyboard.press("+")
    assert place()["width"] == pytest.approx(1.3 * start["width"], rel=0.02)
    page.mouse.wheel(0, 200)
    page.wait_for_function(
        "(width) => document.querySelector('.node.claim').getBoundingClientRect().width < width", arg=start["width"]
    )
    page.click("#fit")
    assert place() == pytest.approx(start, abs=1)


def test_markup_stays_text_in_the_map_the_panel_and_the_title(visit, map_of, hostile):
    page = visit(map_of(hostile))
    assert page.title() == page.inner_text("h1") == hostile[0]
    for at, text in enumerate(hostile):
        page.locator(".node.statement").nth(at).dispatch_event("click")
        assert page.text_content("#panel h2") == text
        assert page.text_content(".node.selected").replace(" ", "").startswith(text.replace(" ", ""))
        page.locator(".node.support").nth(at).dispatch_event("click")
        assert page.locator("#panel li").first.text_content() == f"Stated: “{text}”"
    assert page.evaluate("[window.broken, document.scripts.length, document.images.length]") == [None, 2, 0]


def test_no_text_is_cut_however_it_is_written(visit, map_of):
    texts = [
        "Donaudampfschifffahrtselektrizitätenhauptbetriebswerkbauunterbeamtengesellschaft " + "W" * 70,
        "夜行列車は飛行機よりも二酸化炭素の排出量がはるかに少ないので、国は「夜行列車」を復活させるべきだ。" * 2,
        "야간 열차는 비행기보다 탄소를 훨씬 적게 배출한다",
        "ЖЮЩМШФ широкомасштабные железнодорожные маршруты قطارات الليل تنبعث منها كميات أقل من الكربون",
        "A long statement goes on, and on. " * 60,
        "tab\t, line\n, bell\a, half a pair\ud800 and 🚂🚃🚃🚃🚃🚃🚃🚃🚃🚃🚃🚃🚃",
    ]
    assert visit(map_of(texts)).evaluate(MISFITS) == []


@pytest.mark.parametrize(
    "name",
    [
        "microtexts/part1-en/micro_b001.xml",
        "formats/argdown/populism.argdown",
        "formats/aif/dialogue-6064-original.json",
    ],
)
def test_real_maps_have_no_overlap_and_no_cut_text(visit, shared_data, name):
    page = visit(argrecon.read(shared_data / name, report=Report()))
    assert page.locator(".node").count() >= 8
    assert page.evaluate(MISFITS) == []


def test_the_largest_map_draws_only_the_text_in_view_and_can_be_searched(visit, shared_data):
    graph = argrecon.read(shared_data / "formats/aif/araucaria-all-merged.json", report=Report())
    page = visit(graph)
    assert 0 < page.locator(".node.near").count() < 100
    node, text = [(node, data["text"]) for node, data in graph.nodes.items() if data["kind"] == "statement"][-1]
    page.fill("#search", node)
    page.locator("#panel .row").last.click()
    assert page.text_content("#panel h2") == text
    expect(page.locator(".node.selected text").first).to_be_in_viewport()


def test_the_panel_rounds_as_the_boxes_do(visit, debate):
    debate.nodes["Fog"]["base_score"] = 0.625
    page = visit(debate)
    page.locator(".node", has_text="There is fog").click()
    expect(page.locator(".node.selected")).to_contain_text("strength 0.62")
    expect(page.locator("#panel .meter")).to_have_text("Strength 0.62")


def test_a_cycle_that_does_not_settle_costs_only_its_own_strengths(visit, debate, monkeypatch):
    def unsettled(graph, semantics):
        del score(graph, semantics).nodes["Late"]["strength"]
        raise ConvergenceError(["Late"])

    monkeypatch.setattr("argrecon.strength.recorded.score", unsettled)
    page = visit(debate)
    page.locator(".node.claim").click()
    expect(page.locator("#panel")).to_contain_text("It has no strength")
    expect(page.locator(".node", has_text="There is fog")).to_contain_text("strength 0.50")


def test_an_empty_map(visit):
    page = visit(nx.DiGraph())
    page.keyboard.press("ArrowDown")
    expect(page.locator("#panel h2")).to_have_text("0 statements, 0 relations")


def test_the_index_leads_to_each_map_and_its_weakest_assumption(visit, debate, map_of, hostile, tmp_path):
    argrecon.write(debate, tmp_path / "in" / "week #1" / "100% ferry?.json")
    argrecon.write(map_of(hostile), tmp_path / "in" / "markup.json")
    CliRunner().invoke(main, ["convert", str(tmp_path / "in"), "-o", str(tmp_path / "out"), "--to", "html"])
    page = visit(tmp_path / "out" / "index.html")
    expect(page.locator("td:first-child a")).to_have_text([hostile[0], "Should the ferry sail?"])
    page.get_by_text("If a ship has radar").click()
    expect(page.locator(".node.selected")).to_contain_text("If a ship has radar")


def test_a_fallacy_leads_to_its_counterexample_and_basis(visit, debate):
    result = debate.nodes["Fog supports Late"]["reconstruction"]
    result.update(basis="form", fallacy="affirming the consequent")
    result["proof"]["counterexample"] = "There is fog, and the ferry is on time."
    page = visit(debate)
    page.locator("#panel .row", has_text="affirming the consequent").click()
    for words in ("Fallacy: affirming the consequent.", "the ferry is on time.", "Proved by form", "Plausibility"):
        expect(page.locator("#panel")).to_contain_text(words)
    expect(page.locator("#panel")).not_to_contain_text("belie")


def test_an_edited_assumption_has_no_proof_or_score_anywhere(visit, debate):
    debate.nodes["Fog supports Late"]["reconstruction"]["assumed"] = ["If it is foggy, ships wait."]
    page = visit(debate)
    expect(page.locator("#panel .row.implicit .figure")).to_have_text(["0.30"])
    page.locator(".node", has_text="STALE").click()
    expect(page.locator("#panel h2")).to_contain_text("This step is stale")
    expect(page.locator("#panel li, #panel .meter, #panel .figure, #panel details")).to_have_count(0)
    expect(page.locator(".node", has_text="If visibility")).not_to_contain_text("plausibility")


def test_an_undercut_of_linked_premises_reads_as_a_sentence(visit, debate):
    page = visit(debate)
    page.locator(".node", has_text="strong coffee").click()
    expect(page.locator("#panel .row.undercut")).to_have_text(
        "“They have strong coffee.” undercuts the step from “The crew worked all night.” "
        "and “Nobody relieves them at the café.” to “The crew is slow today.”"
    )


def test_emoji_and_hebrew_stay_in_their_boxes(visit):
    assert visit(argrecon.read(Path(__file__).parent / "faults/scripts.argdown")).evaluate(MISFITS) == []
