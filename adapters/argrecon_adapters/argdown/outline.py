"""What a `Document` says, in Argdown's own terms: statements, arguments, inferences and their relations."""

import re
from bisect import bisect
from dataclasses import dataclass, field
from itertools import count
from operator import itemgetter
from typing import Literal

from argrecon_adapters.argdown.data import Data
from argrecon_adapters.argdown.document import JUNCTION_TAG, Block, Document, Role, TextEntry

ArrowType = Literal["support", "attack", "undercut", "entails", "contrary", "contradictory"]

_TYPES: dict[str, ArrowType] = {"+": "support", "-": "attack", "_": "undercut", "": "contradictory"}
_STRICT_TYPES: dict[ArrowType, ArrowType] = {"support": "entails", "attack": "contrary"}
SYMMETRIC = frozenset({"contrary", "contradictory"})
_OPPOSITES: dict[ArrowType, ArrowType] = {"support": "attack", "attack": "support"}
_MENTION = re.compile(r"@(?:\[(.+)\]|<(.+)>)")


@dataclass(slots=True, eq=False)
class OutlineItem:
    """A statement or an argument: all the entries of one title."""

    title: str
    is_argument: bool
    is_titled: bool
    entries: list[TextEntry] = field(default_factory=list)
    lines: tuple[TextEntry, ...] = ()  # the numbered statements of its premise-conclusion structure
    steps: tuple["InferenceStep", ...] = ()
    definition: TextEntry | None = None  # gives the canonical text: the last that is marked so, or else the last
    junction_entry: TextEntry | None = None  # the one that makes a junction of it
    is_implicit: bool = False

    def add(self, entry: TextEntry) -> None:
        self.entries.append(entry)
        is_settled = self.definition and self.definition.data.get("isCanonical")
        if entry.text is not None and (not is_settled or entry.data.get("isCanonical")):
            self.definition = entry
        if entry.tags:
            self.is_implicit |= entry.is_implicit
            is_junction = self.is_argument and JUNCTION_TAG in map(str.lower, entry.tags)
            if is_junction and (entry.text is None or "status" in entry.data):  # in a description, it is a mere tag
                self.junction_entry = self.junction_entry or entry

    @property
    def head(self) -> str:
        return f"<{self.title}>" if self.is_argument else f"[{self.title}]"

    @property
    def data(self) -> Data:
        return {key: value for entry in self.entries for key, value in entry.data.items()}


@dataclass(slots=True, eq=False)
class InferenceStep:
    """One inference of a premise-conclusion structure."""

    argument: OutlineItem
    inference: TextEntry
    conclusion: TextEntry
    premises: list[TextEntry] = field(default_factory=list)

    @property
    def inputs_key(self) -> tuple[TextEntry, str] | None:
        """Where the positions of its premises are listed, if they are."""
        for entry, key in ((self.inference, "uses"), (self.conclusion, "uses"), (self.inference, "from")):
            if isinstance(entry.data.get(key), list) and entry.data[key]:
                return entry, key
        return None


@dataclass(slots=True, eq=False)
class Arrow:
    """A relation, with the lines that state it."""

    type: ArrowType
    source: OutlineItem
    target: OutlineItem | InferenceStep
    lines: list[TextEntry]

    @property
    def whole_target(self) -> OutlineItem | InferenceStep:
        """What bears on an argument as a whole bears on its last inference."""
        return self.target.steps[-1] if isinstance(self.target, OutlineItem) and self.target.steps else self.target


@dataclass(slots=True, eq=False)
class Junction:
    """An argument that stands for one relation: what supports it are the premises, and its own sign is the kind."""

    item: OutlineItem
    entry: TextEntry
    premises: list[Arrow] = field(default_factory=list)
    aims: list[Arrow] = field(default_factory=list)
    is_reversed: bool = False  # a person has flipped the sign of the premise, not that of the junction

    @property
    def type(self) -> ArrowType:
        written = self.aims[0].type if self.aims else "support"
        return _OPPOSITES[written] if self.is_reversed else written

    @property
    def lines(self) -> list[TextEntry]:
        return [self.entry, *(line for link in (*self.premises, *self.aims) for line in link.lines)]


