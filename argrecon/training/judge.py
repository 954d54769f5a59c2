"""Tunes the judge: first on written maps and public corpora, and last on the generator's own proposals."""

import random
from pathlib import Path

import torch
from peft import LoraConfig
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from argrecon.neural.classifier import classify, encode
from argrecon.neural.hub import base_of, locate
from argrecon.neural.precision import fastest_dtype
from argrecon.neural.tasks import Answer
from argrecon.training.corpus import DATA, Edge, Text, read_rows, read_rules, read_texts
from argrecon.training.lora import adapt, batches_of, fit
from argrecon.training.questions import (
    Labelled,
    about_edges,
    about_loose_pairs,
    about_proposals,
    about_public_data,
    about_statements,
    about_text,
    draw,
)

BASE = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"


def train_judge(data: Path, output: Path) -> None:
    """Rebuild the shipped adapter. Each stage goes on from the one before."""
    modules = ["query_proj", "value_proj", "dense"]
    lora = LoraConfig(r=16, lora_alpha=32, target_modules=modules, layers_to_transform=list(range(12, 24)))
    _teach(_maps_and_public_data(data), lora, 4e-4, output)
    _teach(_statements_and_loose_pairs(data), output, 2.5e-4, output)
    _teach(_proposals(data), output, 2e-4, output)


def tune_judge(edges: list[Edge], start: Path, output: Path) -> None:
    """Train an adapter further on a user's own edges, mixed with ours so that it forgets no task."""
    rng = random.Random(0)
    own = [(question, answer) for _, question, answer in about_edges(edges, rng)]
    texts = read_texts("maps-judge.jsonl")
    _teach(own + _about_texts(texts[: 1 + len(own) // 20], rng), start, 1e-4, output)


def _maps_and_public_data(data: Path) -> list[Labelled]:
    rng = random.Random(0)
    lessons = _about_texts(read_texts("maps-train.jsonl")[:700], rng)
    lessons += draw(about_edges(read_rules(DATA / "rules-train.jsonl")[::2], rng), rng)
    return lessons + draw(about_public_data(data, rng), rng)


def _statements_and_loose_pairs(data: Path) -> list[Labelled]:
    rng = random.Random(1)
    texts = read_texts("maps-train.jsonl")
    lessons = _about_texts(texts[700:1100], rng) + rng.sample(draw(about_public_data(data, rng), rng), 600)
    for text in texts[:1400]:
        lessons += draw(about_loose_pairs(text), rng)
    lessons += rng.sample(draw(about_edges(read_rules(DATA / "rules-train.jsonl")[1::2], rng), rng), 1000)
    return lessons + draw(about_statements(list(read_rows(DATA / "statements.jsonl")), rng), rng)


def _proposals(data: Path) -> list[Labelled]:
    rng = random.Random(2)
    lessons = dict(draw(about_proposals(list(read_rows(DATA / "proposals-train.jsonl"))), rng))
    rehearsed = rng.sample(_statements_and_loose_pairs(data), 1500)
    return [*lessons.items(), *rehearsed, *_about_texts(read_texts("maps-train.jsonl")[1100:1180], rng)]


def _about_texts(texts: list[Text], rng: random.Random) -> list[Labelled]:
    return [lesson for text in texts for lesson in draw(about_text(text, rng.choice(texts), rng), rng)]


def _teach(lessons: list[Labelled], start: LoraConfig | Path, rate: float, output: Path) -> None:
    base = (isinstance(start, Path) and base_of(start)) or BASE
    folder = locate(base, "--judge")
    network = AutoModelForSequenceClassification.from_pretrained(folder, dtype=fastest_dtype())
    model = adapt(network, start)
    model.peft_config["default"].base_model_name_or_path = base
    rows = encode(AutoTokenizer.from_pretrained(folder), [question for question, _ in lessons])
    examples = [(row, answer) for row, (_, answer) in zip(rows, lessons, strict=True)]

    def loss(batch: list[tuple[list[int], Answer]]) -> torch.Tensor:
        logits = classify(network, [row for row, _ in batch])
        return torch.nn.functional.cross_entropy(logits, logits.new_tensor([answer for _, answer in batch]))

    fit(model, batches_of(examples, lambda example: len(example[0]), 16), loss, rate, output)
