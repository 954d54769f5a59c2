"""``argrecon explain``"""

import sys

import click

from argrecon.errors import ArgreconError
from argrecon.io import read
from argrecon.model import relations
from argrecon.reconstruct.explain import explain


@click.command("explain")
@click.argument("source", metavar="INPUT")
@click.argument("relation", metavar="[RELATION_ID]", required=False)
@click.option("--from", "from_format", metavar="FORMAT", help="The input's format. [default: detected]")
@click.option("--formulas", is_flag=True, help="Show each sentence's formula too.")
def command(source: str, relation: str | None, from_format: str | None, formulas: bool) -> None:
    """Show the assumption and the proof of one relation of an enriched map, or of all of them."""
    graph = read(sys.stdin.buffer if source == "-" else source, from_format)
    try:
        texts = [explain(graph, node, formulas=formulas) for node in ([relation] if relation else relations(graph))]
    except ArgreconError as error:
        raise ArgreconError(f"{source}: {error}") from error
    click.echo("\n\n".join(texts) or "This map has no support and no attack.")
