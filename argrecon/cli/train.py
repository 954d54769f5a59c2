"""``argrecon train``"""

from pathlib import Path
from typing import Any

import click

from argrecon.errors import ArgreconError
from argrecon.io.inputs import find_inputs
from argrecon.model import Report
from argrecon.neural.hub import WEIGHTS, base_of

# The steps that make the models of verify: the options that each one takes, and the option that uses its result.
_VERIFYING = {
    "arguer": ({"base"}, "--generator"),
    "scorer": ({"base", "generator", "endpoint", "lora"}, "--scorer"),
    "grpo": ({"start", "scorer", "steps"}, "--generator"),
    "thresholds": ({"scorer", "generator", "endpoint"}, "--scorer"),
}
STEPS = 40


@click.command("train")
@click.argument("model", type=click.Choice(["parser", "generator", "judge", *_VERIFYING]))
@click.argument("maps", metavar="[MAP]...", nargs=-1)
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, help="A new folder for the weights.")
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    default="../shared/data",
    show_default=True,
    help="The folder of public corpora, which all but the generator and the arguer need.",
)
@click.option("--start", type=click.Path(exists=True, path_type=Path), help="The adapter to tune. [default: shipped]")
@click.option("--base", metavar="MODEL", help="arguer, scorer: another model to build on, of any size.")
@click.option("--lora", is_flag=True, help="scorer: train an adapter as well as the heads. It is meant for a GPU.")
@click.option("--generator", metavar="MODEL", help="scorer, thresholds: whose arguments to use. [default: shipped]")
@click.option("--endpoint", metavar="URL", help="scorer, thresholds: the OpenAI-compatible server of --generator.")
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
    allowed, option = _VERIFYING.get(model, ({"start"}, f"--{model}"))
    if unused := sorted({name for name, value in options.items() if value} - allowed):
        raise ArgreconError(f"train {model} takes no --{unused[0]}; it takes: --{', --'.join(sorted(allowed))}")
    if output.exists() and (output.is_file() or any(output.iterdir())):
        raise ArgreconError(f"{output}: it exists already; name a new folder")
    if maps and model in _VERIFYING:
        raise ArgreconError(f"train {model} learns from labelled claims, not from maps; name their folder with --data")
    if maps:
        _tune(model, maps, options["start"] or WEIGHTS / model, output)
    elif model not in ("generator", "arguer") and not data.is_dir():
        raise ArgreconError(f"{data}: no such folder; point --data to the corpora that docs/evaluation.md lists")
    elif model in _VERIFYING:
        _for_verify(model, data, output, options)
    else:
        _rebuild(model, data, output)
    click.echo(
        f"Saved. Use it with: argrecon {'verify' if model in _VERIFYING else 'enrich'} {option} {output}", err=True
    )


def _for_verify(step: str, data: Path, output: Path, options: dict[str, Any]) -> None:
    from argrecon.verification.models import ARGUER, SCORER, arguer_for
    from argrecon.verification.settings import Settings

    start, scorer = options["start"] or ARGUER, options["scorer"] or SCORER
    if step == "grpo" and not base_of(start):
        raise ArgreconError(f"{start}: it holds no adapter; name a folder that argrecon train arguer wrote")
    writer = arguer_for(Settings(generator=options["generator"], endpoint=options["endpoint"]))
    from argrecon.training import arguer, generator, judge, verification

    match step:
        case "arguer":
            arguer.train_arguer(options["base"] or generator.BASE, output)
        case "scorer":
            verification.rebuild_scorer(data, options["base"] or judge.BASE, writer, output, lora=options["lora"])
        case "grpo":
            for block in verification.reinforce(data, start, scorer, options["steps"] or STEPS, output):
                click.echo(f"{block}\n")
        case "thresholds":
            verification.refit_thresholds(data, scorer, writer, output)


def _rebuild(model: str, data: Path, output: Path) -> None:
    from argrecon.training import generator, judge, parser

    match model:
        case "parser":
            parser.train_parser(data / "amr", output)
        case "generator":
            generator.train_generator(output)
        case "judge":
            judge.train_judge(data, output)


def _tune(model: str, maps: tuple[str, ...], start: Path, output: Path) -> None:
    if model == "parser":
        raise ArgreconError("the parser learns from AMR graphs, not from maps; name their folder with --data")
    if not base_of(start):
        raise ArgreconError(f"{start}: it holds no adapter; name a folder that argrecon train wrote")
    found = find_inputs(maps, None)
    if found.errors:
        raise found.errors[0]
    from argrecon.training import generator, judge
    from argrecon.training.own_maps import edges_of

    edges = list(edges_of(source.read(Report()) for source in found.maps))
    if model == "generator":
        edges = [edge for edge in edges if edge.rules]
    if not edges:
        lacking = 'implicit premise "If A, then B." by a person' if model == "generator" else "support or attack"
        raise ArgreconError(f"{', '.join(maps)}: there is no {lacking} to learn from")
    (generator.tune_generator if model == "generator" else judge.tune_judge)(edges, start, output)
