"""An Argdown text, cut into pieces that join up to the same text again."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from argrecon.errors import FormatError
from argrecon_adapters.argdown.data import Data

IMPLICIT_TAG = "#implicit"
JUNCTION_TAG = "#inference"


class Role(Enum):
    """What the start of a line makes of it."""

    PARAGRAPH = auto()
    HEADING = auto()
    LIST_ITEM = auto()
    NUMBERED = auto()
    INFERENCE = auto()
    RELATION = auto()


@dataclass(slots=True, eq=False)
class TextEntry:
    """A heading, an inference line, or one occurrence of a statement or an argument. It may span lines."""

    role: Role
    offset: int

    # As written, in order.
    lead: str = ""  # the line break and the indentation
    marker: str = ""  # "+ ", "(1) " or "--"
    head: str = ""  # "[Title]:" or "<Title>"
    body: str = ""
    data_lead: str = ""
    data_source: str = ""
    tail: str = ""  # an inference's closing dashes, and trailing comments

    # As understood.
    symbol: str = ""  # the marker alone
    title: str | None = None
    text: str | None = None  # None for a mere reference
    tags: tuple[str, ...] = ()
    data: Data = field(default_factory=dict)
    inner_comments: str = ""
    parent: "TextEntry | None" = None  # what a relation hangs under
    child_indent: int = 0  # of the relations that hang under it

    @property
    def is_argument(self) -> bool:
        return self.head.startswith("<")

    @property
    def is_implicit(self) -> bool:
        return bool(self.tags) and any(tag.lower() == IMPLICIT_TAG for tag in self.tags)

    @property
    def points_down(self) -> bool:
        """Whether a relation runs from the parent to this entry."""
        return ">" in self.symbol

    @property
    def margin(self) -> str:
        return self.lead[len(self.lead.rstrip(" \t")) :]

    def set_margin(self, margin: str) -> None:
        """Indent it anew, with its further lines and its comments."""
        old, new = f"\n{self.margin}", f"\n{margin}"
        self.lead = self.lead.replace(old, new).rstrip(" \t") + margin
        self.body, self.tail = self.body.replace(old, new), self.tail.replace(old, new)

    def set_symbol(self, symbol: str) -> None:
        self.marker, self.symbol = symbol + (self.marker.removeprefix(self.symbol) or " "), symbol

    def __str__(self) -> str:
        return f"{self.lead}{self.marker}{self.head}{self.body}{self.data_lead}{self.data_source}{self.tail}"


@dataclass(slots=True, eq=False)
class Block:
    """Entries with no blank line between them."""

    lead: str  # the blank lines and comments before it
    entries: list[TextEntry]


@dataclass
class Document:
    """The front matter and the blocks of one text."""

    source: str = ""
    opening: str = ""  # up to and including the first ===
    front_matter: str = ""
    closing: str = ""
    blocks: list[Block] = field(default_factory=list)
    ending: str = ""
    settings: Data = field(default_factory=dict)

    def model_setting(self, name: str) -> Any:
        model = self.settings.get("model")
        return model.get(name) if isinstance(model, dict) else None

    @property
    def is_strict(self) -> bool:
        return bool(self.model_setting("mode") == "strict")

    @property
    def attributes(self) -> Data:
        """Those of the map that the front matter gives."""
        shown = {name: self.settings.get(key) for name, key in (("id", "id"), ("topic", "title"))}
        return {name: str(value) for name, value in shown.items() if isinstance(value, str | int)}

    def error(self, cause: str, offset: int, lines_down: int = 0) -> FormatError:
        return FormatError(cause, line=self.source.count("\n", 0, offset) + 1 + lines_down)

    def __str__(self) -> str:
        blocks = "".join(block.lead + "".join(map(str, block.entries)) for block in self.blocks)
        return f"{self.opening}{self.front_matter}{self.closing}{blocks}{self.ending}"
