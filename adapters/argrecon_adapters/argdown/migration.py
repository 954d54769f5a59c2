"""Opens the layout of format version 1, in which a relation line was repeated as an argument:

    [Late]: The ferry will be late.
      - [Calm]: The sea is calm.

    <Calm attacks Late>

    (1) [Calm]
    (2) Ferries keep time on a calm sea. #implicit {origin: generated}
    -- {relation: attack, status: bridged, verdict: contradiction} --
    (3) It is not the case that: The ferry will be late.
      >< [Late]

`upgrade` makes junctions of such arguments before the document is read, and `match` finds the nodes of its records.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import get_args

from argrecon.model import Kind, Report
from argrecon_adapters.argdown import notes
from argrecon_adapters.argdown.appendix import GONE, Appendix
from argrecon_adapters.argdown.content import Content
from argrecon_adapters.argdown.data import Data, dump
from argrecon_adapters.argdown.document import JUNCTION_TAG, Document, Role, TextEntry
from argrecon_adapters.argdown.layout import FIRST, JOINS, LAST, Layout
from argrecon_adapters.argdown.outline import SYMMETRIC, Arrow, ArrowType, InferenceStep, Outline, OutlineItem
from argrecon_adapters.argdown.parser import COMMENT
from argrecon_adapters.argdown.reading import Reading, kind_of, line_name, neutral_title
from argrecon_adapters.argdown.text import as_title, opening_words
from argrecon_adapters.common.ids import Ids

_LINE_NAME = re.compile(r".+ (supports|attacks|undercuts|contradicts) .+")
_OUTLASTS_ITS_BLOCK = ("assumed", "deleted", "digest")


def is_needed(document: Document, appendix: Appendix) -> bool:
    structures = (block.entries for block in document.blocks if block.entries[0].role is Role.NUMBERED)
    entries = (entry for entries in structures for entry in entries if entry.data)
    return appendix.version == 1 or any(
        entry.data.get(notes.RELATION) in ("support", "attack") or (not appendix.version and _is_enriched(entry))
        for entry in entries
    )


def _is_enriched(entry: TextEntry) -> bool:
    if entry.role is Role.INFERENCE:
        return "verdict" in entry.data
    return entry.is_implicit and entry.data.get("origin") in ("generated", "edited")


def upgrade(document: Document) -> dict[str, str]:
    """Rearrange a document, and return the former titles of the junctions that it now has."""
    return _Upgrade(Outline(document)).run()


@dataclass(eq=False)
class _Argument:
    """An argument that argrecon may have written."""

    step: InferenceStep
    kind: Kind
    aims: list[Arrow] | None  # where its conclusion is no statement, but only points at the targets
    line: Arrow | None = None  # the relation line that it repeats

    def has_sign_of(self, line: Arrow) -> bool:
        is_symmetric = self.step.inference.data.get(notes.SYMMETRIC) is True
        return (self.kind, is_symmetric) == (kind_of(line.type), line.type in SYMMETRIC)


class _Upgrade:
    def __init__(self, outline: Outline) -> None:
        self.outline, self.layout = outline, Layout(outline)
        self.titles = Ids(item.title for item in outline.items.values())
        self.former: dict[str, str] = {}
        self.leaving: dict[OutlineItem, list[Arrow]] = defaultdict(list)
        for link in outline.links:
            self.leaving[link.source].append(link)
        self.targets = {link.target for link in outline.links}
        sources = (line.parent if line.points_down else line for line in outline.item_of if line.parent)
        self.named_as_source = {outline.item_of[entry] for entry in sources if entry}

    def run(self) -> dict[str, str]:
        found = (self._recognised(item.steps[0]) for item in self.outline.items.values() if len(item.steps) == 1)
        arguments = [argument for argument in found if argument]
        self._pair_with_lines(arguments)
        changing = {argument.step: argument for argument in arguments if argument.line or argument.aims is not None}
        handled = {link for argument in changing.values() for link in (argument.line, *(argument.aims or ()))}
        for argument in changing.values():
            self._make_junction(argument)
        for link in self.outline.links:
            if link.whole_target in changing and link.type == "support" and link not in handled:
                junction = TextEntry(Role.RELATION, link.lines[0].offset)  # without one, it would turn into a premise
                _make_head(junction, self._title_after(link.source), {})
                self.layout.insert_junction(junction, link.lines)
        self.layout.apply()
        return self.former

    def _recognised(self, step: InferenceStep) -> _Argument | None:
        said, conclusion = step.inference.data.get(notes.RELATION), self.outline.item_of[step.conclusion]
        if said in ("support", "attack") and not conclusion.is_titled and conclusion not in self.targets:
            aims = self.leaving[conclusion]
            return _Argument(step, Kind(str(said)), aims) if all(kind_of(link.type) == said for link in aims) else None
        is_plain = not (
            said or step.argument.definition or step.conclusion.text or step.argument in self.named_as_source
        )
        return _Argument(step, Kind.SUPPORT, None) if is_plain and _was_enriched(step) else None

    def _pair_with_lines(self, arguments: list[_Argument]) -> None:
        """Give each argument the line with the same ends. If only one of the other sign is left, it was flipped."""
        lines: dict[tuple[OutlineItem, OutlineItem | InferenceStep], list[Arrow]] = defaultdict(list)
        for link in self.outline.links:
            lines[link.source, link.whole_target].append(link)
        for flipped in (False, True):
            for argument in arguments:
                if not argument.line and (not flipped or _was_enriched(argument.step)):
                    for ends, link in self._lines_like(argument, lines):
                        if flipped or argument.has_sign_of(link):
                            argument.line = link
                            lines[ends].remove(link)
                            break

    def _lines_like(
        self, argument: _Argument, lines: dict[tuple[OutlineItem, OutlineItem | InferenceStep], list[Arrow]]
    ) -> list[tuple[tuple[OutlineItem, OutlineItem | InferenceStep], Arrow]]:
        step = argument.step
        stated = _stated(step)
        targets = [self._meant(step.conclusion)] if argument.aims is None else [a.whole_target for a in argument.aims]
        if len(stated) != 1 or len(targets) != 1 or (stated[0].title and stated[0].text):
            return []
        source, target = self._meant(stated[0]), targets[0]
        found = [link for link in lines[source, target] if link.type != "undercut" or isinstance(target, InferenceStep)]
        if isinstance(target, InferenceStep):  # an undercut may be written under a premise
            under_premises = (link for entry in target.premises for link in lines[source, self._meant(entry)])
            found += (link for link in under_premises if link.type == "undercut")
        return [((link.source, link.whole_target), link) for link in found]

    def _meant(self, entry: TextEntry) -> OutlineItem:
        item = self.outline.item_of[entry]
        return self.outline.stand_ins.get(item, item)

    def _title_after(self, source: OutlineItem) -> str:
        name = source.title if source.is_titled else opening_words(source.entries[0].text or "")
        return neutral_title(name, self.titles)

    def _make_junction(self, argument: _Argument) -> None:
        """Turn the inference line into a junction, and hang the rest of the argument under it."""
        layout, step, line = self.layout, argument.step, argument.line
        item, junction = step.argument, step.inference
        title = item.title
        if not item.is_titled or (line and _LINE_NAME.fullmatch(title)):
            title = self._title_after(self._meant(_stated(step)[0]))
        self.former[title] = item.title
        obsolete = ["uses"] if argument.aims == [] and argument.kind is Kind.ATTACK else ["uses", notes.RELATION]
        obsolete += [notes.SYMMETRIC] if line and line.type != "contrary" else []
        data = {key: value for key, value in junction.data.items() if key not in obsolete}
        _make_head(junction, title, data | ({notes.RULE: junction.text} if junction.text else {}))
        for entry in item.entries:
            entry.head, entry.title = entry.head.replace(item.title, title, 1), title
            if entry.role is Role.PARAGRAPH:
                layout.release(entry)
        if line:
            layout.insert_junction(junction, line.lines)
        else:
            layout.freed.add(junction)
        repeated = _stated(step)[0] if line else None
        for entry in item.lines[:-1]:
            if (meant := self._meant(entry)) is not self.outline.item_of[entry]:
                entry.head, entry.title, entry.body, entry.text = meant.head, meant.title, "", None
            if entry is not repeated and entry in step.premises:
                layout.hang(entry, JOINS, junction, FIRST)
            else:
                (layout.freed if entry.child_indent or entry.data or entry.text else layout.dropped).add(entry)
        self._move_what_is_under(argument)

    def _move_what_is_under(self, argument: _Argument) -> None:
        """Hang the undercuts and the targets of an argument under its junction, and take its conclusion out."""
        layout, step = self.layout, argument.step
        aims = [line for link in argument.aims or () for line in link.lines]
        undercuts = [line for line in self.outline.undercuts_beneath(step) if line.parent is not step.inference]
        for line in undercuts if argument.line else undercuts + [a for a in aims if a.parent is step.conclusion]:
            is_one_way = line.symbol == "><" and not step.inference.data.get(notes.SYMMETRIC)
            layout.hang(line, "->" if is_one_way else line.symbol, step.inference, LAST)
        for line in aims if argument.line else ():
            layout.release(line)
        if argument.aims is None:
            layout.release(step.conclusion)
        else:
            layout.dropped.add(step.conclusion)


def _stated(step: InferenceStep) -> list[TextEntry]:
    return [entry for entry in step.premises if not entry.is_implicit] or step.premises


def _was_enriched(step: InferenceStep) -> bool:
    return any(map(_is_enriched, (step.inference, *step.premises))) or bool(_LINE_NAME.fullmatch(step.argument.title))


def _make_head(entry: TextEntry, title: str, data: Data) -> None:
    entry.head, entry.title, entry.text = f"<{title}>", title, None
    entry.body, entry.tags = f" {JUNCTION_TAG}", (JUNCTION_TAG,)
    entry.data, entry.data_lead, entry.data_source = data, " " * bool(data), dump(data) if data else ""
    entry.tail = "".join(f"\n{comment}" for comment in COMMENT.findall(entry.tail))


def match(stored: dict[str, Data], reading: Reading, former_titles: dict[str, str], report: Report) -> dict[str, Data]:
    """Return the attributes that version 1 stored by id, by the node that they now belong to."""
    content, left = reading.content, dict(stored)
    found = {name: left.pop(name) for name in reading.items if name in left and "reconstruction" not in left[name]}
    relations = [name for name in content if name not in reading.items]
    titles = {name: former_titles.get(title) for name, title in reading.junction_titles.items()}
    for names_of in (lambda name: [titles.get(name), name], lambda name: _line_names(content, name)):
        for name in relations:
            if name not in found and (old := next((old for old in names_of(name) if old in left), None)):
                found[name] = left.pop(old)
    by_wording = {text: old for old, attributes in left.items() for text in _texts_judged(attributes)}
    for name in relations if left else ():
        olds = (by_wording.get(content[premise].text) for premise in content[name].premises)
        if name not in found and (old := next((old for old in olds if old in left), None)):
            found[name] = left.pop(old)
    for name in relations:
        result, (data, _) = found.get(name, {}).get("reconstruction"), reading.shown.get(name, ({}, None))
        if isinstance(result, dict) and "status" not in data:  # its status stood only in a block that is gone
            kept = {key: result[key] for key in _OUTLASTS_ITS_BLOCK if key in result}
            found[name] = found[name] | {"reconstruction": notes.UNVOUCHED | kept}
    report.repaired[GONE] += len(left)
    return found


def _line_names(content: Content, name: str) -> list[str]:
    """Return the names that a relation's line would have had, with any sign."""
    node = content[name]
    ends = [(source, target) for source in node.stated[:1] for target in node.targets[:1]]
    return [as_title(line_name(source, sign, target)) for source, target in ends for sign in get_args(ArrowType)]


def _texts_judged(attributes: Data) -> list[str]:
    match attributes.get("reconstruction"):
        case {"assumed": list(assumed), "proof": {"sentences": [{"text": premise}, *_]}}:
            return [str(text) for text in (premise, *assumed)]
        case {"assumed": list(assumed)}:
            return [str(text) for text in assumed]
    return []
