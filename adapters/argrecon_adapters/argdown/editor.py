"""Changes a document as little as is needed for it to say what a graph now says."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from argrecon.model import Kind, Report
from argrecon_adapters.argdown import notes
from argrecon_adapters.argdown.appendix import without_appendix
from argrecon_adapters.argdown.composer import Composer
from argrecon_adapters.argdown.content import Content, ContentNode
from argrecon_adapters.argdown.data import Data, amend_braced
from argrecon_adapters.argdown.document import IMPLICIT_TAG, Role, TextEntry
from argrecon_adapters.argdown.layout import FIRST, JOINS, LAST, Layout
from argrecon_adapters.argdown.outline import Junction, OutlineItem, argument_lines
from argrecon_adapters.argdown.reading import Reading, neutral_title
from argrecon_adapters.argdown.text import as_title, escape_but_tags, escape_rules
from argrecon_adapters.common.ids import Ids

_IMPLICIT_TAG = re.compile(rf" ?(?<!\\){IMPLICIT_TAG}\b", re.IGNORECASE)


class Editor:
    """Edits the entries of a reading in place. An empty reading gives a new document."""

    def __init__(self, reading: Reading, wanted: Content, report: Report) -> None:
        self.reading, self.old, self.wanted, self.report = reading, reading.content, wanted, report
        self.layout = Layout(reading.outline)
        self.titles: dict[str, str] = {}  # those of the junctions, and those given here
        self._free_titles = Ids(
            wanted.keys() | {item.title for item in reading.outline.items.values() if item.is_titled}
        )
        self._items = {name: item for name, item in reading.items.items() if _is_statement(wanted.get(name))}
        broken = self._broken_relations()
        self._steps = {name: step for name, step in reading.steps.items() if name not in broken}
        self._junctions = {name: junction for name, junction in reading.junctions.items() if name not in broken}
        self.titles.update((name, junction.item.title) for name, junction in self._junctions.items())
        conclusions = ((reading.outline.item_of[step.conclusion], step.argument) for step in self._steps.values())
        self._argued_by = {reading.ids[c]: by.title for c, by in conclusions if by.is_titled and not c.is_titled}
        self._sketches: dict[str, list[TextEntry]] = {}
        unwritten = (name for name, node in wanted.items() if _is_statement(node) and name not in self._items)
        self._composer = Composer(wanted, self._head, unwritten)

    def edit(self) -> str:
        self._remove_what_is_gone()
        for name, item in self._items.items():
            if self.wanted[name].notes or self.wanted[name] != self.old[name]:
                self._update_statement(item, self.old[name], self.wanted[name])
        for argument in dict.fromkeys(step.argument for step in self._steps.values()):
            self._update_argument(argument)
        for name, junction in self._junctions.items():
            self._update_junction(name, junction)
        for name, lines in self._sketches.items():
            if self.wanted[name].kind is not self.old[name].kind:
                _set_sign(lines, self.wanted[name].kind)
        new_blocks = self._add_what_is_missing()
        self.layout.apply()
        return "\n\n".join([without_appendix(str(self.reading.document)).rstrip(), *new_blocks]).lstrip("\n")

    def _head(self, name: str) -> str:
        """Return what refers to a node, giving it a title if it has none."""
        if step := self._steps.get(name):
            return step.argument.head if step.argument.is_titled and step is step.argument.steps[-1] else ""
        item, node = self._items.get(name), self.wanted[name]
        if item and item.is_titled:
            return item.head
        if name not in self.titles:
            if name in self.reading.sketches and node.stated and not node.title:
                self.titles[name] = neutral_title(
                    self._argued_by.get(node.stated[0], node.stated[0]), self._free_titles
                )
            else:
                title = as_title(node.title or name)
                self.titles[name] = name if title == name else self._free_titles.claim(title)
            if item:
                item.entries[0].head, item.entries[0].body = f"[{self.titles[name]}]:", f" {item.entries[0].body}"
        return f"[{self.titles[name]}]" if _is_statement(node) else f"<{self.titles[name]}>"

    def _broken_relations(self) -> set[str]:
        """An argument is taken apart if a step of it is gone, bears on something else, or bears on such an argument."""
        steps, old = self.reading.steps, self.old
        spelt_out = [*steps, *self.reading.junctions]
        aimed_at: dict[str, list[str]] = defaultdict(list)
        for name in spelt_out:
            for target in old[name].targets:
                aimed_at[target].append(name)

        def dependants(name: str) -> Iterable[str]:
            if name not in steps:
                return aimed_at[name]
            siblings = steps[name].argument.steps  # reached through the first, so that each is listed once
            reached = siblings if steps[name] is siblings[0] else siblings[:1]
            return [*map(self.reading.ids.__getitem__, reached), *aimed_at[name]]

        return _closure((name for name in spelt_out if not self._keeps_aim(name, name not in steps)), dependants)

    def _keeps_aim(self, name: str, has_sign: bool) -> bool:
        """Whether a relation bears on what it did, as it did or with a sign that can be changed in place."""
        old, new = self.old[name], self.wanted.get(name)
        if not new or (new.symmetric, set(new.targets)) != (old.symmetric, set(old.targets)):
            return False
        is_flipped = {old.kind, new.kind} == {Kind.SUPPORT, Kind.ATTACK} and bool(old.targets)
        return new.kind is old.kind or (has_sign and is_flipped and all(name in self._items for name in old.targets))

    def _remove_what_is_gone(self) -> None:
        reading, dropped = self.reading, self.layout.dropped
        loose: set[TextEntry] = set()
        for item, name in reading.ids.items():
            if isinstance(item, OutlineItem) and name not in self._items and name not in self._junctions:
                dropped.update(item.entries)
        for argument in {step.argument for name, step in reading.steps.items() if name not in self._steps}:
            self.report.lost["descriptions of arguments that were taken apart"] += bool(argument.definition)
            dropped.update(argument.entries, (step.inference for step in argument.steps))
            for entry in argument.lines:
                (dropped if reading.outline.item_of[entry] in reading.outline.stand_ins else loose).add(entry)
        for name, junction in self._junctions.items():
            unwanted = (
                link for link in junction.premises if reading.ids[link.source] not in self.wanted[name].premises
            )
            loose.update(line for link in unwanted for line in link.lines)
        for name, lines in reading.sketches.items():
            if not self._lines_hold(name):
                loose.update(lines)
            elif kept := list(filter(self._stands, lines)):
                self._sketches[name] = kept
        loose.update(entry for entry in reading.outline.item_of if entry.parent in dropped)
        for entry in sorted(loose - dropped, key=lambda entry: entry.offset):
            self.layout.release(entry)
            if not (item := reading.outline.item_of[entry]).is_titled:
                self._head(reading.ids[item])  # so that its first characters can't be taken for a marker

    def _lines_hold(self, name: str) -> bool:
        """Whether a relation's lines still say what it is, but perhaps for their sign."""
        reading = self.reading
        if not self._keeps_aim(name, not reading.document.is_strict):
            return False
        old, new = self.old[name], self.wanted[name]
        spelt_out = (target for target in new.targets if target in reading.steps or target in reading.junctions)
        return (new.stated or new.assumed) == (old.stated or old.assumed) and all(map(self._is_kept, spelt_out))

    def _is_kept(self, relation: str) -> bool:
        return relation in self._steps or relation in self._junctions

    def _stands(self, line: TextEntry) -> bool:
        return line not in self.layout.dropped and line.parent not in self.layout.dropped

    def _update_statement(self, item: OutlineItem, old: ContentNode, new: ContentNode) -> None:
        entries = [entry for entry in item.entries if entry not in self.layout.dropped]
        main = item.definition or entries[0]
        if new.text != old.text:
            if not (main.is_implicit and main.role in (Role.NUMBERED, Role.RELATION) and new.text.strip()):
                self._head(self.reading.ids[item])  # it was named after its text
            for entry in entries:
                if entry is main or entry.text == old.text or not new.text.strip():
                    _set_text(entry, new.text)
        if "implicit" in new.notes and "implicit" not in old.notes:
            main.body += f" {IMPLICIT_TAG}"
        elif "implicit" not in new.notes and "implicit" in old.notes:
            for entry in entries:
                entry.body = _IMPLICIT_TAG.sub("", entry.body)
        self._update_data(main, entries, old, new)
        if (
            "implicit" in new.notes
            and main.role is Role.NUMBERED
            and not main.head
            and not main.data.keys() & notes.DRAWN
        ):
            _set_data(main, main.data | notes.DRAWN)

    def _update_data(self, main: TextEntry, entries: Sequence[TextEntry], old: ContentNode, new: ContentNode) -> None:
        before, after, ours = notes.shown(old), notes.shown(new), notes.own_keys(old)
        is_displaced = "plausibility" in main.data and ("plausibility" in after) != ("plausibility" in before)
        for entry in entries:
            overwritten = [
                key for key, value in entry.data.items() if key not in ours and after.get(key, value) != value
            ]
            self.report.lost["values of the author's under a key that annotations use"] += len(overwritten)
            data = {key: after.get(key, value) for key, value in entry.data.items() if key in after or key not in ours}
            _set_data(entry, data)
        written = {key for entry in entries for key in entry.data}
        if before.get("base_score") == after.get("base_score") and not is_displaced:
            written.add("base_score")  # it stands already, perhaps in another spelling
        _set_data(main, main.data | {key: value for key, value in after.items() if key not in written})

    def _update_argument(self, argument: OutlineItem) -> None:
        ids = self.reading.ids
        for step in argument.steps:
            old, new = self.old[ids[step]], self.wanted[ids[step]]
            if new.text != old.text:
                _open_inference(step.inference)
                step.inference.body = escape_rules(new.text)
            if new.notes or old.notes:
                self._update_data(step.inference, [step.inference], old, new)
        is_same = all(self.old[ids[step]] == self.wanted[ids[step]] for step in argument.steps)
        if not is_same or not self.layout.dropped.isdisjoint(argument.lines):
            self._update_premises(argument)

    def _update_premises(self, argument: OutlineItem) -> None:
        """Put missing premises above their inference line, number the lines again, and correct `uses`."""
        ids, item_of = self.reading.ids, self.reading.outline.item_of
        numbers: dict[str, int] = {}
        count, first_input = 0, 1
        for step, entry in argument_lines(argument):
            if entry in self.layout.dropped:
                continue
            if entry is step.conclusion:
                premises, added = self.wanted[ids[step]].premises, ""
                indent = entry.lead.rpartition("\n")[2] if entry.lead.isspace() else ""
                for premise in (premise for premise in premises if premise not in numbers):
                    count = numbers[premise] = count + 1
                    added += f"\n{indent}({count}) {self._composer.premise(premise, ids[step], is_numbered=True)}"
                step.inference.lead = added + step.inference.lead
                uses = [numbers[premise] for premise in premises]
                if step.inputs_key or sorted(uses) != list(range(first_input, count + 1)):
                    holder, key = step.inputs_key or (step.inference, "uses")
                    _set_data(holder, holder.data | {key: uses})
                first_input = count + 1
            count += 1
            entry.set_symbol(f"({count})")
            if item_of[entry] in ids:
                numbers[ids[item_of[entry]]] = count

    def _update_junction(self, name: str, junction: Junction) -> None:
        old, new, main = self.old[name], self.wanted[name], junction.entry
        if new.text != old.text:
            others = {key: value for key, value in main.data.items() if key != notes.RULE}
            _set_data(main, ({notes.RULE: new.text} if new.text else {}) | others)
        self._update_data(main, junction.item.entries, old, new)
        if junction.is_reversed or new.kind is not old.kind:
            _set_sign([line for link in junction.aims for line in link.lines], new.kind)
            _set_sign([line for link in junction.premises for line in link.lines], Kind.SUPPORT)
        lines = {
            self.reading.ids[link.source]: line
            for link in junction.premises
            for line in link.lines
            if self._stands(line)
        }
        place = FIRST
        for premise in (*new.assumed, *new.stated):
            if premise in lines:
                place = self.layout.places[lines[premise]]
            else:
                self._hang_premise(premise, name, main, place if premise in new.assumed else LAST)

    def _add_what_is_missing(self) -> list[str]:
        """Lead the lines that need one through a junction, and return the blocks that are new."""
        wanted = self.wanted
        missing = [name for name, node in wanted.items() if not (_is_statement(node) or self._is_kept(name))]
        signatures = Counter(_as_line(node) for node in wanted.values() if not _is_statement(node))
        new = [name for name in missing if name not in self._sketches]
        too_much = [name for name in missing if not wanted[name].is_bare or signatures[_as_line(wanted[name])] > 1]
        too_much += (name for name in new if not self._can_sketch(wanted[name]))
        aimed_at = [target for name in new for target in wanted[name].targets]
        spelt_out = {*too_much, *aimed_at}
        for name, lines in self._sketches.items():
            if name in spelt_out and not self._is_kept(name):
                self._insert_junction(name, lines)
        for name in new:
            self._undercut_unnamed_steps(name)
        return self._composer.blocks([n for n in new if n not in spelt_out], [n for n in new if n in spelt_out])

    def _insert_junction(self, name: str, lines: list[TextEntry]) -> None:
        node, line = self.wanted[name], lines[0]
        junction = TextEntry(Role.RELATION, line.offset, body=self._composer.junction(name, line.symbol))
        self.layout.insert_junction(junction, lines)
        for premise in node.assumed if node.stated else ():
            self._hang_premise(premise, name, junction, FIRST)

    def _hang_premise(self, premise: str, relation: str, junction: TextEntry, place: float) -> None:
        entry = TextEntry(Role.RELATION, junction.offset, body=self._composer.premise(premise, relation))
        self.layout.hang(entry, JOINS, junction, place)

    def _can_sketch(self, node: ContentNode) -> bool:
        if node.symmetric:
            return all(self._head(end).startswith("[") for end in node.premises + node.targets)
        if node.kind is Kind.ATTACK:
            return not self.reading.document.is_strict and all(map(self._head, node.targets))  # there, `-` is symmetric
        return all(_is_statement(self.wanted[target]) for target in node.targets)  # under a junction, `+` is a premise

    def _undercut_unnamed_steps(self, name: str) -> None:
        """A step with no title of its own can only be aimed at from beneath its inference line."""
        for target in self.wanted[name].targets:
            if target in self._steps and not self._head(target) and self.wanted[name].kind is Kind.ATTACK:
                inference = self._steps[target].inference
                self.layout.hang(
                    TextEntry(Role.RELATION, inference.offset, head=self._head(name)), "<_", inference, LAST
                )


