"""The models of a run. Each is downloaded and loaded only when it is first used."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import penman

from argrecon.amr import Parser, load_parser
from argrecon.logic.argument import Clause
from argrecon.logic.translation import translate
from argrecon.neural.cache import Cache
from argrecon.neural.embedder import LocalEmbedder
from argrecon.neural.generator import LocalGenerator
from argrecon.neural.hub import WEIGHTS
from argrecon.neural.judge import LocalJudge
from argrecon.neural.loading import Checkpoint
from argrecon.neural.protocols import Embedder, Generator, Judge
from argrecon.reconstruct.settings import Settings

GENERATORS: dict[str, str | Path] = {"default": WEIGHTS / "generator", "paper": "HuggingFaceTB/SmolLM2-360M-Instruct"}
JUDGES: dict[str, str | Path] = {
    "default": WEIGHTS / "judge",
    "paper": "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
}
EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"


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
    return Models(
        generator=LocalGenerator(Checkpoint(settings.generator or GENERATORS[settings.method], "--generator"), cache),
        judge=LocalJudge(Checkpoint(settings.judge or JUDGES[settings.method], "--judge"), cache),
        embedder=LocalEmbedder(Checkpoint(settings.embedder or EMBEDDER, "--embedder")),
        parser=_LazyParser(settings.parser),
    )


@dataclass(frozen=True)
class _LazyParser:
    folder: str | Path | None

    def parse(self, sentences: Sequence[str]) -> list[penman.Graph]:
        return self._parser.parse(sentences)

    @cached_property
    def _parser(self) -> Parser:
        return load_parser(self.folder)
