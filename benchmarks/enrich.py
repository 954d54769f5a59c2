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
from unittest.mock import patch

from processes import ARGRECON, cold_cache, measure

import argrecon
from argrecon.model import relations
from argrecon.neural.store.hub import PARSER_BASE
from argrecon.reconstruct.enricher import Enricher
from argrecon.reconstruct.models import models_for
from argrecon.reconstruct.settings import Settings
from argrecon.reconstruct.steps import StepReader


def time_steps(batches, settings):
    """Return the wall and the CPU seconds on transformers, with DeBERTa as it comes."""
    models = models_for(replace(settings, cache=False, runtime="transformers", embedder=PARSER_BASE))
    assert models.generator._loaded and models.judge._loaded and models.embedder._loaded
    wall, cpu = time.perf_counter(), time.process_time()
    with patch("argrecon.neural.runtimes.transformers.classification._narrow_positions"):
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
    sample = evenly(steps, options.batched)
    row("`transformers`, batched", len(sample), *time_steps([sample], settings))
    sample = evenly(steps, options.single)
    row("`transformers`, a relation at a time", len(sample), *time_steps([[s] for s in sample], settings))
    print(
        f"\nPeak memory is {first.megabytes:,.0f} MB, and the cache takes {size / len(steps) / 1000:.0f} kB a relation."
    )
    print(f"The repeated run takes {again.wall:.1f} s, {again.wall / first.wall:.1%} of the first.")


if __name__ == "__main__":
    main()
