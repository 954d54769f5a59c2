"""Chooses the generator: a model on this machine, or one behind an endpoint."""

from pathlib import Path

from argrecon.neural.cache import Cache
from argrecon.neural.endpoint import EndpointGenerator
from argrecon.neural.generator import LocalGenerator
from argrecon.neural.loading import Checkpoint
from argrecon.neural.protocols import Generator


def generator_for(model: str | Path, *, endpoint: str | None, cache: Cache) -> Generator:
    """``model`` is a hub name or a folder; with an ``endpoint``, it is the name that the server knows it by."""
    if endpoint is None:
        return LocalGenerator(Checkpoint(model, "--generator"), cache)
    return EndpointGenerator(endpoint, str(model), cache)
