"""What a user can choose about a run of ``enrich`` or ``check``."""

from dataclasses import dataclass

from argrecon.errors import ArgreconError
from argrecon.neural.choice import ModelChoice

METHODS = ("default", "paper")


@dataclass(frozen=True, kw_only=True)
class Settings(ModelChoice):
    method: str = "default"
    generate: bool = True
    scheduler: str | None = None  # the address of a Dask scheduler
    # The published method only. The defaults were chosen on paper-dev.
    steps: int = 4  # of a chain; 0 asks for a single statement
    match_threshold: float = 0.25
    conflict_threshold: float = 0.8

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.method not in METHODS:
            raise ArgreconError(f'unknown method "{self.method}"; choose from: {", ".join(METHODS)}')
        if not 0 <= self.steps <= 5:
            raise ArgreconError(f"a chain has 1 to 5 steps (0 asks for a single statement), not {self.steps}")
