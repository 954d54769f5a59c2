"""``argrecon evaluate``"""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from argrecon.cli.options import model_options
from argrecon.errors import ArgreconError

SUITES = ("paper", "default", "ablation", "logic", "parser", "verify")


@click.command("evaluate")
@click.argument("suites", metavar=f"[{'|'.join(SUITES)}]...", nargs=-1, type=click.Choice(SUITES))
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default="../shared/data",
    show_default=True,
    help="The folder of corpora that docs/evaluation.md describes.",
)
@click.option("--dev", is_flag=True, help="default, parser and verify: measure on the development files.")
@model_options("generator", "judge", "embedder", "parser", "scorer")
def command(suites: tuple[str, ...], data: Path, dev: bool, **choice: Any) -> None:
    """Measure argrecon on labelled data, and print the tables. With no suite named, all of them run.

    \b
    paper     the published experiments and threshold grid, beside the published figures
    default   the default method, beside --method paper and plain NLI
    ablation  the default method with one stage off at a time
    logic     valid and invalid arguments, through enrich --no-generate
    parser    the AMR parser's Smatch, negation F1 and speed
    verify    claim verification, beside constant scores, prompted scores and direct prediction
    """
    from argrecon.research.evaluation.suites import run_suite

    if "parser" in (suites or SUITES) and not find_spec("smatch"):
        raise ArgreconError('evaluate parser needs Smatch; install it in the clone with: pip install ".[evaluate]"')
    for suite in suites or SUITES:
        for block in run_suite(suite, data, choice, dev=dev):
            click.echo(f"{block}\n")
