"""Teaches a language model to answer with arguments for and against a claim. GRPO goes on from the result."""

import json
from pathlib import Path

from peft import LoraConfig
from transformers import AutoModelForCausalLM

from argrecon.neural.loading import Checkpoint
from argrecon.neural.precision import fastest_dtype
from argrecon.neural.tasks import ask_for_arguments
from argrecon.training.corpus import DATA, read_rows
from argrecon.training.generator import teach
from argrecon.training.lora import adapt
from argrecon.verification.arguments import SIDES

PASSES = 2


def train_arguer(base: str, output: Path) -> None:
    modules = ["q_proj", "k_proj", "v_proj", "o_proj"]
    lora = LoraConfig(r=8, lora_alpha=32, target_modules=modules, task_type="CAUSAL_LM")
    blank = adapt(Checkpoint(base, "--base").load(AutoModelForCausalLM, fastest_dtype()), lora)
    blank.peft_config["default"].base_model_name_or_path = base
    blank.save_pretrained(output, save_embedding_layers=False)
    del blank
    lessons = [
        (ask_for_arguments(row["claim"]), json.dumps({side: row[side] for side in SIDES}, ensure_ascii=False))
        for row in read_rows(DATA / "claims-argued.jsonl")
    ]
    teach(lessons * PASSES, output, 1e-3, output)
