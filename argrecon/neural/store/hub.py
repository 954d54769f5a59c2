"""Finds a model's files: in a folder, in the hub's cache, or on the Hugging Face hub."""

import json
from contextlib import suppress
from functools import partial
from pathlib import Path

from argrecon.errors import ModelError

SMALL_GENERATOR = "HuggingFaceTB/SmolLM2-360M-Instruct"
LARGE_GENERATOR = "HuggingFaceTB/SmolLM3-3B"
JUDGE_BASE = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
PAPER_JUDGE = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
PARSER_BASE = "sentence-transformers/all-MiniLM-L6-v2"
EMBEDDER = "Xenova/all-MiniLM-L6-v2"  # the same weights, as ONNX
# The revisions that the shipped weights were trained on, and the figures measured with.
REVISIONS = {
    SMALL_GENERATOR: "a10cc1512eabd3dde888204e902eca88bddb4951",
    LARGE_GENERATOR: "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    JUDGE_BASE: "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
    PAPER_JUDGE: "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    PARSER_BASE: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    EMBEDDER: "751bff37182d3f1213fa05d7196b954e230abad9",
}
ONNX_FILE = "onnx/model.onnx"
# Of the forms in which a model's weights may be published, only the first that it has is downloaded.
_WEIGHT_FORMS = ("*model*.safetensors", "pytorch_model*.bin", ONNX_FILE)
_VOCABULARIES = ("tokenizer.json", "vocab.*", "*.model")
_OTHER_FILES = ["*.json", "*.txt", "*.model", "*.jinja", "*.codes", "*_*/pytorch_model.bin"]  # the last: a module's
_OTHER_RUNTIMES = ["onnx/*.json", "onnx/*.txt", "onnx/*.model", "openvino/*", "coreml/*", "runs/*"]


def locate(model: str | Path, revision: str | None = None) -> Path:
    """Return the folder of a model. What is missing or cut short in a download is fetched again."""
    if (folder := Path(model).expanduser()).is_dir():
        if flaw := _flaw(folder):
            raise ModelError(f"{model}: {flaw}; copy all of the model's files into it")
        return folder
    name, revision = str(model), revision or REVISIONS.get(str(model))
    with suppress(OSError, ValueError):
        if not _flaw(folder := _snapshot(name, revision, offline=True)) and not _cut_short(name, folder):
            return folder
    try:
        folder = _snapshot(name, revision, offline=False)
        if _flaw(folder) or _cut_short(name, folder):
            folder = _snapshot(name, revision, offline=False, force=True)
    except Exception as error:  # the hub's client raises its own errors, OSError and those of its HTTP library
        raise ModelError(
            f"{model}: not a folder, and it could not be downloaded ({type(error).__name__}); check the name and the "
            "network. Offline, copy the folder ~/.cache/huggingface (or HF_HOME) from a machine that has run argrecon"
        ) from error
    if flaw := _flaw(folder):
        raise ModelError(f"{model}: {flaw}; name another model")
    return folder


def _snapshot(name: str, revision: str | None, *, offline: bool, force: bool = False) -> Path:
    from huggingface_hub import snapshot_download

    download = partial(snapshot_download, name, revision=revision, local_files_only=offline, force_download=force)
    for form in _WEIGHT_FORMS:
        folder = Path(download(allow_patterns=[*_OTHER_FILES, form], ignore_patterns=_OTHER_RUNTIMES))
        if any(folder.glob(form)):
            break
    return folder


def _cut_short(name: str, folder: Path) -> bool:
    """Compare the sizes with the hub's listing. A cache that an older client filled has none."""
    from huggingface_hub import errors, get_cached_repo_tree

    try:
        listing = get_cached_repo_tree(name, revision=folder.name)
    except errors.CachedRepoTreeNotFoundError:
        return False
    return any((folder / file.path).exists() and (folder / file.path).stat().st_size < file.size for file in listing)


def _flaw(folder: Path) -> str | None:
    """Say what a model lacks. Libraries load some such models all the same, and then give nonsense."""
    from safetensors import SafetensorError, safe_open

    def has(*patterns: str) -> bool:
        return any(file.is_file() for pattern in patterns for file in folder.glob(pattern))

    if not has(*_WEIGHT_FORMS, "adapter_model.bin", "0_*/*model*"):
        return "it has no weights"
    if not has("adapter_config.json", *_VOCABULARIES, *(f"0_*/{pattern}" for pattern in _VOCABULARIES)):
        return "it has no vocabulary (tokenizer.json)"
    if not has("adapter_config.json", "config.json", "modules.json"):
        return "it has no config.json"
    try:
        for index in folder.glob("model.safetensors.index.json"):
            if missing := [name for name in json.loads(index.read_bytes())["weight_map"].values() if not has(name)]:
                return f"it has no {missing[0]}"
        for file in folder.glob("*.safetensors"):
            safe_open(file, "np")
    except (OSError, ValueError, KeyError, SafetensorError):
        return "its weights are cut short or damaged"
    return None
