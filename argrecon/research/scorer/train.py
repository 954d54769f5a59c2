"""Trains the scorer: priming on the backbone's own answers, then learning through the semantics, then calibration."""

import json
from collections.abc import Callable, Iterable, Sequence
from itertools import cycle
from pathlib import Path

import torch
from peft import LoraConfig
from safetensors.torch import save_file
from torch import Tensor
from torch.nn import functional
from transformers import AutoModel

from argrecon.neural.protocols import Generator
from argrecon.neural.roles.generator import LocalGenerator
from argrecon.neural.roles.judge import LocalJudge
from argrecon.neural.roles.reader import LocalReader, Pair, encode, is_nli, layers, summary
from argrecon.neural.runtimes.transformers.states import hidden_states
from argrecon.neural.store.answers import Cache
from argrecon.neural.store.checkpoint import Checkpoint
from argrecon.neural.tasks import Question, Task
from argrecon.research.corpora.claims import argued_claims, evidence_claims, groups, shuffled, training_claims
from argrecon.research.lora import batches_of, fit, trainable
from argrecon.research.scorer.cases import Batch, Case, evidence_cases, forces, rows_of, written_cases
from argrecon.research.scorer.losses import consistency_loss, ranking_loss, semantic_loss
from argrecon.verification.arguments import SIDES, Reason
from argrecon.verification.scorers import CONFIG, HEADS, PromptedScorer

Read = Callable[[Sequence[Pair]], Tensor]
PRIMERS = 400  # arguments a head
EMPHASIS = {"written": (1.0, 0.3, 0.5), "evidence": (1.0,)}  # on each of an argument's readings
DECAY = {"written": (3e-3, 3e-3, 1e-4), "evidence": (1e-4, 1e-4, 3e-5)}  # of each output's weights


class Head(torch.nn.Module):
    """A linear layer on standardised vectors. With so few examples, it does better than a deeper one."""

    mean: Tensor
    scale: Tensor

    def __init__(self, vectors: Tensor, emphasis: Sequence[float]) -> None:
        super().__init__()
        width = vectors.size(1) // len(emphasis)
        scale = torch.tensor(emphasis).repeat_interleave(width) / (vectors.std(0) + 0.01) / (width / 4) ** 0.5
        self.register_buffer("mean", vectors.mean(0))
        self.register_buffer("scale", scale)
        self.weight = torch.nn.Parameter(torch.zeros(3, vectors.size(1)))
        self.bias = torch.nn.Parameter(torch.zeros(3))

    def plain(self) -> tuple[Tensor, Tensor]:
        """Return the weight and bias that do the same on raw vectors."""
        weight = self.weight * self.scale
        return weight, self.bias - weight @ self.mean

    def forward(self, vectors: Tensor) -> Tensor:
        with torch.autocast(vectors.device.type, enabled=False):
            return functional.linear(vectors, *self.plain()).cpu()


def train_scorer(data: Path, base: str, generator: Generator, output: Path, *, lora: bool = False) -> None:
    argued = [Case(arguments, claim.label) for claim, arguments in argued_claims()]
    written = written_cases(training_claims(data), generator) + argued
    batches = {
        "written": Batch(written, groups(data, "rankings-train", 50), groups(data, "paraphrases-train", 100)),
        "evidence": Batch(evidence_cases(evidence_claims(data, "train"))),
    }
    teach_scorer(batches, base, output, lora=lora)


def teach_scorer(batches: dict[str, Batch], base: str, output: Path, *, lora: bool) -> None:
    """Write a scorer that is not yet calibrated."""
    checkpoint = Checkpoint(base, "--base")
    reader = LocalReader(checkpoint, Cache())
    heads = {
        name: _train_head(name, batch, checkpoint, lambda pairs: torch.from_numpy(reader.read(pairs)))
        for name, batch in batches.items()
    }
    if lora:
        _train_adapter(heads, batches, checkpoint, output)
    output.mkdir(parents=True, exist_ok=True)
    tensors = {
        f"{name}.{part}": tensor.detach().cpu()
        for name, head in heads.items()
        for part, tensor in zip(("weight", "bias"), head.plain(), strict=True)
    }
    save_file(tensors, output / HEADS)
    config = {"base": base, "ceilings": dict.fromkeys(heads, (1, 1)), "fitted_thresholds": (1 / 3, 2 / 3)}
    (output / CONFIG).write_text(json.dumps(config))


