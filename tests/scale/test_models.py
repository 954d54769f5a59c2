"""Preparing the models, the ways to run them, and texts that are too long for them."""

import json
import shutil

import numpy as np
import pytest
import torch
from click.testing import CliRunner

import argrecon
from argrecon.cli import main
from argrecon.errors import ModelError
from argrecon.model import relations
from argrecon.neural.protocols import TooLongError
from argrecon.neural.roles import embedder, generator, judge
from argrecon.neural.roles.parser import CachedParser
from argrecon.neural.runtimes.transformers import generation, loading
from argrecon.neural.store.answers import Cache
from argrecon.neural.store.checkpoint import Checkpoint
from argrecon.neural.store.hub import EMBEDDER, PARSER_BASE
from argrecon.neural.tasks import Question, Task, ask_for_rule

LONG = "The old trees along the river give shade to everyone who walks there in summer. " * 8
QUESTIONS = [Question(Task.ENTAILS, "Trees give shade.", claim) for claim in ("Plant trees.", "Fell them.", LONG)]


def ask(folder, questions=QUESTIONS, runtime="int8"):
    return judge.LocalJudge(Checkpoint(folder, "--judge"), Cache(on_disk=False), runtime).ask(questions)


def test_the_judge_answers_alike_on_both_runtimes(tiny, monkeypatch):
    monkeypatch.setattr(loading, "fastest_dtype", lambda: torch.float32)
    np.testing.assert_allclose(ask(tiny["judge"], runtime="transformers"), ask(tiny["judge"]), atol=0.04)


def test_forcing_int8_on_another_architecture_is_refused(tiny):
    with pytest.raises(ModelError, match="--runtime int8 covers"):
        ask(tiny["short judge"])


@pytest.mark.parametrize("count", [1, 2])
def test_the_generator_pads_a_batch_on_transformers(tiny, monkeypatch, count):
    monkeypatch.setattr(loading, "fastest_dtype", lambda: torch.float32)
    model = generation.load_generator(Checkpoint(tiny["generator"], "--generator"))
    prompts = [[5, 6, 7, 8, 9], [10], [20, 30, 40], [11, 12]]
    answers = generation.search(model, prompts, count, {3}, 110)
    assert any(answers) and answers == [generation.search(model, [prompt], count, {3}, 110)[0] for prompt in prompts]


def test_a_model_is_known_by_its_contents(tiny, tmp_path):
    copy = shutil.copytree(tiny["judge"], tmp_path / "reinstalled", copy_function=shutil.copy)
    assert Checkpoint(copy, "").fingerprint == Checkpoint(tiny["judge"], "").fingerprint
    weights = (copy / "model.safetensors").read_bytes()
    (copy / "model.safetensors").write_bytes(weights[:-1] + bytes([weights[-1] ^ 1]))
    assert Checkpoint(copy, "").fingerprint != Checkpoint(tiny["judge"], "").fingerprint


@pytest.mark.parametrize("file", ["weights.bin", "graph.onnx", "tokenizer.json", "manifest.json"])
@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:-9] + b"\x7f" * 9, None])
def test_a_damaged_or_half_prepared_model_is_made_again(tiny, cache, file, damage):
    (cache / "models").unlink()
    answers = ask(tiny["judge"])
    [path] = cache.glob(f"models/*/{file}")
    whole = path.read_bytes()
    path.write_bytes(damage(whole)) if damage else path.unlink()
    assert ask(tiny["judge"]) == answers and len(path.read_bytes()) == len(whole)


def test_the_cache_is_shown_and_cleared(tiny, cache):
    (cache / "models").unlink()
    judge.LocalJudge(Checkpoint(tiny["judge"], "--judge"), Cache()).ask(QUESTIONS)
    (cache / "notes.txt").write_text("not ours")

    def run(*arguments):
        return CliRunner().invoke(main, ["cache", *arguments], catch_exceptions=False).stdout

    assert all(word in run() for word in ("answers", str(tiny["judge"]), str(cache)))
    run("clear", "--only", "answers")
    assert "answers\n" not in run() and str(tiny["judge"]) in run()
    run("clear")
    assert [path.name for path in cache.rglob("*") if path.is_file() and path.suffix != ".lock"] == ["notes.txt"]


@pytest.mark.models
def test_the_embedder_is_that_of_sentence_transformers():
    texts = ["Trees give shade.", "Été à Paris!", "", LONG, LONG * 3]
    ours, theirs = (embedder.LocalEmbedder(Checkpoint(name, ""), Cache()) for name in (EMBEDDER, PARSER_BASE))
    np.testing.assert_allclose(ours.embed(texts), theirs.embed(texts), atol=1e-5)


def test_parses_come_back_from_the_cache_as_they_were():
    sentences = ['The boy wants to say "no" (twice), and does not.', "If it rains, 3 men stay.", ""]
    parser = CachedParser(None, Cache())
    for cached, direct in zip(parser.parse(sentences), parser._parser.parse(sentences), strict=True):
        assert (cached.triples, cached.top, cached.metadata) == (direct.triples, direct.top, direct.metadata)


def test_the_end_of_a_long_text_reaches_the_embedder_the_judge_and_the_parser(tiny):
    texts = [LONG * 2 + ending for ending in ("Ducks swim.", "Cows sleep.")]
    first, second = embedder.LocalEmbedder(Checkpoint(tiny["embedder"], ""), Cache()).embed(texts)
    assert not np.allclose(first, second, atol=1e-5) and np.linalg.norm(first) == pytest.approx(1)
    assert len(set(ask(tiny["judge"], [Question(Task.ENTAILS, "Birds", text) for text in texts]))) == 2
    assert "duck" in str(CachedParser(None, Cache()).parse(texts)[0].triples)


def test_the_generator_refuses_a_prompt_beyond_its_context(tiny):
    writer = generator.LocalGenerator(Checkpoint(tiny["generator"], "--generator"), Cache())
    assert len(writer.complete([ask_for_rule("Trees cool.", "support", "Plant them.")])) == 1
    with pytest.raises(TooLongError, match="890 tokens that the generator reads"):
        writer.complete([ask_for_rule(LONG * 2, "support", "Plant them.")])


def test_only_the_relation_that_a_model_cannot_read_is_skipped(tiny, settings, tmp_path):
    premises = ["Trees give shade.", "Trees feed the birds.", LONG, "Trees clean the air."]
    rows = (
        json.dumps({"premise": text, "claim": "We should plant trees.", "relation": "support"}) for text in premises
    )
    (tmp_path / "rows.jsonl").write_text("\n".join(rows))
    graph = argrecon.enrich(argrecon.read(tmp_path / "rows.jsonl"), **settings | {"judge": tiny["short judge"]})
    results = [graph.nodes[relation]["reconstruction"] for relation in relations(graph)]
    assert [result["status"] == "skipped" for result in results] == [False, False, True, False]
    assert results[2]["reason"] == "its texts are longer than the 200 tokens that the judge reads"
