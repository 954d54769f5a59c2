"""Trains tiny random models for real, so that every step runs and its result loads."""

import json

import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

from argrecon.neural.store.answers import Cache
from argrecon.neural.store.checkpoint import Checkpoint
from argrecon.research.arguer import grpo
from argrecon.research.arguer import train as arguer
from argrecon.research.arguer.reward import Referee, Standing
from argrecon.research.corpora.claims import averitec, evidence_claims, labelled, training_claims
from argrecon.research.scorer import train as scorer
from argrecon.research.scorer.calibration import calibrate, fit_ceilings
from argrecon.research.scorer.cases import Batch, Case
from argrecon.verification.arguments import Reason
from argrecon.verification.scorers import TrainedScorer

WORDS = ["good", "bad", "dull", "one", "two", "three", "claim"]


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    monkeypatch.setenv("ARGRECON_CACHE", str(tmp_path / "cache"))
    words = Tokenizer(models.WordLevel({word: at for at, word in enumerate(["?", "</s>", *WORDS])}, "?"))
    words.pre_tokenizer = pre_tokenizers.Whitespace()
    PreTrainedTokenizerFast(tokenizer_object=words, eos_token="</s>").save_pretrained(tmp_path / "tiny")
    torch.manual_seed(0)
    sizes = {"hidden_size": 24, "intermediate_size": 24, "num_hidden_layers": 2, "num_attention_heads": 2}
    LlamaForCausalLM(LlamaConfig(vocab_size=9, eos_token_id=1, **sizes)).save_pretrained(tmp_path / "tiny")
    return str(tmp_path / "tiny")


def cases(relation):
    labels = {"good": "true", "bad": "false", "dull": "uncertain"}
    return [
        Case([Reason(f"{word} {extra}", relation or ("attack" if word == "bad" else "support"), "claim")], label)
        for word, label in labels.items()
        for extra in ["one", "two", "three"] * 2
    ]


@pytest.mark.parametrize("lora", [False, True])
def test_a_scorer_learns_from_verdicts_alone(tiny, tmp_path, lora):
    group = [Reason(text, "support", "claim") for text in ("good one", "dull two")]
    written, evidence = cases(None), cases("passage")
    batches = {"written": Batch(written, [group], [group]), "evidence": Batch(evidence)}
    scorer.teach_scorer(batches, tiny, tmp_path / "scorer", lora=lora)
    calibrate(tmp_path / "scorer", written, evidence)
    trained = TrainedScorer(tmp_path / "scorer", Cache())
    good, bad, dull = trained.bearing([(f"{word} one", "claim") for word in ("good", "bad", "dull")])
    assert good > 1 / 3 > abs(dull) and bad < -1 / 3
    strong, weak = trained.weigh(group)
    assert strong > weak + 0.3
    assert (tmp_path / "scorer" / "adapter_config.json").exists() == lora


def test_calibration_lowers_only_the_side_that_errs():
    support, attack = Reason("", "support", ""), Reason("", "attack", "")
    rows = [(support, 0.9, "true")] * 5 + [(support, 0.6, "false")] * 5 + [(attack, 0.9, "false")] * 5
    batch = Batch([Case([argument], label) for argument, _, label in rows])
    sides = torch.tensor([[score, score] for _, score, _ in rows])
    verdicts = batch.strengths(sides * torch.tensor(fit_ceilings(sides, batch))).tolist()
    assert verdicts[0] >= 2 / 3 > verdicts[5] and verdicts[10] < 1 / 3


def test_grpo_goes_on_from_the_arguer(tiny, tmp_path, monkeypatch):
    pytest.importorskip("trl")
    monkeypatch.setattr(arguer, "read_rows", lambda _: [{"claim": "claim", "support": ["good"], "attack": []}])
    arguer.train_arguer(Checkpoint(tiny, "--base"), tmp_path / "start")
    monkeypatch.setattr(Referee, "__call__", lambda _, answers, labels: Standing(list(range(len(answers))), 0, 1, 0))
    claims = labelled({"claim": word, "label": "true"} for word in WORDS)
    grpo.train_grpo(Checkpoint(tmp_path / "start", "--start"), claims, Referee(None), 1, tmp_path / "end")
    before, after = ((tmp_path / name / "adapter_model.safetensors").read_bytes() for name in ("start", "end"))
    assert before != after
    assert json.loads((tmp_path / "end" / "adapter_config.json").read_text())["base_model_name_or_path"] == tiny


def test_nothing_is_trained_or_calibrated_on_the_part_set_aside(shared_data):
    aside = {claim.text for claim, _ in labelled(averitec(shared_data, "test"))}
    used = training_claims(shared_data) + evidence_claims(shared_data, "train")
    used += evidence_claims(shared_data, "validation")
    assert len(aside) > 300 and not aside & {claim.text for claim, _ in used}


def test_an_option_of_another_step_is_refused(run):
    assert "train judge takes no --steps" in run("train", "judge", "--steps", "3", "-o", "new").stderr
