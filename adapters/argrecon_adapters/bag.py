"""Weighted bipolar frameworks, as Uncertainpy keeps them: ``arg(a, 0.5)``, ``sup(a, b)`` and ``att(a, b)``."""

import re

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Format, Kind, Report, Source
from argrecon.model.decoding import decode_lines
from argrecon_adapters.common.ids import Ids
from argrecon_adapters.common.json import shown
from argrecon_adapters.common.scores import typed_score
from argrecon_adapters.common.text import at_line, head

_KINDS = {"sup": Kind.SUPPORT, "att": Kind.ATTACK}
_NAME = r'\s*+("[^"]+"|[^,()"]++)\s*+'
_WEIGHT = r"(?:,([^()]*))?"
_PART = (
    rf"(?i)(?:arg\s*\({_NAME}{_WEIGHT}\)|(sup|att)\s*\({_NAME},{_NAME}{_WEIGHT}\))\s*\.?|(?:%|#|//).*|(?P<other>\S.*)"
)


def read(source: Source, report: Report) -> ArgumentMap:
    graph = ArgumentMap()
    links: dict[tuple[str, Kind, str], tuple[int, str | None]] = {}
    for number, line in enumerate(decode_lines(source.data).split("\n"), 1):
        with at_line(number):
            for part in re.finditer(_PART, line):
                if part["other"]:
                    raise FormatError(f"expected `arg(a, 0.5)`, `sup(a, b)` or `att(a, b)`, not {shown(part['other'])}")
                if part[1]:
                    _add_argument(graph, _name(part[1]), part[2], report)
                elif part[3]:
                    link = _name(part[4]), _KINDS[part[3].lower()], _name(part[5])
                    report.repaired["repeated relations"] += link in links
                    links.setdefault(link, (number, part[6]))
    arguments, ids = set(graph), Ids(graph)
    for (premise, kind, claim), (number, weight) in links.items():
        with at_line(number):
            for name in (premise, claim):
                if name not in arguments:
                    raise FormatError(f"{shown(name)} is no argument; declare it")
            graph.add_node(relation := ids.claim(f"{premise}-{kind}s-{claim}"), kind=kind, **_base_score(weight))
        graph.add_edges_from([(premise, relation), (relation, claim)])
        report.places[relation] = number
    return graph


def _add_argument(graph: ArgumentMap, name: str, weight: str | None, report: Report) -> None:
    data = {"kind": Kind.STATEMENT, "text": name, **_base_score(weight)}
    if name in graph and graph.nodes[name] != data:
        raise FormatError(f"{shown(name)} is declared twice, with different weights; remove one")
    report.repaired["repeated arguments"] += name in graph
    graph.add_node(name, **data)


def _name(text: str) -> str:
    return text.strip().strip('"')


def _base_score(weight: str | None) -> dict[str, float]:
    return {} if weight is None else {"base_score": typed_score(weight.strip(), "the weight")}


def _recognise(source: Source) -> bool:
    if source.path and source.path.suffix.lower() == ".bag":  # its first facts may be the same as in apx
        return True
    return bool(re.match(r"(?i)((%|#|//).*\s+)*+(arg\s*\([^,()]+,|sup\s*\()", source.parsed(head)))


FORMAT = Format("Weighted bipolar frameworks: arg(a, 0.5)", (".bag",), read, recognise=_recognise)
