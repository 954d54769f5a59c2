"""All that commands print goes through here, so that no control character of a map can steer the terminal."""

import io
import os
import re
import sys

import click

_CONTROLS = re.compile(r"(?!\r\n)[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def escaped(text: str) -> str:
    r"""Spell out all control characters but tabs and line ends, in a way that leaves JSON valid.

    >>> print(escaped("Fog.\x1b[2J"))
    Fog.\u001b[2J
    """
    return _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


def say(text: str, *, err: bool = False) -> None:
    """Print a result or, with ``err``, a summary."""
    click.echo(escaped(text), err=err)


def notify(message: object) -> None:
    """Print a notice or an error as one line on standard error."""
    if isinstance(message, OSError) and message.filename:
        message = f"{message.filename}: {message.strerror}"
    say(f"argrecon: {' '.join(str(message).splitlines())}", err=True)


def emit(data: bytes) -> None:
    """Write a file's content to standard output: byte for byte, unless that is a terminal."""
    sys.stdout.buffer.write(escaped(data.decode(errors="replace")).encode() if sys.stdout.isatty() else data)
    sys.stdout.buffer.flush()


def prepare_streams() -> None:
    """Print UTF-8 everywhere, which Windows does not when output is redirected. A closed stream is an empty one."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115, PTH123
        elif mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
