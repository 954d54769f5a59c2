"""``p af N``, and then attacks between the numbers 1 to N, with ``#`` comments."""

import re

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Report, Source
from argrecon.model.decoding import decode_lines
from argrecon_adapters.common.json import shown
from argrecon_adapters.iccma.framework import Builder, encoded, framework_of

MAX_UNNAMED = 100_000  # a file may declare this many more arguments than it has bytes

_HEADER = re.compile(r"p\s+af\s+([0-9]{1,18})", re.IGNORECASE)
_ATTACK = re.compile(r"0*+([0-9]+)\s+0*+([0-9]+)")


def read(source: Source, report: Report) -> ArgumentMap:
    builder, size = Builder(report), None
    for number, line in enumerate(decode_lines(source.data).split("\n"), 1):
        content, mark, comment = (part.strip() for part in line.partition("#"))
        if mark:
            builder.framework.comments.append(comment)
        if not content:
            continue
        if size is None and (header := _HEADER.fullmatch(content)):
            if (size := int(header[1])) > MAX_UNNAMED + len(source.data):
                cause = f"declares {size} arguments, over {MAX_UNNAMED} more than it could name; correct the number"
                raise FormatError(cause, line=number)
            builder.framework.arguments = dict.fromkeys(map(str, range(1, size + 1)), "")
        elif size is not None and (attack := _ATTACK.fullmatch(content)):
            builder.attack(attack[1], attack[2], number)
        else:
            expected = "`p af N`" if size is None else f"two numbers from 1 to {size}"
            raise FormatError(f"expected {expected}, not {shown(content)}", line=number)
    if size is None:
        raise FormatError("not i23: it has no line `p af N`")
    return builder.graph()


def write(graph: ArgumentMap, report: Report) -> bytes:
    framework = framework_of(graph, report)
    numbers = {str(number): number for number in range(1, len(framework.arguments) + 1)}
    if numbers.keys() != framework.arguments.keys():
        numbers = {name: number for number, name in enumerate(framework.arguments, 1)}
        report.lost["names of arguments, which are numbered in order"] += len(numbers)
    comments = (f"# {comment}" for comment in framework.comments)
    attacks = (f"{numbers[source]} {numbers[target]}" for source, target in framework.attacks)
    return encoded([f"p af {len(numbers)}", *comments, *attacks])
