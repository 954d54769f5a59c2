"""Enriches maps: finds the relations that need work, runs a method on them all together, and annotates them."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from argrecon.model import ArgumentMap, implicit_premises, relations
from argrecon.neural.models import Models
from argrecon.neural.store.answers import Cache, in_batches
from argrecon.neural.store.fingerprints import digest
from argrecon.reconstruct import pipeline
from argrecon.reconstruct.annotate import annotate, is_ours_to_replace, note_corrections
from argrecon.reconstruct.cluster import Cluster
from argrecon.reconstruct.models import identity, models_for, revisions
from argrecon.reconstruct.settings import Settings
from argrecon.reconstruct.steps import Assumption, Result, Step, StepReader

CHUNK = 256  # relations: enough for full batches. A pass takes up to twice that, which bounds its memory


class _Job(NamedTuple):
    graph: ArgumentMap
    relation: str
    step: Step
    digest: str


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
                result.reconstruction["digest"] = job.digest
            annotate(job.graph, job.relation, result, generator if job.step.generate else None)

    @cached_property
    def revisions(self) -> dict[str, str]:
        """The name and revision of each model in use, by its role. The models are downloaded, but not loaded."""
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

    def _jobs(self, graph: ArgumentMap) -> Iterator[_Job]:
        reader = StepReader(graph)
        for relation in list(relations(graph)):
            step = reader.read(relation)
            present = [graph.nodes[node]["text"] for node in implicit_premises(graph, relation)]
            earlier = graph.nodes[relation].get("reconstruction", {})
            key = self._digest(step)
            if earlier.get("digest") == key and earlier.get("assumed") == present:
                continue
            note_corrections(graph, relation)
            generate = self.settings.generate and is_ours_to_replace(graph, relation)
            step = replace(step, generate=generate, given=() if generate else tuple(present))
            if reason := reader.obstacle(relation, step):
                annotate(graph, relation, pipeline.skipped(reason), None)
            else:
                yield _Job(graph, relation, step, key)

    def _digest(self, step: Step) -> str:
        """Leave out ids and order, which a change of format may not keep."""
        texts = [sorted(segment.text for segment in part) for part in (step.premises, step.claim, step.beyond)]
        return digest(step.relation, step.aimed_at, texts, repr(replace(self.settings, cache=True, scheduler=None)))


def _result(record: dict[str, Any]) -> Result:
    return Result(record["reconstruction"], [Assumption(*assumption) for assumption in record["assumptions"]])


def _is_lasting(result: Result) -> bool:
    """A relation that a model left unanswered is tried again by the next run."""
    return result.reconstruction["status"] != "skipped"
