"""Time `argrecon enrich` with a cold cache, beside the same pipeline and models on plain transformers.

    python benchmarks/enrich.py ../shared/data/microtexts/part2-en [--files N] [--single N] [--batched N]

The command is timed whole, start-up included. The baselines are too slow for a corpus, so they get a sample, spread
evenly from its easiest relations to its hardest, and their loading is not counted. They run in the faster of bfloat16
and float32, with batches sorted by length, and no text goes through a model twice.
"""

import argparse
import random
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from processes import ARGRECON, cold_cache, measure

import argrecon
from argrecon.model import relations
from argrecon.reconstruct.enricher import Enricher
from argrecon.reconstruct.models import checkpoints, models_for
from argrecon.reconstruct.settings import Settings
from argrecon.reconstruct.steps import StepReader

JUDGE_BATCH = 32


def plain_runtimes(settings):
    import torch
    from transformers import AutoModelForSequenceClassification

    from argrecon.neural import embedder, generator
    from argrecon.neural.runtimes.transformers.loading import device, fastest_dtype

    writer, judge, sentences = checkpoints(settings)
    classifier = judge.load(AutoModelForSequenceClassification, fastest_dtype()).to(device())

    @torch.inference_mode()
    def classify(questions):
        batches = (questions[at : at + JUDGE_BATCH] for at in range(0, len(questions), JUDGE_BATCH))
        texts = (([q.task + q.first for q in batch], [q.second for q in batch]) for batch in batches)
        inputs = (judge.tokenizer(*pair, padding=True, return_tensors="pt").to(device()) for pair in texts)
        return torch.cat([classifier(**batch).logits.float() for batch in inputs])

    return generator.with_transformers(writer), classify, embedder.with_sentence_transformers(sentences)


def time_steps(batches, settings, runtimes):
    """Return the wall and the CPU seconds."""
    models = models_for(replace(settings, cache=False))
    models.generator._runtime, models.judge._classify, models.embedder._runtime = runtimes
    models.parser.parse(["This loads the parser."])
    wall, cpu = time.perf_counter(), time.process_time()
    for steps in batches:
        Enricher(settings, models).reconstruct(steps)
    return time.perf_counter() - wall, time.process_time() - cpu


def steps_by_effort(folder):
    """Return the steps of enriched maps, from those that needed the fewest candidates to those that needed most."""
    efforts = []
    for file in sorted(folder.iterdir()):
        reader = StepReader(graph := argrecon.read(file))
        for node in relations(graph):
            if (result := graph.nodes[node]["reconstruction"])["status"] != "skipped":
                efforts.append((len(result["assumed"]) + len(result.get("candidates", ())), reader.read(node)))
    return [step for _, step in sorted(efforts, key=lambda pair: pair[0])]


def evenly(steps, count):
    count = min(count, len(steps))
    return [steps[(2 * at + 1) * len(steps) // (2 * count)] for at in range(count)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--files", type=int, help="take a random sample of this many files")
    parser.add_argument("--single", type=int, default=12, help="relations for the baseline that takes one at a time")
    parser.add_argument("--batched", type=int, default=32, help="relations for the batched baseline")
    parser.add_argument("--judge")
    options = parser.parse_args()
    rng, settings = random.Random(0), Settings(judge=options.judge)
    files = sorted(options.corpus.glob("*.xml"))
    files = rng.sample(files, options.files) if options.files else files

    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        command = [ARGRECON, "enrich", *([f"--judge={options.judge}"] if options.judge else []), "-o"]
        (work / "one.jsonl").write_text('{"premise": "It rains.", "claim": "Stay in.", "relation": "support"}')
        measure([*command, "-", work / "one.jsonl"], cold_cache(work))  # downloads and prepares the models, if need be
        cache = cold_cache(work)
        first, again = (measure([*command, f"{work}/out/", *files], cache) for _ in range(2))
        steps = steps_by_effort(work / "out")
        size = (cache / "answers.sqlite").stat().st_size

    print("| Run | Relations | Wall | CPU | Relations a second | argrecon is faster by | In CPU time |")
    print("|---|---|---|---|---|---|---|")

    def row(name, count, wall, cpu):
        ratios = (
            f"{theirs / count / (ours / len(steps)):.1f}" for theirs, ours in ((wall, first.wall), (cpu, first.cpu))
        )
        print(
            f"| {name} | {count} | {wall:.1f} s | {cpu:.1f} s | {count / wall:.2f} | {' | '.join(ratios)} |", flush=True
        )

    row("`argrecon enrich`, cold cache", len(steps), first.wall, first.cpu)
    runtimes = plain_runtimes(settings)
    sample = evenly(steps, options.batched)
    row("`transformers`, batched", len(sample), *time_steps([sample], settings, runtimes))
    sample = evenly(steps, options.single)
    row("`transformers`, a relation at a time", len(sample), *time_steps([[s] for s in sample], settings, runtimes))
    print(
        f"\nPeak memory is {first.megabytes:,.0f} MB, and the cache takes {size / len(steps) / 1000:.0f} kB a relation."
    )
    print(f"The repeated run takes {again.wall:.1f} s, {again.wall / first.wall:.1%} of the first.")


if __name__ == "__main__":
    main()
