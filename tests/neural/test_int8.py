"""The int8 networks against transformers', on small random models."""

import os
import subprocess
import sys

import pytest
import torch
from transformers import DebertaV2Config, DebertaV2ForSequenceClassification, LlamaConfig, LlamaForCausalLM

from argrecon.neural import beams, deberta, int8, llama

pytestmark = pytest.mark.skipif(not int8.is_fastest(), reason="the int8 kernels are for x86 without a GPU")
SIZES = {"hidden_size": 64, "intermediate_size": 96, "num_hidden_layers": 2, "num_attention_heads": 4, "vocab_size": 24}


@pytest.fixture
def unrounded(monkeypatch):
    """With the rounding out of the way, any difference is a mistake."""
    torch.manual_seed(0)
    monkeypatch.setattr(int8, "quantise", lambda name, *parts: {name: parts})
    monkeypatch.setattr(int8, "Linear", lambda name, tensors: lambda x: torch.cat([p(x) for p in tensors[name]], 1))


def rows_of(*lengths):
    return [torch.randint(4, 24, (length,)).tolist() for length in lengths]


def debertas():
    config = DebertaV2Config(
        **SIZES,
        pooler_hidden_size=64,
        initializer_range=0.2,
        relative_attention=True,
        share_att_key=True,
        position_biased_input=False,
        position_buckets=256,
        norm_rel_ebd="layer_norm",
        pos_att_type=["p2c", "c2p"],
    )
    assert deberta.fits(config.to_dict())
    model = DebertaV2ForSequenceClassification(config).eval()
    return model, deberta.Deberta(config.to_dict(), deberta.convert(model))


def llamas():
    config = LlamaConfig(**SIZES, num_key_value_heads=2, initializer_range=0.15)
    assert llama.fits(config.to_dict())
    model = LlamaForCausalLM(config).eval()
    return model, llama.Llama(config.to_dict(), llama.convert(model))


def test_deberta_is_that_of_transformers_at_every_length(unrounded):
    theirs, ours = debertas()
    rows = rows_of(12, 3, 700, 12, 140, 5)
    expected = torch.cat([theirs(torch.tensor([row])).logits for row in rows])
    torch.testing.assert_close(ours(rows), expected, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("width", [1, 3])
def test_llama_and_its_search_are_those_of_transformers(unrounded, monkeypatch, width):
    monkeypatch.setattr(beams, "BATCH_TOKENS", 12)  # so that prompts join while others are being answered
    theirs, ours = llamas()
    prompts, ends = rows_of(5, 9, 1, 14, 7), [2, 3]
    options = {"num_beams": width, "num_return_sequences": width, "early_stopping": width > 1, "pad_token_id": 2}
    for prompt, answers in zip(prompts, beams.search(ours, prompts, width, ends, 200), strict=True):
        expected = theirs.generate(torch.tensor([prompt]), max_new_tokens=200, eos_token_id=ends, **options)
        assert len(answers) == width
        for answer, row in zip(answers, expected[:, len(prompt) :].tolist(), strict=True):
            assert answer == row[: len(answer)] and answer[-1] in ends


def test_an_answer_that_does_not_end_is_none():
    assert beams.search(llamas()[1], rows_of(4), 2, ends=[], limit=5) == [[]]


def test_an_answer_does_not_depend_on_the_batch():
    torch.manual_seed(0)
    judge, writer, rows = debertas()[1], llamas()[1], rows_of(12, 3, 30, 12, 12, 5)
    torch.testing.assert_close(judge(rows), torch.cat([judge([row]) for row in rows]), atol=1e-5, rtol=1e-5)
    assert beams.search(writer, rows, 2, [2, 3], 30) == [beams.search(writer, [row], 2, [2, 3], 30)[0] for row in rows]


@pytest.mark.parametrize("instructions", ["ALL", "AVX2"])
def test_outlying_channels_are_rounded_finely_with_and_without_vnni(instructions):
    script = """
import torch
from argrecon.neural import int8
torch.manual_seed(0)
layer, tokens = torch.nn.Linear(256, 64).requires_grad_(False), torch.randn(40, 256)
tokens[:, 7] *= 60
layer.weight[:, 7] = 0
print(float((int8.Linear("a", int8.quantise("a", layer))(tokens) - layer(tokens)).norm() / layer(tokens).norm()))
"""
    environment = os.environ | {"ONEDNN_MAX_CPU_ISA": instructions}
    assert float(subprocess.check_output([sys.executable, "-c", script], env=environment)) < 0.07  # unmixed: 0.13
