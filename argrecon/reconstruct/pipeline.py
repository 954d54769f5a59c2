"""Runs the chosen method on a batch of steps."""

from argrecon.neural.models import Models
from argrecon.neural.protocols import UnansweredError
from argrecon.reconstruct import default, paper
from argrecon.reconstruct.settings import Settings
from argrecon.reconstruct.steps import Result, Step, skipped


def reconstruct(steps: list[Step], models: Models, settings: Settings) -> list[Result]:
    """A step that a model has no answer to is found by halving the batch, and skipped. The cache spares the rest."""
    try:
        if settings.method == "paper":
            return paper.reconstruct(steps, models, settings)
        return default.reconstruct(steps, models, default.Stages(context=settings.generate))
    except UnansweredError as error:
        if len(steps) == 1:
            return [skipped(str(error))]
    middle = len(steps) // 2
    return reconstruct(steps[:middle], models, settings) + reconstruct(steps[middle:], models, settings)
