import io
import shutil

import pytest

import argrecon
from argrecon.model import Report

DEBATE = """===
title: Should the ferry sail?
===

# The weather

[Late]: The ferry will be late.
  + [Fog]: There is fog on the sound.
  - [Radar]: The ferry has a new radar.

# The crew

<Tired>

(1) [Night]: The crew worked all night.
(2) [Rest]: Nobody relieves them at the café.
----
  <_ [Coffee]: They have strong coffee.
(3) [Slow]: The crew is slow today.
  +> [Late]
"""
HOSTILE = [
    "</script><script>window.broken = 1</script>",
    '<img src=x onerror="window.broken = 1"> <b>bold</b> <!-- ]]>',
    'a "quote" \\N \\G \\l &amp; &#65; $title ${x} {a|b} back\\',
    '"]; evil [label=<<b>x</b>>]; //',
]
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def assume(graph, relation, text, plausibility):
    node, premise, claim = f"{relation}-implicit-1", next(iter(graph.pred[relation])), next(iter(graph.succ[relation]))
    implicit = {"origin": "generated", "proved": True, "plausibility": plausibility}
    graph.add_node(node, kind="statement", text=text, implicit=implicit)
    graph.add_edge(node, relation)
    outcome = "entailment" if graph.nodes[relation]["kind"] == "support" else "contradiction"
    sentences = [
        {"id": "P1", "role": "premise", "text": graph.nodes[premise].get("text", ""), "formula": "p"},
        {"id": "I1", "role": "implicit", "text": text, "formula": "(q → c)"},
        {"id": "C", "role": "claim", "text": graph.nodes[claim].get("text", ""), "formula": "c"},
    ]
    links = [{"id": "L1", "level": "atom", "kind": "match", "source": "p", "target": "q", "score": 0.9}]
    graph.nodes[relation]["reconstruction"] = {
        "status": "bridged",
        "verdict": outcome,
        "plausibility": plausibility,
        "proof": {"outcome": outcome, "sentences": sentences, "links": links, "core": ["P1", "I1", "L1"]},
        "candidates": [{"premises": [f"Not chosen: {text}"], "proved": False, "plausibility": 0.1}],
    }


@pytest.fixture
def debate():
    """Support, attack, undercut and linked premises, in two sections, with two assumptions."""
    graph = argrecon.read(io.StringIO(DEBATE), "argdown")
    assume(graph, "Fog supports Late", "If visibility is poor, then ships are delayed.", 0.9)
    assume(graph, "Radar attacks Late", "If a ship has radar, then it is on time.", 0.3)
    return graph


@pytest.fixture
def map_of():
    """A map in which each text is an id, a premise and an assumption, and the first is also the title."""

    def build(texts):
        graph = argrecon.model.ArgumentMap(topic=texts[0])
        graph.add_node("claim", kind="statement", text="So it is.")
        for at, text in enumerate(texts):
            graph.add_node(text, kind="statement", text=text)
            graph.add_node(f"r{at}", kind="support", text=text[:60])
            graph.add_edges_from([(text, f"r{at}"), (f"r{at}", "claim")])
            assume(graph, f"r{at}", text, 0.5)
        return graph

    return build


@pytest.fixture
def hostile():
    return HOSTILE


@pytest.fixture
def dumps():
    def dump(graph, format, report=None):
        argrecon.write(graph, stream := io.StringIO(), format, report=report or Report())
        return stream.getvalue()

    return dump


@pytest.fixture(scope="package")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def visit(browser, tmp_path):
    """Open a map's page, or a file. Any console message, script error or request for a resource fails the test."""
    page, faults = browser.new_page(viewport={"width": 1400, "height": 850}), []
    page.set_default_timeout(20_000)
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on(
        "request",
        lambda request: request.is_navigation_request() and request.url[:5] == "file:" or faults.append(request),
    )

    def open_page(what):
        if not isinstance(path := what, type(tmp_path)):
            argrecon.write(what, path := tmp_path / "map.html", report=Report())
        page.goto(path.as_uri())
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return page

    yield open_page
    page.close()
    assert faults == []
