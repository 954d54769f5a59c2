"""The models of a run. Each is downloaded and loaded only when it is first used."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from argrecon.amr import Parser
from argrecon.logic.argument import Clause
from argrecon.logic.translation import translate
from argrecon.neural.cache import Cache, digest, fingerprint
from argrecon.neural.choose import generator_for
from argrecon.neural.embedder import LocalEmbedder
from argrecon.neural.hub import WEIGHTS
from argrecon.neural.judge import LocalJudge
from argrecon.neural.loading import Checkpoint
from argrecon.neural.parser import CachedParser
from argrecon.neural.protocols import Embedder, Generator, Judge
from argrecon.reconstruct.settings import Settings

GENERATORS: dict[str, str | Path] = {"default": WEIGHTS / "generator", "paper": "HuggingFaceTB/SmolLM2-360M-Instruct"}
JUDGES: dict[str, str | Path] = {
    "default": WEIGHTS / "judge",
    "paper": "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
}
EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
_ENGINE = ("amr", "language", "logic", "neural", "reconstruct")  # the packages that turn a step into a result


@dataclass(frozen=True)
class Models:
    generator: Generator
    judge: Judge
    embedder: Embedder
    parser: Parser

    def formalise(self, texts: Iterable[str], *, connectives: bool = True) -> dict[str, Clause]:
        distinct = list(dict.fromkeys(texts))
        graphs = self.parser.parse(distinct) if distinct else []
        return {
            text: Clause(text, translate(graph, connectives=connectives))
            for text, graph in zip(distinct, graphs, strict=True)
        }


def models_for(settings: Settings) -> Models:
    cache = Cache(on_disk=settings.cache)
    generator, judge, embedder = checkpoints(settings)
    return Models(
        generator=generator_for(generator.name, endpoint=settings.endpoint, cache=cache),
        judge=LocalJudge(judge, cache),
        embedder=LocalEmbedder(embedder, cache),
        parser=CachedParser(settings.parser, cache),
    )


def checkpoints(settings: Settings) -> tuple[Checkpoint, Checkpoint, Checkpoint]:
    return (
        Checkpoint(settings.generator or GENERATORS[settings.method], "--generator"),
        Checkpoint(settings.judge or JUDGES[settings.method], "--judge"),
        Checkpoint(settings.embedder or EMBEDDER, "--embedder"),
    )


def identity(settings: Settings) -> str:
    """Name all that a step's result depends on: the settings, the models' revisions and the code. It loads no model."""
    generator, judge, embedder = checkpoints(settings)
    remote = settings.endpoint and [settings.endpoint, str(generator.name)]
    return digest(
        [settings.method, settings.steps, settings.match_threshold, settings.conflict_threshold],
        settings.generate and (remote or generator.fingerprint),
        [judge.fingerprint, embedder.fingerprint, CachedParser(settings.parser, Cache(on_disk=False)).fingerprint],
        fingerprint(*(WEIGHTS.parent / package for package in _ENGINE), pattern="**/*.py"),
    )
