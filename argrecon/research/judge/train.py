"""Tunes the judge: first on written maps and public corpora, and last on the generator's own proposals."""

import random
from pathlib import Path

import torch
from peft import LoraConfig
from transformers import AutoModelForSequenceClassification

from argrecon.neural.roles.judge import encode, label_columns
from argrecon.neural.runtimes.transformers.classification import classify
from argrecon.neural.store.checkpoint import Checkpoint
from argrecon.neural.tasks import Answer
from argrecon.research.corpora.maps import Edge, Text, read_rules, read_texts
from argrecon.research.corpora.rows import DATA, read_rows
from argrecon.research.judge.questions import (
    Answered,
    about_edges,
    about_loose_pairs,
    about_proposals,
    about_public_data,
    about_statements,
    about_text,
    draw,
)
from argrecon.research.lora import batches_of, fit, trainable

LORA = LoraConfig(
    r=16, lora_alpha=32, target_modules=["query_proj", "value_proj", "dense"], layers_to_transform=list(range(12, 24))
)


def train_judge(data: Path, start: Checkpoint, output: Path) -> None:
    """Rebuild the shipped adapter, from a base model or on top of an adapter. Each stage goes on from the last."""
    _teach(_maps_and_public_data(data), start, 4e-4, output)
    _teach(_statements_and_loose_pairs(data), Checkpoint(output, "-o"), 2.5e-4, output)
    _teach(_proposals(data), Checkpoint(output, "-o"), 2e-4, output)


def tune_judge(edges: list[Edge], start: Checkpoint, output: Path) -> None:
    """Train an adapter further on a user's own edges, mixed with ours so that it forgets no task."""
    rng = random.Random(0)
    own = [(question, answer) for _, question, answer in about_edges(edges, rng)]
    texts = read_texts("maps-judge.jsonl")
    _teach(own + _about_texts(texts[: 1 + len(own) // 20], rng), start, 1e-4, output)


def _maps_and_public_data(data: Path) -> list[Answered]:
    rng = random.Random(0)
    lessons = _about_texts(read_texts("maps-train.jsonl")[:700], rng)
    lessons += draw(about_edges(read_rules(DATA / "rules-train.jsonl")[::2], rng), rng)
    return lessons + draw(about_public_data(data, rng), rng)


def _statements_and_loose_pairs(data: Path) -> list[Answered]:
    rng = random.Random(1)
    texts = read_texts("maps-train.jsonl")
    lessons = _about_texts(texts[700:1100], rng) + rng.sample(draw(about_public_data(data, rng), rng), 600)
    for text in texts[:1400]:
        lessons += draw(about_loose_pairs(text), rng)
    lessons += rng.sample(draw(about_edges(read_rules(DATA / "rules-train.jsonl")[1::2], rng), rng), 1000)
    return lessons + draw(about_statements(list(read_rows(DATA / "statements.jsonl")), rng), rng)


def _proposals(data: Path) -> list[Answered]:
    rng = random.Random(2)
    lessons = dict(draw(about_proposals(list(read_rows(DATA / "proposals-train.jsonl"))), rng))
    rehearsed = rng.sample(_statements_and_loose_pairs(data), 1500)
    return [*lessons.items(), *rehearsed, *_about_texts(read_texts("maps-train.jsonl")[1100:1180], rng)]


def _about_texts(texts: list[Text], rng: random.Random) -> list[Answered]:
    return [lesson for text in texts for lesson in draw(about_text(text, rng.choice(texts), rng), rng)]


def _teach(lessons: list[Answered], start: Checkpoint, rate: float, output: Path) -> None:
    columns, model = label_columns(start), trainable(start, AutoModelForSequenceClassification, LORA)
    network = model.get_base_model()
    rows = encode(start.plain_tokenizer(), [question for question, _ in lessons])
    examples = [(row, answer) for row, (_, answer) in zip(rows, lessons, strict=True)]

    def loss(batch: list[tuple[list[int], Answer]]) -> torch.Tensor:
        logits = classify(network, [row for row, _ in batch])[:, columns]
        return torch.nn.functional.cross_entropy(logits, logits.new_tensor([answer for _, answer in batch]))

    fit(model, batches_of(examples, lambda example: len(example[0]), 16), loss, rate, output)
