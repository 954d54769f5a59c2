"""arguebuf, which is also ArgueMapper's loader, opens what we write. Its pins clash with ours, so it lives apart."""

import json
import os
import subprocess
from pathlib import Path

import pytest

import argrecon
from argrecon.model import Report

PYTHON = Path(os.environ.get("ARGUEBUF_PYTHON", Path(__file__).parents[1] / "peers/.venv/bin/python"))
SCRIPT = """
import json, pathlib, sys, arguebuf
for file in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    print(json.dumps([file.name, arguebuf.dump.dict(arguebuf.load.file(file))]))
"""


@pytest.fixture
def resave(maps, tmp_path):
    """Have arguebuf open maps in a format, and return them as it saves them."""
    if not PYTHON.exists():
        reason = "needs `python -m venv tests/peers/.venv && tests/peers/.venv/bin/pip install arguebuf`"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)

    def run(*pairs):
        for number, (graph, format) in enumerate(pairs):
            (tmp_path / f"{number:04}.{'xml' if format == 'microtext' else 'json'}").write_bytes(
                maps.dumps(graph, format)
            )
        output = subprocess.run([PYTHON, "-c", SCRIPT, tmp_path], stdout=subprocess.PIPE, check=True).stdout
        return [maps.loads(json.loads(line)[1], "arguebuf") for line in output.splitlines()]

    return run


def test_annotations_survive_and_the_other_formats_open(maps, resave, enriched):
    generated = [maps.random(seed, tidy=True) for seed in range(10)]
    own, flat, *others = resave((enriched, "arguebuf"), (enriched, "aif"), *((g, "arguebuf") for g in generated))
    for node, data in enriched.nodes(data=True):
        assert {key: own.nodes[node][key] for key in data.keys() - {"extras"}} == {
            key: value for key, value in data.items() if key != "extras"
        }
        assert ("implicit" in flat.nodes[node]) == ("implicit" in data)
    assert set(own.edges) == set(flat.edges) == set(enriched.edges)
    assert [set(graph.edges) for graph in others] == [set(graph.edges) for graph in generated]


def test_real_maps_open_with_every_statement(resave, real_files, microtexts):
    files = [*real_files("aif", "xaif", "ova", "aif-rdf", "arguebuf"), *microtexts[::20]]
    files = [file for file in files if file.parent.name != "aif" or not file.name.startswith("recap")]  # integer ids
    graphs = [argrecon.read(file, report=Report()) for file in files]
    pairs = [(graph, format) for graph in graphs for format in ("arguebuf", "aif")]
    for (graph, format), back in zip(pairs, resave(*pairs), strict=True):
        dialogue = ("locution", "transition", "illocution") if format == "aif" else ()  # it drops these from AIF
        kept = graph.subgraph(node for node, kind in graph.nodes(data="kind") if kind not in dialogue)
        assert (set(back), set(back.edges)) == (set(kept), set(kept.edges)), (graph.graph["id"], format)
