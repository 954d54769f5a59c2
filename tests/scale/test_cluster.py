"""A real Dask scheduler on loopback, with two worker processes."""

import os
import signal
import threading

import pytest
from click.testing import CliRunner
from distributed import Client, LocalCluster

from argrecon.cli import main
from argrecon.errors import ArgreconError
from argrecon.reconstruct import cluster, enricher
from argrecon.reconstruct.settings import Settings


@pytest.fixture(scope="module")
def dask(tmp_path_factory, prepared):
    folder = tmp_path_factory.mktemp("workers")
    (folder / "models").symlink_to(prepared)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "env": {"ARGRECON_CACHE": str(folder)}}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, worker_dashboard_address="127.0.0.1:0", **options) as local,
        Client(local, set_as_default=False) as client,
    ):
        yield client


def run(arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    return result.exit_code, result.stderr


def test_two_workers_give_the_local_result_and_load_the_models_once(dask, arguments, tmp_path, contents, monkeypatch):
    monkeypatch.setattr(enricher, "CHUNK", 6)
    monkeypatch.setattr(cluster, "SMALLEST_TASK", 3)
    assert run(arguments(tmp_path / "local", "--no-cache"))[0] == 0
    assert run(arguments(tmp_path / "spread", f"--scheduler={dask.scheduler.address}"))[0] == 0
    assert contents(tmp_path / "spread") == contents(tmp_path / "local")
    uses = dask.run(lambda: cluster._models.cache_info()[:2]).values()
    assert [misses for _, misses in uses] == [1, 1] and sum(hits + misses for hits, misses in uses) == 8


def test_a_lost_workers_relations_go_to_the_other(dask, arguments, endpoint, tmp_path, contents, monkeypatch):
    monkeypatch.setattr(cluster, "SMALLEST_TASK", 3)
    victim, once = min(dask.run(os.getpid).values()), threading.Lock()
    endpoint.before = lambda: (
        os.kill(victim, signal.SIGKILL) if len(endpoint.calls) > 20 and once.acquire(False) else None
    )
    assert run(arguments(tmp_path / "spread", f"--scheduler={dask.scheduler.address}"))[0] == 0
    endpoint.calls.clear()
    assert run(arguments(tmp_path / "again"))[0] == 0
    assert once.locked() and not endpoint.calls  # the results are in this machine's cache
    assert run(arguments(tmp_path / "local", "--no-cache"))[0] == 0
    assert contents(tmp_path / "spread") == contents(tmp_path / "local")


def test_a_workers_error_is_one_line(dask, arguments, endpoint, tmp_path):
    endpoint.before = lambda: (401, "{}")
    status, message = run(arguments(tmp_path / "out", f"--scheduler={dask.scheduler.address}"))
    assert (status, len(message.splitlines())) == (1, 1) and "ARGRECON_API_KEY" in message


def test_a_worker_with_other_code_or_models_is_refused(dask, arguments, tmp_path, monkeypatch):
    monkeypatch.setattr(enricher, "identity", lambda *_: "an older release")
    status, message = run(arguments(tmp_path / "out", f"--scheduler={dask.scheduler.address}"))
    assert status == 1 and "another release" in message


def test_an_absent_scheduler_is_named(free_port, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with pytest.raises(ArgreconError, match="no Dask scheduler answers"):
        enricher.Enricher(Settings(scheduler=f"tcp://127.0.0.1:{free_port}")).appetite()
