"""Train the parser."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from tqdm import tqdm

from argrecon.amr.inputs import batch_by_length
from argrecon.amr.model import Model, save_model
from argrecon.amr.network import Network
from argrecon.research.parser.aligner import align
from argrecon.research.parser.corpus import read_corpus
from argrecon.research.parser.examples import Example, build_examples, compute_loss
from argrecon.research.parser.pretrained import load_pretrained
from argrecon.research.parser.targets import build_config, build_lexicon, tag_sentences

EPOCHS = 11
_SEED = 0
_BATCH_PIECES = 640
_ENCODER_RATE, _HEAD_RATE = 3e-4, 1e-3
_WARM_UP = 0.04


def train_parser(data: Path, output: Path, *, epochs: int = EPOCHS) -> None:
    """Train a parser on `gold-train.jsonl.gz` and `silver-train.jsonl.gz` in `data`.

    The folder `output` holds a working parser after each epoch.
    """
    torch.manual_seed(_SEED)
    sentences = list(read_corpus(data))
    corpus = tag_sentences(sentences, align(sentences))
    config = build_config(corpus)
    network = Network(config)
    model = Model(config, network, load_pretrained(network.encoder), build_lexicon(corpus, config))
    fit(model, list(build_examples(corpus, model)), output, epochs)


def fit(model: Model, examples: Sequence[Example], output: Path, epochs: int) -> None:
    """Fit the model to the examples, with a learning rate that warms up and then falls to zero."""
    network, generator = model.network, random.Random(_SEED)
    plan = [_draw_batches(examples, generator) for _ in range(epochs)]
    steps = sum(map(len, plan))
    optimiser = torch.optim.AdamW(
        [
            {"params": network.encoder.parameters(), "lr": _ENCODER_RATE},
            {"params": [*network.tagger.parameters(), *network.linker.parameters()], "lr": _HEAD_RATE},
        ],
        betas=(0.9, 0.98),
        weight_decay=0.05,
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
    )
    has_bf16 = torch.cpu._is_avx512_bf16_supported()  # Elsewhere bf16 is emulated, and slower than float32.
    for epoch, batches in enumerate(plan, 1):
        total = 0.0
        progress = tqdm(batches, desc=f"epoch {epoch} of {epochs}", mininterval=2)
        for done, batch in enumerate(progress, 1):
            with torch.autocast("cpu", enabled=has_bf16):
                loss = compute_loss(batch, model)
            loss.backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            total += loss.item()
            progress.set_postfix(loss=f"{total / done:.3f}", refresh=False)
        save_model(model, output)


def _draw_batches(examples: Sequence[Example], generator: random.Random) -> list[list[Example]]:
    """Draw each example as often as its weight says, and batch those of similar length."""
    drawn = [example for example in examples for _ in range(int(example.weight + generator.random()))]
    generator.shuffle(drawn)
    lengths = [len(example.inputs.pieces) for example in drawn]
    batches = [[drawn[position] for position in batch] for batch in batch_by_length(lengths, _BATCH_PIECES)]
    generator.shuffle(batches)
    return batches
