"""`Outline` → `Content`: which statements and relations a text stands for, and where each is written."""

import re
from collections.abc import Iterable, Mapping, Sequence

from argrecon.errors import FormatError
from argrecon.model import Kind
from argrecon_adapters.argdown import notes
from argrecon_adapters.argdown.content import Content, ContentNode, Signature
from argrecon_adapters.argdown.data import Data
from argrecon_adapters.argdown.document import Document, TextEntry
from argrecon_adapters.argdown.outline import SYMMETRIC, Arrow, ArrowType, InferenceStep, Junction, Outline, OutlineItem
from argrecon_adapters.argdown.text import as_title, opening_words
from argrecon_adapters.common.ids import Ids

NEUTRAL_TITLE = "From "  # a junction whose title begins so is named as a relation line would be

_VERBS = {"support": "supports", "entails": "supports", "undercut": "undercuts", "contradictory": "contradicts"}


class Reading:
    """The content of a document. A relation is a step of an argument, a junction, or one or more relation lines."""

    def __init__(self, document: Document) -> None:
        self.document, self.outline = document, Outline(document)
        self.content: Content = {}
        self.items: dict[str, OutlineItem] = {}
        self.steps: dict[str, InferenceStep] = {}
        self.junctions: dict[str, Junction] = {}
        self.sketches: dict[str, list[TextEntry]] = {}
        self.ids: dict[OutlineItem | InferenceStep, str] = {}
        self.shown: dict[str, tuple[Data, TextEntry]] = {}  # each node's data, and the entry to blame for it
        self._names = Ids()
        self._name_statements()
        self._name_steps_and_junctions()
        self._add_statements()
        self._add_steps()
        self._add_junctions()
        self._add_sketches()
        self._put_in_order()

    @property
    def junction_titles(self) -> dict[str, str]:
        return {name: junction.item.title for name, junction in self.junctions.items()}

    def annotate(self, stored: Mapping[str, Data]) -> None:
        """Give the nodes their attributes: the data on their lines, over what was stored for them."""
        content = self.content
        for name, node in content.items():
            is_implicit = name in self.items and self.items[name].is_implicit
            data, entry = self.shown.get(name, ({}, None))
            if data or is_implicit or name in stored:
                try:
                    node.notes = notes.join(node.kind, data, stored.get(name, {}), is_implicit=is_implicit)
                except FormatError as error:
                    raise self.document.error(error.cause, entry.offset if entry else self.offsets[name]) from None
        for node in content.values():
            if len(node.assumed) > 1:
                node.assumed = tuple(sorted(node.assumed, key=lambda n: content[n].notes["implicit"].get("step", 0)))

    def _name_statements(self) -> None:
        """Name what has no title so that the name can become its title, and no other name changes."""
        outline, ids = self.outline, self.ids
        items = [item for item in outline.items.values() if item not in outline.stand_ins]
        for item in sorted((item for item in items if item.is_titled), key=lambda item: item.is_argument):
            if not (item in outline.junctions and item.title.startswith(NEUTRAL_TITLE)):
                ids[item] = self._names.claim(item.title)
        steps = [step for item in items for step in item.steps]
        premises = {outline.item_of[entry] for step in steps for entry in step.premises}
        premises.update(link.source for junction in outline.junctions.values() for link in junction.premises)
        named_later = {item for item in premises if item.is_implicit} - {
            outline.item_of[step.conclusion] for step in steps
        }
        for item in items:
            if not (item in ids or item.is_argument or item in named_later):
                ids[item] = self._names.claim(opening_words(item.entries[0].text or ""))
        ids.update((stand_in, ids[meant]) for stand_in, meant in outline.stand_ins.items())

    def _name_steps_and_junctions(self) -> None:
        outline, ids = self.outline, self.ids
        for argument in (item for item in outline.items.values() if item.steps):
            conclusion = ids[outline.conclusion(argument)]
            name = ids.pop(argument) if argument in ids else self._name(f"Argument for {conclusion:.80}")
            for number, step in enumerate(argument.steps, 1):
                ids[step] = name if len(argument.steps) == 1 else self._name(f"{name:.80} step {number}")
                self._name_assumptions(ids[step], (outline.item_of[entry] for entry in step.premises))
        for item, junction in outline.junctions.items():
            if item not in ids:
                stated = [link.source for link in junction.premises if not link.source.is_implicit]
                if stated and junction.aims:
                    target = junction.aims[0].whole_target
                    aim = target.title if isinstance(target, OutlineItem) and target not in ids else ids[target]
                    ids[item] = self._name(line_name(ids[stated[0]], junction.type, aim))
                else:
                    ids[item] = self._names.claim(item.title)
            self._name_assumptions(ids[item], (link.source for link in junction.premises))

    def _name_assumptions(self, relation: str, premises: Iterable[OutlineItem]) -> None:
        for position, item in enumerate((item for item in premises if item.is_implicit), 1):
            if item not in self.ids:
                self.ids[item] = self._names.claim(f"{relation}-implicit-{position}")

    def _name(self, description: str) -> str:
        return self._names.claim(as_title(description))

    def _add_statements(self) -> None:
        outline = self.outline
        items = (item for item in self.ids if isinstance(item, OutlineItem))
        for item in sorted((i for i in items if i not in outline.stand_ins and i not in outline.junctions), key=_place):
            name, entry, data = self.ids[item], item.definition or item.entries[0], item.data
            text = entry.text if entry.text is not None else "" if data.get(notes.BLANK) is True else item.title
            self.items[name], self.shown[name] = item, (data, entry)
            self.content[name] = ContentNode(
                Kind.STATEMENT,
                text,
                title=item.title if item.is_titled and not _is_made_up(item.title, text) else "",
                section=() if item.is_implicit else outline.section_at(entry.offset),
            )

    def _relation(
        self, kind: Kind, premises: Sequence[OutlineItem], targets: Iterable[str], symmetric: bool = False
    ) -> ContentNode:
        names = dict.fromkeys(self.ids[item] for item in premises)
        assumed = tuple(name for name in names if self.items[name].is_implicit)
        stated = tuple(name for name in names if name not in assumed) if assumed else tuple(names)
        return ContentNode(kind, "", {}, stated, assumed, tuple(targets), symmetric)

    def _add_steps(self) -> None:
        item_of = self.outline.item_of
        for step, name in self.ids.items():
            if isinstance(step, InferenceStep):
                data = step.inference.data
                kind = Kind.UNDECIDED if data.get(notes.RELATION) == Kind.UNDECIDED else Kind.SUPPORT
                premises = [item_of[entry] for entry in step.premises]
                node = self.content[name] = self._relation(kind, premises, [self.ids[item_of[step.conclusion]]])
                node.text = step.inference.text or ""
                self.steps[name], self.shown[name] = step, (self._score_of_argument(step) | data, step.inference)

    def _score_of_argument(self, step: InferenceStep) -> Data:
        """A base score in an argument's own data is that of its last inference, unless that has one."""
        argument = step.argument
        if step is not argument.steps[-1] or not (data := argument.data):
            return {}
        try:
            return {} if notes.base_score_in(step.inference.data) else notes.base_score_in(data)
        except FormatError as error:
            raise self.document.error(error.cause, (argument.definition or step.inference).offset) from None

    def _add_junctions(self) -> None:
        for item, junction in self.outline.junctions.items():
            name, data, kind = self.ids[item], item.data, kind_of(junction.type)
            if not junction.aims and data.get(notes.RELATION) == Kind.ATTACK:
                kind = Kind.ATTACK
            targets = (self.ids[link.whole_target] for link in junction.aims if not self._undercuts_statement(link))
            symmetric = kind is Kind.ATTACK and (junction.type in SYMMETRIC or data.get(notes.SYMMETRIC) is True)
            premises = [link.source for link in junction.premises]
            node = self.content[name] = self._relation(kind, premises, dict.fromkeys(targets), symmetric)
            node.text = str(data.get(notes.RULE) or "")
            self.junctions[name], self.shown[name] = junction, (data, junction.entry)

    def _undercuts_statement(self, link: Arrow) -> bool:
        return (
            link.type == "undercut"
            and isinstance(link.target, OutlineItem)
            and link.target not in self.outline.junctions
        )

    def _add_sketches(self) -> None:
        """Add the relation lines, each merged with the step or junction that says the same."""
        spelt_out = reversed([*self.steps, *self.junctions])
        self._by_signature: dict[Signature, str] = {self.content[name].signature: name for name in spelt_out}
        joining = {link for junction in self.junctions.values() for link in junction.premises}
        of_statements: list[Arrow] = []
        for link in self.outline.links:
            if self._undercuts_statement(link):
                of_statements.append(link)
            elif link not in joining and link.source not in self.outline.junctions:
                self._sketch(link, self.ids[link.whole_target])
        if of_statements:
            self._undercut_statements(of_statements)

    def _sketch(self, link: Arrow, target: str) -> str:
        source = (self.ids[link.source],)
        stated, assumed = ((), source) if link.source.is_implicit else (source, ())
        node = ContentNode(kind_of(link.type), "", {}, stated, assumed, (target,), link.type in SYMMETRIC)
        name = self._by_signature.get(signature := node.signature)
        if name is None:
            aim = self.ids.get(link.target, target)
            name = self._by_signature[signature] = self._name(line_name(source[0], link.type, aim))
            self.content[name] = node
        self.sketches.setdefault(name, []).extend(link.lines)
        return name

    def _undercut_statements(self, links: list[Arrow]) -> None:
        """Aim an undercut of a statement at the relation that the statement is a premise of."""
        content, lines = self.content, self._lines()
        relation_at = {line: name for name in lines for line in lines[name]}
        undercutters = {self.ids[link.source] for link in links}
        first_use: dict[str, str] = {}
        for name in (*self.steps, *sorted(lines, key=lambda name: _start(lines[name]))):
            for premise in () if name in undercutters else content[name].premises:
                first_use.setdefault(premise, name)
        for link in links:
            source, statement = self.ids[link.source], self.ids[link.target]
            above = relation_at.get(link.lines[0].parent or link.lines[0])
            target = above if above and statement in content[above].premises else first_use.get(statement)
            if target is None:  # it is used for nothing, so its inference is one whose conclusion is not given
                target = first_use[statement] = self._name(f"Inference from {statement}")
                content[target] = self._relation(Kind.SUPPORT, [self.items[statement]], ())
            if source in self.junctions:
                name = source
                content[name].targets += () if target in content[name].targets else (target,)
            else:
                name = self._sketch(link, target)
            for premise in content[name].premises:
                first_use.setdefault(premise, name)
            relation_at.update(dict.fromkeys(link.lines, name))

    def _lines(self) -> dict[str, list[TextEntry]]:
        """Return the lines of the relations that have any."""
        through_junctions = {name: j.lines + self.sketches.get(name, []) for name, j in self.junctions.items()}
        return self.sketches | through_junctions

    def _put_in_order(self) -> None:
        content = self.content
        self.offsets = {name: step.inference.offset for name, step in self.steps.items()}
        self.offsets.update((name, _start(lines)) for name, lines in self._lines().items())
        unwritten = [name for name in content if name not in self.offsets and name not in self.items]
        for name in sorted(self.offsets, key=self.offsets.__getitem__) + unwritten:
            content[name] = content.pop(name)
        self.offsets.update(dict.fromkeys(unwritten, 0))


def kind_of(link_type: ArrowType) -> Kind:
    return Kind.SUPPORT if link_type in ("support", "entails") else Kind.ATTACK


def line_name(source: str, link_type: ArrowType, target: str) -> str:
    return f"{source:.80} {_VERBS.get(link_type, 'attacks')} {target:.80}"


def neutral_title(source: str, taken: Ids) -> str:
    """Return a title for a junction that stays true when its sign is changed."""
    return taken.claim(as_title(NEUTRAL_TITLE + source[:80]))


def _start(lines: list[TextEntry]) -> int:
    return lines[0].offset if len(lines) == 1 else min(line.offset for line in lines)


def _place(item: OutlineItem) -> int:
    """Return where a statement is first defined, or else first named."""
    if len(item.entries) == 1:
        return item.entries[0].offset
    return min((entry.text is None, entry.offset) for entry in item.entries)[1]


def _is_made_up(title: str, text: str) -> bool:
    """Tell whether a title is just the name that the statement would have without one."""
    is_likely = title.partition(" ")[0].partition("-")[0] in text[:60]  # which spares most titles the slower test
    return is_likely and opening_words(text) in (title, re.sub(r"-\d+$", "", title))
