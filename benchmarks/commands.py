"""Time every command and its Python call on a small and a large input, with peak memory and the time of each stage.

    python benchmarks/commands.py [COMMAND...] [--data ../shared/data] [--texts 10] [--copies 2000]

Each row is one process with a cold cache, start-up included. A large input is some Microtexts where models are run, and
else many copies of the enriched example. "first" times the preparation of the models, and "files" how a run grows.
"""

import argparse
import json
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from processes import ARGRECON, cold_cache, measure

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "examples" / "night-trains.argdown"
COMMANDS = ["enrich", "check", "verify", "parse", "convert", "score", "extensions", "explain", "formats"]
STAGES = Counter()  # CPU seconds


@contextmanager
def stage(name):
    """Time what is inside, less any stage within it."""
    start = time.process_time() - STAGES.total()
    yield
    STAGES[name] += time.process_time() - STAGES.total() - start


def time_the_models():
    from argrecon.neural.roles import embedder, generator, judge, parser

    for name, model, method, loader in (
        ("generator", generator.LocalGenerator, "complete", "_loaded"),
        ("judge", judge.LocalJudge, "ask", "_loaded"),
        ("embedder", embedder.LocalEmbedder, "embed", "_loaded"),
        ("parser", parser.CachedParser, "parse", "_parser"),
    ):
        setattr(model, method, stage(name)(getattr(model, method)))
        getattr(model, loader).func = stage("loading")(getattr(model, loader).func)


def call(command, source, output, judge):
    """Do in Python what the command does, and print its stages."""
    with stage("import"):
        import argrecon

        if command in ("enrich", "check", "verify"):
            time_the_models()
    with stage("read"):
        if command in ("parse", "verify"):
            items = source.read_text().splitlines()
        else:
            items = [argrecon.read(file) for file in (sorted(source.iterdir()) if source.is_dir() else [source])]
    with stage("work"):
        match command:
            case "enrich":
                argrecon.enrich(items, judge=judge)
            case "check":
                from argrecon.lint import check

                list(map(check, argrecon.enrich(items, judge=judge)))
            case "verify":
                argrecon.verify([json.loads(line)["claim"] for line in items])
            case "parse":
                from argrecon.amr import load_parser
                from argrecon.logic.translation import translate

                list(map(translate, load_parser().parse(items)))
            case "explain":
                from argrecon.model import relations
                from argrecon.reconstruct.explain import explain

                [explain(graph, relation) for graph in items for relation in relations(graph)]
            case "score" | "extensions":
                list(map(getattr(argrecon, command), items))
    if command in ("enrich", "convert", "score"):
        with stage("write"):
            for number, graph in enumerate(items):
                argrecon.write(graph, output / f"{number}.json")
    print(", ".join(f"{name} {seconds:.2f}" for name, seconds in STAGES.items() if seconds >= 0.005))


def write_copies(source, target, count):
    """Join copies of an AIF map into one. It is streamed, since a child starts at our peak memory."""
    document = json.loads(source.read_bytes())
    with target.open("w") as file:
        for opening, part in ('{"nodes": [', "nodes"), ('], "edges": [', "edges"):
            file.write(opening)
            for copy in range(count):
                items = ({k: f"{v}-{copy}" if k.endswith("ID") else v for k, v in i.items()} for i in document[part])
                file.write("," * bool(copy) + ",".join(map(json.dumps, items)))
        file.write('], "argrecon": {"version": 1, "nodes": {')
        notes = {node: json.dumps(data) for node, data in document["argrecon"]["nodes"].items()}
        for copy in range(count):
            file.write("," * bool(copy) + ",".join(f'"{node}-{copy}": {data}' for node, data in notes.items()))
        file.write("}}}")


def inputs(command, work, options):
    """Return the small and the large input, by their descriptions."""
    if command in ("enrich", "check"):
        (folder := work / command).mkdir()
        for file in sorted((options.data / "microtexts" / "part1-en").glob("*.xml"))[: options.texts]:
            (folder / file.name).write_bytes(file.read_bytes())
        return {"7 relations": EXAMPLE, f"{options.texts} Microtexts": folder}
    if command in ("verify", "parse"):
        rows = (options.data / "claims" / "averitec-dev.jsonl").read_text().splitlines()
        claims = list(dict.fromkeys(" ".join(json.loads(row)["claim"].split()) for row in rows))
        lines = (
            claims if command == "parse" else [json.dumps({"claim": claim}) for claim in claims[: 2 * options.texts]]
        )
        files = {count: work / f"{count}.{'txt' if command == 'parse' else 'jsonl'}" for count in (1, len(lines))}
        for count, file in files.items():
            file.write_text("\n".join(lines[:count]))
        return {f"{count} claim{'s' * (count > 1)}": file for count, file in files.items()}
    small, large = work / "small.json", work / "large.json"
    if not small.exists():
        measure([ARGRECON, "enrich", EXAMPLE, "-o", small, *options.models], work / "warm")
        write_copies(small, large, options.copies)
    return {"7 relations": small, f"{7 * options.copies:,} relations": large}


def rows(command, work, options):
    """Yield each row's call, input, usage and stages."""
    enrich = [ARGRECON, "enrich", *options.models, "-o", f"{work}/out/"]
    if command == "formats":
        yield "`formats`", "", measure([ARGRECON, "formats"], work), ""
    elif command == "first":
        yield "`enrich`, preparing the models", "7 relations", measure([*enrich, EXAMPLE], work / "empty"), ""
    elif command == "files":
        measure([*enrich, EXAMPLE], work / "warm")
        for count in options.copies // 10, options.copies:
            (folder := work / f"files-{count}").mkdir()
            for number in range(count):
                (folder / f"{number}.argdown").write_bytes(EXAMPLE.read_bytes())
            yield "`enrich`, from the cache", f"{count:,} files", measure([*enrich, folder], work / "warm"), ""
    else:
        more = options.models * (command in ("enrich", "check"))
        more += ["-o", f"{work}/out/"] * (command in ("enrich", "convert", "score"))
        for name, source in inputs(command, work, options).items():
            usage = measure(
                [ARGRECON, command, source, *more], cold_cache(work), (0, 1) if command == "check" else (0,)
            )
            yield f"`{command}`", name, usage, ""
            python = [sys.executable, __file__, command, *options.models, "--call", source, work / "out"]
            usage = measure(python, cold_cache(work))
            yield "in Python", name, usage, usage.output.splitlines()[-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("commands", nargs="*", metavar="COMMAND", default=["first", *COMMANDS, "files"])
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data")
    parser.add_argument("--texts", type=int, default=10)
    parser.add_argument("--copies", type=int, default=2000)
    parser.add_argument("--judge")
    parser.add_argument("--call", nargs=2, type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.call:
        call(*options.commands, *options.call, options.judge)
        return
    options.models = [f"--judge={options.judge}"] if options.judge else []
    print("| Call | Input | Wall | CPU | Peak memory | Stages, in CPU seconds |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        cold_cache(work := Path(name)).rename(work / "warm")
        for command in options.commands:
            for row in rows(command, work, options):
                print("|", " | ".join(map(str, row)), "|", flush=True)


if __name__ == "__main__":
    main()
