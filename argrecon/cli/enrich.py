"""``argrecon enrich``"""

import sys
from typing import Any

import click

from argrecon.cli.batch import batch_options, run_batch
from argrecon.cli.options import model_options
from argrecon.cli.terminal import say
from argrecon.model import ArgumentMap
from argrecon.reconstruct.settings import METHODS, Settings
from argrecon.reconstruct.summary import Summary


@click.command("enrich")
@batch_options
@click.option("--method", type=click.Choice(METHODS), default="default", help="paper is the published configuration.")
@click.option("--generate/--no-generate", default=True, help="Write implicit premises, or judge the given ones alone.")
@model_options("generator", "judge", "embedder", "parser")
@click.option("--steps", default=Settings.steps, show_default=True, help="paper: a chain's length; 0 is one statement.")
@click.option("--match-threshold", default=Settings.match_threshold, show_default=True, help="paper: τm.")
@click.option("--conflict-threshold", default=Settings.conflict_threshold, show_default=True, help="paper: τc.")
@click.option("--scheduler", metavar="ADDRESS", help="Run the models on the workers of this Dask scheduler.")
def command(
    inputs: tuple[str, ...],
    output: str | None,
    from_format: str | None,
    to_format: str | None,
    force: bool,
    **settings: Any,
) -> None:
    """Give every support and attack its implicit premises, a verdict and a proof.

    INPUT is a file, a folder, or - for standard input. With several inputs OUTPUT is a folder, or one table, CSV or RDF
    file. Edits that you made in an earlier output are kept. The first run downloads the models.
    """
    from argrecon.reconstruct.enricher import Enricher

    enricher, summary = Enricher(Settings(**settings)), Summary()

    def transform(graphs: list[ArgumentMap]) -> None:
        enricher(graphs)
        summary.add(graphs)

    status = run_batch(
        inputs, output, from_format, to_format, transform=transform, appetite=enricher.appetite, force=force
    )
    for line in summary.lines():
        say(line, err=True)
    sys.exit(status)
