import json

import numpy as np
import pytest
from click.testing import CliRunner

from argrecon import verification
from argrecon.cli import main
from argrecon.neural.models import Models
from argrecon.strength.verdict import Thresholds
from argrecon.verification import verifier
from argrecon.verification.models import Scorers


class Fakes:
    """Argues from a script. A text's score is the number in its last brackets."""

    def __init__(self):
        self.script = {"Bats are blind.": {"support": ["They hunt by sound (0.2)"], "attack": ["They have eyes (0.9)"]}}

    def complete(self, requests, count=1):
        claims = (request.prompt.removeprefix("Claim: ").removesuffix("\nArguments:") for request in requests)
        return [[json.dumps(self.script.get(claim, {"support": [], "attack": []}))] for claim in claims]

    def weigh(self, arguments):
        return self.bearing(arguments)

    def bearing(self, pairs):
        return [float(text.rpartition("(")[2].rstrip(").")) if "(" in text else 0.0 for text, *_ in pairs]

    def embed(self, texts):
        return np.array([["bridge" in text, "bridge" not in text] for text in texts], np.float32)


@pytest.fixture
def fakes(monkeypatch):
    fake = Fakes()
    monkeypatch.setattr(verifier, "arguing_models", lambda _: Models(fake, fake, fake, fake))
    monkeypatch.setattr(verifier, "scorers_for", lambda _: Scorers(fake, fake, Thresholds(0.45, 0.55)))
    verification._verifier.cache_clear()
    yield fake
    verification._verifier.cache_clear()


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, **options: CliRunner().invoke(main, arguments, catch_exceptions=False, **options)
