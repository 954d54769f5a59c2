"""The cache folder, which holds nothing that can't be made again."""

import os
from pathlib import Path

from platformdirs import user_cache_path

ANSWERS, MODELS = "answers.sqlite", "models"


def cache_folder() -> Path:
    folder = Path(os.environ.get("ARGRECON_CACHE") or user_cache_path("argrecon")).expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
