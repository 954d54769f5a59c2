"""Ctrl-C ends a command without a traceback, wherever it comes."""

import random
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no way to send Ctrl-C to one process")

START = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); import argrecon_command\n"
WHILE_IMPORTING = """
import sys
sys.addaudithook(lambda event, about: event == "import" and about[0] == {!r} and signal.raise_signal(signal.SIGINT))
"""
WHILE_SOLVING = """
import os, threading
from pysat.solvers import Minisat22
solve = Minisat22.solve_limited
def solve_until_interrupted(solver, *arguments, **options):
    Minisat22.solve_limited = solve
    solver.conf_budget(50_000)
    threading.Timer(0.02, os.kill, [os.getpid(), signal.SIGINT]).start()
    return solve(solver, *arguments, **options)
Minisat22.solve_limited = solve_until_interrupted
"""


def run(setup, *arguments):
    command = [sys.executable, "-c", f"{START}{setup}\nargrecon_command.main()", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("module", ["networkx", "click", "argrecon_adapters.common.json"])
def test_while_the_command_starts(module):
    result = run(WHILE_IMPORTING.format(module), "formats")
    assert (result.returncode in (130, -signal.SIGINT), result.stdout, result.stderr) == (True, "", "")


def test_inside_the_solver(tmp_path):
    rng = random.Random(0)
    attacks = "".join(f"{rng.randint(1, 1000)} {rng.randint(1, 1000)}\n" for _ in range(20_000))
    (file := tmp_path / "hard.i23").write_text(f"p af 1000\n{attacks}")
    result = run(WHILE_SOLVING, "extensions", str(file), "--semantics", "stable")
    assert (result.returncode, result.stdout, "Traceback" in result.stderr) == (130, "", False)
