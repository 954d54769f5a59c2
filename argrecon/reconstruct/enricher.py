"""Enriches maps: finds the relations that need work, runs a method on them all together, and annotates them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from argrecon.model import ArgumentMap, implicit_premises, relations
from argrecon.neural.cache import Cache, digest, in_batches
from argrecon.reconstruct import pipeline
from argrecon.reconstruct.annotate import annotate, is_ours_to_replace, note_corrections
from argrecon.reconstruct.cluster import Cluster
from argrecon.reconstruct.models import Models, identity, models_for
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
        self.start(graphs)()

    def start(self, graphs: Iterable[ArgumentMap]) -> Callable[[], None]:
        """Hand a cluster its work, and return the call that completes the maps. Meanwhile, more can be started."""
        jobs = [job for graph in graphs for job in self._jobs(graph)]
        if not jobs:
            return lambda: None
        results = self._cache.start(self._identity, self._run, [job.step for job in jobs], "relations", repr)
        generator = Path(self.settings.generator or f"argrecon-{self.settings.method}").name

        def finish() -> None:
            for job, (reconstruction, assumptions) in zip(jobs, results(), strict=True):
                reconstruction |= {"method": self.settings.method, "digest": job.digest}
                result = Result(reconstruction, [Assumption(*assumption) for assumption in assumptions])
                annotate(job.graph, job.relation, result, generator if job.step.generate else None)

        return finish

    def appetite(self) -> int:
        """Return how many relations to start at a time."""
        return CHUNK * (self._cluster.workers if self._cluster else 1)

    def reconstruct(self, steps: list[Step]) -> list[Result]:
        return pipeline.reconstruct(steps, self.models, self.settings)

    def _run(self, steps: list[Step]) -> Iterator[dict[Step, object]]:
        if self._cluster:
            batches = self._cluster.submit(steps, self._identity)
        else:
            batches = (dict(zip(some, self.reconstruct(some), strict=True)) for some in in_batches(steps, 2 * CHUNK))
        return ({step: (found.reconstruction, found.assumptions) for step, found in batch.items()} for batch in batches)

    @cached_property
    def _identity(self) -> str:
        return identity(self.settings) if self._own_models else ""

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
