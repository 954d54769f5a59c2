"""The ``argrecon`` command. Each subcommand is the ``command`` of the module of its name, imported when it is run."""

from importlib import import_module
from typing import Any

import click

from argrecon.cli.terminal import notify, prepare_streams
from argrecon.errors import ArgreconError

COMMANDS = {
    "enrich": "Add implicit premises, verdicts and proofs to maps.",
    "explain": "Show a relation's proof in plain words.",
    "check": "Find the weak and the wrong relations of maps.",
    "score": "Compute how strong each statement is, and what it leans on.",
    "extensions": "List the sets of statements that can stand together.",
    "verify": "Weigh arguments for and against a claim.",
    "convert": "Convert maps from one format to another.",
    "formats": "List the formats that can be read and written.",
    "parse": "Show the AMR and the formula of sentences.",
    "cache": "Show how much disk the cache takes, or clear it.",
    "evaluate": "Measure the method on labelled data.",
    "train": "Rebuild the shipped models.",
}
INTERRUPTED = 130  # the shell's status for Ctrl-C


class Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        prepare_streams()
        return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly
        except (ArgreconError, OSError) as error:
            notify(error)
            ctx.exit(1)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)


@click.group("argrecon", cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="argrecon")
def main() -> None:
    """Write out, prove and weigh the unstated premises of an argument map."""
