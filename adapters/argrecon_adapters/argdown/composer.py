"""New blocks, laid out as an author would: statements in reading order, each defined where it is first needed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from operator import eq

from argrecon.model import Kind
from argrecon_adapters.argdown import notes
from argrecon_adapters.argdown.content import Content, ContentNode
from argrecon_adapters.argdown.data import Data, dump
from argrecon_adapters.argdown.document import IMPLICIT_TAG, JUNCTION_TAG
from argrecon_adapters.argdown.layout import INDENT, JOINS
from argrecon_adapters.argdown.text import escape, escape_rules

MAX_NESTING = 24  # a deeper statement starts a new tree, so that a long chain is not indented without end


class Composer:
    """Writes statements and relations that the text lacks.

    ``head`` gives a node's ``[Title]`` or ``<Title>``, or "" for a step that has none. ``unwritten`` are the
    statements still to be defined, in reading order.
    """

    def __init__(self, content: Content, head: Callable[[str], str], unwritten: Iterable[str]) -> None:
        self.content, self.head = content, head
        self._waiting = list(unwritten)
        self._owned = self._own_implicit_premises()
        self._waiting = [name for name in self._waiting if name not in self._owned]
        self._place = {name: place for place, name in enumerate(self._waiting)}
        self._written = 0
        self._section: tuple[str, ...] = ()
        self._lines_at: dict[str, list[str]] = defaultdict(list)
        self._through_junction: set[str] = set()

    def blocks(self, sketches: Sequence[str], spelt_out: Sequence[str]) -> list[str]:
        """Write the statements, some relations as plain lines, and the others as junctions or structures."""
        content, blocks = self.content, []
        self._through_junction = set(filter(self._fits_a_line, spelt_out))
        in_trees = {*sketches, *self._through_junction}
        for name in filter(in_trees.__contains__, content):
            ends = content[name].premises[0], content[name].targets[0]
            if self._last_place(ends) >= 0:
                self._lines_at[self._waiting[self._last_place(ends)]].append(name)
            else:
                blocks.append(self.head(ends[0]) + self._line(name, ends[0], 1))
        opening_at, ready_at = self._schedule([name for name in spelt_out if name not in in_trees])
        tree: list[str] = []
        ancestors: dict[str, int] = {}  # with their depths
        ready = ready_at.pop(-1, [])
        while self._written < len(self._waiting):
            start, name = self._written, self._waiting[self._written]
            headings = [] if "implicit" in content[name].notes else self._headings(content[name].section)
            if headings or start in opening_at or not self._nest(name, tree, ancestors):
                blocks += ["".join(tree)] if tree else []
                blocks += [*map(self._block, ready), *headings]
                ready, tree, ancestors = [], [], {}
                if start in opening_at:
                    blocks.append(self._block(opening_at[start]))
                else:
                    tree, ancestors = [self.statement(name)], {name: 0}
            for place in range(start, self._written):
                ready += (other for other in ready_at.pop(place, ()) if other != opening_at.get(start))
        return [*blocks, *(["".join(tree)] if tree else []), *map(self._block, ready)]

    def junction(self, name: str, symbol: str) -> str:
        """Write the line of a junction that bears on its target with a symbol."""
        node = self.content[name]
        data: Data = {notes.RULE: node.text} if node.text else {}
        data |= {notes.RELATION: str(node.kind)} if node.kind is Kind.ATTACK and not node.targets else {}
        data |= {notes.SYMMETRIC: True} if node.symmetric and symbol != "><" else {}
        return _spaced(self.head(name), JUNCTION_TAG, data=data | notes.shown(node))

    def premise(self, name: str, relation: str, depth: int = 0, *, is_numbered: bool = False) -> str:
        """Write a premise without its marker. A numbered line can't be an argument, so it mentions one instead."""
        if name in self._owned:
            node = self.content[name]
            if f"{relation}-implicit-{self._owned[name]}" == name and node.text.strip() and not node.title:
                return self._definition(name, "", notes.DRAWN if is_numbered else {})
            return self._definition(name, self.head(name), {})
        return f"@{self.head(name)}" if is_numbered and self.head(name).startswith("<") else self.statement(name, depth)

    def statement(self, name: str, depth: int = 0) -> str:
        """Define a statement if it is next in reading order, with its relations to those before. Else refer to it."""
        if self._place.get(name) != self._written:
            return self.head(name)
        self._written += 1
        lines = (self._line(relation, name, depth + 1) for relation in self._lines_at.pop(name, ()))
        return self._definition(name, self.head(name), {}) + "".join(lines)

    def _with_assumptions(self, name: str, depth: int, symbol: str = "") -> str:
        """Write a junction with its implicit premises under it."""
        premises = (self.premise(premise, name, depth + 1) for premise in self.content[name].assumed)
        return self.junction(name, symbol) + "".join(_at(depth + 1, JOINS, premise) for premise in premises)

    def _fits_a_line(self, relation: str) -> bool:
        node = self.content[relation]
        is_simple = len(node.stated) == len(node.targets) == 1 and not (node.symmetric or node.is_undecided)
        return is_simple and bool(self.head(node.targets[0]))

    def _has_claim(self, node: ContentNode) -> bool:
        return len(node.targets) == 1 and self.head(node.targets[0]).startswith("[")

    def _is_structure(self, node: ContentNode) -> bool:
        """Linked premises for one claim are written as a premise-conclusion structure, and all else as a junction."""
        return node.is_undecided or (node.kind is Kind.SUPPORT and len(node.stated) > 1 and self._has_claim(node))

    def _block(self, name: str) -> str:
        node = self.content[name]
        if self._is_structure(node):
            return self._structure(name)
        symbol = "><" if node.symmetric and self._has_claim(node) else ""
        text = self._with_assumptions(name, 0, symbol)
        text += "".join(_at(1, JOINS, self.statement(premise, 1)) for premise in node.stated)
        for target in filter(self.head, node.targets):
            text += _at(1, symbol or self._arrow(node, target), self.statement(target, 1))
        return text

    def _structure(self, name: str) -> str:
        node = self.content[name]
        lines = [f"({n}) {self.premise(premise, name, is_numbered=True)}" for n, premise in enumerate(node.premises, 1)]
        data, target = notes.shown(node), node.targets[0]
        if node.is_undecided:  # a mere mention of the claim, for which the official map draws no support
            data, conclusion = {notes.RELATION: str(node.kind)} | data, f"@{self.head(target)}"
        else:
            conclusion = self.statement(target)
        inference = _spaced(escape_rules(node.text), data=data)
        lines += [f"-- {inference} --" if inference else "----", f"({len(lines) + 1}) {conclusion}"]
        return f"{self.head(name)}\n\n" + "\n".join(lines)

    def _headings(self, section: tuple[str, ...]) -> list[str]:
        """Return the headings that lead from the current section to another."""
        current, self._section = self._section, section
        if section == current:
            return []
        shared = len(list(takewhile(bool, map(eq, current, section))))
        if shared == len(section):  # only a heading can end a section
            return [f"{'#' * (shared + 1)} Other statements {{isGroup: false}}"]
        return [f"{'#' * level} {escape(name)}" for level, name in enumerate(section[shared:], shared + 1)]

    def _arrow(self, node: ContentNode, target: str) -> str:
        if node.kind is Kind.SUPPORT:
            return "+>"
        return "->" if self.content[target].kind is Kind.STATEMENT else "_>"

    def _line(self, relation: str, parent: str, depth: int) -> str:
        """Write a relation under one of its ends."""
        node = self.content[relation]
        source, target = node.premises[0], node.targets[0]
        if parent == source:
            outer, inner, child = "+>", "><" if node.symmetric else self._arrow(node, target), target
            direct = inner
        else:
            outer, inner, child = _sign(node), JOINS, source
            direct = outer
        if relation not in self._through_junction:
            return _at(depth, direct, self.head(child))
        return _at(depth, outer, self._with_assumptions(relation, depth)) + _at(depth + 1, inner, self.head(child))

    def _nest(self, name: str, tree: list[str], ancestors: dict[str, int]) -> bool:
        """Define a statement on a relation line, if it bears on a statement that the current tree still has open."""
        for relation in self._lines_at.get(name, ()):
            node = self.content[relation]
            depth = ancestors.get(node.targets[0], MAX_NESTING) + 1
            if node.premises[0] == name and not node.symmetric and depth <= MAX_NESTING:
                while next(reversed(ancestors)) != node.targets[0]:
                    ancestors.popitem()
                self._lines_at[name].remove(relation)
                symbol = _sign(node)
                if relation in self._through_junction:
                    tree.append(_at(depth, symbol, self._with_assumptions(relation, depth)))
                    depth, symbol = depth + 1, JOINS
                tree.append(_at(depth, symbol, self.statement(name, depth)))
                ancestors[name] = depth
                return True
        return False

    def _definition(self, name: str, head: str, more_data: Data) -> str:
        node = self.content[name]
        text = "" if head == f"[{node.text}]" else escape(node.text)
        tag = IMPLICIT_TAG * ("implicit" in node.notes)
        return _spaced(head + ":" * bool(head and text), text, tag, data=notes.shown(node) | more_data)

    def _schedule(self, relations: Sequence[str]) -> tuple[dict[int, str], dict[int, list[str]]]:
        """Return the blocks that can define the statements from some place on, and those complete at each place."""
        opening_at: dict[int, str] = {}
        ready_at: dict[int, list[str]] = defaultdict(list)
        for name in relations:
            places = self._places(self._ends(name))
            start = last = max(places, default=-1)
            ready_at[last].append(name)
            sections = {self.content[self._waiting[place]].section for place in places}
            if len(sections) == 1 and not self.content[name].is_undecided:
                for place in reversed(places[: places.index(last)]):
                    start -= place == start - 1
                opening_at.setdefault(start, name)
        return opening_at, ready_at

    def _own_implicit_premises(self) -> dict[str, int]:
        """Return the implicit premises that nothing but their one relation refers to, with their place in it."""
        uses: dict[str, list[int]] = defaultdict(list)
        for node in self.content.values():
            for position, name in enumerate(node.assumed, 1):
                uses[name].append(0 if node.is_bare else position)
            for name in node.targets:
                uses[name].append(0)
        return {name: uses[name][0] for name in self._waiting if len(uses.get(name, ())) == 1 and uses[name][0]}

    def _ends(self, relation: str) -> tuple[str, ...]:
        node = self.content[relation]
        return (node.premises if self._is_structure(node) else node.assumed + node.stated) + node.targets

    def _places(self, names: Iterable[str]) -> list[int]:
        """Return the places in reading order of those that are not defined yet."""
        return [place for name in names if (place := self._place.get(name, -1)) >= self._written]

    def _last_place(self, names: Iterable[str]) -> int:
        return max(self._places(names), default=-1)


def _sign(node: ContentNode) -> str:
    return "+" if node.kind is Kind.SUPPORT else "><" if node.symmetric else "-"


def _at(depth: int, symbol: str, text: str) -> str:
    return f"\n{INDENT * depth}{symbol} {text}"


def _spaced(*parts: str, data: Data) -> str:
    return " ".join(filter(None, [*parts, dump(data) if data else ""]))
