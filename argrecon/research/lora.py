"""The training loop that the generator and the judge share: one pass, low-rank adapters, batches of like length."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from safetensors.torch import load_file, save_file
from tqdm import tqdm

from argrecon.errors import ArgreconError
from argrecon.io.files import replacing
from argrecon.neural.runtimes.transformers.loading import device, fastest_dtype, load
from argrecon.neural.store.checkpoint import Checkpoint
from argrecon.neural.store.fingerprints import digest, revision_of

Example = TypeVar("Example")
CHECKPOINT_EVERY = 50  # batches
PROGRESS = "progress.pt"


def trainable(start: Checkpoint, auto_class: Any, blank: LoraConfig, **options: Any) -> Any:
    """Return the model with its own adapter to train further or, if it has none, with a blank one.

    The adapter records its base's name and revision. Dropout stays off: one pass hardly overfits.
    """
    base = load(Checkpoint(start.base, start.option), auto_class, **options)
    torch.manual_seed(0)
    model: Any = (
        PeftModel.from_pretrained(base, start.adapter, is_trainable=True)
        if start.adapter
        else get_peft_model(base, blank)
    )
    config, commit = model.peft_config["default"], revision_of(start.base)
    config.base_model_name_or_path, config.revision = start.base_name if commit else str(start.base.resolve()), commit
    return model.to(device()).eval()


def batches_of(examples: Sequence[Example], length: Callable[[Example], int], size: int) -> list[list[Example]]:
    """Shuffle the examples into batches that need little padding."""
    rng = random.Random(0)
    shuffled = rng.sample(examples, len(examples))
    pools = (sorted(shuffled[at : at + 40 * size], key=length) for at in range(0, len(shuffled), 40 * size))
    batches = [pool[at : at + size] for pool in pools for at in range(0, len(pool), size)]
    return rng.sample(batches, len(batches))


def fit(
    model: Any,
    batches: list[list[Example]],
    loss: Callable[[list[Example]], torch.Tensor],
    rate: float,
    output: Path,
    watch: Callable[[int], None] = lambda done: None,
) -> None:
    """Train on each batch once, with a short warm-up and a linear decay. ``watch`` is told the batches done.

    The adapter is saved to ``output`` on the way, with the progress. A run on the same batches goes on from there.
    """
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, lr=rate, weight_decay=0.0, fused=True)
    course, warm_up = digest(repr(batches), rate), min(20, 1 + len(batches) // 10)
    done, average = _resume(output / PROGRESS, course, weights, optimiser), 0.0
    progress = tqdm(batches[done:], output.name, len(batches), unit="batch", initial=done, mininterval=5)
    for count, batch in enumerate(progress, 1):
        optimiser.param_groups[0]["lr"] = rate * min((done + 1) / warm_up, 1 - done / len(batches))
        with torch.autocast(device(), torch.bfloat16, enabled=fastest_dtype() == torch.bfloat16):
            value = loss(batch)
        value.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        average += (value.item() - average) / min(count, 50)
        progress.set_postfix(loss=f"{average:.3f}", refresh=False)
        if (done := done + 1) % CHECKPOINT_EVERY == 0:
            save(model, output)
            with replacing(output / PROGRESS) as stream:
                torch.save([course, done, weights, optimiser.state_dict()], stream)
        watch(done)
    save(model, output)
    (output / PROGRESS).unlink(missing_ok=True)


def _resume(file: Path, course: str, weights: list[torch.Tensor], optimiser: torch.optim.Optimizer) -> int:
    """Return how many batches a stopped run of this course had done, and take on its state."""
    if not file.exists():
        return 0
    saved_course, done, saved_weights, state = torch.load(file, map_location=device())
    if saved_course != course:
        raise ArgreconError(f"{file.parent}: it holds a stopped run on other examples; name a new folder")
    for weight, saved in zip(weights, saved_weights, strict=True):
        weight.data.copy_(saved)
    optimiser.load_state_dict(state)
    return int(done)


def save(model: Any, output: Path) -> None:
    """Save the adapter in half precision, which halves what is shipped."""
    model.save_pretrained(output, save_embedding_layers=False)
    (output / "README.md").unlink(missing_ok=True)  # an empty model card
    file = output / "adapter_model.safetensors"
    save_file({name: weight.half() for name, weight in load_file(file).items()}, file)
