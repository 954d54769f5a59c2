"""`Outline` → `Content`: which statements and relations a text stands for, and where each is written."""

import re
from collections import defaultdict

from argrecon.errors import FormatError
from argrecon.model import RELATIONS, Kind, Report
from argrecon_adapters.argdown import notes
from argrecon_adapters.argdown.content import Content, Node, Signature, split_premises
from argrecon_adapters.argdown.data import Data
from argrecon_adapters.argdown.document import Document, Entry
from argrecon_adapters.argdown.outline import SYMMETRIC, Item, Link, Outline, Step
from argrecon_adapters.argdown.text import as_title, opening_words
from argrecon_adapters.common.ids import Ids

_KINDS = {
    "support": Kind.SUPPORT,
    "entails": Kind.SUPPORT,
    "attack": Kind.ATTACK,
    "contrary": Kind.ATTACK,
    "contradictory": Kind.ATTACK,
    "undercut": Kind.ATTACK,
}
_VERBS = {"support": "supports", "entails": "supports", "undercut": "undercuts", "contradictory": "contradicts"}
_MENTION = re.compile(r"@(?:\[(.+)\]|<(.+)>)")


class Reading:
    """The content of a document. A relation is spelt out as a step, sketched by relation lines, or both."""

    def __init__(self, document: Document, report: Report) -> None:
        self.document, self.outline = document, Outline(document)
        self.content: Content = {}
        self.items: dict[str, Item] = {}
        self.steps: dict[str, Step] = {}
        self.sketches: dict[str, list[Entry]] = {}
        self.ids: dict[Item | Step, str] = {}
        self.appendix = notes.Appendix.read(document)
        self.stand_ins = self._find_stand_ins()
        self.placeholders = self._find_placeholders()
        self._name_statements_and_steps()
        self._add_statements()
        self._add_steps()
        self._add_sketches()
        report.repaired["stored data of statements or arguments that are gone"] += len(
            self.appendix.nodes.keys() - self.content.keys()
        )

    @property
    def attributes(self) -> Data:
        """Those of the map as a whole."""
        settings = self.document.settings
        shown = {name: settings.get(key) for name, key in (("id", "id"), ("topic", "title"))}
        return self.appendix.map | {name: str(value) for name, value in shown.items() if isinstance(value, str | int)}

    def _find_stand_ins(self) -> dict[Item, Item]:
        """Map each numbered line that is nothing but a mention, such as ``(1) @<Roof>``, to what it mentions."""
        outline, found = self.outline, {}
        for item in outline.items.values():
            for entry in item.lines:
                if not entry.title and (mention := _MENTION.fullmatch(entry.body)):
                    meant = outline.items.get((bool(mention[2]), mention[1] or mention[2]))
                    if meant and meant.is_titled and not meant.steps:
                        found[outline.item_of[entry]] = meant
        return found

    def _find_placeholders(self) -> dict[Item, Step]:
        """Find the conclusions that are no statements, but only point at the targets of their inference."""
        found, kinds = {}, {}
        for item in self.outline.items.values():
            if item.steps and (kind := item.steps[-1].inference.data.get(notes.RELATION)) in ("support", "attack"):
                conclusion = self.outline.conclusion(item)
                if not conclusion.is_titled:
                    found[conclusion], kinds[conclusion] = item.steps[-1], kind
        for link in self.outline.links if found else ():
            if link.source in found and _KINDS[link.type] != kinds[link.source]:
                del found[link.source]  # a person has made it a statement in its own right
            if isinstance(link.target, Item):
                found.pop(link.target, None)
        for conclusion in found:
            self.stand_ins.pop(conclusion, None)
        return found

    def _name_statements_and_steps(self) -> None:
        """Name what has no title so that the name can become its title, and no other name changes."""
        outline, ids = self.outline, self.ids
        self._names = names = Ids()
        items = [item for item in outline.items.values() if item not in self.stand_ins if item not in self.placeholders]
        arguments = [item for item in items if item.steps]
        conclusions = {step.conclusion for argument in arguments for step in argument.steps}
        implicit = {
            outline.item_of[entry]
            for argument in arguments
            for entry in argument.lines
            if entry.is_implicit and entry not in conclusions
        }
        for item in sorted((item for item in items if item.is_titled), key=lambda item: item.is_argument):
            ids[item] = names.claim(item.title)
        for item in items:
            if not (item in ids or item.steps or item in implicit):
                ids[item] = names.claim(opening_words(item.entries[0].text or ""))
        ids.update((stand_in, ids[meant]) for stand_in, meant in self.stand_ins.items())
        for argument in arguments:
            conclusion = ids.get(outline.conclusion(argument), "its target")
            name = ids.pop(argument) if argument in ids else self._name(f"Argument for {conclusion:.80}")
            for number, step in enumerate(argument.steps, 1):
                ids[step] = name if len(argument.steps) == 1 else self._name(f"{name:.80} step {number}")
                assumed = (outline.item_of[entry] for entry in step.premises if entry.is_implicit)
                for position, item in enumerate(assumed, 1):
                    if item not in ids:
                        ids[item] = names.claim(f"{ids[step]}-implicit-{position}")

    def _name(self, description: str) -> str:
        return self._names.claim(as_title(description))

    def _add_statements(self) -> None:
        statements = [
            (item.definition or item.entries[0], item, name)
            for item, name in self.ids.items()
            if isinstance(item, Item) and item not in self.stand_ins
        ]
        for entry, item, name in sorted(statements, key=lambda found: _place(found[1])):
            data = item.data
            text = entry.text if entry.text is not None else "" if data.get(notes.BLANK) is True else item.title
            is_implicit = any(other.is_implicit for other in item.entries)
            self.items[name] = item
            node = self.content[name] = Node(
                Kind.STATEMENT, text, self._notes(name, Kind.STATEMENT, data, entry, is_implicit)
            )
            node.title = item.title if item.is_titled and not _is_made_up(item.title, text) else ""
            node.section = () if is_implicit else self.outline.section_at(entry.offset)

    def _add_steps(self) -> None:
        item_of = self.outline.item_of
        targets: dict[Step, dict[str, None]] = defaultdict(dict)
        for link in self.outline.links:
            if link.source in self.placeholders:
                targets[self.placeholders[link.source]][self._target(link)] = None
        for step, name in self.ids.items():
            if isinstance(step, Step):
                data, conclusion = step.inference.data, item_of[step.conclusion]
                said = data.get(notes.RELATION)
                is_placeholder = conclusion in self.placeholders
                kind = Kind(str(said)) if is_placeholder or said == Kind.UNDECIDED else Kind.SUPPORT
                self.steps[name] = step
                data = self._score_of_argument(step) | data
                self.content[name] = Node(
                    kind,
                    step.inference.text or "",
                    self._notes(name, kind, data, step.inference),
                    *split_premises(self.content, [self.ids[item_of[entry]] for entry in step.premises]),
                    targets=tuple(targets[step]) if is_placeholder else (self.ids[conclusion],),
                    symmetric=kind is Kind.ATTACK and data.get("symmetric") is True,
                )

    def _score_of_argument(self, step: Step) -> Data:
        """A base score in an argument's own data is that of its last inference, unless that has one."""
        argument = step.argument
        if step is not argument.steps[-1] or not (data := argument.data):
            return {}
        try:
            return {} if notes.base_score_in(step.inference.data) else notes.base_score_in(data)
        except FormatError as error:
            raise self.document.error(error.cause, (argument.definition or step.inference).offset) from None

    def _add_sketches(self) -> None:
        """Add the relation lines, each merged with the step that says the same, and put the relations in order."""
        content = self.content
        self._by_signature: dict[Signature, str] = {content[name].signature: name for name in reversed(self.steps)}
        of_statements: list[Link] = []
        for link in self.outline.links:
            if link.source in self.placeholders:
                continue
            if link.type == "undercut" and isinstance(link.target, Item):
                of_statements.append(link)
            else:
                self._sketch(link, self._target(link))
        if of_statements:
            self._undercut_statements(of_statements)
        self.offsets = places = {name: step.inference.offset for name, step in self.steps.items()}
        places.update((name, min(line.offset for line in lines)) for name, lines in self.sketches.items())
        unwritten = [name for name in content if name not in places and name not in self.items]
        for name in sorted(places, key=places.__getitem__) + unwritten:
            content[name] = content.pop(name)

    def _sketch(self, link: Link, target: str) -> str:
        source = self.ids[link.source]
        stated, assumed = ((), (source,)) if "implicit" in self.content[source].notes else ((source,), ())
        node = Node(_KINDS[link.type], "", {}, stated, assumed, (target,), link.type in SYMMETRIC)
        name = self._by_signature.get(signature := node.signature)
        if name is None:
            aim = self.ids.get(link.target, target)
            name = self._by_signature[signature] = self._name(
                f"{source:.80} {_VERBS.get(link.type, 'attacks')} {aim:.80}"
            )
            self.content[name] = node
        self.sketches.setdefault(name, []).extend(link.lines)
        return name

    def _undercut_statements(self, links: list[Link]) -> None:
        """Aim an undercut of a statement at the relation that the statement is a premise of."""
        content = self.content
        relation_at = {line: name for name, lines in self.sketches.items() for line in lines}
        first_use: dict[str, str] = {}
        spelt_out: dict[tuple[tuple[str, ...], str], str] = {}
        undercutters: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        for name in self.steps:
            if content[name].kind is Kind.ATTACK and len(content[name].targets) == 1:
                undercutters[content[name].targets[0]].add(content[name].stated)
        for name, node in content.items():
            if node.kind in RELATIONS:
                for premise in node.premises:
                    first_use.setdefault(premise, name)
                    spelt_out.update(((stated, premise), name) for stated in undercutters.get(name, ()))
        for link in links:
            source, statement = self.ids[link.source], self.ids[link.target]
            above = relation_at.get(link.lines[0].parent or link.lines[0])
            above = above if above and statement in content[above].premises else None
            target = spelt_out.get(((source,), statement)) or above or first_use.get(statement)
            if target is None:  # it is used for nothing, so its inference is one whose conclusion is not given
                target = first_use[statement] = self._name(f"Inference from {statement}")
                content[target] = Node(Kind.SUPPORT, "", {}, *split_premises(content, [statement]))
            name = self._sketch(link, target)
            first_use.setdefault(source, name)
            relation_at.update(dict.fromkeys(link.lines, name))

    def _target(self, link: Link) -> str:
        """What bears on an argument as a whole bears on its last inference."""
        target = link.target
        return self.ids[target.steps[-1] if isinstance(target, Item) and target.steps else target]

    def _notes(self, name: str, kind: Kind, data: Data, entry: Entry, is_implicit: bool = False) -> Data:
        stored = self.appendix.nodes.get(name, {})
        if not (data or stored or is_implicit):
            return {}
        try:
            return notes.join(kind, data, stored, is_implicit=is_implicit)
        except FormatError as error:
            raise self.document.error(error.cause, entry.offset) from None


def _place(item: Item) -> int:
    """Return where a statement is first defined, or else first named."""
    return min((entry.text is None, entry.offset) for entry in item.entries)[1]


def _is_made_up(title: str, text: str) -> bool:
    """Tell whether a title is just the name that the statement would have without one."""
    return opening_words(text) in (title, re.sub(r"-\d+$", "", title))
