"""Joins a changed `Document` up again, with entries taken out or set free, and new blocks put in."""

from collections import defaultdict
from dataclasses import dataclass, field

from argrecon_adapters.argdown.document import Block, Document, Entry, Role
from argrecon_adapters.argdown.parser import COMMENT


@dataclass
class Layout:
    document: Document
    dropped: set[Entry] = field(default_factory=set)  # only their comments stay
    freed: set[Entry] = field(default_factory=set)  # each becomes a block, with the relations under it
    after: dict[Entry, list[str]] = field(default_factory=lambda: defaultdict(list))  # blocks to follow an entry's
    at_end: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        document = self.document
        parts = [document.opening, document.front_matter, document.closing]
        waiting: list[str] = []
        for block in document.blocks:
            if block.entries[0].role is not Role.NUMBERED:  # an argument and its structure stay together
                parts += (f"\n\n{text}" for text in waiting)
                waiting = []
            text, *others = self._pieces(block)
            parts.append(block.lead + text if text else block.lead.rstrip())
            waiting += others
        parts += (f"\n\n{text}" for text in waiting)
        parts.append(document.ending.rstrip())
        parts += (f"\n\n{text}" for text in self.at_end)
        return "".join(parts).lstrip("\n")

    def _pieces(self, block: Block) -> list[str]:
        """Return what is left of a block, and then the blocks that follow from it."""
        pieces: list[list[str]] = [[]]
        piece_of: dict[Entry | None, list[str]] = {None: pieces[0]}
        for entry in block.entries:
            if entry in self.dropped:
                pieces.append(["\n".join(_comments(entry.lead, entry.marker, entry.inner_comments, entry.tail))])
            elif entry in self.freed:
                comments = "".join(f"{comment}\n" for comment in _comments(entry.lead, entry.marker))
                piece_of[entry] = [comments, str(entry)[len(entry.lead + entry.marker) :]]
                pieces.append(piece_of[entry])
            else:
                piece_of[entry] = piece_of[entry.parent]
                piece_of[entry].append(str(entry))
        own, *others = ("".join(piece).lstrip("\n") for piece in pieces)
        return [own, *filter(None, others), *(text for entry in block.entries for text in self.after.get(entry, ()))]


def _comments(*gaps: str) -> list[str]:
    return [comment for gap in gaps for comment in COMMENT.findall(gap)]
