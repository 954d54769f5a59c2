"""Finds a model's files: in a folder, in the local cache, or on the Hugging Face hub."""

import json
from pathlib import Path

from argrecon.errors import ModelError

WEIGHTS = Path(__file__).parents[1] / "weights"
_FILES = ["*.json", "model*.safetensors", "*.txt", "*.model", "*.jinja"]


def locate(model: str | Path, option: str) -> Path:
    """Return the folder of a model, downloading it the first time. ``option`` names the setting that chose it."""
    if Path(model).is_dir():
        return Path(model)
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(str(model), "model.safetensors")
        if isinstance(cached, str) and (Path(cached).parent / "tokenizer_config.json").exists():
            return Path(cached).parent
        return Path(snapshot_download(str(model), allow_patterns=_FILES, ignore_patterns=["onnx/*", "openvino/*"]))
    except Exception as error:  # the hub's client raises its own errors, OSError and those of its HTTP library
        raise ModelError(
            f"{model}: not a folder, and it could not be downloaded ({type(error).__name__}); "
            f"copy the model from huggingface.co into a folder and point to that with {option} FOLDER"
        ) from error


def base_of(adapter: Path) -> str | None:
    """Return the model that a low-rank adapter was trained on, or None if the folder holds no adapter."""
    config = adapter / "adapter_config.json"
    return json.loads(config.read_bytes())["base_model_name_or_path"] if config.exists() else None
