"""Time `argrecon convert` beside arguebuf, which has an environment of its own.

    python benchmarks/convert.py --data ../shared/data --arguebuf tests/peers/.venv/bin/python
    python benchmarks/convert.py --chain xaif turtle

Each figure is the least CPU time (user and system) of several whole processes, start-up included, and the peak memory.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ARGRECON = str(Path(sys.executable).with_name("argrecon"))
STATEMENTS = 100_000
COPIES = 40
ARGUEBUF_CONVERT = """
import pathlib, sys, arguebuf
source, target = map(pathlib.Path, sys.argv[1:])
for number, file in enumerate(sorted(source.rglob("*.*")) if source.is_dir() else [source]):
    with (target / f"{number}.json").open("w") as output:
        arguebuf.dump.json(arguebuf.load.file(file), output, arguebuf.dump.Config(format=arguebuf.dump.Format.AIF))
"""


def measure(command: list[str], runs: int) -> tuple[float, float]:
    """Return seconds and megabytes. OUT in the command stands for a new folder."""
    results = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as folder:
            arguments = [folder if part == "OUT" else part for part in command]
            process = subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"failed: {command}")
        results.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(results)


def write_map(path: Path, *, chain: bool) -> None:
    """Write a random tree, or one chain, as AIFdb would. It is streamed, since a child inherits our peak memory."""
    rng, stamp = random.Random(0), "2024-01-01 12:00:00"
    with path.open("w") as file:
        file.write('{"locutions": [], "nodes": [')
        for n in range(2 * STATEMENTS - 1):
            kind, text = ("RA", "Default Inference") if n % 2 else ("I", f"Statement {n} says something about ferries.")
            file.write("," * bool(n) + json.dumps({"nodeID": str(n), "text": text, "type": kind, "timestamp": stamp}))
        file.write('], "edges": [')
        for n in range(1, 2 * STATEMENTS - 1):
            target = 2 * rng.randrange((n + 1) // 2) if n % 2 and not chain else n - 1
            edge = {"edgeID": str(n), "fromID": str(n), "toID": str(target), "formEdgeID": None}
            file.write("," * (n > 1) + json.dumps(edge))
        file.write("]}")


def compare(name: str, ours: list[str], theirs: list[str], runs: int) -> None:
    (seconds, memory), (their_seconds, their_memory) = measure(ours, runs), measure(theirs, runs)
    cells = [name, f"{seconds:.2f} s, {memory:.0f} MB", f"{their_seconds:.2f} s, {their_memory:.0f} MB"]
    print("|", " | ".join([*cells, f"{their_seconds / seconds:.1f}"]), "|", flush=True)


def side_by_side(data: Path, peer: str, work: Path, runs: int) -> None:
    small = [file for file in (data / "formats/aif").glob("araucaria-*.json") if "merged" not in file.name]
    (work / "small").mkdir()
    for number, file in enumerate(small * COPIES):  # arguebuf takes a file for AIF only if it has locutions
        (work / f"small/{number}.json").write_text(json.dumps(json.loads(file.read_bytes()) | {"locutions": []}))
    for folder in (data / "microtexts").glob("part*"):
        shutil.copytree(folder, work / "microtexts" / folder.name)
    write_map(large := work / "large.json", chain=False)

    print("| Input | argrecon | The other | Times as fast |\n|---|---|---|---|")
    for name, source, count in (
        (f"{len(small) * COPIES} small AIF files to AIF", work / "small", runs),
        ("The Microtexts to AIF", work / "microtexts", runs),
        (f"{STATEMENTS:,} statements, AIF to AIF", large, 1),
    ):
        ours = [ARGRECON, "convert", str(source), "--to", "aif", "-o", "OUT"]
        compare(name, ours, [peer, "-c", ARGUEBUF_CONVERT, str(source), "OUT"], count)
    ours = [sys.executable, "-c", f"import argrecon; argrecon.read({str(large)!r})"]
    compare("The same, only read", ours, [peer, "-c", f"import arguebuf; arguebuf.load.file({str(large)!r})"], 1)
    ours = [ARGRECON, "convert", str(small[0])]
    compare("One small file, beside `import networkx`", ours, [sys.executable, "-c", "import networkx"], 3 * runs)


def chain(formats: list[str], work: Path) -> None:
    write_map(source := work / "chain.json", chain=True)
    print("| Format | From AIF | Back to AIF |\n|---|---|---|")
    for format in formats:
        there = measure([ARGRECON, "convert", str(source), "--to", format, "-o", f"{work}/there"], 1)
        back = measure([ARGRECON, "convert", f"{work}/there", "--to", "aif", "-o", f"{work}/back"], 1)
        print(f"| `{format}` |", " | ".join(f"{s:.1f} s, {mb:.0f} MB" for s, mb in (there, back)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--arguebuf", metavar="PYTHON", default="tests/peers/.venv/bin/python")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--chain", nargs="+", metavar="FORMAT", help="instead, time a deep chain through these formats")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.chain:
            chain(options.chain, Path(folder))
        else:
            side_by_side(options.data, options.arguebuf, Path(folder), options.runs)


if __name__ == "__main__":
    main()
