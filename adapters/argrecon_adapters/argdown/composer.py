"""New blocks, laid out as an author would: statements in reading order, each defined where it is first needed."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from operator import eq

from argrecon.model import Kind
from argrecon_adapters.argdown import notes
from argrecon_adapters.argdown.content import Content, Node
from argrecon_adapters.argdown.data import dump
from argrecon_adapters.argdown.document import IMPLICIT_TAG
from argrecon_adapters.argdown.text import escape, escape_rules

DENIAL = "It is not the case that: "
MAX_NESTING = 24  # a deeper statement starts a new tree, so that a long chain is not indented without end
_TRAILING_TAGS = re.compile(r"( #(\([^()]*\)|[^\W\d][\w-]*))+$")
_MAX_REPEATED = 300  # characters of a statement that its denial repeats; a longer one is mentioned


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

    def blocks(self, sketches: Sequence[str], arguments: Sequence[str]) -> list[str]:
        """Write the statements, some relations as relation lines, and the others as arguments."""
        content, blocks = self.content, []
        for name in sketches:
            ends = content[name].premises[0], content[name].targets[0]
            if self._last_place(ends) >= 0:
                self._lines_at[self._waiting[self._last_place(ends)]].append(name)
            else:
                blocks.append(f"{self.head(ends[0])}\n  {self._line(name, ends[0])}")
        opening_at, ready_at = self._schedule(arguments)
        tree: list[str] = []
        ancestors: list[str] = []
        ready = ready_at.pop(-1, [])
        while self._written < len(self._waiting):
            start, name = self._written, self._waiting[self._written]
            headings = self._headings(content[name].section)
            if headings or start in opening_at or not self._nest(name, tree, ancestors):
                blocks += ["\n".join(tree)] if tree else []
                blocks += [*map(self.argument, ready), *headings]
                ready, tree, ancestors = [], [], []
                if start in opening_at:
                    blocks.append(self.argument(opening_at[start]))
                else:
                    tree, ancestors = [self.statement(name)], [name]
            for place in range(start, self._written):
                ready += (other for other in ready_at.pop(place, ()) if other != opening_at.get(start))
        return [*blocks, *(["\n".join(tree)] if tree else []), *map(self.argument, ready)]

    def is_ready(self, relation: str) -> bool:
        """Whether all the statements of a relation can be referred to already."""
        return self._last_place(self._ends(relation)) < 0

    def argument(self, name: str) -> str:
        """Spell a relation out as an argument with one inference."""
        node = self.content[name]
        lines = [f"({number}) {self.premise(premise, name)}" for number, premise in enumerate(node.premises, 1)]
        data = notes.split(node)[0]
        target = self.head(node.targets[0]) if len(node.targets) == 1 else ""
        if node.is_undecided:
            data, conclusion = {notes.RELATION: str(node.kind)} | data, f"@{target}"
        elif node.kind is Kind.SUPPORT and target.startswith("["):
            conclusion = self.statement(node.targets[0])
        else:
            data = {notes.RELATION: str(node.kind)} | ({"symmetric": True} if node.symmetric else {}) | data
            conclusion = self.placeholder(node) + "".join(self._aim(node, target) for target in node.targets)
        inference = " ".join(filter(None, [escape_rules(node.text), dump(data) if data else ""]))
        lines += [f"-- {inference} --" if inference else "----", f"({len(lines) + 1}) {conclusion}"]
        return f"{self.head(name)}\n\n" + "\n".join(lines)

    def premise(self, name: str, relation: str) -> str:
        """Write a premise without its number. Only a statement can be one, so an argument is mentioned instead."""
        if name in self._owned:
            usual = f"{relation}-implicit-{self._owned[name]}" == name and self.content[name].text.strip()
            return self._definition(name, "" if usual else self.head(name))
        return f"@{self.head(name)}" if self.head(name).startswith("<") else self.statement(name)

    def statement(self, name: str, depth: int = 0) -> str:
        """Define a statement if it is next in reading order, with its relations to those before. Else refer to it."""
        if self._place.get(name) != self._written:
            return self.head(name)
        self._written += 1
        lines = (f"\n{'  ' * (depth + 1)}{self._line(other, name)}" for other in self._lines_at.pop(name, ()))
        return self._definition(name, self.head(name)) + "".join(lines)

    def placeholder(self, node: Node) -> str:
        """Write the conclusion of an attack, or of a support that has no single statement to conclude."""
        claims = []
        for target in node.targets:
            if self.content[target].kind is not Kind.STATEMENT:
                claims.append(f"{self._inference(target)} {'holds' if node.kind is Kind.SUPPORT else 'fails'}.")
            else:
                claims.append(("" if node.kind is Kind.SUPPORT else DENIAL) + self._quotation(target))
        return " ".join(claims) or "No conclusion is given."

    def _headings(self, section: tuple[str, ...]) -> list[str]:
        """Return the headings that lead from the current section to another."""
        current, self._section = self._section, section
        if section == current:
            return []
        shared = len(list(takewhile(bool, map(eq, current, section))))
        if shared == len(section):  # only a heading can end a section
            return [f"{'#' * (shared + 1)} Other statements {{isGroup: false}}"]
        return [f"{'#' * level} {escape(name)}" for level, name in enumerate(section[shared:], shared + 1)]

    def _quotation(self, statement: str) -> str:
        text, head = self.content[statement].text, self.head(statement)
        is_repeated = len(text) <= _MAX_REPEATED and head.startswith("[")
        return (is_repeated and escape(_TRAILING_TAGS.sub("", text))) or f"@{head}"

    def _inference(self, relation: str) -> str:
        if head := self.head(relation):
            return f"The inference of @{head}"
        return f"The inference from @{self.head(self.content[relation].premises[0])}"

    def _aim(self, node: Node, target: str) -> str:
        if not self.head(target):
            return ""
        symbol = "><" if node.kind is Kind.ATTACK and self.head(target).startswith("[") else self._arrow(node, target)
        return f"\n  {symbol} {self.statement(target, 1)}"

    def _arrow(self, node: Node, target: str) -> str:
        if node.kind is Kind.SUPPORT:
            return "+>"
        return "->" if self.content[target].kind is Kind.STATEMENT else "_>"

    def _line(self, relation: str, parent: str) -> str:
        """Write a relation as a line under one of its ends."""
        node = self.content[relation]
        source, target = node.premises[0], node.targets[0]
        if parent == source:
            return f"{'><' if node.symmetric else self._arrow(node, target)} {self.head(target)}"
        return f"{_sign(node)} {self.head(source)}"

    def _nest(self, name: str, tree: list[str], ancestors: list[str]) -> bool:
        """Define a statement on a relation line, if it bears on a statement that the current tree still has open."""
        for relation in self._lines_at.get(name, ()):
            node = self.content[relation]
            if node.premises[0] == name and not node.symmetric and node.targets[0] in ancestors[:MAX_NESTING]:
                del ancestors[ancestors.index(node.targets[0]) + 1 :]
                self._lines_at[name].remove(relation)
                tree.append(f"{'  ' * len(ancestors)}{_sign(node)} {self.statement(name, len(ancestors))}")
                ancestors.append(name)
                return True
        return False

    def _definition(self, name: str, head: str) -> str:
        node = self.content[name]
        data = notes.split(node)[0]
        text = "" if head == f"[{node.text}]" else escape(node.text)
        parts = [head + ":" * bool(head and text), text, IMPLICIT_TAG * ("implicit" in node.notes), data and dump(data)]
        return " ".join(part for part in parts if isinstance(part, str) and part)

    def _schedule(self, arguments: Sequence[str]) -> tuple[dict[int, str], dict[int, list[str]]]:
        """Return the arguments that can define the statements from some place on, and those complete at each place."""
        opening_at: dict[int, str] = {}
        ready_at: dict[int, list[str]] = defaultdict(list)
        for name in arguments:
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
        return self.content[relation].premises + self.content[relation].targets

    def _places(self, names: Iterable[str]) -> list[int]:
        """Return the places in reading order of those that are not defined yet."""
        return [place for name in names if (place := self._place.get(name, -1)) >= self._written]

    def _last_place(self, names: Iterable[str]) -> int:
        return max(self._places(names), default=-1)


def _sign(node: Node) -> str:
    return "+" if node.kind is Kind.SUPPORT else "><" if node.symmetric else "-"
