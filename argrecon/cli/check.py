"""``argrecon check``"""

import json
import sys
from collections import Counter
from itertools import takewhile
from typing import Any, NamedTuple

import click

from argrecon.cli import notify
from argrecon.cli.options import model_options
from argrecon.errors import FormatError
from argrecon.io.inputs import Input, find_inputs
from argrecon.io.maps import name_after_file
from argrecon.lint import FAILING, KINDS, Finding, check, worst_first
from argrecon.model import ArgumentMap, Report, relations
from argrecon.reconstruct.enricher import CHUNK, Enricher
from argrecon.reconstruct.settings import Settings


class Placed(NamedTuple):
    finding: Finding
    document: str
    file: str
    line: int | None

    def as_text(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return " ".join(f"{place}: {self.finding.kind}: {self.finding.message} [{self.finding.id}]".split())

    def as_json(self) -> str:
        fields = {"document": self.document, **self.finding._asdict(), "file": self.file, "line": self.line}
        return json.dumps(fields | {"doubt": round(self.finding.doubt, 3)}, ensure_ascii=False)


class Check(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Read ``--fail-on a b`` as ``--fail-on a,b``, since click has no option of varying length."""
        for at in [at + 2 for at, word in enumerate(args[:-1]) if word == "--fail-on"][::-1]:
            more = list(takewhile(KINDS.__contains__, args[at:]))
            args[at - 1 : at + len(more)] = [",".join([args[at - 1], *more])]
        return super().parse_args(ctx, args)


def _kinds(ctx: click.Context, option: click.Parameter, values: tuple[str, ...]) -> frozenset[str]:
    choice = click.Choice(list(KINDS), case_sensitive=False)
    return frozenset(choice.convert(name, option, ctx) for value in values for name in value.split(",")) or FAILING


@click.command("check", cls=Check)
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option("--from", "from_format", metavar="FORMAT", help="The inputs' format. [default: detected]")
@click.option("--json", "as_json", is_flag=True, help="Print each finding as a line of JSON.")
@click.option(
    "--fail-on",
    metavar="KIND...",
    multiple=True,
    callback=_kinds,
    help=f"The kinds that fail the run, from: {', '.join(KINDS)}. [default: all but open and skipped]",
)
@model_options("generator", "judge", "embedder", "parser")
def command(
    inputs: tuple[str, ...], from_format: str | None, as_json: bool, fail_on: frozenset[str], **settings: Any
) -> None:
    """List the relations that look wrong or weak, worst first. No file is changed.

    The exit status is 1 if there is a finding that fails the run, and 2 if a file can't be read.
    """
    found, enricher = find_inputs(inputs, from_format), Enricher(Settings(**settings))
    errors, findings, waiting, size = list(found.errors), list[Placed](), [], 0
    for source in found.maps:
        try:
            graph = source.read(report := Report())
        except (FormatError, OSError) as error:
            errors.append(error)
            continue
        waiting.append((source, graph, report))
        if (size := size + 1 + len(list(relations(graph)))) >= CHUNK:
            findings += _check_together(waiting, enricher)
            waiting, size = [], 0
    findings += _check_together(waiting, enricher)

    findings.sort(key=lambda placed: worst_first(placed.finding))
    for placed in findings:
        click.echo(placed.as_json() if as_json else placed.as_text())
    for problem in errors:
        notify(problem)
    counts = Counter(placed.finding.kind for placed in findings)
    click.echo(", ".join(f"{counts[kind]} {kind}" for kind in KINDS if counts[kind]) or "No findings.", err=True)
    sys.exit(2 if errors else int(bool(fail_on & counts.keys())))


def _check_together(maps: list[tuple[Input, ArgumentMap, Report]], enricher: Enricher) -> list[Placed]:
    enricher([graph for _, graph, _ in maps])
    findings = []
    for source, graph, report in maps:
        name_after_file(graph, source.path)
        for finding in check(graph):
            document = graph.nodes[finding.id].get("document") or graph.graph.get("id") or str(source)
            findings.append(Placed(finding, document, str(source), report.places.get(finding.id)))
    return findings
