"""``argrecon formats``"""

import click

from argrecon.io import formats


@click.command("formats")
def command() -> None:
    """List the formats, and whether each is read, is written and holds annotations."""
    rows = [("name", "read", "write", "annotations", "suffixes", "description")]
    for name, format in formats().items():
        read, write, holds = ("yes" if able else "-" for able in (format.read, format.write, format.holds_annotations))
        rows.append((name, read, write, holds, " ".join(format.suffixes), format.description))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())
