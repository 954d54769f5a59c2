"""Train a generator on the reconstructions, and print its loss on the development maps as the examples mount up.

    python benchmarks/learning_curve.py FOLDER [--base MODEL] [--examples N] [--data ../shared/data]

FOLDER gets the adapter. A run that was stopped goes on from it. With --data, the public edges are trained on too.
"""

import argparse
import random
from pathlib import Path
from statistics import fmean

import torch
from peft import LoraConfig

from argrecon.neural.store.checkpoint import Checkpoint
from argrecon.neural.store.hub import LARGE_GENERATOR
from argrecon.research.corpora.reconstructions import own_examples, public_examples
from argrecon.research.generator.teaching import Pupil
from argrecon.research.lora import fit

BATCH, RATE, DEV_EXAMPLES = 4, 4e-4, 80
MARKS = (200, 400, 800, 1600, 2400, 3200)  # examples


def lessons(examples):
    return [(example.request, str(example.proposal)) for example in examples]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("output", type=Path)
    parser.add_argument("--base", default=LARGE_GENERATOR)
    parser.add_argument("--examples", type=int)
    parser.add_argument("--data", type=Path)
    options, rng = parser.parse_args(), random.Random(0)
    examples = [*own_examples(dev=False), *(public_examples(options.data) if options.data else ())]
    start = Checkpoint(options.base, "--base")
    layers = start.config["num_hidden_layers"]
    modules = [f"{name}_proj" for name in ("q", "k", "v", "o", "gate", "up", "down")]
    top = list(range(layers // 3, layers))
    lora = LoraConfig(r=16, lora_alpha=32, target_modules=modules, layers_to_transform=top, task_type="CAUSAL_LM")
    pupil = Pupil(start, lora)
    batches = pupil.batches(lessons(rng.sample(examples, options.examples or len(examples))), BATCH)
    dev = pupil.batches(lessons(random.Random(0).sample(list(own_examples(dev=True)), DEV_EXAMPLES)), BATCH)

    @torch.no_grad()
    def watch(done):
        if done * BATCH in MARKS or done == len(batches):
            print(f"| {done * BATCH} | {fmean(pupil.loss(batch).item() for batch in dev):.3f} |", flush=True)

    print("| Examples | Loss a token |\n|--:|--:|")
    fit(pupil.model, batches, pupil.loss, RATE, options.output, watch)


if __name__ == "__main__":
    main()
