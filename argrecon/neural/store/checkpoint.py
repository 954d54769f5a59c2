"""A model as the user named it: a base from the hub or a folder, and perhaps a low-rank adapter on it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from argrecon.errors import ModelError
from argrecon.neural.store.fingerprints import digest, fingerprint, revision_of
from argrecon.neural.store.hub import REVISIONS, locate

WEIGHTS = Path(__file__).parents[2] / "weights"
RUNTIME = 2  # part of every cache key; raise it with any change to the arithmetic, or to a prepared model's layout


@dataclass(frozen=True)
class Checkpoint:
    """Nothing is downloaded until it is needed."""

    name: str | Path
    option: str  # the setting that chose it, for error messages

    @cached_property
    def adapter(self) -> Path | None:
        return self._folder if str(self.name) not in REVISIONS and is_adapter(self._folder) else None

    @property
    def base_name(self) -> str:
        return str(self._adapter_config.get("base_model_name_or_path") or self.name)

    @cached_property
    def base(self) -> Path:
        return locate(self.base_name, self._adapter_config.get("revision")) if self.adapter else self._folder

    @cached_property
    def fingerprint(self) -> str:
        return digest(RUNTIME, fingerprint(self.base, *filter(None, [self.adapter])))

    @cached_property
    def revision(self) -> str:
        """Name the model for other people: with its commit or checksum, and with no path of this machine.

        A pinned model is not downloaded for this.
        """
        pinned = self._adapter_config.get("revision") or REVISIONS.get(self.base_name)
        commit = pinned if pinned and not Path(self.base_name).is_dir() else revision_of(self.base)
        name = Path(self.base_name).resolve().name if Path(self.base_name).is_dir() else self.base_name
        base = f"{name}@{commit or fingerprint(self.base)}"
        return f"{base} + adapter@{fingerprint(self.adapter, pattern='adapter_*')}" if self.adapter else base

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

        with self.failing_in_one_line():
            return AutoTokenizer.from_pretrained(self.base)

    def plain_tokenizer(self, limit: int | None = None) -> Tokenizer:
        """Return the tokenizer as transformers sets it up, but padding nothing and cutting only at ``limit``."""
        tokenizer = Tokenizer.from_str(self.tokenizer.backend_tokenizer.to_str())
        tokenizer.no_padding()
        tokenizer.enable_truncation(limit) if limit else tokenizer.no_truncation()
        return tokenizer

    @contextmanager
    def failing_in_one_line(self) -> Iterator[None]:
        from safetensors import SafetensorError

        try:
            yield
        except (OSError, ValueError, KeyError, RuntimeError, SafetensorError) as error:
            cause = str(error).strip().partition("\n")[0][:200]
            raise ModelError(f"{self.name}: can't be loaded as {self.option} ({cause})") from error

    @cached_property
    def _folder(self) -> Path:
        return locate(self.name)

    @cached_property
    def _adapter_config(self) -> dict[str, Any]:
        with self.failing_in_one_line():
            return dict(json.loads((self.adapter / "adapter_config.json").read_bytes())) if self.adapter else {}


def is_adapter(folder: Path) -> bool:
    return (folder / "adapter_config.json").exists()
