"""Loads a hub model or a folder with transformers, with its low-rank adapter merged in."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from argrecon.errors import ModelError
from argrecon.neural.cache import digest, fingerprint
from argrecon.neural.hub import base_of, locate

RUNTIME = 1  # part of every cache key; raise it with any change to the arithmetic, or to a prepared model's layout


@dataclass(frozen=True)
class Checkpoint:
    """A model as the user named it. Nothing is downloaded until it is needed."""

    name: str | Path
    option: str  # the setting that chose it, for error messages

    @cached_property
    def adapter(self) -> Path | None:
        folder = locate(self.name, self.option)
        return folder if base_of(folder) else None

    @cached_property
    def base(self) -> Path:
        base = base_of(self.adapter) if self.adapter else None
        return locate(base or self.name, self.option)

    @cached_property
    def fingerprint(self) -> str:
        return digest(RUNTIME, fingerprint(self.base, *filter(None, [self.adapter])))

    @cached_property
    def config(self) -> dict[str, Any]:
        with self.failing_in_one_line():
            return dict(json.loads((self.base / "config.json").read_bytes()))

    @property
    def context(self) -> int:
        """The most tokens that the model reads."""
        return int(self.config.get("max_position_embeddings") or self.config.get("n_positions") or 2048)

    @cached_property
    def tokenizer(self) -> Any:
        from transformers import AutoTokenizer

        with self.loading():
            return AutoTokenizer.from_pretrained(self.base)

    def load(self, auto_class: Any, dtype: Any) -> Any:
        with self.loading():
            model = auto_class.from_pretrained(self.base, dtype=dtype)
            if self.adapter:
                from peft import PeftModel

                model = PeftModel.from_pretrained(model, self.adapter).merge_and_unload()
        return model.eval()

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Keep transformers quiet while it loads."""
        from transformers.utils import logging

        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        with self.failing_in_one_line():
            yield

    @contextmanager
    def failing_in_one_line(self) -> Iterator[None]:
        from safetensors import SafetensorError

        try:
            yield
        except (OSError, ValueError, KeyError, RuntimeError, SafetensorError) as error:
            cause = str(error).strip().partition("\n")[0][:200]
            raise ModelError(f"{self.name}: can't be loaded as {self.option} ({cause})") from error
