"""Trains the arguer by GRPO on TRL: of several answers about a claim, it learns from those with the better verdicts."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import constants
from transformers import AutoModelForCausalLM

from argrecon.errors import ArgreconError
from argrecon.neural.roles.generator import MAX_TOKENS, line_ends
from argrecon.neural.runtimes.transformers.loading import device, fastest_dtype
from argrecon.neural.store.checkpoint import Checkpoint
from argrecon.neural.tasks import ask_for_arguments
from argrecon.research.arguer.reward import Referee
from argrecon.research.arguer.train import LORA
from argrecon.research.corpora.claims import Labelled
from argrecon.research.lora import save, trainable
from argrecon.verification.arguments import parse_arguments

CLAIMS_A_STEP = 4
COMPLETIONS = 4  # a claim
RATE = 2e-4


def train_grpo(start: Checkpoint, claims: Sequence[Labelled], referee: Referee, steps: int, output: Path) -> None:
    """Train the adapter ``start`` further against a frozen scorer."""
    try:
        from datasets import Dataset
        from trl import GRPOConfig, GRPOTrainer  # type: ignore[attr-defined]
    except ImportError as error:
        raise ArgreconError('GRPO needs TRL; install it in the clone with: pip install ".[train]"') from error
    constants.HF_HUB_DISABLE_TELEMETRY = True  # TRL would report the run to the hub
    model, tokenizer = trainable(start, AutoModelForCausalLM, LORA), start.tokenizer
    model.generation_config.eos_token_id = sorted(line_ends(tokenizer.backend_tokenizer, tokenizer.eos_token_id))

    def verdict_reward(completions: list[str], claim: list[str], label: list[str], **given: Any) -> Any:
        standing = referee(list(map(parse_arguments, completions, claim)), label)
        for name in ("silent", "unreadable", "arguments"):
            given["log_metric"](name, getattr(standing, name))
        return standing.rewards

    rows = [{"prompt": ask_for_arguments(c.text).prompt, "claim": c.text, "label": label} for c, label in claims]
    with tempfile.TemporaryDirectory() as scratch:
        config = GRPOConfig(
            scratch,
            max_steps=steps,
            learning_rate=RATE,
            per_device_train_batch_size=CLAIMS_A_STEP * COMPLETIONS,
            num_generations=COMPLETIONS,
            max_completion_length=MAX_TOKENS,
            temperature=0.8,
            disable_dropout=True,
            gradient_checkpointing=device() != "cpu",  # a GPU is short of memory, and a CPU of time
            use_cpu=device() == "cpu",
            bf16=fastest_dtype() == torch.bfloat16,
            logging_steps=5,
            save_strategy="no",
            report_to="none",
            seed=0,
        )
        data = Dataset.from_list(rows)
        GRPOTrainer(model, verdict_reward, config, data, processing_class=tokenizer).train()
    save(model, output)