def loss(logits: Tensor, batch: Batch) -> Tensor:
    """The published three, and one that teaches the third output to close on uncertain claims."""
    argued, grouped = logits.split_with_sizes([len(batch.argued), len(batch.grouped)])
    outputs, settled = argued.sigmoid(), (batch.targets != 0.5).float()[batch.owners]
    total = semantic_loss(batch.strengths(outputs[:, :2] * outputs[:, 2:]), batch.targets, batch.weights)
    total += functional.binary_cross_entropy_with_logits(argued[:, 2], settled, batch.weights[batch.owners]) / 4
    if batch.grouped:  # they are about opinions, so the third output would flatten them
        sizes = [len(group) for group in (*batch.rankings, *batch.paraphrases)]
        scores = forces(grouped[:, :2].sigmoid(), batch.grouped).abs().split_with_sizes(sizes)
        count = len(batch.rankings)
        for measure, parts in (ranking_loss, scores[:count]), (consistency_loss, scores[count:]):
            total += sum(map(measure, parts)) / max(1, len(parts))
    return total


def _train_head(name: str, batch: Batch, checkpoint: Checkpoint, read: Read) -> Head:
    """The backbone is frozen, so each text is read once. What the head learns is held near what it was primed with."""
    vectors = _vectors(batch.argued + batch.grouped, read)
    head = Head(vectors, EMPHASIS[name])
    primers = [argument for argument in shuffled(batch.argued) if len(argument.text) < 300][:PRIMERS]
    inputs, targets = _vectors(primers, read), _prompted(primers, checkpoint)

    def priming() -> Tensor:
        return functional.mse_loss(head(inputs)[:, :2].sigmoid(), targets) + 1e-4 * head.weight.square().sum()

    _minimise(priming, head.parameters())
    primed, decay = head.weight.detach().clone(), torch.tensor(DECAY[name])
    _minimise(lambda: loss(head(vectors), batch) + decay @ (head.weight - primed).square().sum(1), head.parameters())
    return head


def _prompted(arguments: list[Reason], checkpoint: Checkpoint) -> Tensor:
    """Return what the backbone itself says of each text as a support and as an attack."""
    if not is_nli(checkpoint):
        scorer = PromptedScorer(LocalGenerator(checkpoint, Cache()))
        asked = [argument._replace(relation=side) for argument in arguments for side in SIDES]
        return torch.tensor(scorer.weigh(asked)).view(-1, 2)
    questions = [Question(Task.ENTAILS, *pair) for row in rows_of(arguments) for pair in row]
    answers = torch.tensor(LocalJudge(checkpoint, Cache()).ask(questions)).view(len(arguments), -1, 3)
    sides = answers[..., [0, 2]]
    if answers.size(1) > 1:  # a written argument that is false in itself helps neither side
        sides[:, 1, 1] = sides[:, 1, 0]
    return sides.mean(1)


def _minimise(objective: Callable[[], Tensor], weights: Iterable[Tensor]) -> None:
    optimiser = torch.optim.LBFGS(weights, max_iter=60, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimiser.zero_grad()
        value = objective()
        value.backward()  # type: ignore[no-untyped-call]
        return value

    optimiser.step(step)  # type: ignore[no-untyped-call]


def _train_adapter(heads: dict[str, Head], batches: dict[str, Batch], checkpoint: Checkpoint, output: Path) -> None:
    """Go on with the backbone's projections free too: one pass, with one group of each kind a step."""
    model = trainable(checkpoint, AutoModel, LoraConfig(r=8, lora_alpha=32, target_modules="all-linear"))
    model.heads = torch.nn.ModuleDict(heads).to(model.device)
    tokenizer = checkpoint.plain_tokenizer(checkpoint.context)

    def read(pairs: Sequence[Pair]) -> Tensor:
        rows = encode(tokenizer, pairs)
        states = hidden_states(model, [row.ids for row in rows], layers(checkpoint))
        return torch.stack([torch.cat(four) for four in map(summary, states, rows)])

    steps = []
    for name, whole in batches.items():
        rankings, paraphrases = (
            cycle([[group] for group in kind] or [[]]) for kind in (whole.rankings, whole.paraphrases)
        )
        for cases in batches_of(whole.cases, lambda case: len(str(case)), 8):
            steps.append([(name, Batch(cases, next(rankings), next(paraphrases)))])

    def step_loss(step: list[tuple[str, Batch]]) -> Tensor:
        [(name, batch)] = step
        return loss(heads[name](_vectors(batch.argued + batch.grouped, read)), batch)

    fit(model, shuffled(steps), step_loss, 1e-4, output)


def _vectors(arguments: Sequence[Reason], read: Read) -> Tensor:
    return read([pair for row in rows_of(arguments) for pair in row]).view(len(arguments), -1)
