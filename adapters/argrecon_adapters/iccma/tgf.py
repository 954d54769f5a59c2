"""A name a line, a line of ``#``, and then an attack a line. A label may follow a name or an attack."""

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Report, Source
from argrecon.model.decoding import decode_lines
from argrecon_adapters.common.json import shown
from argrecon_adapters.iccma.framework import Builder, encoded, framework_of


def read(source: Source, report: Report) -> ArgumentMap:
    builder, in_attacks = Builder(report), False
    for number, line in enumerate(decode_lines(source.data).split("\n"), 1):
        match line.split():
            case []:
                pass
            case ["#"] if not in_attacks:
                in_attacks = True
            case [name, *label] if not in_attacks:
                builder.argument(name, " ".join(label))
            case [attacker, attacked, *label]:
                builder.attack(attacker, attacked, number, " ".join(label))
            case _:
                raise FormatError(f"expected an attack such as `a b`, not {shown(line)}", line=number)
    if not in_attacks:
        raise FormatError("not tgf: a line of # must follow the arguments")
    return builder.graph()


def write(graph: ArgumentMap, report: Report) -> bytes:
    framework = framework_of(graph, report, labels=True, comments=False)
    arguments = (f"{name} {label}" for name, label in framework.arguments.items())
    attacks = (f"{source} {target} {label}" for (source, target), label in framework.attacks.items())
    return encoded([*arguments, "#", *attacks])
