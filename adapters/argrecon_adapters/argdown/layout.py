"""Rearranges the entries of a `Document`: takes them out, sets them free, or hangs them somewhere else."""

from collections import defaultdict
from collections.abc import Sequence

from argrecon_adapters.argdown.document import Block, Role, TextEntry
from argrecon_adapters.argdown.outline import Outline
from argrecon_adapters.argdown.parser import COMMENT

INDENT = "  "
JOINS = "<+"  # the arrow of a premise under its junction, which sets it apart from the relation's own sign
FIRST, LAST = float("-inf"), float("inf")


class Layout:
    """Collects the changes, which `apply` then makes."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.dropped: set[TextEntry] = set()  # only their comments stay
        self.freed: set[TextEntry] = set()  # each becomes a block, with the relations under it
        self._hung: set[TextEntry] = set()
        entries = (entry for block in outline.document.blocks for entry in block.entries)
        self.places: dict[TextEntry, float] = {
            entry: place for place, entry in enumerate(entries)
        }  # order among siblings

    def release(self, entry: TextEntry) -> None:
        """Take an entry out of its relation or structure. A reference that says nothing else is not worth a block."""
        item = self.outline.item_of[entry]
        says_nothing = entry.text is None and not (entry.data or entry.tags or entry.child_indent)
        is_needless = says_nothing and (item.steps or item.definition or item.junction_entry)
        (self.dropped if is_needless else self.freed).add(entry)

    def hang(self, entry: TextEntry, symbol: str, parent: TextEntry | None, place: float) -> None:
        """Make a relation line of an entry, which may be a new one."""
        entry.role, entry.parent = Role.RELATION, parent
        entry.lead = entry.lead if entry.lead.startswith("\n") else f"\n{entry.lead}"
        entry.set_symbol(symbol)
        self._hung.add(entry)
        self.places.pop(entry, None)  # it comes after others of the same place
        self.places[entry] = place

    def insert_junction(self, junction: TextEntry, lines: Sequence[TextEntry]) -> None:
        """Lead the first of a relation's lines through a junction, and take out those that repeat it."""
        line, *repeats = lines
        outer, inner = ("+>", line.symbol) if line.points_down else (line.symbol, JOINS)
        junction.lead, line.lead = line.lead, f"\n{line.margin}"
        self.hang(junction, outer, line.parent, self.places[line])
        self.hang(line, inner, junction, self.places[line])
        for repeat in repeats:
            self.release(repeat)

    def apply(self) -> None:
        document = self.outline.document
        self._under: dict[TextEntry | None, list[TextEntry]] = defaultdict(list)
        for entry in sorted(self.places, key=self.places.__getitem__):
            if entry.parent and self._stays(entry):
                self._under[entry.parent].append(entry)
        blocks: list[Block] = []
        waiting: list[Block] = []
        for block in document.blocks:
            if block.entries[0].role is not Role.NUMBERED:  # an argument and its structure stay together
                blocks += waiting
                waiting = []
            roots = [entry for entry in block.entries if not entry.parent and self._stays(entry)]
            blocks.append(Block(block.lead, [entry for root in roots for entry in self._tree(root)]))
            waiting += (self._set_apart(entry) for entry in block.entries if not self._stays(entry))
        document.blocks, comments = [], ""
        for block in (*blocks, *waiting):
            if block.entries:
                block.entries[0].lead = block.entries[0].lead.lstrip("\n")
                document.blocks.append(Block(comments + block.lead, block.entries))
            comments = "" if block.entries else comments + block.lead.rstrip()
        document.ending = comments + document.ending

    def _stays(self, entry: TextEntry) -> bool:
        return entry not in self.dropped and entry not in self.freed

    def _set_apart(self, entry: TextEntry) -> Block:
        """Return the block that an entry becomes, which is nothing but comments if it is dropped."""
        gaps = [entry.lead, entry.marker, *([entry.inner_comments, entry.tail] if entry in self.dropped else [])]
        lead = "\n\n" + "".join(f"{comment}\n" for gap in gaps for comment in COMMENT.findall(gap))
        if entry in self.dropped:
            return Block(lead, [])
        tree = self._tree(entry)
        entry.role, entry.parent, entry.lead, entry.marker, entry.symbol = Role.PARAGRAPH, None, "", "", ""
        return Block(lead, tree)

    def _tree(self, root: TextEntry) -> list[TextEntry]:
        """Return an entry and all that hangs under it, indented anew if any of it has moved."""
        tree, waiting = [], [root]
        while waiting:
            tree.append(waiting.pop())
            waiting += reversed(self._under.get(tree[-1], ()))
        if len(tree) > 1 and (root in self.freed or any(entry in self._hung for entry in tree)):
            step = tree[1].margin[len(root.margin) :] or INDENT
            margins: dict[TextEntry | None, str] = {root: "" if root in self.freed else root.margin}
            for entry in tree[1:]:
                margins[entry] = margins[entry.parent] + step
                entry.set_margin(margins[entry])
        return tree
