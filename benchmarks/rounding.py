"""How far the int8 models are from float32, and whether a batch's other members change an answer.

python benchmarks/rounding.py [--questions 140] [--requests 32]
"""

import argparse
import random
from unittest.mock import patch

import numpy as np
import torch

from argrecon.neural.choice import ModelChoice
from argrecon.neural.models import Models
from argrecon.neural.tasks import ask_for_rule
from argrecon.research.corpora.rows import DATA, read_rows
from argrecon.research.judge.questions import about_proposals


def answers(runtime, questions, requests):
    models = Models.of(ModelChoice(runtime=runtime, cache=False))
    with patch("argrecon.neural.runtimes.transformers.loading.fastest_dtype", lambda: torch.float32):
        return np.array(models.judge.ask(questions)), models.generator.complete(requests)


def compare(name, ours, theirs):
    gaps, same = abs(ours[0] - theirs[0]).max(1), sum(ours[0].argmax(1) == theirs[0].argmax(1))
    rules = sum(one == other for one, other in zip(ours[1], theirs[1], strict=True))
    print(f"| {name} | {gaps.mean():.3f} | {gaps.max():.3f} | {same} of {len(gaps)} | {rules} of {len(ours[1])} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=140)
    parser.add_argument("--requests", type=int, default=32)
    options, rng = parser.parse_args(), random.Random(0)
    rows = list(read_rows(DATA / "proposals-dev.jsonl"))
    questions = rng.sample(sorted({question for _, question, _ in about_proposals(rows)}), options.questions)
    requests = {ask_for_rule(row["premise"], row["relation"], row["claim"]) for row in rows}
    requests = rng.sample(sorted(requests), options.requests)
    int8 = answers("int8", questions, requests)
    print("| int8 against | Mean change of a probability | Largest | Same label | Same rule |\n|---|--:|--:|--:|--:|")
    compare("float32", int8, answers("transformers", questions, requests))
    compare("itself, in other batches", answers("int8", questions[::3], requests[::3]), [part[::3] for part in int8])


if __name__ == "__main__":
    main()
