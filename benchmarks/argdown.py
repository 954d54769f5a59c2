"""Time Argdown in and out, each command in a process of its own, beside the official parser.

    python benchmarks/argdown.py [--runs 3] [--official "argdown json {} --stdout"]

Without --official, the peer is the parser in tests/peers, which starts faster than the official command does.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

PEER = Path(__file__).parents[1] / "tests" / "peers" / "argdown.js"
READ = "import sys, argrecon; argrecon.read(sys.argv[1])"
SIGNS = "+-"


def trees(statements: int) -> str:
    """Return pro and con trees of ten titled statements each."""
    lines = []
    for number in range(statements):
        depth = (0, 1, 2, 2, 1, 2, 3, 1, 2, 2)[number % 10]
        marker = f"{'  ' * depth}{SIGNS[number % 2]} " if depth else "\n"
        lines.append(f"{marker}[S{number}]: Statement {number} says something, in about as many words as most do.")
    return "\n".join(lines)


def structures(statements: int) -> str:
    """Return arguments of three premises and a conclusion each, with data on the inference lines."""
    return "\n\n".join(
        f"<A{n}>\n\n(1) [C{n}]\n(2) A premise with *emphasis*, number {n}.\n(3) Another premise. #tag\n"
        f"-- Modus ponens {{uses: [1, 2, 3]}} --\n(4) [C{n + 1}]: Conclusion {n} follows."
        for n in range(statements // 3)
    )


def chain(relations: int) -> str:
    """Return an AIF map in which each statement attacks the one before."""
    nodes = [{"nodeID": f"s{n}", "type": "I", "text": f"Statement {n}."} for n in range(relations + 1)]
    nodes += [{"nodeID": f"r{n}", "type": "CA"} for n in range(relations)]
    pairs = [pair for n in range(relations) for pair in ((f"s{n + 1}", f"r{n}"), (f"r{n}", f"s{n}"))]
    return json.dumps({"nodes": nodes, "edges": [{"fromID": start, "toID": end} for start, end in pairs]})


def measure(label: str, command: Sequence[str | Path], runs: int, stdin: Path | str = os.devnull) -> None:
    """Print the least CPU time of some runs, which other work on the machine disturbs less than wall time."""
    results = []
    for _ in range(runs):
        with Path(stdin).open("rb") as source:
            process = subprocess.Popen(command, stdin=source, stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{label} failed")
        results.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024))
    print("{:<52}{:6.2f} s CPU{:6} MB".format(label, *min(results)), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--official", help="the official command, with {} for the file")
    parser.add_argument("--chain", type=int, default=100_000, help="its length, or 0 to leave it out")
    options = parser.parse_args()
    convert = [str(Path(sys.executable).with_name("argrecon")), "convert"]
    with tempfile.TemporaryDirectory() as folder:
        file, listed, aif = (Path(folder, name) for name in ("map.argdown", "texts.json", "chain.json"))
        for make in (trees, structures):
            name, text = f"20,000 statements in {make.__name__}", make(20_000)
            file.write_text(text)
            listed.write_text(json.dumps([text]))
            official = [part.replace("{}", str(file)) for part in shlex.split(options.official or "")]
            measure(f"{name}: official", official or ["node", str(PEER)], options.runs, listed)
            measure(f"{name}: read", [sys.executable, "-c", READ, file], options.runs)
            measure(f"{name}: convert to AIF", [*convert, file, "--to", "aif"], options.runs)
        if options.chain:
            aif.write_text(chain(options.chain))
            file.unlink()
            measure(f"chain of {options.chain:,}: AIF to Argdown", [*convert, aif, "-o", file], 1)
            measure(f"chain of {options.chain:,}: Argdown to AIF", [*convert, file, "--to", "aif"], 1)


if __name__ == "__main__":
    main()
