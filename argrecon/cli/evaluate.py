"""``argrecon evaluate``"""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from argrecon.amr import load_parser
from argrecon.evaluation.comparison import ablate, compare
from argrecon.evaluation.paper import evaluate_paper
from argrecon.evaluation.statistics import table
from argrecon.reconstruct.models import models_for
from argrecon.reconstruct.settings import Settings

SUITES = ("paper", "default", "ablation", "parser")


@click.command("evaluate")
@click.argument("suites", metavar="[paper|default|ablation|parser]...", nargs=-1, type=click.Choice(SUITES))
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default="../shared/data",
    show_default=True,
    help="The folder of corpora that docs/evaluation.md describes.",
)
@click.option("--dev", is_flag=True, help="default and parser: measure on the development files.")
@click.option("--generator", metavar="MODEL")
@click.option("--judge", metavar="MODEL")
@click.option("--embedder", metavar="MODEL")
@click.option("--parser", metavar="FOLDER")
def command(suites: tuple[str, ...], data: Path, dev: bool, **models: Any) -> None:
    """Measure argrecon on labelled data, and print the tables. With no suite named, all of them run.

    \b
    paper     the published experiments and threshold grid, beside the published figures
    default   the default method, beside --method paper and plain NLI
    ablation  the default method with one stage off at a time
    parser    the AMR parser's Smatch, negation F1 and speed
    """

    def parser() -> Iterable[str]:
        from argrecon.evaluation.parser import evaluate_parser

        file = data / "amr" / f"silver-{'dev' if dev else 'test'}.jsonl.gz"
        yield table([file.name, "Figure"], list(evaluate_parser(file, load_parser(models["parser"])).items()))

    default = models_for(Settings(**models))
    runs: dict[str, Callable[[], Iterable[str]]] = {
        "paper": lambda: evaluate_paper(data, models_for(Settings(method="paper", **models))),
        "default": lambda: compare(data, default, dev=dev),
        "ablation": lambda: ablate(data, default),
        "parser": parser,
    }
    for suite in suites or SUITES:
        for block in runs[suite]():
            click.echo(f"{block}\n")
