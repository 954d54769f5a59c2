"""What a `Document` says, in Argdown's own terms: statements, arguments, inferences and their relations."""

from bisect import bisect
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from operator import itemgetter
from typing import Literal

from argrecon_adapters.argdown.data import Data
from argrecon_adapters.argdown.document import Block, Document, Entry, Role

LinkType = Literal["support", "attack", "undercut", "entails", "contrary", "contradictory"]

_TYPES: dict[str, LinkType] = {"+": "support", "-": "attack", "_": "undercut", "": "contradictory"}
_STRICT_TYPES: dict[LinkType, LinkType] = {"support": "entails", "attack": "contrary"}
SYMMETRIC = frozenset({"contrary", "contradictory"})


@dataclass(eq=False)
class Item:
    """A statement or an argument: all the entries of one title."""

    title: str
    is_argument: bool
    entries: list[Entry] = field(default_factory=list)
    lines: tuple[Entry, ...] = ()  # the numbered statements of its premise-conclusion structure
    steps: tuple["Step", ...] = ()

    @property
    def is_titled(self) -> bool:
        return len(self.entries) > 1 or any(entry.title for entry in self.entries)

    @cached_property
    def definition(self) -> Entry | None:
        """The canonical text's entry: the last that is marked so, or else the last."""
        last = None
        for entry in reversed(self.entries):
            if entry.text is not None:
                if entry.data.get("isCanonical"):
                    return entry
                last = last or entry
        return last

    @property
    def data(self) -> Data:
        return {key: value for entry in self.entries for key, value in entry.data.items()}


@dataclass(slots=True, eq=False)
class Step:
    """One inference of a premise-conclusion structure."""

    argument: Item
    inference: Entry
    conclusion: Entry
    premises: list[Entry] = field(default_factory=list)

    @property
    def inputs_key(self) -> tuple[Entry, str] | None:
        """Where the positions of its premises are listed, if they are."""
        for entry, key in ((self.inference, "uses"), (self.conclusion, "uses"), (self.inference, "from")):
            if isinstance(entry.data.get(key), list) and entry.data[key]:
                return entry, key
        return None


@dataclass(slots=True, eq=False)
class Link:
    """A relation, with the lines that state it."""

    type: LinkType
    source: Item
    target: Item | Step
    lines: list[Entry]


