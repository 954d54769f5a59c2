import subprocess
import sys

import pytest

from argrecon.errors import ArgreconError
from argrecon.neural.cache import Cache


@pytest.fixture
def computed(tmp_path, monkeypatch):
    monkeypatch.setenv("ARGRECON_CACHE", str(tmp_path))
    return []


def lengths(cache, model, items, computed):
    return cache.map(model, lambda batch: computed.extend(batch) or [len(item) for item in batch], items, "test", 2)


def test_each_text_goes_through_each_model_once(computed):
    assert lengths(Cache(), "model", ["ccc", "a", "ccc", "bb"], computed) == [3, 1, 3, 2]
    assert lengths(Cache(), "model", ["bb", "dddd"], computed) == [2, 4]
    assert lengths(Cache(), "another", ["a"], computed) == [1]
    assert computed == ["a", "bb", "ccc", "dddd", "a"]


def test_without_the_cache_nothing_is_stored(computed, tmp_path):
    assert lengths(Cache(on_disk=False), "model", ["a", "a"], computed) == [1, 1]
    assert (computed, list(tmp_path.iterdir())) == (["a"], [])


def test_a_damaged_cache_is_named(computed, tmp_path):
    (tmp_path / "answers.sqlite").write_text("not a database, though long enough to be taken for one")
    with pytest.raises(ArgreconError, match="answers.sqlite.*--no-cache"):
        lengths(Cache(), "model", ["a"], computed)


def test_what_was_done_before_a_failure_is_kept(computed):
    def failing(batch):
        return [len(item) / (4 - len(item)) for item in batch]

    with pytest.raises(ZeroDivisionError):
        Cache().map("model", failing, ["a", "bb", "ccc", "dddd"], "test", 2)
    lengths(Cache(), "model", ["a", "bb", "ccc", "dddd"], computed)
    assert computed == ["ccc", "dddd"]


def test_memory_holds_only_recent_answers(computed, monkeypatch):
    monkeypatch.setattr("argrecon.neural.cache.RECENT", 2)
    cache = Cache(on_disk=False)
    assert lengths(cache, "model", ["a", "bb", "ccc"], computed) == lengths(
        cache, "model", ["a", "bb", "ccc"], computed
    )
    assert computed == ["a", "bb", "ccc", "a"]


def test_several_runs_share_a_cache(computed):
    script = """
from argrecon.neural.cache import Cache
items = ["x" * length for length in range(200)]
assert Cache().map("model", lambda batch: list(map(len, batch)), items, "test", 2) == list(range(200))
"""
    runs = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(3)]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert (lengths(Cache(), "model", ["x" * 199], computed), computed) == ([199], [])
