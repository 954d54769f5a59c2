"""Which models a run uses, and how they run. Every command and every function takes the same choices."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from argrecon.errors import ArgreconError

RUNTIMES = ("auto", "int8", "transformers")


@dataclass(frozen=True, kw_only=True)
class ModelChoice:
    """A model is a name on the Hugging Face hub or a folder; None means the job's own."""

    generator: str | Path | None = None
    judge: str | Path | None = None
    embedder: str | Path | None = None
    parser: str | Path | None = None
    scorer: str | Path | None = None
    endpoint: str | None = None  # the URL of an OpenAI-compatible server, which knows the generator by that name
    endpoint_fields: Any = None  # what to add to each request: a dict, or a JSON object as text
    runtime: str = "auto"
    cache: bool = True

    def __post_init__(self) -> None:
        if self.runtime not in RUNTIMES:
            raise ArgreconError(f'unknown runtime "{self.runtime}"; choose from: {", ".join(RUNTIMES)}')
        if self.endpoint is not None and not self.generator:
            raise ArgreconError("--endpoint needs --generator NAME, the name that the server knows its model by")
        if self.endpoint_fields is not None and self.endpoint is None:
            raise ArgreconError("--endpoint-fields needs --endpoint URL")
        if not isinstance(self.endpoint_fields, str | None):
            object.__setattr__(self, "endpoint_fields", json.dumps(self.endpoint_fields))  # text can be hashed
