"""What a user can choose about a run."""

from dataclasses import dataclass
from pathlib import Path

from argrecon.errors import ArgreconError

METHODS = ("default", "paper")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A model is a name on the Hugging Face hub or a folder; None means the method's own."""

    method: str = "default"
    generate: bool = True
    generator: str | Path | None = None
    judge: str | Path | None = None
    embedder: str | Path | None = None
    parser: str | Path | None = None
    endpoint: str | None = None  # the URL of an OpenAI-compatible server, which knows the generator by that name
    scheduler: str | None = None  # the address of a Dask scheduler
    cache: bool = True
    # The published method only. The defaults were chosen on paper-dev.
    steps: int = 4  # of a chain; 0 asks for a single statement
    match_threshold: float = 0.25
    conflict_threshold: float = 0.8

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise ArgreconError(f'unknown method "{self.method}"; choose from: {", ".join(METHODS)}')
        if not 0 <= self.steps <= 5:
            raise ArgreconError(f"a chain has 1 to 5 steps (0 asks for a single statement), not {self.steps}")
        if self.endpoint is not None and not self.generator:
            raise ArgreconError("--endpoint needs --generator NAME, the name that the server knows its model by")
