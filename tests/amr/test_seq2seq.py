import json
import shutil

import penman
import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import BartConfig, BartForConditionalGeneration, PreTrainedTokenizerFast

from argrecon.amr import load_parser
from argrecon.errors import ModelError

PARSES = {"cats sleep .": "( sleep-01 :ARG0 ( cat ) )", "it does not rain .": "( rain-01 :polarity - )"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A parse_xfm folder with a tiny BART that has learnt `PARSES` by heart."""
    words = ["<s>", "<pad>", "</s>", "<unk>", *sorted(set(" ".join([*PARSES, *PARSES.values()]).split()))]
    backend = Tokenizer(models.WordLevel({word: number for number, word in enumerate(words)}, "<unk>"))
    backend.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    backend.post_processor = processors.TemplateProcessing(single="$A </s>", special_tokens=[("</s>", 2)])
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=backend, pad_token="<pad>", eos_token="</s>")
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    config = BartConfig(
        vocab_size=len(words),
        d_model=32,
        dropout=0.0,
        init_std=0.1,
        max_position_embeddings=16,
        **{f"{part}_{name}": size for part in ("encoder", "decoder") for name, size in sizes.items()},
    )
    torch.manual_seed(0)
    model = BartForConditionalGeneration(config)
    batch = tokenizer(list(PARSES), text_target=list(PARSES.values()), padding=True, return_tensors="pt")
    optimiser = torch.optim.Adam(model.parameters(), lr=0.01)
    for _ in range(80):
        model(batch.input_ids, batch.attention_mask, labels=batch.labels).loss.backward()
        optimiser.step()
        optimiser.zero_grad()
    path = tmp_path_factory.mktemp("parse_xfm")
    model.save_pretrained(path)
    tokenizer.save_pretrained(path)
    # As in amrlib's releases, config.json holds generation settings too.
    settings = {"max_in_len": 8, "max_out_len": 16, "model_name_or_path": str(path / "absent")}
    config = json.loads((path / "config.json").read_text())
    config |= {"task_specific_params": {"parse_amr": settings}, "no_repeat_ngram_size": 3, "num_beams": 4}
    (path / "config.json").write_text(json.dumps(config))
    (path / "generation_config.json").unlink()
    return path


def test_graphs_come_back_in_order(folder):
    assert load_parser(folder).parse(["it does not rain .", "", "cats sleep ."]) == [
        penman.decode("(r / rain-01 :polarity -)"),
        penman.decode("(a / amr-empty)"),
        penman.decode("(s / sleep-01 :ARG0 (c / cat))"),
    ]


def test_text_over_the_input_limit_is_split_not_cut(folder):
    [graph] = load_parser(folder).parse(["cats sleep . it does not rain ."])
    assert graph == penman.decode(
        "(m / multi-sentence :snt1 (s / sleep-01 :ARG0 (c / cat)) :snt2 (r / rain-01 :polarity -))"
    )


def test_unknown_text_gets_a_valid_graph(folder, assert_valid):
    for graph in load_parser(folder).parse(["🙂", '" ( \ud800', "word " * 40]):
        assert_valid(graph)


def test_a_missing_tokenizer_is_named(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "model", ignore=shutil.ignore_patterns("tokenizer*"))
    with pytest.raises(ModelError, match="can't load the tokenizer .*absent; put its files in this folder"):
        load_parser(copy)
