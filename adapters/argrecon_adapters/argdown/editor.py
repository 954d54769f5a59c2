"""Changes a document as little as is needed for it to say what a graph now says."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from argrecon.model import Kind, Report
from argrecon_adapters.argdown import notes
from argrecon_adapters.argdown.composer import DENIAL, Composer
from argrecon_adapters.argdown.content import Content, Node
from argrecon_adapters.argdown.data import Data, amend_braced
from argrecon_adapters.argdown.document import IMPLICIT_TAG, Entry, Role
from argrecon_adapters.argdown.layout import Layout
from argrecon_adapters.argdown.outline import Item, Step, argument_lines
from argrecon_adapters.argdown.reading import Reading
from argrecon_adapters.argdown.text import as_title, escape, escape_rules
from argrecon_adapters.common.ids import Ids

_IMPLICIT_TAG = re.compile(rf" ?(?<!\\){IMPLICIT_TAG}\b", re.IGNORECASE)


class Editor:
    """Edits the entries of a reading in place. An empty reading gives a new document."""

    def __init__(self, reading: Reading, wanted: Content, report: Report) -> None:
        self.reading, self.old, self.wanted, self.report = reading, reading.content, wanted, report
        self.layout = Layout(reading.document)
        self.titles: dict[str, str] = {}  # those given here
        self._free_titles = Ids(
            wanted.keys() | {item.title for item in reading.outline.items.values() if item.is_titled}
        )
        self._items = {name: item for name, item in reading.items.items() if _is_statement(wanted.get(name))}
        self._steps = self._surviving_steps()
        self._sketches: dict[str, list[Entry]] = {}
        unwritten = (name for name, node in wanted.items() if _is_statement(node) and name not in self._items)
        self._composer = Composer(wanted, self._head, unwritten)

    def edit(self) -> str:
        self._remove_what_is_gone()
        for name, item in self._items.items():
            if self.wanted[name] != self.old[name]:
                self._update_statement(item, self.old[name], self.wanted[name])
        for argument in dict.fromkeys(step.argument for step in self._steps.values()):
            self._update_argument(argument)
        self._add_what_is_missing()
        return str(self.layout)

    def _head(self, name: str) -> str:
        """Return what refers to a node, giving a statement a title if it has none."""
        if step := self._steps.get(name):
            return f"<{step.argument.title}>" if step.argument.is_titled and step is step.argument.steps[-1] else ""
        item = self._items.get(name)
        if item and item.is_titled:
            return f"<{item.title}>" if item.is_argument else f"[{item.title}]"
        if name not in self.titles:
            title = as_title(self.wanted[name].title or name)
            self.titles[name] = name if title == name else self._free_titles.claim(title)
            if item:
                item.entries[0].head, item.entries[0].body = f"[{self.titles[name]}]:", f" {item.entries[0].body}"
        return f"[{self.titles[name]}]" if _is_statement(self.wanted[name]) else f"<{self.titles[name]}>"

    def _surviving_steps(self) -> dict[str, Step]:
        """An argument is taken apart if a step of it is gone, bears on something else, or bears on such an argument."""
        steps, old, wanted = self.reading.steps, self.old, self.wanted
        aimed_at: dict[str, list[str]] = defaultdict(list)
        for name in steps:
            for target in old[name].targets:
                aimed_at[target].append(name)

        def dependants(name: str) -> Iterable[str]:
            siblings = steps[name].argument.steps  # reached through the first, so that each is listed once
            return [
                *map(self.reading.ids.__getitem__, siblings if steps[name] is siblings[0] else siblings[:1]),
                *aimed_at[name],
            ]

        changed = [name for name in steps if name not in wanted or _aim(wanted[name]) != _aim(old[name])]
        broken = _closure(changed, dependants)
        return {name: step for name, step in steps.items() if name not in broken}

    def _remove_what_is_gone(self) -> None:
        reading, dropped = self.reading, self.layout.dropped
        loose: set[Entry] = set()
        for item, name in reading.ids.items():
            if isinstance(item, Item) and name not in self._items:
                dropped.update(item.entries)
        for argument in {step.argument for name, step in reading.steps.items() if name not in self._steps}:
            self.report.lost["descriptions of arguments that were taken apart"] += bool(argument.definition)
            dropped.update(argument.entries, (step.inference for step in argument.steps))
            for entry in argument.lines:
                (loose if self._is_own_line(entry) else dropped).add(entry)
        for name, lines in reading.sketches.items():
            node = self.wanted.get(name)
            holds = node and node.signature == self.old[name].signature and self._targets_stand(node)
            if kept := [line for line in lines if holds and line not in dropped and line.parent not in dropped]:
                self._sketches[name] = kept
            elif not holds:
                loose.update(lines)
        loose.update(entry for entry in reading.outline.item_of if entry.parent in dropped)
        for entry in sorted(loose - dropped, key=lambda entry: entry.offset):
            self._set_free(entry)

    def _is_own_line(self, entry: Entry) -> bool:
        item = self.reading.outline.item_of[entry]
        return item not in self.reading.stand_ins and item not in self.reading.placeholders

    def _targets_stand(self, node: Node) -> bool:
        return all(target in self._steps or target not in self.reading.steps for target in node.targets)

    def _set_free(self, entry: Entry) -> None:
        """Take an entry out of its relation or structure. A reference that says nothing else is not worth a block."""
        item = self.reading.outline.item_of[entry]
        says_nothing = entry.text is None and not (entry.data or entry.tags or entry.child_indent)
        if says_nothing and (item.steps or item.definition):
            self.layout.dropped.add(entry)
        else:
            self.layout.freed.add(entry)
            if not item.is_titled:
                self._head(self.reading.ids[item])  # so that its first characters can't be taken for a marker

    def _update_statement(self, item: Item, old: Node, new: Node) -> None:
        entries = [entry for entry in item.entries if entry not in self.layout.dropped]
        main = item.definition or entries[0]
        if new.text != old.text:
            if not (main.is_implicit and main.role is Role.NUMBERED and new.text.strip()):
                self._head(self.reading.ids[item])  # it was named after its text
            for entry in entries:
                if entry is main or entry.text == old.text or not new.text.strip():
                    _set_text(entry, new.text)
        if "implicit" in new.notes and "implicit" not in old.notes:
            main.body += f" {IMPLICIT_TAG}"
        elif "implicit" not in new.notes:
            for entry in entries:
                entry.body = _IMPLICIT_TAG.sub("", entry.body)
        self._update_data(main, entries, old, new)

    def _update_data(self, main: Entry, entries: Sequence[Entry], old: Node, new: Node) -> None:
        before, after = notes.split(old)[0], notes.split(new)[0]
        is_displaced = "plausibility" in main.data and ("plausibility" in after) != ("plausibility" in before)
        for entry in entries:
            overwritten = [key for key in entry.data if key in after and key not in before]
            self.report.lost["values of the author's under a key that annotations use"] += len(overwritten)
            data = {
                key: after.get(key, value) for key, value in entry.data.items() if key in after or key not in before
            }
            _set_data(entry, data)
        written = {key for entry in entries for key in entry.data}
        if before.get("base_score") == after.get("base_score") and not is_displaced:
            written.add("base_score")  # it stands already, perhaps in another spelling
        _set_data(main, main.data | {key: value for key, value in after.items() if key not in written})

    def _update_argument(self, argument: Item) -> None:
        ids = self.reading.ids
        for step in argument.steps:
            old, new = self.old[ids[step]], self.wanted[ids[step]]
            if new.text != old.text:
                _open_inference(step.inference)
                step.inference.body = escape_rules(new.text)
            if new.notes != old.notes:
                self._update_data(step.inference, [step.inference], old, new)
            if step.conclusion.body.startswith(DENIAL) and not self._is_own_line(step.conclusion):
                step.conclusion.body = self._composer.placeholder(new)
        is_same = all(self.old[ids[step]] == self.wanted[ids[step]] for step in argument.steps)
        if not is_same or not self.layout.dropped.isdisjoint(argument.lines):
            self._update_premises(argument)

    def _update_premises(self, argument: Item) -> None:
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
                    added += f"\n{indent}({count}) {self._composer.premise(premise, ids[step])}"
                step.inference.lead = added + step.inference.lead
                uses = [numbers[premise] for premise in premises]
                if step.inputs_key or sorted(uses) != list(range(first_input, count + 1)):
                    holder, key = step.inputs_key or (step.inference, "uses")
                    _set_data(holder, holder.data | {key: uses})
                first_input = count + 1
            count += 1
            entry.marker = entry.marker.replace(entry.symbol, f"({count})", 1)
            if item_of[entry] in ids:
                numbers[ids[item_of[entry]]] = count

    def _add_what_is_missing(self) -> None:
        wanted, composer = self.wanted, self._composer
        missing = [name for name, node in wanted.items() if not _is_statement(node) and name not in self._steps]
        signatures = Counter(_as_line(node) for node in wanted.values() if not _is_statement(node))
        new = [name for name in missing if name not in self._sketches]
        too_much = [name for name in missing if not wanted[name].is_bare or signatures[_as_line(wanted[name])] > 1]
        too_much += (name for name in new if not self._can_sketch(wanted[name]))
        aimed_at = [target for name in (*new, *too_much) for target in wanted[name].targets]
        spelt_out = _closure([*too_much, *aimed_at], lambda name: () if name in self._steps else wanted[name].targets)
        later = []
        for name in (name for name in missing if name in spelt_out):
            self._undercut_unnamed_steps(name)
            if name in self._sketches and composer.is_ready(name):
                self.layout.after[self._sketches[name][0]].append(composer.argument(name))
            else:
                later.append(name)
        self.layout.at_end += composer.blocks([name for name in new if name not in spelt_out], later)

    def _can_sketch(self, node: Node) -> bool:
        if node.symmetric:
            return all(self._head(end).startswith("[") for end in node.premises + node.targets)
        if node.kind is Kind.ATTACK and self.reading.document.is_strict:
            return False  # there, `-` is symmetric
        return all(map(self._head, node.targets))

    def _undercut_unnamed_steps(self, name: str) -> None:
        """A step with no title of its own can only be aimed at from beneath its inference line."""
        for target in self.wanted[name].targets:
            if not self._head(target) and self.wanted[name].kind is Kind.ATTACK:
                step = self._steps[target]
                indent = " " * (step.inference.child_indent or 2)
                step.conclusion.lead = f"\n{indent}<_ {self._head(name)}{step.conclusion.lead}"


def _is_statement(node: Node | None) -> bool:
    return node is not None and node.kind is Kind.STATEMENT


def _aim(node: Node) -> tuple[Kind, bool, set[str]]:
    return node.kind, node.symmetric, set(node.targets)


def _as_line(node: Node) -> Hashable:
    """Return what two relations have in common if their lines would be merged."""
    return frozenset(node.signature[2:]) if node.symmetric else node.signature


def _closure(start: Iterable[str], following: Callable[[str], Iterable[str]]) -> set[str]:
    found, waiting = set(), list(start)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += following(name)
    return found


def _set_text(entry: Entry, text: str) -> None:
    """Replace an entry's text, and keep its tags and comments."""
    body = escape(text)
    entry.head = entry.head and entry.head.removesuffix(":") + ":" * bool(body)
    for tag in entry.tags:
        is_in_text = tag in (entry.text or "") and tag.lower() != IMPLICIT_TAG
        body = body.replace(escape(tag), tag) if is_in_text else f"{body} {tag}".lstrip()
    entry.body = f" {body}" if entry.head and body else body
    entry.tail += entry.inner_comments and f"\n{entry.inner_comments}"


def _set_data(entry: Entry, data: Data) -> None:
    if data != entry.data:
        entry.data_source, entry.data = amend_braced(entry.data_source, entry.data, data), data
        if entry.role is Role.INFERENCE:
            _open_inference(entry)
        if not data and entry.data_lead.isspace():
            entry.data_lead = ""
        elif entry.head or entry.body:
            entry.data_lead = entry.data_lead or " "


def _open_inference(entry: Entry) -> None:
    """Turn `----` into `--  --`, to make room between the dashes."""
    if entry.tail.startswith("-"):
        entry.marker, entry.tail = f"{entry.marker.rstrip()} ", " --" + entry.tail.lstrip("-")
