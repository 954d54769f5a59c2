"""``argrecon verify``"""

import json
import sys
from pathlib import Path
from typing import Any

import click

from argrecon.cli.options import model_options
from argrecon.cli.terminal import notify, say
from argrecon.errors import ArgreconError, FormatError
from argrecon.io import files, registry, write
from argrecon.model import Report
from argrecon.verification.claims import Claim, Evidence, claim_of, read_claims, read_evidence
from argrecon.verification.results import in_words, joined, outcome
from argrecon.verification.settings import SCORES, VerifySettings

_SUFFIXES = (".jsonl", ".ndjson", ".txt")


@click.command("verify")
@click.argument("text", metavar="CLAIM | FILE.jsonl")
@click.option(
    "--evidence",
    "sources",
    metavar="FILE",
    type=click.Path(path_type=Path),
    multiple=True,
    help="Plain text whose passages are the arguments. It can be repeated.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object a claim.")
@click.option("-o", "--output", metavar="FILE", help="Also write the arguments as a map.")
@click.option("--to", "to_format", metavar="FORMAT", help="The map's format. With no -o, the map is all that prints.")
@click.option(
    "--depth", default=VerifySettings.depth, show_default=True, help="2 also argues about each written argument."
)
@click.option(
    "--passages", default=VerifySettings.passages, show_default=True, help="How many are weighed for a claim."
)
@click.option(
    "--thresholds",
    type=(float, float),
    metavar="LOW HIGH",
    help="False is below LOW, and true is from HIGH. [default: 1/3 and 2/3]",
)
@click.option("--fitted", is_flag=True, help="Use the scorer's fitted thresholds: more verdicts, and more wrong ones.")
@click.option(
    "--scores", type=click.Choice(SCORES), default=VerifySettings.scores, help="How written arguments are scored."
)
@model_options("generator", "scorer", "embedder")
def command(
    text: str,
    sources: tuple[Path, ...],
    as_json: bool,
    output: str | None,
    to_format: str | None,
    fitted: bool,
    **choices: Any,
) -> None:
    """Weigh arguments for and against a claim, and say true, false or uncertain.

    FILE.jsonl has a row a claim, with "claim" and optionally "id" and "context" (its evidence). FILE.txt has a claim a
    line, and - is standard input. Without evidence the models know little, and most verdicts are uncertain.
    """
    if fitted and choices["thresholds"]:
        raise ArgreconError("give --thresholds or --fitted, not both")
    choices["thresholds"] = "fitted" if fitted else choices["thresholds"]
    settings = VerifySettings(**choices)
    path = Path(output) if output and output != "-" else None
    map_only = path is None and bool(output or to_format)
    if map_only and as_json:
        raise ArgreconError("--json and the map can't share standard output; give the map a file with -o")
    format = registry.writer_named(to_format) if to_format else registry.output_format(path)
    if format == "table" and not to_format:
        raise FormatError("-o writes a map; for the verdicts as JSON Lines, use --json > FILE", file=output)
    claims = _claims(text, tuple(map(read_evidence, sources)))
    if path:
        _check_output(path, [*sources, *[Path(text)] * _names_file(text)])
    from argrecon.verification.verifier import Verifier

    graphs = []
    for number, graph in enumerate(Verifier(settings)(claims)):
        if path or map_only:
            graphs.append(graph)
        if not map_only:
            record = outcome(graph)
            say(json.dumps(record, ensure_ascii=False) if as_json else "\n" * (number > 0) + in_words(record))
    if graphs:
        write(joined(graphs), path or sys.stdout.buffer, format, report=(report := Report()))
        for line in report.lines():
            notify(line)


def _names_file(text: str) -> bool:
    """A claim has spaces, and seldom ends in such a suffix. A mistyped name must not be verified as a claim."""
    return text == "-" or text.lower().endswith(_SUFFIXES) or files.identity(Path(text)) is not None


def _claims(text: str, evidence: tuple[Evidence, ...]) -> list[Claim]:
    if text.strip() and _names_file(text):
        return read_claims(text, evidence)
    if len(text.split()) == 1 and Path(text).suffix[1:].isalpha():
        raise FormatError("no such file; give a claim in quotes, FILE.jsonl or FILE.txt", file=text)
    return [claim_of("1", text, evidence)]


def _check_output(path: Path, inputs: list[Path]) -> None:
    files.check_writable([path])
    if path.exists() and files.identity(path) in map(files.identity, inputs):
        raise FormatError("the output would overwrite this input; choose another output", file=str(path))
