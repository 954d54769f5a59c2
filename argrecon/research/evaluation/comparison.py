"""The default method beside its baselines, and beside itself with one stage off."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

from argrecon.neural.models import Models
from argrecon.neural.roles.judge import LocalJudge
from argrecon.neural.store.answers import Cache
from argrecon.neural.store.checkpoint import Checkpoint
from argrecon.neural.store.hub import JUDGE_BASE
from argrecon.reconstruct.default import Stages
from argrecon.reconstruct.enricher import Enricher
from argrecon.reconstruct.models import models_for
from argrecon.reconstruct.settings import Settings
from argrecon.research.corpora.pairs import microtext_maps
from argrecon.research.evaluation import measures, systems
from argrecon.research.evaluation.check import on_maps
from argrecon.research.judge.calibration import calibration
from argrecon.research.statistics import Figure, table

ABLATIONS = {
    "all stages": Stages(),
    "no posing": Stages(posing=False),
    "no pronouns filled in": Stages(context=False),
    "one candidate": Stages(candidates=1),
    "no second try": Stages(retry=False),
    "no matches of leaves": Stages(matches=False),
    "no premise from the form": Stages(gaps=False),
    "no guards": Stages(guards=False),
}


def compare(data: Path, models: Models, *, dev: bool) -> Iterator[str]:
    untuned = LocalJudge(Checkpoint(JUDGE_BASE, "--judge"), Cache())
    compared = {
        "default": systems.default_method(models, Stages()),
        "paper": systems.paper_method(models_for(Settings(method="paper"))),
        "plain NLI": systems.plain_nli(untuned),
    }
    yield f"The default method and its baselines, with 95% intervals. Pairs: {'paper-dev' if dev else 'paper-420'}"
    yield _table(
        compared,
        lambda system: chain(
            measures.on_pairs(system, data, dev=dev),
            measures.on_microtexts(system, data),
            measures.on_rules(system, data),
            measures.on_arct(system, data),
        ),
    )
    yield "argrecon check, on part1-en"
    yield table(["Measure", "default"], list(on_maps(microtext_maps(data), Enricher(Settings(), models))))
    yield "The judge's calibration, on the generator's proposals for other maps (model-labelled)"
    yield table(["Question", "Cases", "Calibration error", "Brier score"], list(calibration(models.judge)))


def ablate(data: Path, models: Models) -> Iterator[str]:
    yield "The default method with one stage off"
    yield _table(
        {name: systems.default_method(models, stages) for name, stages in ABLATIONS.items()},
        lambda system: chain(
            measures.on_microtexts(system, data),
            measures.on_flipped_microtexts(system, data),
            measures.on_rules(system, data),
        ),
    )


def _table(
    compared: dict[str, systems.System], measure: Callable[[systems.System], Iterable[tuple[str, Figure | None]]]
) -> str:
    columns = [dict(measure(system)) for system in compared.values()]
    return table(["Measure", *compared], [[name, *(column[name] or "" for column in columns)] for name in columns[0]])
