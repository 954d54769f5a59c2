"""``argrecon check``"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import Any, NamedTuple

import click

from argrecon.cli.options import model_options
from argrecon.cli.reading import LoadedMap, from_option, read_in_chunks, tell_passed_over
from argrecon.cli.terminal import notify, say
from argrecon.io.inputs import find_inputs
from argrecon.io.maps import name_after_file
from argrecon.lint import FAILING, KINDS, Finding, check, worst_first
from argrecon.model import relations
from argrecon.reconstruct.enricher import Enricher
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
@from_option
@click.option("--json", "as_json", is_flag=True, help="Print each finding as a line of JSON.")
@click.option(
    "--fail-on",
    metavar="KIND...",
    multiple=True,
    callback=_kinds,
    help=f"The kinds that fail the run, from: {', '.join(KINDS)}. [default: all but open, skipped and stale]",
)
@model_options("generator", "judge", "embedder", "parser")
def command(
    inputs: tuple[str, ...], from_format: str | None, as_json: bool, fail_on: frozenset[str], **settings: Any
) -> None:
    """List the relations that look wrong or weak, worst first. No file is changed.

    The exit status is 1 if there is a finding that fails the run, and 2 if a file can't be read.
    """
    found, enricher = find_inputs(inputs, from_format), Enricher(Settings(**settings))
    errors, findings, checked = list(found.errors), list[Placed](), Counter[str]()
    for chunk in read_in_chunks(found.maps, enricher.appetite, errors.append):
        enricher([loaded.graph for loaded in chunk])
        for loaded in chunk:
            findings += _findings(loaded)
            checked.update(maps=1, relations=sum(1 for _ in relations(loaded.graph)))
            for line in loaded.report.lines():
                notify(f"{loaded.input}: {line}")
                checked["notices"] += 1

    findings.sort(key=lambda placed: worst_first(placed.finding))
    for placed in findings:
        say(placed.as_json() if as_json else placed.as_text())
    for problem in errors:
        notify(problem)
    tell_passed_over(passed_over := found.passed_over + found.unopened)
    kinds = Counter(placed.finding.kind for placed in findings)
    say(_summary(kinds, checked, len(errors) + len(passed_over)), err=True)
    sys.exit(2 if errors else int(bool(fail_on & kinds.keys())))


def _findings(loaded: LoadedMap) -> Iterator[Placed]:
    source, graph, report = loaded
    name_after_file(graph, source.path)
    for finding in check(graph):
        document = graph.nodes[finding.id].get("document") or graph.graph.get("id") or str(source)
        yield Placed(finding, document, str(source), report.places.get(finding.id))


def _summary(kinds: Counter[str], checked: Counter[str], unread: int) -> str:
    """Say "No findings." only if there was something to check, and all of it was read as it stands."""
    summary = ", ".join(f"{kinds[kind]} {kind}" for kind in KINDS if kinds[kind])
    if not checked["relations"]:
        summary = "Nothing was checked" + (": there is no support and no attack" if checked["maps"] else "")
    elif not summary:
        summary = "Nothing found in what was read" if unread or checked["notices"] else "No findings"
    not_read = f"; {unread} {'files were' if unread > 1 else 'file was'} not read" if unread else ""
    return summary + not_read + ("" if kinds else ".")
