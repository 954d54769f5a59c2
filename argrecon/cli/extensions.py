"""``argrecon extensions``"""

import json

import click

from argrecon.cli.reading import from_option, read_one
from argrecon.cli.terminal import notify, say
from argrecon.errors import ArgreconError
from argrecon.strength.dung import SEMANTICS, TimeLimitError, extensions


@click.command("extensions")
@click.argument("source", metavar="INPUT")
@from_option
@click.option("--semantics", type=click.Choice(SEMANTICS, case_sensitive=False), default="grounded", show_default=True)
@click.option("--limit", type=click.IntRange(1), help="Stop at this many extensions.")
@click.option("--text", is_flag=True, help="List the statements' texts in place of their ids.")
@click.option("--timeout", type=click.FloatRange(0), default=45, show_default=True, help="Give up after these seconds.")
def command(
    source: str, from_format: str | None, semantics: str, limit: int | None, text: bool, timeout: float
) -> None:
    """List the sets of statements that can stand together against the attacks, a JSON list a line.

    INPUT is a file, or - for standard input. Supports and scores play no part.
    """
    graph = read_one(source, from_format)
    try:
        found = extensions(graph, semantics, limit=limit, timeout=timeout)
    except TimeLimitError as error:
        raise ArgreconError(f"{source}: {error} (--timeout, --limit)") from error
    except ArgreconError as error:
        raise ArgreconError(f"{source}: {error} (--limit)") from error
    if text:
        found = [[graph.nodes[node]["text"] for node in members] for members in found]
    if found:
        say("\n".join(json.dumps(members, ensure_ascii=False) for members in found))
    else:
        notify(f"{source}: there is no {semantics} extension")
