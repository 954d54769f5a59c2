"""``argrecon convert``"""

import sys

import click

from argrecon.cli.batch import batch_options, run_batch


@click.command("convert")
@batch_options
@click.option("--strict", is_flag=True, help="Fail on a map that needs repair, or that the output can't hold whole.")
def command(
    inputs: tuple[str, ...],
    output: str | None,
    from_format: str | None,
    to_format: str | None,
    strict: bool,
    force: bool,
) -> None:
    """Convert argument maps from one format to another.

    INPUT is a file, a folder, or - for standard input. With several inputs OUTPUT is a folder, or one table, CSV or RDF
    file. Whatever is repaired or left out is counted on standard error.
    """
    sys.exit(run_batch(inputs, output, from_format, to_format, strict=strict, force=force))
