"""The int8 graphs against transformers' models, small and random."""

import numpy as np
import pytest
import torch
import transformers
from peft import LoraConfig, get_peft_model
from tokenizers import Tokenizer, models

from argrecon.neural.runtimes import onnx_runtime
from argrecon.neural.runtimes.int8 import beams, deberta, linear, llama, session
from argrecon.neural.runtimes.int8.graph import WEIGHTS_FILE, GraphWriter
from argrecon.neural.runtimes.transformers import generation
from argrecon.neural.runtimes.transformers.classification import classify
from argrecon.neural.store.checkpoint import Checkpoint

SIZES = {"hidden_size": 64, "intermediate_size": 96, "num_hidden_layers": 2, "num_attention_heads": 4, "vocab_size": 24}
V3 = {"relative_attention": True, "share_att_key": True, "position_biased_input": False, "position_buckets": 256}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    torch.manual_seed(0)
    monkeypatch.setenv("ARGRECON_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def unrounded(monkeypatch):
    """With the rounding out of the way, any difference is a mistake."""
    monkeypatch.setattr(linear, "round_rows", lambda m: ((m.reshape(-1, 32) @ linear.HADAMARD).reshape(m.shape), m[0]))
    monkeypatch.setattr(GraphWriter, "QuantizeLinear", lambda self, tokens, *_: tokens, raising=False)
    monkeypatch.setattr(GraphWriter, "MatMulIntegerToFloat", lambda self, a, b, *_: self.MatMul(a, b), raising=False)


@pytest.fixture
def saved(tmp_path):
    def save(model, adapted):
        """Return the model and its checkpoint, both with a random adapter if ``adapted``."""
        words = Tokenizer(models.WordLevel({"?": 0}, "?"))
        transformers.PreTrainedTokenizerFast(tokenizer_object=words).save_pretrained(tmp_path / "base")
        model.save_pretrained(tmp_path / "base")
        if adapted:
            lora = LoraConfig(r=4, lora_alpha=8, target_modules=r".*layers?\..*(proj|dense)", init_lora_weights=False)
            model = get_peft_model(model, lora)
            model.peft_config["default"].base_model_name_or_path = str(tmp_path / "base")
            model.save_pretrained(tmp_path / "adapter", save_embedding_layers=False)
        return model.eval().requires_grad_(False), Checkpoint(tmp_path / ("adapter" if adapted else "base"), "")

    return save


def rows_of(*lengths):
    return [torch.randint(4, 24, (length,)).tolist() for length in lengths]


def in_half_precision(model):
    """The table of words is stored so."""
    return model.half().float()


def small_deberta():
    more = {"pooler_hidden_size": 64, "norm_rel_ebd": "layer_norm", "pos_att_type": ["p2c", "c2p"]}
    config = transformers.DebertaV2Config(**SIZES, **V3, **more, initializer_range=0.2)
    return in_half_precision(transformers.DebertaV2ForSequenceClassification(config))


def small_llama(kind="llama"):
    more = {"no_rope_layer_interval": 2, "pad_token_id": 0} if kind == "smollm3" else {}
    ends = {"bos_token_id": 1, "eos_token_id": 2}
    config = transformers.AutoConfig.for_model(
        kind, **SIZES, **more, **ends, num_key_value_heads=2, initializer_range=0.15
    )
    return in_half_precision(transformers.AutoModelForCausalLM.from_config(config))


def judge_of(checkpoint):
    assert deberta.fits(checkpoint.config)
    loaded = session.Session(checkpoint, deberta.build)
    return lambda rows: np.array([logits for [logits] in deberta.read(loaded, rows, ["logits"])])


def writer_of(checkpoint):
    assert llama.fits(checkpoint.config)
    return llama.Llama(checkpoint.config, session.Session(checkpoint, llama.build))


@pytest.mark.parametrize("adapted", [False, True])
def test_deberta_is_that_of_transformers_at_every_length(unrounded, saved, adapted):
    theirs, checkpoint = saved(small_deberta(), adapted)
    rows = rows_of(12, 3, 700, 13, 140, 5, 1)
    expected = torch.cat([theirs(input_ids=torch.tensor([row])).logits for row in rows])
    np.testing.assert_allclose(judge_of(checkpoint)(rows), expected, atol=2e-4)


def test_narrowed_positions_and_padding_change_no_logit_on_transformers():
    model, rows = small_deberta().eval(), rows_of(5, 12, 400)
    plain = torch.cat([model(torch.tensor([row])).logits for row in rows])
    for count in (1, 2, 3):
        torch.testing.assert_close(classify(model, rows[:count]), plain[:count], atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize(("kind", "width", "adapted"), [("llama", 1, False), ("llama", 3, True), ("smollm3", 2, True)])
def test_llama_and_its_search_are_those_of_transformers(unrounded, saved, monkeypatch, kind, width, adapted):
    monkeypatch.setattr(beams, "ROWS", 3 * width)  # so that prompts join while others are being answered
    theirs, checkpoint = saved(small_llama(kind), adapted)
    prompts, ends = rows_of(5, 9, 1, 14, 7, 2, 11, 6), [2, 3, 4, 5]
    options = {"num_beams": width, "num_return_sequences": width, "early_stopping": width > 1, "pad_token_id": 0}
    found, compared = beams.search(writer_of(checkpoint), prompts, width, ends, 200), 0
    for prompt, answers in zip(prompts, found, strict=True):
        rows = theirs.generate(torch.tensor([prompt]), max_new_tokens=200, eos_token_id=ends, **options)
        expected = [generation._line(row, ends) for row in rows[:, len(prompt) :].tolist()]
        if all(expected):  # transformers also ranks the lines that never end
            assert answers == expected
            compared += 1
    assert compared >= 6


def test_an_answer_that_does_not_end_is_none(saved):
    assert beams.search(writer_of(saved(small_llama(), False)[1]), rows_of(4), 2, ends=[], limit=5) == [[]]


def test_a_judgement_does_not_depend_on_the_batch(saved):
    judge, rows = judge_of(saved(small_deberta(), True)[1]), rows_of(12, 3, 30, 13, 12, 5, 33)
    np.testing.assert_allclose(judge(rows), np.concatenate([judge([row]) for row in rows]), atol=1e-5)


def test_a_line_does_not_depend_on_the_batch(saved):
    writer, rows = writer_of(saved(small_llama(), True)[1]), rows_of(12, 3, 30, 12, 12, 5)
    assert beams.search(writer, rows, 2, [2, 3], 30) == [beams.search(writer, [row], 2, [2, 3], 30)[0] for row in rows]


def test_a_model_and_its_adapter_share_one_copy_on_disk_and_in_memory(saved, cache):
    _, adapter = saved(small_deberta(), True)
    checkpoints = adapter, Checkpoint(adapter.base, "")
    first, second = (session.Session(checkpoint, deberta.build) for checkpoint in checkpoints)
    assert first._session is second._session and len(list(cache.rglob(WEIGHTS_FILE))) == 1
    assert not np.allclose(*(judge_of(checkpoint)([[4, 5, 6]]) for checkpoint in checkpoints), atol=1e-3)


@pytest.mark.parametrize("zero", [session._zero_point(), 64])
def test_outlying_channels_are_rounded_finely_with_and_without_vnni(tmp_path, zero):
    rng = np.random.default_rng(0)
    matrix, tokens = rng.uniform(-1, 1, (64, 256)).astype("f4"), rng.normal(size=(1, 40, 256)).astype("f4")
    tokens[..., 7] *= 60
    matrix[:, 7] = 0
    with (tmp_path / WEIGHTS_FILE).open("wb") as weights:
        graph = GraphWriter(weights)
        graph.input(linear.ZERO, np.uint8)
        graph.output("result", *linear.linears(graph, {"a.weight": matrix}, graph.input("tokens", np.float32), "a"))
    (tmp_path / "graph.onnx").write_bytes(graph.serialised())
    [result] = onnx_runtime.load(tmp_path / "graph.onnx").run(None, {"tokens": tokens, "zero": np.array(zero, "u1")})
    assert np.linalg.norm(result - tokens @ matrix.T) / np.linalg.norm(tokens @ matrix.T) < 0.07  # unmixed: 0.13
