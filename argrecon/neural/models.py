"""The models of a run. Each is downloaded and loaded only when it is first used."""

from dataclasses import dataclass
from pathlib import Path

from argrecon.amr import Parser
from argrecon.neural.choice import ModelChoice
from argrecon.neural.protocols import Embedder, Generator, Judge
from argrecon.neural.roles.embedder import LocalEmbedder
from argrecon.neural.roles.generator import LocalGenerator
from argrecon.neural.roles.judge import LocalJudge
from argrecon.neural.roles.parser import CachedParser
from argrecon.neural.runtimes.endpoint.generator import EndpointGenerator
from argrecon.neural.runtimes.endpoint.server import Server
from argrecon.neural.store.answers import Cache
from argrecon.neural.store.checkpoint import WEIGHTS, Checkpoint
from argrecon.neural.store.hub import EMBEDDER

GENERATOR, JUDGE, ARGUER, SCORER = (WEIGHTS / name for name in ("generator", "judge", "arguer", "scorer"))


@dataclass(frozen=True)
class Models:
    generator: Generator
    judge: Judge
    embedder: Embedder
    parser: Parser

    @classmethod
    def of(cls, choice: ModelChoice, *, generator: str | Path = GENERATOR, judge: str | Path = JUDGE) -> "Models":
        """The keywords are the job's own models, which the user's choice overrides."""
        cache, runtime = Cache(on_disk=choice.cache), choice.runtime
        writer: Generator = LocalGenerator(Checkpoint(choice.generator or generator, "--generator"), cache, runtime)
        if choice.endpoint is not None:
            writer = EndpointGenerator(Server(choice.endpoint, str(choice.generator), choice.endpoint_fields), cache)
        return cls(
            generator=writer,
            judge=LocalJudge(Checkpoint(choice.judge or judge, "--judge"), cache, runtime),
            embedder=LocalEmbedder(Checkpoint(choice.embedder or EMBEDDER, "--embedder"), cache),
            parser=CachedParser(choice.parser, cache),
        )

    def revisions(self, *roles: str) -> dict[str, str]:
        """Name the models of some roles, without loading any. An object of the user's own is known by its class."""
        models = {role: getattr(self, role) for role in roles}
        return {role: getattr(model, "revision", type(model).__name__) for role, model in models.items()}
