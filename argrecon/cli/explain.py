"""``argrecon explain``"""

import click

from argrecon.cli.reading import from_option, read_one
from argrecon.cli.terminal import say
from argrecon.errors import ArgreconError
from argrecon.model import relations
from argrecon.reconstruct.explain import explain


@click.command("explain")
@click.argument("source", metavar="INPUT")
@click.argument("relation", metavar="[RELATION_ID]", required=False)
@from_option
@click.option("--formulas", is_flag=True, help="Show each sentence's formula too.")
def command(source: str, relation: str | None, from_format: str | None, formulas: bool) -> None:
    """Show the assumption and the proof of one relation of an enriched map, or of all of them."""
    graph = read_one(source, from_format)
    try:
        texts = [explain(graph, node, formulas=formulas) for node in ([relation] if relation else relations(graph))]
    except ArgreconError as error:
        raise ArgreconError(f"{source}: {error}") from error
    say("\n\n".join(texts) or "This map has no support and no attack.")