class Outline:
    """Gathers entries by title, and moves and merges relations as Argdown prescribes."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.items: dict[tuple[bool, str], Item] = {}
        self.item_of: dict[Entry, Item] = {}
        self._step_of: dict[Entry, Step] = {}  # what an undercut beneath the entry aims at
        self._untitled = (f"Untitled {number}" for number in count(1))
        self._sections = _sections(document)
        previous = None
        for block in document.blocks:
            if block.entries[0].role is Role.NUMBERED:
                self._structure(block, previous)
            else:
                self._gather(block)
            previous = block.entries[0]
        self.links = self._without_redundant_attacks(self._links())

    def conclusion(self, argument: Item) -> Item:
        return self.item_of[argument.lines[-1]]

    def section_at(self, offset: int) -> tuple[str, ...]:
        """Return the headings above a place, outermost first."""
        return self._sections[bisect(self._sections, offset, key=itemgetter(0)) - 1][1]

    def _item(self, is_argument: bool, title: str | None) -> Item:
        key = (is_argument, title or next(self._untitled))
        if key not in self.items:
            self.items[key] = Item(key[1], is_argument)
        return self.items[key]

    def _gather(self, block: Block) -> None:
        """Add each entry to its item after the entries under it, which is the order that decides the last text."""
        unfinished: list[Entry] = []
        for entry in (*block.entries, None):
            while unfinished and (entry is None or unfinished[-1] is not entry.parent):
                self.item_of[unfinished[-1]].entries.append(unfinished.pop())
            if entry and entry.role is not Role.HEADING and entry.role is not Role.INFERENCE:
                self.item_of[entry] = self._item(entry.is_argument, entry.title)
                unfinished.append(entry)

    def _structure(self, block: Block, previous: Entry | None) -> None:
        error = self.document.error
        named = previous and previous.role is Role.PARAGRAPH and previous.is_argument
        argument = self._item(True, previous.title if previous and named else None)
        if argument.steps:
            cause = f"<{argument.title}> already has a premise-conclusion structure; give this one another title"
            raise error(cause, block.entries[0].offset)
        self._gather(block)
        lines: list[Entry] = []
        steps: list[Step] = []
        inference = None
        first_input = 0
        by_number: dict[str, Entry] = {}
        for entry in block.entries:
            if entry.role is Role.INFERENCE:
                if inference:
                    raise error("two inference lines have no conclusion between them; remove one", entry.offset)
                inference = entry
            elif entry.role is Role.NUMBERED:
                if entry.is_argument:
                    raise error(f"{entry.head} is an argument; a numbered line needs a [statement]", entry.offset)
                if inference:
                    steps.append(self._step(Step(argument, inference, entry), lines, first_input, by_number))
                    self._step_of[inference] = steps[-1]
                    inference, first_input = None, len(lines)
                if steps:
                    self._step_of[entry] = steps[-1]
                lines.append(entry)
                by_number[entry.symbol] = entry
        if inference or not steps or steps[-1].conclusion is not lines[-1]:
            cause = "numbered statements must end with `----` and a conclusion, with no blank line between"
            raise error(cause, (inference or lines[-1]).offset)
        argument.lines, argument.steps = tuple(lines), tuple(steps)
        self._adopt_implicit_premises(argument)

    def _step(self, step: Step, above: list[Entry], first_input: int, by_number: dict[str, Entry]) -> Step:
        if not (listed := step.inputs_key):
            step.premises = above[first_input:]
            return step
        entry, key = listed
        if "verdict" in step.inference.data and step.conclusion.symbol != f"({len(above) + 1})":
            # Enriching numbers the lines in order, so a person has since added or deleted one, and left the numbers.
            step.premises = [line for number in entry.data[key] if (line := by_number.get(f"({number})"))]
            return step
        for position in entry.data[key]:
            if not (type(position) is int and 1 <= position <= len(above)):
                cause = f"`{key}` lists {position!r:.20}, but the statements above are 1 to {len(above)}; correct it"
                raise self.document.error(cause, entry.offset)
            step.premises.append(above[position - 1])
        return step

    @staticmethod
    def _adopt_implicit_premises(argument: Item) -> None:
        """Give an implicit premise that no `uses` lists to the inference below it."""
        used = {entry for step in argument.steps for entry in (*step.premises, step.conclusion)}
        for step, entry in argument_lines(argument):
            if entry.is_implicit and entry not in used:
                step.premises.append(entry)

    def _links(self) -> list[Link]:
        links: dict[tuple[LinkType, Item | Step, Item | Step], Link] = {}
        strict = self.document.is_strict
        for entry, child in self.item_of.items():
            if entry.parent is None:
                continue
            kind, source, target = self._ends(entry, entry.parent, child)
            if source.steps:
                source = self.conclusion(source)
                if kind == "support" and source is target:
                    continue  # that an argument supports its own conclusion is what its last step says
            if isinstance(target, Item):
                if kind == "undercut" and target.steps:
                    target = target.steps[-1]
                elif strict and not (source.is_argument or target.is_argument):
                    kind = _STRICT_TYPES.get(kind, kind)
            key = (kind, source, target)
            if known := links.get(key) or (kind in SYMMETRIC and links.get((kind, target, source))):
                known.lines.append(entry)
            else:
                links[key] = Link(kind, source, target, [entry])
        return list(links.values())

    def _ends(self, entry: Entry, parent: Entry, child: Item) -> tuple[LinkType, Item, Item | Step]:
        kind, points_down = _TYPES[entry.symbol.strip("<>")], ">" in entry.symbol
        if kind == "undercut" and not points_down and parent in self._step_of:
            return kind, child, self._step_of[parent]
        if parent.role is Role.INFERENCE:
            raise self.document.error("only an undercut, `<_`, can hang under an inference line", entry.offset)
        if kind == "contradictory" and child.is_argument:
            raise self.document.error(f"`><` needs a [statement]; attack {entry.head} with `->`", entry.offset)
        return (kind, self.item_of[parent], child) if points_down else (kind, child, self.item_of[parent])

    def _without_redundant_attacks(self, links: list[Link]) -> list[Link]:
        """Drop a statement's attack on an argument where it also attacks one of the premises."""
        on_arguments = [
            (link, link.target)
            for link in links
            if link.type == "attack" and not link.source.is_argument and isinstance(link.target, Item)
            if link.target.steps
        ]
        if not on_arguments:
            return links
        conflicts: dict[Item | Step, dict[Item | Step, Link]] = {}
        for link in links:
            if link.type == "attack" or link.type in SYMMETRIC:
                conflicts.setdefault(link.source, {})[link.target] = link
            if link.type in SYMMETRIC:
                conflicts.setdefault(link.target, {})[link.source] = link
        premises = {argument: self._premises(argument) for argument in {argument for _, argument in on_arguments}}
        redundant = set()
        for link, argument in on_arguments:
            if attacked := conflicts[link.source].keys() & premises[argument].keys():
                conflicts[link.source][min(attacked, key=premises[argument].__getitem__)].lines += link.lines
                redundant.add(link)
        return [link for link in links if link not in redundant]

    def _premises(self, argument: Item) -> dict[Item | Step, int]:
        lines = argument_lines(argument)
        return {self.item_of[entry]: entry.offset for step, entry in lines if entry is not step.conclusion}


def _sections(document: Document) -> list[tuple[int, tuple[str, ...]]]:
    """Return where each section starts, with its headings. One that Argdown draws no group for is left out."""
    sections: list[tuple[int, tuple[str, ...]]] = [(0, ())]
    enclosing: dict[int, str] = {}  # by level
    for heading in (block.entries[0] for block in document.blocks if block.entries[0].role is Role.HEADING):
        enclosing = {level: name for level, name in enclosing.items() if level < len(heading.symbol)}
        if heading.data.get("isGroup") is not False:
            enclosing[len(heading.symbol)] = heading.text or ""
        sections.append((heading.offset, tuple(enclosing.values())))
    return sections


def argument_lines(argument: Item) -> list[tuple[Step, Entry]]:
    """Pair each numbered statement with the step that it concludes or stands above."""
    pairs, done = [], 0
    for entry in argument.lines:
        pairs.append((argument.steps[done], entry))
        done += entry is argument.steps[done].conclusion
    return pairs
