"""``argrecon parse``"""

import json
import sys
from pathlib import Path
from unicodedata import normalize

import click
import penman

from argrecon.amr import load_parser
from argrecon.cli.options import role_option
from argrecon.cli.terminal import say
from argrecon.errors import FormatError
from argrecon.logic.formula import show
from argrecon.logic.translation import translate
from argrecon.model.decoding import decode


@click.command("parse")
@click.argument("text", metavar="SENTENCE | FILE.txt")
@click.option("--json", "as_json", is_flag=True, help='Print {"sentence", "amr", "formula"}, a line a sentence.')
@role_option("parser")
def command(text: str, as_json: bool, parser: str | None) -> None:
    """Show the AMR and the formula of a sentence, or of each line of a text file (- for standard input)."""
    sentences = [normalize("NFC", line.strip()) for line in _lines(text) if line.strip()]
    if not sentences:
        raise FormatError("there is no sentence to parse", file=text.strip() or None)
    for sentence, graph in zip(sentences, load_parser(parser).parse(sentences), strict=True):
        amr = penman.encode(penman.Graph(graph.triples, graph.top), indent=None if as_json else 4)
        formula = show(translate(graph))
        record = {"sentence": sentence, "amr": amr, "formula": formula}
        say(json.dumps(record, ensure_ascii=False) if as_json else f"{sentence}\n{amr}\n{formula}\n")


def _lines(text: str) -> list[str]:
    if text != "-" and not text.lower().endswith(".txt"):
        return [text]
    try:
        return decode(sys.stdin.buffer.read() if text == "-" else Path(text).read_bytes()).splitlines()
    except FormatError as error:
        error.file = text
        raise
