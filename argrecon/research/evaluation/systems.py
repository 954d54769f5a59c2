"""The methods that are compared. Each takes steps and returns results."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from argrecon.model import Verdict
from argrecon.neural.models import Models
from argrecon.neural.protocols import Judge
from argrecon.neural.tasks import Question, Task
from argrecon.reconstruct import default, paper
from argrecon.reconstruct.settings import Settings
from argrecon.reconstruct.steps import VERDICTS, Assumption, Result, Step, written

System = Callable[[Sequence[Step]], list[Result]]
_LABELS: tuple[Verdict, ...] = ("entailment", "neutral", "contradiction")


def default_method(models: Models, stages: default.Stages) -> System:
    def run(steps: Sequence[Step]) -> list[Result]:
        context = stages.context and any(step.generate for step in steps)  # as with --no-generate
        return default.reconstruct(steps, models, replace(stages, context=context))

    return run


def paper_method(models: Models) -> System:
    return lambda steps: paper.reconstruct(steps, models, Settings(method="paper"))


def plain_nli(model: Judge) -> System:
    """One call of an untuned NLI model on the premises, any given ones included, and the claim."""

    def run(steps: Sequence[Step]) -> list[Result]:
        asked = [Question(Task.ENTAILS, " ".join([written(s.premises), *s.given]), written(s.claim)) for s in steps]
        results = []
        for step, answer in zip(steps, model.ask(asked), strict=True):
            verdict, side = _LABELS[answer.index(max(answer))], step.relation or "support"
            agrees = verdict == VERDICTS[side]
            results.append(
                Result(
                    {"status": "bridged" if agrees else "open", "verdict": verdict, "plausibility": answer.side(side)},
                    [Assumption(text, agrees) for text in step.given],
                )
            )
        return results

    return run
