"""The titles and sections of a map that came from Argdown. They are in its source text, not in the graph."""

from bisect import bisect
from collections import Counter
from dataclasses import dataclass, field

from argrecon.model import RELATIONS, ArgumentMap, Report, implicit_premises, premises


@dataclass
class Outline:
    titles: dict[str, str] = field(default_factory=dict)
    sections: dict[str, str] = field(default_factory=dict)  # the heading of each node's innermost section


def outline(graph: ArgumentMap) -> Outline:
    if not (source := graph.graph.get("extras", {}).get("argdown", {}).get("source")):
        return Outline()
    from argrecon_adapters.argdown.document import Role
    from argrecon_adapters.argdown.parser import parse
    from argrecon_adapters.argdown.reading import Reading

    reading = Reading(parse(source, Report()), Report())
    starts, names = [], [""]
    enclosing: dict[int, str] = {}  # the open sections, by level
    for heading in (block.entries[0] for block in reading.document.blocks if block.entries[0].role is Role.HEADING):
        enclosing = {level: name for level, name in enclosing.items() if level < len(heading.symbol)}
        if heading.data.get("isGroup") is not False:
            enclosing[len(heading.symbol)] = heading.text or ""
        starts.append(heading.offset)
        names.append(next(reversed(enclosing.values()), ""))
    places = {node: (item.definition or item.entries[0]).offset for node, item in reading.items.items()}
    sections = {node: names[bisect(starts, offset)] for node, offset in places.items() if node in graph}
    for relation in (node for node, data in graph.nodes.items() if data["kind"] in RELATIONS):
        # Enriching appends arguments to the file, so an assumption goes by its premises, not by where it is written.
        stated = Counter(sections.get(node, "") for node in reversed(premises(graph, relation)))
        for node in (relation, *implicit_premises(graph, relation)):
            sections[node] = max(stated, key=stated.__getitem__, default="")
    titles = {node: item.title for node, item in reading.items.items() if any(entry.title for entry in item.entries)}
    divided = len(set(sections.values())) > 1
    return Outline(titles, {node: name for node, name in sections.items() if name and divided})
