"""How far the int8 models are from float32, beside bfloat16, and whether a batch's other members change an answer.

python benchmarks/rounding.py [--questions 200] [--requests 40] [--judge FOLDER]
"""

import argparse
import random
from unittest.mock import patch

import torch

from argrecon.neural import generator, judge
from argrecon.neural.tasks import Question, Task, ask_for_rule
from argrecon.reconstruct.models import checkpoints
from argrecon.reconstruct.settings import Settings
from argrecon.training.corpus import DATA, read_rows
from argrecon.training.questions import about_proposals

PRECISIONS = {"float32": torch.float32, "bfloat16": torch.bfloat16}


def in_precision(name, load, checkpoint):
    with patch("argrecon.neural.precision.fastest_dtype", lambda: PRECISIONS[name]):
        return load(checkpoint)


def compare_judges(checkpoint, questions):
    found = {name: in_precision(name, judge.with_transformers, checkpoint)(questions) for name in PRECISIONS}
    int8 = judge.in_int8(checkpoint, [0, 1, 2])
    found["int8"] = int8(questions)
    for name, reference in ("bfloat16", "float32"), ("int8", "float32"), ("int8", "bfloat16"):
        ours, theirs = found[name].softmax(-1), found[reference].softmax(-1)
        gaps = (ours - theirs).abs().amax(1)
        same = (ours.argmax(1) == theirs.argmax(1)).sum()
        print(f"judge, {name} against {reference}: mean {gaps.mean():.4f}, most {gaps.max():.3f}, same label {same}")
    regrouped = torch.cat([int8(questions[at::7]) for at in range(7)])
    before = torch.cat([found["int8"][at::7] for at in range(7)])
    print(f"judge, int8 in other batches: most {(regrouped.softmax(-1) - before.softmax(-1)).abs().max():.1e}")


def compare_generators(checkpoint, requests):
    int8 = generator.in_int8(checkpoint)
    prompts = [int8.tokenizer.encode(f"{request.prompt} {request.opening}").ids for request in requests]
    found = {
        name: in_precision(name, generator.with_transformers, checkpoint).search(prompts, 1) for name in PRECISIONS
    }
    found["int8"] = int8.search(prompts, 1)
    for name in "bfloat16", "int8":
        same = sum(ours == theirs for ours, theirs in zip(found[name], found["float32"], strict=True))
        print(f"generator, {name} against float32: same rule {same}")
    same = sum(int8.search(prompts[at::2], 1) == found["int8"][at::2] for at in range(2))
    print(f"generator, int8 in other batches: {'the same' if same == 2 else 'different'}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=200)
    parser.add_argument("--requests", type=int, default=40)
    parser.add_argument("--judge")
    options = parser.parse_args()
    writer, classifier, _ = checkpoints(Settings(judge=options.judge))
    rows = list(read_rows(DATA / "proposals-dev.jsonl"))
    questions = {question for _, question, _ in about_proposals(rows)}
    questions |= {Question(Task.BEARS, row["premise"], row["claim"]) for row in rows}
    requests = {ask_for_rule(row["premise"], row["relation"], row["claim"]) for row in rows}
    print(f"{options.questions} questions and {options.requests} requests")
    if options.questions:
        compare_judges(classifier, random.Random(0).sample(sorted(questions), options.questions))
    if options.requests:
        compare_generators(writer, random.Random(0).sample(sorted(requests), options.requests))


if __name__ == "__main__":
    main()
