"""The training loop, on a tiny random model."""

import pytest
import torch
from click.testing import CliRunner
from peft import LoraConfig
from safetensors.torch import load_file
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

from argrecon.cli import main
from argrecon.errors import ArgreconError
from argrecon.neural.store.checkpoint import Checkpoint
from argrecon.neural.tasks import ask_for_verdict
from argrecon.research import frozen, lora
from argrecon.research.corpora import reconstructions
from argrecon.research.generator import train as generator
from argrecon.research.generator.teaching import Pupil
from argrecon.research.judge import train as judge

WORDS = ["one", "two", "three", "four", "five", "six"]
LESSONS = [(ask_for_verdict(first), second) for first in WORDS for second in WORDS]
LORA = LoraConfig(r=2, target_modules="all-linear", task_type="CAUSAL_LM")


@pytest.fixture
def base(tmp_path):
    words = Tokenizer(models.WordLevel({word: at for at, word in enumerate(["?", *WORDS])}, "?"))
    words.pre_tokenizer = pre_tokenizers.Whitespace()
    PreTrainedTokenizerFast(tokenizer_object=words).save_pretrained(tmp_path / "base")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    LlamaForCausalLM(LlamaConfig(vocab_size=32, **sizes)).save_pretrained(tmp_path / "base")
    return Checkpoint(tmp_path / "base", "--base")


def train(base, output, lessons=LESSONS, stop_at=None):
    pupil, done = Pupil(base, LORA), []

    def watch(count):
        done.append(count)
        if count == stop_at:
            raise KeyboardInterrupt

    lora.fit(pupil.model, pupil.batches(lessons, 4), pupil.loss, 1e-2, output, watch)
    return done, load_file(output / "adapter_model.safetensors")


def test_a_stopped_run_goes_on_to_the_same_weights(base, tmp_path, monkeypatch):
    monkeypatch.setattr(lora, "CHECKPOINT_EVERY", 4)
    _, whole = train(base, tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        train(base, tmp_path / "stopped", stop_at=6)
    with pytest.raises(ArgreconError, match="other examples"):
        train(base, tmp_path / "stopped", LESSONS[1:])
    done, resumed = train(base, tmp_path / "stopped")
    assert done == [5, 6, 7, 8, 9] and not (tmp_path / "stopped" / lora.PROGRESS).exists()
    torch.testing.assert_close(resumed, whole)


@pytest.mark.skipif(not frozen.is_faster_in_int8(), reason="this machine trains unrounded")
def test_rounded_layers_give_nearly_the_same_gradients(base):
    pupil = Pupil(base, LORA)
    batch = pupil.batches(LESSONS, 8)[0]

    def gradients():
        pupil.model.zero_grad()
        pupil.loss(batch).backward()
        return torch.cat([weight.grad.flatten() for weight in pupil.model.parameters() if weight.requires_grad])

    exact = gradients()
    frozen.round_frozen_layers(pupil.model)
    with torch.compiler.set_stance("force_eager"):
        assert 0 < (gradients() - exact).norm() / exact.norm() < 0.1


@pytest.mark.parametrize(
    ("model", "module", "function"), [("generator", generator, "teach"), ("judge", judge, "_teach")]
)
def test_start_is_obeyed_with_no_maps(model, module, function, tmp_path, monkeypatch):
    (start := tmp_path / "start").mkdir()
    (start / "adapter_config.json").write_text("{}")
    starts = []
    monkeypatch.setattr(judge, "about_public_data", lambda *_: [(1, None, None)] * 600)
    monkeypatch.setattr(module, function, lambda lessons, checkpoint, *_: starts.append(checkpoint.name))
    arguments = ["train", model, "--start", start, "--data", tmp_path, "-o", tmp_path / "new"]
    assert CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False).exit_code == 0
    assert starts[0] == start


def test_no_development_step_is_trained_on_and_each_public_one_has_its_texts(shared_data):
    training, development = (list(reconstructions.own_examples(dev=dev)) for dev in (False, True))
    assert len(training) > 2000 and len(development) > 80
    assert not {example.request for example in training} & {example.request for example in development}
    assert all("Premise: " in example.request.prompt for example in reconstructions.public_examples(shared_data))
