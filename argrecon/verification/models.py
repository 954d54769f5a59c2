"""The models of a run. Each is downloaded and loaded only when it is first used."""

from dataclasses import dataclass
from pathlib import Path

from argrecon.neural.cache import Cache
from argrecon.neural.choose import generator_for
from argrecon.neural.embedder import LocalEmbedder
from argrecon.neural.hub import WEIGHTS, base_of
from argrecon.neural.loading import Checkpoint
from argrecon.neural.protocols import Embedder, Generator
from argrecon.strength.verdict import Thresholds
from argrecon.verification.scorers import ConstantScorer, EvidenceScorer, PromptedScorer, Scorer, TrainedScorer
from argrecon.verification.settings import Settings

ARGUER, SCORER = WEIGHTS / "arguer", WEIGHTS / "scorer"
EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"


@dataclass(frozen=True)
class Models:
    generator: Generator
    scorer: Scorer
    evidence: EvidenceScorer
    embedder: Embedder
    fitted: Thresholds


def models_for(settings: Settings) -> Models:
    cache = Cache(on_disk=settings.cache)
    trained = TrainedScorer(settings.scorer or SCORER, cache)
    scorer: Scorer = trained
    if settings.scores != "trained":
        scorer = PromptedScorer(untuned_generator(settings)) if settings.scores == "prompted" else ConstantScorer()
    return Models(
        generator=arguer_for(settings),
        scorer=scorer,
        evidence=trained,
        embedder=LocalEmbedder(Checkpoint(settings.embedder or EMBEDDER, "--embedder")),
        fitted=trained.fitted,
    )


def arguer_for(settings: Settings) -> Generator:
    return generator_for(settings.generator or ARGUER, endpoint=settings.endpoint, cache=Cache(on_disk=settings.cache))


def untuned_generator(settings: Settings) -> Generator:
    """Return the generator without its adapter, which knows one question only."""
    name = settings.generator or ARGUER
    base = None if settings.endpoint else base_of(Path(name))
    return generator_for(base or name, endpoint=settings.endpoint, cache=Cache(on_disk=settings.cache))
