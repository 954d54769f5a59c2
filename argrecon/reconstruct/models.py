"""The models that each method uses, and all that its results depend on."""

from pathlib import Path

from argrecon.neural.models import Models
from argrecon.neural.store.fingerprints import digest, fingerprint
from argrecon.neural.store.hub import PAPER_JUDGE, SMALL_GENERATOR
from argrecon.reconstruct.settings import Settings

_ENGINE = ("amr", "language", "logic", "neural", "reconstruct")  # the packages that turn a step into a result


def models_for(settings: Settings) -> Models:
    if settings.method == "paper":  # it tunes no model
        return Models.of(settings, generator=SMALL_GENERATOR, judge=PAPER_JUDGE)
    return Models.of(settings)


def revisions(settings: Settings, models: Models) -> dict[str, str]:
    """Name each model that a run with these settings uses, by its role."""
    writing, parsing = ["generator"] * settings.generate, ["parser"] * (settings.method == "paper")
    return models.revisions(*writing, "judge", "embedder", *parsing)


def identity(settings: Settings, models: Models) -> str:
    """Name all that a step's result depends on: the settings, the models' revisions and the code."""
    code = Path(__file__).parents[1]
    return digest(
        [settings.method, settings.steps, settings.match_threshold, settings.conflict_threshold],
        [settings.runtime, settings.endpoint, settings.endpoint_fields, revisions(settings, models)],
        [fingerprint(*(code / package for package in _ENGINE), pattern="**/*.py"), fingerprint(code, pattern="*.py")],
    )
