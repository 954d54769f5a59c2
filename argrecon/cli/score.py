"""``argrecon score``"""

import json
import sys
from pathlib import Path

import click

from argrecon.cli import notify
from argrecon.cli.batch import batch_options, run_batch
from argrecon.errors import ArgreconError
from argrecon.io import read
from argrecon.model import ArgumentMap, Report
from argrecon.strength import ConvergenceError, attribution, score
from argrecon.strength.explanation import in_words
from argrecon.strength.formulas import SEMANTICS
from argrecon.strength.verdict import THIRDS, Thresholds, verdict


@click.command("score")
@batch_options
@click.option("--semantics", type=click.Choice(SEMANTICS, case_sensitive=False), default="dfquad", show_default=True)
@click.option("--explain", "statement", metavar="STATEMENT", help="Print what this one leans on: an id, or its words.")
@click.option("--top", type=click.IntRange(0), default=10, show_default=True, help="--explain: the premises to list.")
@click.option("--json", "as_json", is_flag=True, help="--explain: print JSON, with every premise.")
@click.option(
    "--thresholds",
    type=(float, float),
    default=(THIRDS.low, THIRDS.high),
    metavar="LOW HIGH",
    help="--explain: false is below LOW, and true is from HIGH. [default: 1/3 and 2/3]",
)
def command(
    inputs: tuple[str, ...],
    output: str | None,
    from_format: str | None,
    to_format: str | None,
    semantics: str,
    statement: str | None,
    top: int,
    as_json: bool,
    thresholds: tuple[float, float],
) -> None:
    """Give each statement a strength from 0 to 1, from its base_score (or else 0.5) and what supports and attacks it.

    INPUT is a file, a folder, or - for standard input. With --explain there is one map, which is written only if there
    is an OUTPUT. The exit status is 1 if a cycle does not converge.
    """
    limits, unsettled = Thresholds(*thresholds), []

    def explain(graph: ArgumentMap, statement: str) -> None:
        try:
            found = attribution(graph, statement, semantics, thresholds=limits)
        except ArgreconError as error:
            raise ArgreconError(f"{inputs[0]}: {error}") from error
        change = found.smallest_change
        record = found._asdict() | {
            "verdict": verdict(found.strength, limits),
            "smallest_change": change and change._asdict(),
        }
        if as_json:
            click.echo(json.dumps(record | {"influences": [item._asdict() for item in found.influences]}))
        else:
            click.echo(in_words(graph, found, limits, top))

    def transform(graphs: list[ArgumentMap]) -> None:
        for graph in graphs:
            if statement is not None:
                explain(graph, statement)
            try:
                score(graph, semantics)
            except ConvergenceError as error:
                notify(f"{graph.graph.get('id', inputs[0])}: {error}. They are written with no strength")
                unsettled.append(error)

    if statement is None and as_json:
        raise click.UsageError("--json goes with --explain; for the whole map as JSON, use --to aif")
    if statement is not None and (len(inputs) > 1 or Path(inputs[0]).is_dir()):
        raise click.UsageError("--explain takes one map")
    if statement is not None and output is None:
        explain(read_one(inputs[0], from_format), statement)
    else:
        sys.exit(run_batch(inputs, output, from_format, to_format, transform=transform) or min(len(unsettled), 1))


def read_one(source: str, format: str | None) -> ArgumentMap:
    """Read a file or standard input, and tell of any repairs."""
    report = Report()
    graph = read(sys.stdin.buffer if source == "-" else source, format, report=report)
    for line in report.lines():
        notify(line)
    return graph
