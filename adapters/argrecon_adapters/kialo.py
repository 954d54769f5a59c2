"""Kialo's text export: numbered claims, each for or against the claim whose number its own extends."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from argrecon.errors import FormatError, NotAMapError
from argrecon.model import ArgumentMap, Format, Kind, Report, Source
from argrecon.model.decoding import decode_lines
from argrecon_adapters.common.json import Record
from argrecon_adapters.common.layer import set_extras
from argrecon_adapters.common.text import head

_STANCES: dict[str, Kind | None] = {
    **dict.fromkeys(("pro", "pour", "pró", "a favor"), Kind.SUPPORT),
    **dict.fromkeys(("con", "contra", "contre", "contro", "en contra"), Kind.ATTACK),
    **dict.fromkeys(("thesis", "these", "tesis", "thèse", "tesi", "tese", "question", "frage", "pregunta"), None),
}
_LANGUAGES = {"these": "de", "tesis": "es", "thèse": "fr", "tesi": "it", "tese": "pt"}  # "Thesis" is used for any other
_TITLE = r"(?i)\s*Discussion\s(?:Title|Name)\s*:(.*)"
_TITLE_TRANSLATED = r"(?i)[^:]*dis[ck]uss?[iã][^:]{0,12}:"
_CLAIM = rf"(?i)\s*([0-9]+(?:\.[0-9]+)*+)(?:\.?\s*({'|'.join(_STANCES)})\s*:|\.(?!\S))(.*)"
_SOURCE = r"\[([0-9]+)\]\s*(.*)"
_REUSE = r"(?i)->\s*\w+ ([0-9]+(?:\.[0-9]+)*+)\.?"
_ELSEWHERE = r"(?i)->\s*\w+ \w+ #([0-9]+):\s*(?=\S)"
_ESCAPE = r"\\([^\w\s])"
_MARKUP = (
    rf"{_ESCAPE}|\[(?P<label>(?:\\.|[^\[\]\\])*+)\]\((?P<address>(?:\\.|[^()\\]|\([^()]*\))++)\)"
    r"| ?\[[0-9]+ \[(?P<inner>[0-9]+)\]\]| ?\[(?P<citation>[0-9]+)\](?!\()"
)


@dataclass
class _Claim:
    line: int
    label: str | None
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.lines))


@dataclass
class _Export:
    preface: list[str] = field(default_factory=list)
    claims: dict[str, _Claim] = field(default_factory=dict)  # by number
    sources: list[str] = field(default_factory=list)


def read(source: Source, report: Report) -> ArgumentMap:
    export = _export(decode_lines(source.data))
    graph, claims = _map_of(export), export.claims
    cited = {found[1]: _unescaped(found[2]) for line in export.sources if (found := re.match(_SOURCE, line))}
    statements = _statements(claims)
    for number, claim in claims.items():
        if statements[number] == number:
            text, details = _plain(claim.text, cited)
            graph.add_node(number, kind=Kind.STATEMENT, text=text)
            set_extras(graph.nodes[number], "kialo", details)
    for number, claim in claims.items():
        parent = number.rpartition(".")[0]
        if parent and not claim.label:
            raise FormatError(f"claim {number} takes no side; begin it with Pro: or Con:", line=claim.line)
        if claim.label and (kind := _STANCES.get(claim.label.lower())):
            if parent not in claims:
                raise FormatError(f"claim {number} has no parent; add it, or correct the number", line=claim.line)
            relation = f"r{number}"
            graph.add_node(relation, kind=kind)
            report.places[relation] = claim.line
            graph.add_edges_from([(statements[number], relation), (relation, statements[parent])])
    return graph


def _export(text: str) -> _Export:
    """Divide the lines among the claims and what stands before and after them."""
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    export = _Export()
    current = export.preface
    for (number, line), (_, following) in pairwise([*lines, (0, "")]):
        found = re.match(_CLAIM, line) if current is not export.sources else None
        awaits_text = current == [""]  # so "2030. That is the year." below a label is no claim
        if found and (found[2] or not awaits_text):
            if found[1] in export.claims:
                raise FormatError(f"two claims have the number {found[1]}; renumber one", line=number)
            export.claims[found[1]] = _Claim(number, found[2], current := [found[3].strip()])
        elif export.claims and not awaits_text and current is not export.sources and _heads_sources(line, following):
            current = export.sources
        else:
            current.append(line)
    if not export.claims:
        raise NotAMapError("not a Kialo export: it has no thesis such as `1. text`; name its format with --from")
    return export


def _heads_sources(line: str, following: str) -> bool:
    """Tell whether a line is the heading of the list of sources, in any language."""
    return line.lower() == "sources:" or bool(re.fullmatch(r"\w+( \w+)? ?[:：]", line) and re.match(_SOURCE, following))


def _map_of(export: _Export) -> ArgumentMap:
    """Return a graph with the title, which follows its heading on that line or the next, and with the language."""
    graph, preface = ArgumentMap(), export.preface
    at = next((at for at, line in enumerate(preface) if re.match(_TITLE, line)), None)
    is_heading = len(preface) == 2 and preface[0].endswith(":")
    if at is None and preface and (is_heading or re.match(_TITLE_TRANSLATED, preface[0])):
        at = 0
    if at is not None:
        title = preface.pop(at).partition(":")[2].strip() or (preface.pop(at) if preface[at:] else "")
        graph.graph.update({"topic": _plain(title, {})[0]} if title else {})
    for claim in export.claims.values():
        if language := _LANGUAGES.get((claim.label or "").lower()):
            graph.graph["language"] = language
    around = {"preface": preface, "sources": export.sources}
    set_extras(graph.graph, "kialo", {name: lines for name, lines in around.items() if lines})
    return graph


def _statements(claims: dict[str, _Claim]) -> dict[str, str]:
    """Map each number to that of the claim with its text, following ``-> See 1.2.``."""
    found: dict[str, str] = {}
    for number in claims:
        path: dict[str, None] = {}
        while number not in found and (reuse := re.fullmatch(_REUSE, claims[number].text)):
            if reuse[1] not in claims or number in path:
                cause = f"claim {number} refers to {reuse[1]}, which is absent or has no text; correct the number"
                raise FormatError(cause, line=claims[number].line)
            path[number], number = None, reuse[1]
        found.update(dict.fromkeys(path, found.setdefault(number, number)))
    return found


def _plain(markdown: str, cited: dict[str, str]) -> tuple[str, Record]:
    """Return the words alone, and the links, citations and other discussion that they refer to."""
    details: Record = {}

    def words(found: re.Match[str]) -> str:
        if found[1]:
            return found[1]
        if found["address"]:
            details.setdefault("links", []).append(_unescaped(found["address"]))
            return _unescaped(found["label"])
        number = found["citation"] or found["inner"]
        if cited and number not in cited:
            return found[0]
        details.setdefault("citations", []).append(number)
        if number in cited:
            details.setdefault("links", []).append(cited[number])
        return ""

    if elsewhere := re.match(_ELSEWHERE, markdown):
        details["discussion"], markdown = elsewhere[1], markdown[elsewhere.end() :]
    return re.sub(_MARKUP, words, markdown).strip() or markdown, details


def _unescaped(markdown: str) -> str:
    return re.sub(_ESCAPE, r"\1", markdown)


def _recognise(source: Source) -> bool:
    opening = source.parsed(head)
    stances = "|".join(label for label, kind in _STANCES.items() if kind)
    return bool(re.match(_TITLE, opening) or re.search(rf"(?i)(^|[\r\n])[ \t]*1(\.1)+\.?[ \t]*({stances}) ?:", opening))


FORMAT = Format("Kialo's text export", (".txt",), read, recognise=_recognise)
