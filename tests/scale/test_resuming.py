"""Whole runs of the command, repeated, edited and stopped."""

import json
import os
import resource
import signal
import subprocess
import sys
from collections import Counter
from functools import partial

import pytest
from click.testing import CliRunner

import argrecon
from argrecon.cli import main
from argrecon.model import relations
from argrecon.reconstruct import enricher

IN_FLIGHT = 2


def run(arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr


def test_a_repeated_run_loads_no_model(arguments, endpoint, tmp_path, contents):
    """Even with other settings, which ask for new results from the models' old answers."""
    run(arguments(tmp_path / "first"))
    endpoint.calls.clear()
    script = f"""
import sys
from argrecon.cli import main
for arguments in {[arguments(tmp_path / "again"), arguments(tmp_path / "other", "--steps=2")]}:
    try:
        main(arguments)
    except SystemExit as status:
        assert status.code == 0
assert not {{"torch", "transformers", "openai"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    assert contents(tmp_path / "again") == contents(tmp_path / "first") and not endpoint.calls


def test_prepared_models_need_no_torch_and_send_no_telemetry(arguments, tmp_path):
    run(arguments(tmp_path / "first"))
    script = f"""
import os, sys
from argrecon.cli import main
try:
    main({arguments(tmp_path / "again", "--no-cache", "--runtime=int8")})
except SystemExit as status:
    assert status.code == 0
assert "onnxruntime" in sys.modules and os.environ["ORT_DISABLE_TELEMETRY"] == "1"
assert not {{"torch", "transformers"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True, env=os.environ | {"ORT_DISABLE_TELEMETRY": "0"})


def test_after_an_edit_only_its_relation_is_redone(arguments, corpus, endpoint, tmp_path, monkeypatch):
    run(arguments(tmp_path / "out"))
    endpoint.calls.clear()
    file = corpus / "town-parks.argdown"
    file.write_text(file.read_text().replace("richer", "healthier"))
    redone, reconstruct = [], enricher.Enricher.reconstruct
    monkeypatch.setattr(enricher.Enricher, "reconstruct", lambda self, s: redone.extend(s) or reconstruct(self, s))
    run(arguments(tmp_path / "out"))
    assert endpoint.calls and all("healthier" in prompt for prompt, _ in endpoint.calls)
    assert 1 <= len(redone) <= 2  # the next statement has the edited one as its context


def test_results_do_not_depend_on_the_other_maps(corpus, settings):
    files = sorted(corpus.iterdir())
    together = argrecon.enrich([argrecon.read(file) for file in files], **settings, cache=False)[3]
    alone = argrecon.read(files[3])
    enricher.Enricher(enricher.Settings(**settings, cache=False))([alone])
    for relation in relations(alone):
        ours, theirs = (graph.nodes[relation]["reconstruction"] for graph in (alone, together))
        assert (ours["status"], ours["assumed"]) == (theirs["status"], theirs["assumed"])
        assert ours["plausibility"] == pytest.approx(theirs["plausibility"], abs=0.0011)


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the file size of a running process")
def test_a_run_that_is_stopped_in_every_way_is_finished_by_the_next(
    arguments, program, endpoint, tmp_path, cache, contents, monkeypatch
):
    output = tmp_path / "out"
    run(arguments(tmp_path / "whole", "--no-cache"))
    needed = set(endpoint.calls)
    endpoint.calls.clear()
    monkeypatch.setenv("ARGRECON_CONCURRENCY", str(IN_FLIGHT))

    def stopped(action):
        enough = len(endpoint.calls) + len(needed) // 5
        endpoint.before = lambda: action(process) if len(endpoint.calls) >= enough else None
        heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore Ctrl-C
        process = subprocess.Popen([program, *arguments(output)], stderr=subprocess.PIPE, text=True, preexec_fn=heed)
        message = process.communicate(timeout=120)[1]
        assert not output.exists() and len(message.splitlines()) <= 1, message
        return process.returncode, message

    def interrupt(process):
        endpoint.before = lambda: None
        process.send_signal(signal.SIGINT)

    def fill_the_disk(process):
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, [(cache / "answers.sqlite").stat().st_size] * 2)

    assert stopped(lambda process: process.kill()) == (-signal.SIGKILL, "")
    assert stopped(interrupt) == (130, "")
    assert "503" in stopped(lambda process: (503, "{}"))[1]
    assert "has room" in stopped(fill_the_disk)[1]
    endpoint.before = lambda: None
    run(arguments(output))
    assert contents(output) == contents(tmp_path / "whole")
    assert set(endpoint.calls) == needed and len(endpoint.calls) <= len(needed) + 3 * 3 * IN_FLIGHT
    assert sorted(file.name for file in cache.iterdir()) == ["answers.sqlite", "models"]


def test_a_table_in_the_making_has_no_name(arguments, endpoint, tmp_path, monkeypatch):
    """So a kill leaves nothing of it behind."""
    monkeypatch.setattr(enricher, "CHUNK", 6)
    (folder := tmp_path / "out").mkdir()
    seen = []
    endpoint.before = lambda: seen.extend(folder.iterdir())
    run(arguments(folder / "all.jsonl"))
    documents = Counter(json.loads(line)["document"] for line in (folder / "all.jsonl").read_text().splitlines())
    assert not seen and list(documents.values()) == [3] * 8