class Outline:
    """Gathers entries by title, and moves and merges relations as Argdown prescribes."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.items: dict[tuple[bool, str], OutlineItem] = {}
        self.item_of: dict[TextEntry, OutlineItem] = {}
        self._step_of: dict[TextEntry, InferenceStep] = {}  # what an undercut beneath the entry aims at
        self._undercuts: dict[InferenceStep, list[TextEntry]] = {}
        titles = {entry.title for block in document.blocks for entry in block.entries}
        self._untitled = (title for number in count(1) if (title := f"Untitled {number}") not in titles)
        self._sections = _sections(document)
        previous = None
        for block in document.blocks:
            if block.entries[0].role is Role.NUMBERED:
                self._structure(block, previous)
            else:
                self._gather(block)
            previous = block.entries[0]
        self.links = self._without_redundant_attacks(self._links())
        self.stand_ins = self._stand_ins()
        self.junctions = self._junctions()

    def conclusion(self, argument: OutlineItem) -> OutlineItem:
        return self.item_of[argument.lines[-1]]

    def section_at(self, offset: int) -> tuple[str, ...]:
        """Return the headings above a place, outermost first."""
        return self._sections[bisect(self._sections, offset, key=itemgetter(0)) - 1][1]

    def undercuts_beneath(self, step: InferenceStep) -> list[TextEntry]:
        """Return the undercuts that are written within a step's own structure."""
        return self._undercuts.get(step, [])

    def _item(self, is_argument: bool, title: str | None) -> OutlineItem:
        key = (is_argument, title or next(self._untitled))
        if key not in self.items:
            self.items[key] = OutlineItem(key[1], is_argument, is_titled=bool(title))
        return self.items[key]

    def _gather(self, block: Block) -> None:
        """Add each entry to its item after the entries under it, which is the order that decides the last text."""
        unfinished: list[TextEntry] = []
        for entry in (*block.entries, None):
            while unfinished and (entry is None or unfinished[-1] is not entry.parent):
                self.item_of[unfinished[-1]].add(unfinished.pop())
            if entry and entry.role is not Role.HEADING and entry.role is not Role.INFERENCE:
                self.item_of[entry] = self._item(entry.is_argument, entry.title)
                unfinished.append(entry)

    def _structure(self, block: Block, previous: TextEntry | None) -> None:
        error = self.document.error
        named = previous and previous.role is Role.PARAGRAPH and previous.is_argument
        argument = self._item(True, previous.title if previous and named else None)
        if argument.steps:
            cause = f"<{argument.title}> already has a premise-conclusion structure; give this one another title"
            raise error(cause, block.entries[0].offset)
        self._gather(block)
        lines: list[TextEntry] = []
        steps: list[InferenceStep] = []
        inference = None
        first_input = 0
        by_number: dict[str, TextEntry] = {}
        for entry in block.entries:
            if entry.role is Role.INFERENCE:
                if inference:
                    raise error("two inference lines have no conclusion between them; remove one", entry.offset)
                inference = entry
            elif entry.role is Role.NUMBERED:
                if entry.is_argument:
                    raise error(f"{entry.head} is an argument; a numbered line needs a [statement]", entry.offset)
                if inference:
                    steps.append(self._step(InferenceStep(argument, inference, entry), lines, first_input, by_number))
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

    def _step(
        self, step: InferenceStep, above: list[TextEntry], first_input: int, by_number: dict[str, TextEntry]
    ) -> InferenceStep:
        if not (listed := step.inputs_key):
            step.premises = above[first_input:]
            return step
        entry, key = listed
        if "status" in step.inference.data and step.conclusion.symbol != f"({len(above) + 1})":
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
    def _adopt_implicit_premises(argument: OutlineItem) -> None:
        """Give an implicit premise that no `uses` lists to the inference below it."""
        used = {entry for step in argument.steps for entry in (*step.premises, step.conclusion)}
        for step, entry in argument_lines(argument):
            if entry.is_implicit and entry not in used:
                step.premises.append(entry)

    def _links(self) -> list[Arrow]:
        links: dict[tuple[ArrowType, OutlineItem | InferenceStep, OutlineItem | InferenceStep], Arrow] = {}
        strict = self.document.is_strict
        for entry, child in self.item_of.items():
            if entry.parent is None:
                continue
            kind, source, target = self._ends(entry, entry.parent, child)
            if source.steps:
                source = self.conclusion(source)
                if kind == "support" and source is target:
                    continue  # that an argument supports its own conclusion is what its last step says
            if isinstance(target, OutlineItem):
                if kind == "undercut" and target.steps:
                    target = target.steps[-1]
                elif strict and not (source.is_argument or target.is_argument):
                    kind = _STRICT_TYPES.get(kind, kind)
            key = (kind, source, target)
            if known := links.get(key) or (kind in SYMMETRIC and links.get((kind, target, source))):
                known.lines.append(entry)
            else:
                links[key] = Arrow(kind, source, target, [entry])
        return list(links.values())

    def _ends(
        self, entry: TextEntry, parent: TextEntry, child: OutlineItem
    ) -> tuple[ArrowType, OutlineItem, OutlineItem | InferenceStep]:
        kind, points_down = _TYPES[entry.symbol.strip("<>")], entry.points_down
        if kind == "undercut" and not points_down and parent in self._step_of:
            self._undercuts.setdefault(self._step_of[parent], []).append(entry)
            return kind, child, self._step_of[parent]
        if parent.role is Role.INFERENCE:
            raise self.document.error("only an undercut, `<_`, can hang under an inference line", entry.offset)
        if kind == "contradictory" and child.is_argument:
            raise self.document.error(f"`><` needs a [statement]; attack {entry.head} with `->`", entry.offset)
        return (kind, self.item_of[parent], child) if points_down else (kind, child, self.item_of[parent])

    def _without_redundant_attacks(self, links: list[Arrow]) -> list[Arrow]:
        """Drop a statement's attack on an argument where it also attacks one of the premises."""
        on_arguments = [
            (link, link.target)
            for link in links
            if link.type == "attack" and not link.source.is_argument and isinstance(link.target, OutlineItem)
            if link.target.steps
        ]
        if not on_arguments:
            return links
        conflicts: dict[OutlineItem | InferenceStep, dict[OutlineItem | InferenceStep, Arrow]] = {}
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

    def _stand_ins(self) -> dict[OutlineItem, OutlineItem]:
        """Map each numbered line that is nothing but a mention, such as ``(1) @<Roof>``, to what it mentions."""
        found = {}
        for item in self.items.values():
            for entry in item.lines:
                if not entry.title and (mention := _MENTION.fullmatch(entry.body)):
                    meant = self.items.get((bool(mention[2]), mention[1] or mention[2]))
                    if meant and meant.is_titled and not (meant.steps or meant.junction_entry):
                        found[self.item_of[entry]] = meant
        return found

    def _junctions(self) -> dict[OutlineItem, Junction]:
        tagged = ((item, item.junction_entry) for item in self.items.values() if not item.steps)
        found = {item: Junction(item, entry) for item, entry in tagged if entry}
        attacks: dict[OutlineItem | InferenceStep, list[Arrow]] = {}
        for link in self.links if found else ():
            if link.source in found:
                found[link.source].aims.append(link)
            elif isinstance(link.target, OutlineItem) and link.target in found:
                if link.type == "support":
                    found[link.target].premises.append(link)
                elif link.type == "attack":
                    attacks.setdefault(link.target, []).append(link)
        for item, junction in found.items():
            types = {link.type for link in junction.aims}
            if "support" in types and len(types) > 1:
                cause = f"{junction.item.head} is one relation, but both supports and attacks; give its lines one sign"
                raise self.document.error(cause, junction.entry.offset)
            flipped = [link for link in attacks.get(item, ()) if not link.source.is_implicit][:1]
            has_stated = any(not link.source.is_implicit for link in junction.premises)
            if flipped and not has_stated and types and types <= _OPPOSITES.keys():
                junction.premises += flipped
                junction.is_reversed = True
        return found

    def _premises(self, argument: OutlineItem) -> dict[OutlineItem | InferenceStep, int]:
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


def argument_lines(argument: OutlineItem) -> list[tuple[InferenceStep, TextEntry]]:
    """Pair each numbered statement with the step that it concludes or stands above."""
    pairs, done = [], 0
    for entry in argument.lines:
        pairs.append((argument.steps[done], entry))
        done += entry is argument.steps[done].conclusion
    return pairs
