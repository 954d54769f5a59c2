"""Teaches a language model to answer with arguments for and against a claim. GRPO goes on from the result."""

import json
from pathlib import Path

from peft import LoraConfig

from argrecon.neural.store.checkpoint import Checkpoint
from argrecon.neural.tasks import ask_for_arguments
from argrecon.research.corpora.rows import DATA, read_rows
from argrecon.research.generator.teaching import teach
from argrecon.verification.arguments import SIDES

PASSES = 2
LORA = LoraConfig(r=8, lora_alpha=32, target_modules=["q_proj", "k_proj", "v_proj", "o_proj"], task_type="CAUSAL_LM")


def train_arguer(start: Checkpoint, output: Path) -> None:
    lessons = [
        (ask_for_arguments(row["claim"]), json.dumps({side: row[side] for side in SIDES}, ensure_ascii=False))
        for row in read_rows(DATA / "claims-argued.jsonl")
    ]
    teach(lessons * PASSES, start, LORA, 1e-3, output)
