"""The options that choose the models. They are the same for every command, and become a ``ModelChoice``."""

from collections.abc import Callable
from functools import reduce
from typing import Any, TypeVar

import click

from argrecon.neural.choice import RUNTIMES

Function = TypeVar("Function", bound=Callable[..., Any])

_ROLES = {
    "generator": ("MODEL", "Another language model: a hub name, a folder, or the endpoint's."),
    "judge": ("MODEL", "Another judge or NLI model: a hub name or a folder."),
    "embedder": ("MODEL", "Another sentence embedder: a hub name or a folder."),
    "parser": ("FOLDER", "Another AMR parser: one that you trained, or amrlib's parse_xfm."),
    "scorer": ("FOLDER", "A scorer that you trained."),
}


def role_option(role: str) -> Callable[[Function], Function]:
    return click.option(f"--{role}", metavar=_ROLES[role][0], help=_ROLES[role][1])


def model_options(*roles: str) -> Callable[[Function], Function]:
    """Give a command an option for each role that it uses, and those that say how the models run."""
    options: list[Callable[[Function], Function]] = [
        *map(role_option, roles),
        click.option("--endpoint", metavar="URL", help="Send texts to this OpenAI-compatible server's --generator."),
        click.option("--endpoint-fields", metavar="JSON", help="Fields to add to each request to the endpoint."),
        click.option(
            "--runtime",
            type=click.Choice(RUNTIMES),
            default="auto",
            help="Force int8 on the CPU, or transformers. [default: a GPU if there is one, else int8]",
        ),
        click.option("--cache/--no-cache", default=True, help="Keep the models' answers on disk, and reuse them."),
    ]
    return lambda function: reduce(lambda decorated, option: option(decorated), reversed(options), function)
