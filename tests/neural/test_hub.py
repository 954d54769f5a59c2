"""Finding a model's files, and telling a whole model from part of one."""

import json
import os
import shutil
import subprocess
import sys
from fnmatch import fnmatch
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save_file

from argrecon.errors import ModelError
from argrecon.neural.store import hub
from argrecon.neural.store.checkpoint import WEIGHTS, Checkpoint


@pytest.fixture
def folder(tmp_path):
    for name in ("config.json", "tokenizer.json", "tokenizer_config.json"):
        (tmp_path / name).write_text("{}")
    shards = {"a": "model-1.safetensors", "b": "model-2.safetensors"}
    (tmp_path / "model.safetensors.index.json").write_text(json.dumps({"weight_map": shards}))
    for name, file in shards.items():
        save_file({name: np.zeros(99)}, tmp_path / file)
    assert hub.locate(tmp_path) == tmp_path
    return tmp_path


@pytest.mark.parametrize("missing", ["tokenizer.json", "config.json", "model-2.safetensors"])
def test_a_folder_that_lacks_a_file_is_refused(folder, missing):
    (folder / missing).unlink()
    with pytest.raises(ModelError, match=f"has no .*{missing}"):
        hub.locate(folder)


def test_weights_that_are_cut_short_are_refused(folder):
    os.truncate(folder / "model-1.safetensors", 200)
    with pytest.raises(ModelError, match="cut short"):
        hub.locate(folder)


@pytest.mark.parametrize(
    "file", ["2_Dense/model.safetensors", "2_Dense/pytorch_model.bin", "adapter_model.safetensors"]
)
def test_the_weights_of_modules_and_adapters_are_downloaded(file):
    assert any(fnmatch(file, pattern) for pattern in [*hub._OTHER_FILES, hub._WEIGHT_FORMS[0]])


def test_each_shipped_adapter_names_the_pinned_revision_of_its_base():
    configs = [json.loads(file.read_bytes()) for file in WEIGHTS.glob("*/adapter_config.json")]
    assert configs and all(c["revision"] == hub.REVISIONS[c["base_model_name_or_path"]] for c in configs)


def test_an_adapters_revision_covers_its_scale(tmp_path):
    copy = shutil.copytree(WEIGHTS / "arguer", tmp_path / "copy")
    assert Checkpoint(copy, "").revision == Checkpoint(WEIGHTS / "arguer", "").revision
    config = json.loads((copy / "adapter_config.json").read_bytes())
    (copy / "adapter_config.json").write_text(json.dumps(config | {"lora_alpha": 1}))
    assert Checkpoint(copy, "").revision != Checkpoint(WEIGHTS / "arguer", "").revision


@pytest.mark.models
@pytest.mark.parametrize("damage", ["missing", "cut short"])
def test_half_a_download_is_completed_and_offline_it_is_refused(tmp_path, damage):
    repository = hub.locate(hub.EMBEDDER).parents[1]
    copy = tmp_path / repository.name
    shutil.copytree(repository, copy, symlinks=True)
    vocabulary = Path(copy, "snapshots", hub.REVISIONS[hub.EMBEDDER], "tokenizer.json")
    whole = vocabulary.read_bytes()
    if damage == "missing":
        vocabulary.resolve().unlink()
        vocabulary.unlink()
    else:
        vocabulary.resolve().chmod(0o644)
        os.truncate(vocabulary, 100)

    def locate(**more):
        script = "from argrecon.neural.store import hub; hub.locate(hub.EMBEDDER)"
        environment = os.environ | {"HF_HUB_CACHE": str(tmp_path), **more}
        return subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)

    assert "ModelError" in locate(HF_HUB_OFFLINE="1").stderr
    assert locate().returncode == 0 and vocabulary.read_bytes() == whole
