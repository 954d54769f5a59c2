"""Araucaria's Argument Markup Language: a tree of units, each with its supports and its refutation."""

import re
from typing import TYPE_CHECKING

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Format, Kind, Report, Source
from argrecon_adapters.common.ids import Ids
from argrecon_adapters.common.json import Record
from argrecon_adapters.common.layer import set_extras
from argrecon_adapters.common.xml import local_name, root_name, xml_root

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_KINDS = {"LA": Kind.SUPPORT, "CA": Kind.SUPPORT, "REFUTATION": Kind.ATTACK}  # linked and convergent arguments
_SPACE = re.compile(r"\s")


def read(source: Source, report: Report) -> ArgumentMap:
    root = xml_root(source, "ARG")
    propositions = {unit: _proposition(unit) for unit in root.iter("{*}AU")}
    ids = Ids()
    names = {unit: ids.claim(proposition.get("identifier") or "P") for unit, proposition in propositions.items()}
    graph = ArgumentMap()
    written = root.findtext("{*}TEXT", "")
    searched = _SPACE.sub(" ", written)
    if written.strip():
        graph.graph["source_text"] = written
    for unit in sorted(propositions, key=lambda unit: _offset(propositions[unit])):
        proposition = propositions[unit]
        graph.add_node(names[unit], kind=Kind.STATEMENT, text=_text(proposition.find("{*}PROPTEXT")))
        graph.nodes[names[unit]].update(_context(proposition, searched))
        set_extras(graph.nodes[names[unit]], "aml", _details(proposition))
    for unit in propositions:
        for group in unit:
            if (tag := local_name(group)) not in _KINDS:
                report.lost["unknown XML elements"] += tag not in ("PROP", "")
                continue
            members = group.findall("{*}AU")
            for premises in [members] if tag == "LA" and members else [[member] for member in members]:
                relation = ids.claim(f"{names[premises[0]]}-{names[unit]}")
                graph.add_node(relation, kind=_KINDS[tag])
                graph.add_edges_from([*((names[premise], relation) for premise in premises), (relation, names[unit])])
                if schemes := _schemes(propositions[unit]) & _schemes(propositions[premises[0]]):
                    graph.nodes[relation]["text"] = min(schemes)[0]
                missing = [premise for premise in premises if _is_missing(propositions[premise])]
                for premise in missing if len(missing) < len(premises) else ():  # with none stated, it is the reason
                    graph.nodes[names[premise]]["implicit"] = {"origin": "given"}
    others = {local_name(part): _record(part) for part in root if local_name(part) not in ("AU", "TEXT", "")}
    set_extras(graph.graph, "aml", {name: part for name, part in others.items() if part})
    return graph


def _proposition(unit: "Element") -> "Element":
    proposition = unit.find("{*}PROP")
    if proposition is None or proposition.find("{*}PROPTEXT") is None:
        raise FormatError("an <AU> needs a <PROP> with a <PROPTEXT>", line=unit.sourceline)
    return proposition


def _text(element: "Element | None") -> str:
    return "" if element is None else "".join(map(str, element.itertext())).strip()


def _offset(proposition: "Element") -> float:
    """Return the place in the source text. What the text leaves unsaid comes last."""
    offsets = (part.get("offset", "").strip() for part in proposition.iterfind("{*}PROPTEXT"))
    return next((float(offset) for offset in offsets if re.fullmatch("[0-9]+", offset)), float("inf"))


def _context(proposition: "Element", source_text: str) -> Record:
    """Return the speaker and the span. Analysts reword propositions, so an offset alone gives no end."""
    context: Record = {}
    if owners := [name for owner in proposition.iterfind("{*}OWNER") if (name := owner.get("name", "").strip())]:
        context["speaker"] = owners[0]
    text, start = _SPACE.sub(" ", _text(proposition.find("{*}PROPTEXT"))), _offset(proposition)
    if text and start < len(source_text):
        at = int(start) if source_text.startswith(text, int(start)) else source_text.find(text)
        context |= {"span": [at, at + len(text)]} if at >= 0 else {}
    return context


def _is_missing(proposition: "Element") -> bool:
    return proposition.get("missing", "").strip().lower() == "yes"


def _schemes(proposition: "Element") -> set[tuple[str, str]]:
    return {(part.get("scheme", ""), part.get("schid", "")) for part in proposition.iterfind("{*}INSCHEME")}


def _details(proposition: "Element") -> Record:
    details = _record(proposition)
    details.pop("identifier", None)
    details["PROPTEXT"][0].pop("#text", None)
    return details


def _record(element: "Element") -> Record:
    """Return an element as JSON: its attributes, its ``#text``, and its children in a list for each name."""
    found: Record = {}
    for child in element:
        if name := local_name(child):
            found.setdefault(name, []).append(_record(child))
    text = (element.text or "").strip()
    return {str(key): value for key, value in element.items()} | ({"#text": text} if text else {}) | found


FORMAT = Format("Araucaria's AML", (".aml", ".xml"), read, recognise=lambda source: root_name(source) == "ARG")
