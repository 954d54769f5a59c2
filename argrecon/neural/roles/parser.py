"""The AMR parser behind the cache. It is loaded only for a sentence that it has not seen."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import penman

from argrecon import amr
from argrecon.amr.parser import SHIPPED_PARSER
from argrecon.neural.store.answers import Cache
from argrecon.neural.store.fingerprints import fingerprint


class CachedParser:
    def __init__(self, folder: str | Path | None, cache: Cache) -> None:
        self._folder, self._cache = folder, cache

    def parse(self, sentences: Sequence[str]) -> list[penman.Graph]:
        trees = self._cache.map(self._identity, self._trees, sentences, "parsing", 256)
        return [penman.interpret(penman.Tree(_node(*node), metadata)) for node, metadata in trees]

    @cached_property
    def revision(self) -> str:
        return f"parser@{fingerprint(Path(self._folder or SHIPPED_PARSER).expanduser())}"

    @cached_property
    def _identity(self) -> str:
        return self.revision + fingerprint(Path(amr.__file__).parent, pattern="*.py")

    def _trees(self, sentences: list[str]) -> list[object]:
        return [(penman.configure(graph).node, graph.metadata) for graph in self._parser.parse(sentences)]

    @cached_property
    def _parser(self) -> amr.Parser:
        return amr.load_parser(self._folder)


def _node(variable: str, branches: list[Any]) -> Any:
    """penman knows a node by its being a tuple, which JSON has made a list."""
    return variable, [(role, _node(*target) if isinstance(target, list) else target) for role, target in branches]
