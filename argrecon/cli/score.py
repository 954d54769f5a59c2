"""``argrecon score``"""

import json
import sys
from collections import Counter
from pathlib import Path

import click

from argrecon.cli.batch import batch_options, run_batch
from argrecon.cli.reading import read_one
from argrecon.cli.terminal import notify, say
from argrecon.errors import ArgreconError
from argrecon.model import ArgumentMap, relations
from argrecon.strength import ConvergenceError, attribution, score
from argrecon.strength.explanation import in_words
from argrecon.strength.formulas import DEFAULT, SEMANTICS
from argrecon.strength.recorded import scored_with
from argrecon.strength.rules import side
from argrecon.strength.unjudged import stand_ins
from argrecon.strength.verdict import THIRDS, Thresholds, verdict


@click.command("score")
@batch_options
@click.option(
    "--semantics",
    type=click.Choice(SEMANTICS, case_sensitive=False),
    help="[default: dfquad, or with --explain what the map was scored with]",
)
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
    force: bool,
    semantics: str | None,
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
            found = attribution(graph, statement, semantics or scored_with(graph), thresholds=limits)
        except ArgreconError as error:
            raise ArgreconError(f"{inputs[0]}: {error}") from error
        change = found.smallest_change
        record = found._asdict() | {
            "verdict": verdict(found.strength, limits),
            "smallest_change": change and change._asdict(),
        }
        if as_json:
            say(json.dumps(record | {"influences": [item._asdict() for item in found.influences]}))
        else:
            say(in_words(graph, found, limits, top))

    def transform(graphs: list[ArgumentMap]) -> None:
        for graph in graphs:
            name = graph.graph.get("id", inputs[0])
            if statement is not None:
                explain(graph, statement)
            try:
                score(graph, semantics or (DEFAULT if statement is None else scored_with(graph)))
            except ConvergenceError as error:
                notify(f"{name}: {error}. They are written with no strength")
                unsettled.append(error)
            _tell_of_unjudged(graph, name)

    if statement is None and as_json:
        raise click.UsageError("--json goes with --explain; for the whole map as JSON, use --to aif")
    if statement is not None and (len(inputs) > 1 or Path(inputs[0]).is_dir()):
        raise click.UsageError("--explain takes one map")
    if statement is not None and output is None:
        explain(graph := read_one(inputs[0], from_format), statement)
        _tell_of_unjudged(graph, inputs[0])
    else:
        status = run_batch(inputs, output, from_format, to_format, transform=transform, force=force)
        sys.exit(status or int(bool(unsettled)))


def _tell_of_unjudged(graph: ArgumentMap, name: str) -> None:
    if not any("reconstruction" in data for data in graph.nodes.values()):
        return
    found = stand_ins({node: graph.nodes[node] for node in relations(graph) if side(graph.nodes[node])})
    statuses = Counter(graph.nodes[node].get("reconstruction", {}).get("status", "new") for node in found)
    if found:
        kinds = ", ".join(f"{count} {status}" for status, count in statuses.items())
        notify(
            f"{name}: relations that are not judged ({kinds}) count no more than a typical judged one: "
            f"a plausibility of at most {max(found.values()):.2f}"
        )
