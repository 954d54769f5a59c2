"""A graph as brat annotations, and the text that they mark."""

import re
from collections.abc import Collection, Iterator
from itertools import count

from argrecon.model import ANNOTATIONS, DIALOGUE, RELATIONS, ArgumentMap, Kind, Report, relation_type
from argrecon.model.copies import merged
from argrecon.model.flatten import final_claims, statements
from argrecon_adapters.brat import AIMED, IMPLICIT, LINKED
from argrecon_adapters.brat.labels import kind_of, letters
from argrecon_adapters.brat.standoff import OFFSETS, Fragments, fragments_of, offsets_of, quotes
from argrecon_adapters.common.layer import extras
from argrecon_adapters.common.losses import describe, report_context, report_extras

_LABELS = {"support": "supports", "attack": "attacks", "undercut": "undercuts", "rephrase": "restates"}
_LINE = re.compile(r"\S([^\r\n]*\S)?")


def text_file(graph: ArgumentMap) -> tuple[str, bytes]:
    return ".txt", _placed(merged(graph))[0].encode()


def write(graph: ArgumentMap, report: Report) -> bytes:
    graph = merged(graph)
    text, places = _placed(graph)
    names = _names(places, "T")
    lines = []
    for node, fragments in places.items():
        words = " ".join(text[start:end] for start, end in fragments)
        lines.append(f"{names[node]}\t{_span_type(graph, node)} {offsets_of(fragments)}\t{words}")
    attributes = [(names[node], *item) for node in places for item in _own(graph, node, "attributes").items()]
    links = _Links(graph, names, report)
    others = [" ".join(str(line).splitlines()) for line in extras(graph.graph, "brat").get("other", ())]
    others = _still_valid(others, {*names.values(), *links.names.values()}, report)
    taken = {line.split()[0] for line in others}
    lines += links.lines
    for name, (owner, key, value) in zip(_fresh("A", taken), [*attributes, *links.attributes], strict=False):
        lines.append(f"{name}\t{_word(key)} {owner}" + ("" if value is True else f" {_word(value)}"))
    for name, (owner, note) in zip(_fresh("#", taken), links.notes, strict=False):
        lines.append(f"{name}\tAnnotatorNotes {owner}\t{note}")
    _report_losses(graph, {*places, *links.written}, report)
    return "".join(f"{line}\n" for line in [*lines, *others]).encode()


def _placed(graph: ArgumentMap) -> tuple[str, dict[str, Fragments]]:
    """Return the text, and where it has each statement. One that the source does not say gets a line at the end."""
    source: str = graph.graph.get("source_text", "")
    pieces, places = [source], {}
    if source and not source.endswith("\n"):
        pieces.append("\n")
    end = sum(map(len, pieces))
    for node in statements(graph):
        data = graph.nodes[node]
        if not (words := " ".join(data["text"].split())):
            continue
        split = str(extras(data, "brat").get("span"))
        fragments = fragments_of(split) if re.fullmatch(OFFSETS, split) else [data["span"]] if "span" in data else []
        if quotes(source, fragments, words):  # a fragment may not cross a line end
            lines = (line for start, stop in fragments for line in _LINE.finditer(source, start, stop))
            places[node] = [line.span() for line in lines]
        else:
            places[node] = [(end, end + len(words))]
            pieces.append(f"{words}\n")
            end += len(words) + 1
    return "".join(pieces) if end > len(source) + 1 else source, places


