"""``argrecon train``"""

from pathlib import Path
from typing import Any

import click

from argrecon.errors import ArgreconError
from argrecon.io.inputs import find_inputs
from argrecon.model import Report
from argrecon.neural.choice import ModelChoice
from argrecon.neural.models import ARGUER, GENERATOR, JUDGE, SCORER
from argrecon.neural.store.checkpoint import Checkpoint, is_adapter
from argrecon.neural.store.hub import JUDGE_BASE, SMALL_GENERATOR

_WRITER = {"generator", "endpoint", "endpoint_fields"}
# For each model: the options that it takes, and the command that uses the result.
_MODELS = {
    "parser": (set(), "enrich --method paper --parser"),
    "generator": ({"start"}, "enrich --generator"),
    "judge": ({"start"}, "enrich --judge"),
    "arguer": ({"base"}, "verify --generator"),
    "scorer": ({"base", "lora", *_WRITER}, "verify --scorer"),
    "grpo": ({"start", "scorer", "steps"}, "verify --generator"),
    "thresholds": ({"scorer", *_WRITER}, "verify --scorer"),
}
STEPS = 40


@click.command("train")
@click.argument("model", type=click.Choice(list(_MODELS)))
@click.argument("maps", metavar="[MAP]...", nargs=-1)
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, help="A new folder for the weights.")
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    default="../shared/data",
    show_default=True,
    help="The folder of public corpora, which all but the generator and the arguer need.",
)
@click.option(
    "--start",
    type=click.Path(exists=True, path_type=Path),
    help="The adapter to go on from. [default: the shipped one for maps and grpo, else a blank one]",
)
@click.option("--base", metavar="MODEL", help="arguer, scorer: another model to build on, of any size.")
@click.option("--lora", is_flag=True, help="scorer: train an adapter as well as the heads. It is meant for a GPU.")
@click.option("--generator", metavar="MODEL", help="scorer, thresholds: whose arguments to use. [default: shipped]")
@click.option("--endpoint", metavar="URL", help="scorer, thresholds: the OpenAI-compatible server of --generator.")
@click.option("--endpoint-fields", metavar="JSON", help="scorer, thresholds: fields to add to each request.")
@click.option("--scorer", type=click.Path(exists=True, path_type=Path), help="grpo, thresholds. [default: shipped]")
@click.option("--steps", type=click.IntRange(1), help=f"grpo: how many, of four claims each. [default: {STEPS}]")
def command(model: str, maps: tuple[str, ...], output: Path, data: Path, **options: Any) -> None:
    """Rebuild a shipped model or, given your own maps or tables, tune the generator or the judge on them.

    \b
    parser, generator, judge   the models of enrich
    arguer                     verify's generator, from written examples
    scorer                     verify's base score model: primed, trained through the semantics, calibrated
    grpo                       the arguer further, rewarded by the verdicts that it leads to
    thresholds                 a scorer's calibration alone, for another generator
    """
    (allowed, use), start = _MODELS[model], options["start"]
    if unused := sorted({name for name, value in options.items() if value} - allowed):
        taken = ", ".join(f"--{name}" for name in sorted(allowed)) or "none of these options"
        raise ArgreconError(f"train {model} takes no --{unused[0]}; it takes: {taken}".replace("_", "-"))
    is_resumed = model in ("generator", "arguer") and (output / "progress.pt").exists()
    if output.exists() and not is_resumed and (output.is_file() or any(output.iterdir())):
        raise ArgreconError(f"{output}: it exists already; name a new folder")
    if start and not is_adapter(start):
        raise ArgreconError(f"{start}: it holds no adapter; name a folder that argrecon train wrote")
    if maps and model not in ("generator", "judge"):
        examples = "AMR graphs" if model == "parser" else "labelled claims"
        raise ArgreconError(f"train {model} learns from {examples}, not from maps; name their folder with --data")
    if maps:
        _tune(model, maps, Checkpoint(start or (GENERATOR if model == "generator" else JUDGE), "--start"), output)
    elif model not in ("generator", "arguer") and not data.is_dir():
        raise ArgreconError(f"{data}: no such folder; point --data to the corpora that docs/evaluation.md lists")
    else:
        _rebuild(model, data, output, options)
    click.echo(f"Saved. Use it with: argrecon {use} {output}", err=True)


def _rebuild(model: str, data: Path, output: Path, options: dict[str, Any]) -> None:
    from argrecon.research.arguer.reinforce import reinforce
    from argrecon.research.arguer.train import train_arguer
    from argrecon.research.generator.train import train_generator
    from argrecon.research.judge.train import train_judge
    from argrecon.research.parser.train import train_parser
    from argrecon.research.scorer.rebuild import rebuild_scorer, refit_thresholds
    from argrecon.verification.models import arguing_models

    start, base, scorer = options["start"], options["base"], options["scorer"] or SCORER
    writer = arguing_models(ModelChoice(**{name: options[name] for name in _WRITER})).generator
    match model:
        case "parser":
            train_parser(data / "amr", output)
        case "generator":
            train_generator(Checkpoint(start or SMALL_GENERATOR, "--start"), output)
        case "judge":
            train_judge(data, Checkpoint(start or JUDGE_BASE, "--start"), output)
        case "arguer":
            train_arguer(Checkpoint(base or SMALL_GENERATOR, "--base"), output)
        case "scorer":
            rebuild_scorer(data, base or JUDGE_BASE, writer, output, lora=options["lora"])
        case "grpo":
            for block in reinforce(
                data, Checkpoint(start or ARGUER, "--start"), scorer, options["steps"] or STEPS, output
            ):
                click.echo(f"{block}\n")
        case "thresholds":
            refit_thresholds(data, scorer, writer, output)


def _tune(model: str, maps: tuple[str, ...], start: Checkpoint, output: Path) -> None:
    found = find_inputs(maps, None)
    if found.errors:
        raise found.errors[0]
    from argrecon.research.corpora.own_maps import edges_of
    from argrecon.research.generator.train import tune_generator
    from argrecon.research.judge.train import tune_judge

    edges = list(edges_of(source.read(Report()) for source in found.maps))
    if model == "generator":
        edges = [edge for edge in edges if edge.rules]
    if not edges:
        lacking = 'implicit premise "If A, then B." by a person' if model == "generator" else "support or attack"
        raise ArgreconError(f"{', '.join(maps)}: there is no {lacking} to learn from")
    (tune_generator if model == "generator" else tune_judge)(edges, start, output)
