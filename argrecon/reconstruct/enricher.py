"""Enriches maps: finds the relations that need work, runs a method on them all together, and annotates them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from argrecon.model import ArgumentMap, implicit_premises, relations
from argrecon.neural.cache import digest
from argrecon.reconstruct import default, paper
from argrecon.reconstruct.annotate import annotate, is_ours_to_replace, note_corrections
from argrecon.reconstruct.models import Models, models_for
from argrecon.reconstruct.settings import Settings
from argrecon.reconstruct.steps import Result, Step, StepReader

CHUNK = 256  # relations a pass, which bounds the memory that a large map needs


class _Job(NamedTuple):
    graph: ArgumentMap
    relation: str
    step: Step
    digest: str


class Enricher:
    """Keeps the models loaded between calls."""

    def __init__(self, settings: Settings, models: Models | None = None) -> None:
        self.settings = settings
        self.models = models or models_for(settings)

    def __call__(self, graphs: Iterable[ArgumentMap]) -> None:
        """Enrich the maps in place."""
        jobs = [job for graph in graphs for job in self._jobs(graph)]
        generator = Path(self.settings.generator or f"argrecon-{self.settings.method}").name
        for at in range(0, len(jobs), CHUNK):
            chunk = jobs[at : at + CHUNK]
            for job, result in zip(chunk, self.reconstruct([job.step for job in chunk]), strict=True):
                result.reconstruction.update({"method": self.settings.method, "digest": job.digest})
                annotate(job.graph, job.relation, result, generator if job.step.generate else None)

    def reconstruct(self, steps: list[Step]) -> list[Result]:
        if self.settings.method == "paper":
            return paper.reconstruct(steps, self.models, self.settings)
        return default.reconstruct(steps, self.models, default.Stages(context=self.settings.generate))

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
                annotate(graph, relation, Result({"status": "skipped", "verdict": None, "reason": reason}), None)
            else:
                yield _Job(graph, relation, step, key)

    def _digest(self, step: Step) -> str:
        """Leave out ids and order, which a change of format may not keep."""
        texts = [sorted(segment.text for segment in part) for part in (step.premises, step.claim, step.beyond)]
        return digest(step.relation, step.aimed_at, texts, repr(replace(self.settings, cache=True)))
