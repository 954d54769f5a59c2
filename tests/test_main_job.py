"""The main job with the real models, as a user runs it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import networkx as nx
import pytest
from click.testing import CliRunner
from referencing import Registry, Resource

import argrecon
from argrecon.cli import main
from argrecon.model import implicit_premises, relations

pytestmark = pytest.mark.models
ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "examples" / "night-trains.argdown"
MOWING = "The council should stop mowing the verges."


@pytest.fixture(scope="module", autouse=True)
def cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ARGRECON_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result


@pytest.fixture(scope="module")
def enriched(tmp_path_factory, cache):
    file = tmp_path_factory.mktemp("enriched") / "map.json"
    assert "7 relations" in run("enrich", EXAMPLE, "-o", file).stderr
    return file


def outcome(graph):
    return {
        relation: (
            graph.nodes[relation]["reconstruction"]["status"],
            [graph.nodes[node]["text"] for node in implicit_premises(graph, relation)],
        )
        for relation in relations(graph)
    }


def test_the_example_is_bridged_by_rules_with_proofs(enriched):
    graph = argrecon.read(enriched)
    bridged = {relation: rules for relation, (status, rules) in outcome(graph).items() if status == "bridged"}
    assert len(bridged) >= 5
    for relation, rules in bridged.items():
        assert all(rule.startswith("If ") for rule in rules)
        core = set(graph.nodes[relation]["reconstruction"]["proof"]["core"])
        assert "I1" in core and core & {"P1", "P2"}
    schema, proof = (
        json.loads((ROOT / "schemas" / f"{name}.schema.json").read_text()) for name in ("annotations", "proof")
    )
    registry = Registry().with_resource("proof.schema.json", Resource.from_contents(proof))
    for _, data in graph.nodes(data=True):
        annotations = {key: data[key] for key in ("implicit", "reconstruction") if key in data}
        jsonschema.validate(annotations, schema, registry=registry)
    assert "So this follows" in run("explain", enriched).stdout


def test_enriching_again_adds_nothing(enriched):
    assert run("enrich", enriched).stdout_bytes == enriched.read_bytes()
    assert nx.utils.graphs_equal(argrecon.enrich(argrecon.read(enriched)), argrecon.read(enriched))


def test_enriching_again_adds_nothing_after_a_viewer_dropped_our_keys(enriched, tmp_path):
    document = json.loads(enriched.read_text())
    nodes = [{key: node[key] for key in ("nodeID", "text", "type")} for node in document["nodes"]]
    (tmp_path / "saved.json").write_text(json.dumps({"nodes": nodes, "edges": document["edges"]}))
    again, before = (
        outcome(graph) for graph in (argrecon.enrich(argrecon.read(tmp_path / "saved.json")), argrecon.read(enriched))
    )
    assert [rules for _, rules in again.values()] == [rules for _, rules in before.values()]


def test_verdicts_can_say_no(tmp_path):
    rules = {
        "sound": "If something helps wildlife, then it should not be mown.",
        "unmet": "If something is expensive, then it should be stopped.",
        "opposite": "If something helps wildlife, then mowing should go on.",
        "bare": "If uncut verges feed bees, then the council should stop mowing the verges.",
    }
    row = {"premise": "Uncut verges feed bees.", "claim": MOWING, "relation": "support"}
    lines = [json.dumps({**row, "id": name, "implicit_premises": [rule]}) for name, rule in rules.items()]
    (tmp_path / "rows.jsonl").write_text("\n".join(lines))
    rows = list(map(json.loads, run("enrich", tmp_path / "rows.jsonl", "--no-generate").stdout.splitlines()))
    assert [row["status"] for row in rows] == ["bridged", "open", "open", "bridged"]
    assert rows[0]["plausibility"] > max(row["plausibility"] for row in rows[1:3])


def test_unlabelled_pairs_are_decided(tmp_path):
    premises = ["Mowing destroys the flowers that bees need.", "Tall grass hides oncoming cars.", "Whales are mammals."]
    (tmp_path / "rows.jsonl").write_text("\n".join(json.dumps({"premise": text, "claim": MOWING}) for text in premises))
    rows = map(json.loads, run("enrich", tmp_path / "rows.jsonl").stdout.splitlines())
    assert [row["verdict"] for row in rows] == ["entailment", "contradiction", "neutral"]


def test_the_published_method_writes_a_chain(tmp_path):
    row = {"premise": "A tiger is walking in the cage.", "claim": "A tiger is moving.", "relation": "support"}
    (tmp_path / "row.jsonl").write_text(json.dumps(row))
    result = json.loads(run("enrich", tmp_path / "row.jsonl", "--method", "paper", "--steps", 2).stdout)
    assert (result["verdict"], len(result["implicit_premises"])) == ("entailment", 2)


def test_parse_gives_a_formula():
    assert json.loads(run("parse", "The car does not go.", "--json").stdout)["formula"] == "¬arg0(go,car)"


def test_german_is_skipped(shared_data):
    lines = run("enrich", shared_data / "microtexts" / "part1-de", "--to", "table").stdout.splitlines()
    assert {json.loads(line)["status"] for line in lines} == {"skipped"}


def test_a_model_that_cannot_be_downloaded_gets_a_way_out(tmp_path):
    offline = {**os.environ, "HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "empty")}
    command = [
        sys.executable,
        "-c",
        "from argrecon.cli import main; main()",
        "enrich",
        EXAMPLE,
        "-o",
        tmp_path / "out.json",
        "--no-cache",
    ]
    result = subprocess.run(command, env=offline, capture_output=True, text=True)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "~/.cache/huggingface" in result.stderr
    assert not (tmp_path / "out.json").exists()


@pytest.mark.parametrize("model", ["generator", "judge"])
def test_tuning_on_ones_own_rows_gives_an_adapter_that_enrich_takes(model, tmp_path):
    pairs = ROOT / "examples" / "pairs.jsonl"
    run("train", model, pairs, "-o", tmp_path / model)
    shipped = Path(argrecon.__file__).parent / "weights" / model / "adapter_model.safetensors"
    assert (tmp_path / model / shipped.name).read_bytes() != shipped.read_bytes()
    assert len(run("enrich", pairs, f"--{model}", tmp_path / model).stdout.splitlines()) == 3


def test_a_wheel_installed_elsewhere_runs_the_main_job(enriched, tmp_path):
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", tmp_path, ROOT], check=True)
    script = "import argrecon.cli as cli, sys; assert cli.__file__.startswith(sys.argv.pop()); cli.main()"
    command = [sys.executable, "-c", script, "enrich", EXAMPLE, "-o", "map.json", tmp_path]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert outcome(argrecon.read(tmp_path / "map.json")) == outcome(argrecon.read(enriched))
    assert (tmp_path / "argrecon" / "schemas" / "annotations.schema.json").exists()
