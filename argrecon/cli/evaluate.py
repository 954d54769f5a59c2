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

SUITES = ("paper", "default", "ablation", "parser", "verify")


@click.command("evaluate")
@click.argument("suites", metavar="[paper|default|ablation|parser|verify]...", nargs=-1, type=click.Choice(SUITES))
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default="../shared/data",
    show_default=True,
    help="The folder of corpora that docs/evaluation.md describes.",
)
@click.option("--dev", is_flag=True, help="default, parser and verify: measure on the development files.")
@click.option("--generator", metavar="MODEL")
@click.option("--judge", metavar="MODEL")
@click.option("--embedder", metavar="MODEL")
@click.option("--parser", metavar="FOLDER")
@click.option("--scorer", metavar="FOLDER", help="verify: a scorer that you trained.")
@click.option("--endpoint", metavar="URL", help="verify: the OpenAI-compatible server of --generator.")
def command(
    suites: tuple[str, ...], data: Path, dev: bool, scorer: str | None, endpoint: str | None, **models: Any
) -> None:
    """Measure argrecon on labelled data, and print the tables. With no suite named, all of them run.

    \b
    paper     the published experiments and threshold grid, beside the published figures
    default   the default method, beside --method paper and plain NLI
    ablation  the default method with one stage off at a time
    parser    the AMR parser's Smatch, negation F1 and speed
    verify    claim verification, beside constant scores, prompted scores and direct prediction
    """

    def parser() -> Iterable[str]:
        from argrecon.evaluation.parser import evaluate_parser

        file = data / "amr" / f"silver-{'dev' if dev else 'test'}.jsonl.gz"
        yield table([file.name, "Figure"], list(evaluate_parser(file, load_parser(models["parser"])).items()))

    def verify() -> Iterable[str]:
        from argrecon.evaluation.verification import evaluate_verification
        from argrecon.verification import settings

        named = {name: models[name] for name in ("generator", "embedder")}
        return evaluate_verification(data, settings.Settings(scorer=scorer, endpoint=endpoint, **named), dev=dev)

    default = models_for(Settings(**models))
    runs: dict[str, Callable[[], Iterable[str]]] = {
        "paper": lambda: evaluate_paper(data, models_for(Settings(method="paper", **models))),
        "default": lambda: compare(data, default, dev=dev),
        "ablation": lambda: ablate(data, default),
        "parser": parser,
        "verify": verify,
    }
    for suite in suites or SUITES:
        for block in runs[suite]():
            click.echo(f"{block}\n")
