import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from argrecon.neural.store.answers import Cache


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


def test_a_damaged_cache_is_started_again(computed, tmp_path, capsys):
    (tmp_path / "answers.sqlite").write_text("not a database, though long enough to be taken for one")
    assert lengths(Cache(), "model", ["a"], computed) == lengths(Cache(), "model", ["a"], computed) == [1]
    assert computed == ["a"] and "damaged" in capsys.readouterr().err


@pytest.mark.parametrize("damage", ["'7'", "'[1, '", "x'ff00'", "NULL"])
def test_a_damaged_answer_is_worked_out_again(computed, tmp_path, damage):
    lengths(Cache(), "model", ["a", "bb"], computed)
    with closing(sqlite3.connect(tmp_path / "answers.sqlite")) as database, database:
        database.execute(f"UPDATE checked SET value = {damage} WHERE value = '1'")
    for _ in range(2):
        assert lengths(Cache(), "model", ["a", "bb"], computed) == [1, 2]
    assert computed == ["a", "bb", "a"]


def test_what_was_done_before_a_failure_is_kept(computed):
    def failing(batch):
        return [len(item) / (4 - len(item)) for item in batch]

    with pytest.raises(ZeroDivisionError):
        Cache().map("model", failing, ["a", "bb", "ccc", "dddd"], "test", 2)
    lengths(Cache(), "model", ["a", "bb", "ccc", "dddd"], computed)
    assert computed == ["ccc", "dddd"]


def test_memory_holds_only_recent_answers(computed, monkeypatch):
    monkeypatch.setattr("argrecon.neural.store.answers.RECENT", 2)
    cache = Cache(on_disk=False)
    assert lengths(cache, "model", ["a", "bb", "ccc"], computed) == lengths(
        cache, "model", ["a", "bb", "ccc"], computed
    )
    assert computed == ["a", "bb", "ccc", "a"]


def test_several_runs_share_a_cache(computed):
    script = """
from argrecon.neural.store.answers import Cache
items = ["x" * length for length in range(200)]
assert Cache().map("model", lambda batch: list(map(len, batch)), items, "test", 2) == list(range(200))
"""
    runs = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(3)]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert (lengths(Cache(), "model", ["x" * 199], computed), computed) == ([199], [])
