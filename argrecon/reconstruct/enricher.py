"""Enriches maps: finds the relations that need work, runs a method on them all together, and annotates them."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, fields, replace
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from argrecon.model import ArgumentMap, implicit_premises, relations
from argrecon.model.corrections import assume_corrected, is_corrected
from argrecon.model.provenance import note_input, note_models
from argrecon.model.staleness import mark_stale
from argrecon.neural.models import Models
from argrecon.neural.store.answers import Cache, in_batches
from argrecon.neural.store.fingerprints import digest
from argrecon.reconstruct import pipeline
from argrecon.reconstruct.annotate import annotate
from argrecon.reconstruct.cluster import Cluster
from argrecon.reconstruct.models import identity, models_for, revisions
from argrecon.reconstruct.settings import Settings
from argrecon.reconstruct.steps import Assumption, Result, Step, StepReader, skipped

CHUNK = 256  # relations: enough for full batches. A pass takes up to twice that, which bounds its memory
_MEANS = ("cache", "runtime", "scheduler")  # the settings that say how a result is reached, and not what it is


class _Pending(NamedTuple):
    graph: ArgumentMap
    relation: str
    step: Step


class Enricher:
    """Keeps the models loaded between calls. Models that are passed in run here, and no result of theirs is kept."""

    def __init__(self, settings: Settings, models: Models | None = None) -> None:
        self.settings = settings
        self.models = models or models_for(settings)
        self._own_models = models is None
        self._cache = Cache(on_disk=settings.cache and self._own_models)
        self._cluster = Cluster(settings) if settings.scheduler and self._own_models else None

    def __call__(self, graphs: Iterable[ArgumentMap]) -> None:
        """Enrich the maps in place."""
        jobs = [job for graph in graphs for job in self._jobs(graph)]
        generator = Path(self.settings.generator or f"argrecon-{self.settings.method}").name
        for job, result in zip(jobs, self._results([job.step for job in jobs]), strict=True):
            result.reconstruction["method"] = self.settings.method
            if _is_lasting(result):
                result.reconstruction["digest"] = self._digest
            annotate(job.graph, job.relation, result, generator if job.step.generate else None)
            note_models(job.graph, self._release, self.revisions)

    @cached_property
    def revisions(self) -> dict[str, str]:
        """The name and revision of each model in use, by its role."""
        return revisions(self.settings, self.models)

    def appetite(self) -> int:
        """Return how many relations keep the models, or all of a cluster's workers, busy."""
        return CHUNK * (self._cluster.workers if self._cluster else 1)

    def reconstruct(self, steps: list[Step]) -> list[Result]:
        return pipeline.reconstruct(steps, self.models, self.settings)

    def _results(self, steps: list[Step]) -> list[Result]:
        """Take results from the cache, which holds them as JSON, and work out the rest."""
        if not steps:
            return []

        def run(missing: list[Step]) -> Iterator[dict[Step, object]]:
            for batch, results in self._execute(missing):
                yield {step: asdict(result) for step, result in zip(batch, results, strict=True)}

        found = self._cache.gather(self._identity, run, steps, "relations", repr, lambda r: _is_lasting(_result(r)))
        return list(map(_result, found))

    def _execute(self, steps: list[Step]) -> Iterator[tuple[list[Step], list[Result]]]:
        """Yield batches of the steps with their results. Only here does a cluster differ from this machine."""
        if self._cluster:
            return self._cluster.execute(steps, self._identity)
        return ((batch, self.reconstruct(batch)) for batch in in_batches(steps, 2 * CHUNK))

    @cached_property
    def _identity(self) -> str:
        return identity(self.settings, self.models) if self._own_models else ""

    @cached_property
    def _release(self) -> str:
        return version("argrecon")

    @cached_property
    def _digest(self) -> str:
        """Name the models, and the settings that were changed from their defaults, so that a new one does not count."""
        chosen = {
            field.name: str(getattr(self.settings, field.name))
            for field in fields(self.settings)
            if field.name not in _MEANS and getattr(self.settings, field.name) != field.default
        }
        return digest(sorted(chosen.items()), sorted(self.revisions.items()))

    def _jobs(self, graph: ArgumentMap) -> Iterator[_Pending]:
        """Yield the relations that are new, stale or judged by other models, and annotate those to be skipped."""
        mark_stale(graph)
        note_input(graph, self._release)
        reader = StepReader(graph)
        for relation in list(relations(graph)):
            earlier = graph.nodes[relation].get("reconstruction", {})
            if "judged" in earlier and "digest" in earlier and earlier["digest"] == self._digest:
                continue
            assume_corrected(graph, relation)
            generate = self.settings.generate and not is_corrected(graph, relation)
            given = () if generate else tuple(graph.nodes[node]["text"] for node in implicit_premises(graph, relation))
            step = replace(reader.read(relation), generate=generate, given=given)
            if reason := reader.obstacle(relation, step):
                annotate(graph, relation, skipped(reason), None)
            else:
                yield _Pending(graph, relation, step)


def _result(record: dict[str, Any]) -> Result:
    return Result(record["reconstruction"], [Assumption(*assumption) for assumption in record["assumptions"]])


def _is_lasting(result: Result) -> bool:
    """A relation that a model left unanswered is tried again by the next run."""
    return result.reconstruction["status"] != "skipped"
