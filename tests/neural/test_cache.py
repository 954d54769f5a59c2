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