class _Links:
    """The lines of a map's relations: one for each premise and target."""

    def __init__(self, graph: ArgumentMap, spans: dict[str, str], report: Report) -> None:
        self.lines: list[str] = []
        self.notes: list[tuple[str, str]] = []
        self.attributes: list[tuple[str, str, object]] = []
        self.written: set[str] = set()
        claims = final_claims(graph)
        thesis = next((node for node in spans if letters(_span_type(graph, node)) == "majorclaim"), None)
        ends = {}
        for node, data in graph.nodes.items():
            sources = sorted(filter(spans.__contains__, graph.pred[node]), key=lambda n: "implicit" in graph.nodes[n])
            targets = [target for target in graph[node] if claims.get(target, target) in spans]
            if data["kind"] == Kind.STATEMENT or data["kind"] in DIALOGUE or not (sources and targets):
                continue
            self.written.add(node)
            if targets == [thesis] and len(sources) == 1 and _is_implied(graph, node):
                self.attributes += [(spans[sources[0]], *item) for item in _own(graph, node, "implied by").items()]
            else:
                ends[node] = sources, targets
        self.names = _names(ends, "R")
        fresh = _fresh("R", set(self.names.values()))
        for node, (sources, targets) in ends.items():
            self.attributes += [(self.names[node], *item) for item in _own(graph, node, "attributes").items()]
            for target in targets:
                names = [self.names[node] if target == targets[0] else next(fresh), *(next(fresh) for _ in sources[1:])]
                claim = spans[claims.get(target) or target]
                for name, source in zip(names, sources, strict=True):
                    self.lines.append(f"{name}\t{_label(graph, node)} Arg1:{spans[source]} Arg2:{claim}")
                self.notes += [(name, f"{LINKED} {names[0]}") for name in names[1:]]
                if target in self.names:
                    self.notes.append((names[0], f"{AIMED} {self.names[target]}"))
                else:
                    report.lost["aims of undercuts"] += target in claims


def _is_implied(graph: ArgumentMap, relation: str) -> bool:
    """Tell whether a relation was read from a stance or a second major claim, and still says the same."""
    if "implied by" not in extras(graph.nodes[relation], "brat"):
        return False
    stances = {kind_of(str(value)) for value in _own(graph, relation, "implied by").values()}
    return (stances or {Kind.REPHRASE}) == {graph.nodes[relation]["kind"]}


def _span_type(graph: ArgumentMap, node: str) -> str:
    own = extras(graph.nodes[node], "brat").get("type")
    if "implicit" in graph.nodes[node]:
        return IMPLICIT
    if own and own != IMPLICIT:
        return _word(own)
    return "Premise" if any(graph.nodes[other]["kind"] in RELATIONS for other in graph[node]) else "Claim"


def _label(graph: ArgumentMap, node: str) -> str:
    """Return the label that a relation was read with, unless its kind has changed."""
    data = graph.nodes[node]
    own = extras(data, "brat").get("type")
    if own and (kind_of(own) or Kind.OTHER) == data["kind"]:
        return _word(own)
    kind = relation_type(graph, node) or str(data["kind"])
    return _LABELS.get(kind, kind)


def _own(graph: ArgumentMap, node: str, key: str) -> dict[str, object]:
    return dict(extras(graph.nodes[node], "brat").get(key, {}))


def _word(text: object) -> str:
    return re.sub(r"[\s:]+", "_", str(text)) or "_"


def _names(nodes: Collection[str], letter: str) -> dict[str, str]:
    """Keep the ids that suit brat, and number the others."""
    kept = {node for node in nodes if re.fullmatch(f"{letter}[0-9]+", node)}
    fresh = _fresh(letter, kept)
    return {node: node if node in kept else next(fresh) for node in nodes}


def _fresh(letter: str, taken: Collection[str]) -> Iterator[str]:
    return (name for number in count(1) if (name := f"{letter}{number}") not in taken)


def _still_valid(lines: list[str], names: set[str], report: Report) -> list[str]:
    """Return the notes, events and the like that refer only to what is written."""
    names = names | {line.split()[0] for line in lines}
    kept = [line for line in lines if names.issuperset(re.findall(r"\b[TRE][0-9]+\b", "\t".join(line.split("\t")[:2])))]
    report.lost["notes on what is gone"] += len(lines) - len(kept)
    return kept


def _report_losses(graph: ArgumentMap, written: set[str], report: Report) -> None:
    for node, data in graph.nodes.items():
        if node not in written:
            report.lost["empty statements" if data["kind"] == Kind.STATEMENT else describe(data["kind"])] += 1
        report.lost["annotations"] += any(key in data for key in ANNOTATIONS if key != "implicit")
        report.lost["names of schemes"] += data["kind"] in RELATIONS and "text" in data
    report_context(graph, report, held=("span", "source_text"))
    report_extras(graph, report, native=("brat",))