def _is_statement(node: ContentNode | None) -> bool:
    return node is not None and node.kind is Kind.STATEMENT


def _as_line(node: ContentNode) -> Hashable:
    """Return what two relations have in common if their lines would be merged."""
    return frozenset(node.signature[2:]) if node.symmetric else node.signature


def _closure(start: Iterable[str], following: Callable[[str], Iterable[str]]) -> set[str]:
    found, waiting = set(), list(start)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += following(name)
    return found


def _set_sign(lines: Iterable[TextEntry], kind: Kind) -> None:
    for line in lines:
        line.set_symbol(re.sub("[-+]", "+" if kind is Kind.SUPPORT else "-", line.symbol))


def _set_text(entry: TextEntry, text: str) -> None:
    """Replace an entry's text, and keep its tags and comments."""
    within = [tag for tag in entry.tags if tag in (entry.text or "") and tag.lower() != IMPLICIT_TAG]
    entry.head = entry.head and entry.head.removesuffix(":") + ":" * bool(text.strip())
    body = " ".join([escape_but_tags(text, within), *(tag for tag in entry.tags if tag not in within)]).strip()
    entry.body = f" {body}" if entry.head and body else body
    entry.tail += entry.inner_comments and f"\n{entry.inner_comments}"


def _set_data(entry: TextEntry, data: Data) -> None:
    if data != entry.data:
        if not entry.data and entry.tail.lstrip(" \t").startswith("//"):  # the official parser refuses `{…} //`
            entry.tail = f"\n{entry.margin}{entry.tail.lstrip()}"
        entry.data_source, entry.data = amend_braced(entry.data_source, entry.data, data), data
        if entry.role is Role.INFERENCE:
            _open_inference(entry)
        if not data and entry.data_lead.isspace():
            entry.data_lead = ""
        elif entry.head or entry.body:
            entry.data_lead = entry.data_lead or " "


def _open_inference(entry: TextEntry) -> None:
    """Turn `----` into `--  --`, to make room between the dashes."""
    if entry.tail.startswith("-"):
        entry.marker, entry.tail = f"{entry.marker.rstrip()} ", " --" + entry.tail.lstrip("-")
