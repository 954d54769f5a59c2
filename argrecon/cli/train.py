"""``argrecon train``"""

from pathlib import Path

import click

from argrecon.errors import ArgreconError
from argrecon.io.inputs import find_inputs
from argrecon.model import Report
from argrecon.neural.hub import WEIGHTS, base_of


@click.command("train")
@click.argument("model", type=click.Choice(["parser", "generator", "judge"]))
@click.argument("maps", metavar="[MAP]...", nargs=-1)
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, help="A new folder for the weights.")
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    default="../shared/data",
    show_default=True,
    help="The folder of public corpora, which rebuilding the parser or the judge needs.",
)
@click.option("--start", type=click.Path(exists=True, path_type=Path), help="The adapter to tune. [default: shipped]")
def command(model: str, maps: tuple[str, ...], output: Path, data: Path, start: Path | None) -> None:
    """Rebuild a shipped model or, given your own maps or tables, tune the generator or the judge on them.

    Use the result with enrich --parser, --generator or --judge.
    """
    if output.exists() and (output.is_file() or any(output.iterdir())):
        raise ArgreconError(f"{output}: it exists already; name a new folder")
    if maps:
        _tune(model, maps, start or WEIGHTS / model, output)
    else:
        _rebuild(model, data, output)
    click.echo(f"Saved. Use it with: argrecon enrich --{model} {output}", err=True)


def _rebuild(model: str, data: Path, output: Path) -> None:
    if model != "generator" and not data.is_dir():
        raise ArgreconError(f"{data}: no such folder; point --data to the corpora that docs/evaluation.md lists")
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
