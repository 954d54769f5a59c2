"""What ``verify`` adds to the usual models: its own generator, and the base scores."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from argrecon.neural.choice import ModelChoice
from argrecon.neural.models import ARGUER, SCORER, Models
from argrecon.neural.protocols import Generator
from argrecon.neural.store.answers import Cache
from argrecon.neural.store.checkpoint import Checkpoint, is_adapter
from argrecon.strength.verdict import Thresholds
from argrecon.verification.scorers import ConstantScorer, EvidenceScorer, PromptedScorer, Scorer, TrainedScorer
from argrecon.verification.settings import VerifySettings


class Scorers(NamedTuple):
    written: Scorer
    evidence: EvidenceScorer
    fitted: Thresholds


def arguing_models(choice: ModelChoice) -> Models:
    """Evidence may be long and confidential, so its vectors are never kept on disk."""
    embedder = Models.of(replace(choice, cache=False)).embedder
    return replace(Models.of(choice, generator=ARGUER), embedder=embedder)


def scorers_for(settings: VerifySettings) -> Scorers:
    trained = TrainedScorer(settings.scorer or SCORER, Cache(on_disk=settings.cache), settings.runtime)
    written: Scorer = trained
    if settings.scores != "trained":
        written = PromptedScorer(untuned_generator(settings)) if settings.scores == "prompted" else ConstantScorer()
    return Scorers(written, trained, trained.fitted)


def untuned_generator(choice: ModelChoice) -> Generator:
    """Return the generator without its adapter, which knows one question only."""
    name = choice.generator or ARGUER
    if choice.endpoint is None and is_adapter(Path(name)):
        name = Checkpoint(name, "--generator").base
    return Models.of(replace(choice, generator=name)).generator
