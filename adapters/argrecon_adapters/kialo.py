"""Kialo's text export: numbered claims, each for or against the claim whose number its own extends."""

import re
from dataclasses import dataclass, field

from argrecon.errors import FormatError
from argrecon.model import ArgumentMap, Format, Kind, Report, Source
from argrecon.model.decoding import decode_lines
from argrecon_adapters.common.layer import set_extras
from argrecon_adapters.common.text import head

_STANCES: dict[str, Kind | None] = {
    **dict.fromkeys(("pro", "pour"), Kind.SUPPORT),
    **dict.fromkeys(("con", "contra", "contre"), Kind.ATTACK),
    **dict.fromkeys(("thesis", "these", "tesis", "thèse", "question", "frage"), None),
}
_TITLE = r"(?i)\s*Discussion\sTitle\s*:(.*)"
_CLAIM = rf"(?i)\s*([0-9]+(?:\.[0-9]+)*+)(?:\.?\s*({'|'.join(_STANCES)})\s*:|\.(?!\S))(.*)"
_REUSE = r"(?i)->\s*See ([0-9]+(?:\.[0-9]+)*+)\.?"
_MARKUP = r"\\([^\w\s])|\[((?:\\.|[^\[\]\\])*+)\]\(((?:\\.|[^()\\]|\([^()]*\))++)\)"


@dataclass
class _Claim:
    line: int
    label: str | None
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.lines))


def read(source: Source, report: Report) -> ArgumentMap:
    graph = ArgumentMap()
    claims = _claims(decode_lines(source.data), graph)
    statements = _statements(claims)
    for number, claim in claims.items():
        if statements[number] == number:
            links: list[str] = []
            graph.add_node(number, kind=Kind.STATEMENT, text=_plain(claim.text, links))
            set_extras(graph.nodes[number], "kialo", {"links": links} if links else {})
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


def _claims(text: str, graph: ArgumentMap) -> dict[str, _Claim]:
    """Return the claims by number, and give the graph the title and whatever stands before and after them."""
    claims: dict[str, _Claim] = {}
    around: dict[str, list[str]] = {"preface": [], "sources": []}
    current = around["preface"]
    for number, line in enumerate(text.split("\n"), 1):
        if current is not around["sources"] and (found := re.match(_CLAIM, line)):
            if found[1] in claims:
                raise FormatError(f"two claims have the number {found[1]}; renumber one", line=number)
            claims[found[1]] = _Claim(number, found[2], current := [found[3].strip()])
        elif not claims and (title := re.match(_TITLE, line)):
            graph.graph["topic"] = _plain(title[1].strip(), [])
        elif claims and line.strip().lower() == "sources:":
            current = around["sources"]
        elif line.strip():
            current.append(line.strip())
    if not claims:
        raise FormatError("not a Kialo export: it has no thesis such as `1. text`")
    set_extras(graph.graph, "kialo", {name: lines for name, lines in around.items() if lines})
    return claims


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


def _plain(markdown: str, links: list[str]) -> str:
    """Return the words alone, and add the addresses of links to ``links``."""

    def words(found: re.Match[str]) -> str:
        if found[1]:
            return found[1]
        label, address = (re.sub(r"\\([^\w\s])", r"\1", part) for part in found.group(2, 3))
        links.append(address)
        return label

    return re.sub(_MARKUP, words, markdown)


def _recognise(source: Source) -> bool:
    opening = source.parsed(head)
    return bool(re.match(_TITLE, opening) or re.search(r"(?im)^[ \t]*1\.1\.?[ \t]*(pro|con) ?:", opening))


FORMAT = Format("Kialo's text export", (".txt",), read, recognise=_recognise)
