"""``arg(a).`` and ``att(a,b).`` facts, with ``%`` comments."""

import re

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Report, Source
from argrecon.model.decoding import decode_lines
from argrecon_adapters.common.json import shown
from argrecon_adapters.iccma.framework import Builder, encoded, framework_of

_NAME = r'\s*+(?:"([^"]+)"|([^\s,()"%]+))\s*'
_BARE = re.compile(r"(?!not$)[a-z][A-Za-z0-9_]*|0|[1-9][0-9]{0,8}")  # in ASP, any other name needs quotes
_PART = re.compile(rf"(?:arg\s*\({_NAME}\)|att\s*\({_NAME},{_NAME}\))\s*\.?|%(?P<comment>.*)|(?P<other>\S.*)", re.I)


def read(source: Source, report: Report) -> ArgumentMap:
    builder = Builder(report)
    for number, line in enumerate(decode_lines(source.data).split("\n"), 1):
        for part in _PART.finditer(line):
            if part["other"]:
                raise FormatError(f"expected `arg(a).` or `att(a,b).`, not {shown(part['other'])}", line=number)
            if part["comment"] is not None:
                builder.framework.comments.append(part["comment"].strip())
            elif name := part[1] or part[2]:
                builder.argument(name)
            else:
                builder.attack(part[3] or part[4], part[5] or part[6], number)
    return builder.graph()


def write(graph: ArgumentMap, report: Report) -> bytes:
    framework = framework_of(graph, report)
    lines = [f"% {comment}" for comment in framework.comments]
    terms = {name: name if _BARE.fullmatch(name) else f'"{name}"' for name in framework.arguments}
    lines += (f"arg({term})." for term in terms.values())
    lines += (f"att({terms[source]},{terms[target]})." for source, target in framework.attacks)
    return encoded(lines or ["%"])
