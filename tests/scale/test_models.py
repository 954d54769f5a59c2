"""Preparing the models, the ways to run them, and texts that are too long for them."""

import json
import shutil

import numpy as np
import pytest
import torch

import argrecon
from argrecon.errors import ModelError
from argrecon.model import relations
from argrecon.neural import embedder, generator, int8, judge, precision
from argrecon.neural.cache import Cache
from argrecon.neural.loading import Checkpoint
from argrecon.neural.parser import CachedParser
from argrecon.neural.protocols import TooLongError
from argrecon.neural.tasks import Question, Task, ask_for_rule
from argrecon.reconstruct.models import EMBEDDER

LONG = "The old trees along the river give shade to everyone who walks there in summer. " * 8
QUESTIONS = [Question(Task.ENTAILS, "Trees give shade.", claim) for claim in ("Plant trees.", "Fell them.", LONG)]
needs_int8 = pytest.mark.skipif(not int8.is_fastest(), reason="the int8 kernels are for x86 without a GPU")


def ask(folder, questions=QUESTIONS):
    return judge.LocalJudge(Checkpoint(folder, "--judge"), Cache(on_disk=False)).ask(questions)


def test_the_judge_answers_alike_without_int8(tiny, monkeypatch):
    answers = ask(tiny["judge"])
    monkeypatch.setattr(int8, "is_fastest", lambda: False)
    monkeypatch.setattr(precision, "fastest_dtype", lambda: torch.float32)
    np.testing.assert_allclose(ask(tiny["judge"]), answers, atol=0.04)


@pytest.mark.parametrize("count", [1, 2])
def test_the_generator_pads_a_batch_without_int8(tiny, monkeypatch, count):
    monkeypatch.setattr(precision, "fastest_dtype", lambda: torch.float32)
    search = generator.with_transformers(Checkpoint(tiny["generator"], "--generator")).search
    prompts = [[5, 6, 7, 8, 9], [10], [20, 30, 40], [11, 12]]
    answers = search(prompts, count)
    assert any(answers) and answers == [search([prompt], count)[0] for prompt in prompts]


def test_a_model_is_known_by_its_contents(tiny, tmp_path):
    copy = shutil.copytree(tiny["judge"], tmp_path / "reinstalled", copy_function=shutil.copy)
    assert Checkpoint(copy, "").fingerprint == Checkpoint(tiny["judge"], "").fingerprint
    weights = (copy / "model.safetensors").read_bytes()
    (copy / "model.safetensors").write_bytes(weights[:-1] + bytes([weights[-1] ^ 1]))
    assert Checkpoint(copy, "").fingerprint != Checkpoint(tiny["judge"], "").fingerprint


@needs_int8
def test_a_killed_preparation_is_cleared_away_and_a_damaged_one_is_named(tiny, cache):
    (models := cache / "models").unlink()
    (models / "partial").mkdir(parents=True)
    (models / "partial" / "left.safetensors").write_text("half")
    ask(tiny["judge"])
    (file,) = (path for path in models.iterdir() if path.suffix != ".lock")
    file.write_bytes(file.read_bytes()[:-100])
    with pytest.raises(ModelError, match="damaged; delete it"):
        ask(tiny["judge"])


@pytest.mark.models
def test_the_embedder_is_that_of_sentence_transformers():
    checkpoint, texts = Checkpoint(EMBEDDER, "--embedder"), ["Trees give shade.", "Été à Paris!", "", LONG]
    expected = embedder.with_sentence_transformers(checkpoint).encode(texts)
    np.testing.assert_allclose(embedder.LocalEmbedder(checkpoint, Cache()).embed(texts), expected, atol=1e-5)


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
