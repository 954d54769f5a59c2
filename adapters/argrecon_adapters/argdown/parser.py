"""Text → `Document`, in one pass and without recursion."""

import re
from collections.abc import Callable

from argrecon.errors import FormatError
from argrecon.model import Report
from argrecon_adapters.argdown.data import Data, dump, load, load_braced
from argrecon_adapters.argdown.document import IMPLICIT_TAG, Block, Document, Role, TextEntry
from argrecon_adapters.argdown.text import SHORTCODES, escape, tidy

_COMMENT = r"(?>//[^\n]*|/\*[\s\S]*?\*/|<!--[\s\S]*?-->)"
_FILLER = rf"(?:[ \t]+|{_COMMENT})*+"
_LINK = r"\[(?P<label>[^\[\]]+)\]\((?:[^)\]]|\](?!\())++\)"

COMMENT = re.compile(_COMMENT)
_ANY_GAP = re.compile(rf"(?:[ \t\n]+|{_COMMENT})*+")
_GAP = re.compile(
    rf"(?P<tail>{_FILLER}(?:\n[ \t]*+{_COMMENT}{_FILLER}(?=\n|\Z))*+)"
    rf"(?P<lead>\n(?P<blank>[ \t]*\n)?{_ANY_GAP.pattern})?"
)
_FRONT_MATTER = re.compile(r"(={3,}+)(.*?)(={3,}|\Z)", re.DOTALL)
_MARKER = re.compile(
    r"(?:(?P<INFERENCE>--)|(?P<RELATION>[-+_]>|<[-+_]|><|[-+]|_(?=\s))|(?P<NUMBERED>\([0-9]+\))"
    rf"|(?P<LIST_ITEM>(?:[0-9]+\.|\*)(?=\s))|(?P<HEADING>#+)(?= )){_FILLER}"
)
_HEAD = re.compile(rf"(?!{_LINK})\[(.+?)\]:|<(.+?)>:|(?!\[[^\[\]]+\]\()\[(?!-)(.*?)\]|<(?!-)(.+?)>")
_NO_GAP = r"(?![ \t\n{]|//|/\*|<!--)"
_LITERALS = r"\\(?P<escaped>. *)|(?P<shortcode>\.\S+?\.|:\S+?:)"
_URL = r"(?:(?<=http)|(?<=https)|(?<=ftp))(?P<url>://[^\s{]+?)(?=[*_]{0,3}[.,;:!?)]{0,3}(?![^\s{]))"
_TEXT_TOKEN = re.compile(
    rf"{_NO_GAP}(?:(?P<words>(?:[^\\@#*_\[<{{/.:\n]+|[.:](?!\S))++)|{_URL}|{_LITERALS}"
    rf"|(?P<emphasis>[*_])|{_LINK}"
    r"|(?P<tag>#(?:\([^()]+\)|[-A-z0-9\u00a0-\ud7ff\uf900-\ufdcf\ufdf0-\uffef]+))"
    r"|(?P<mention>@\[[^\]\n]{1,500}+\]|@<[^>\n]{1,500}+>)"
    r"|(?P<title>\[[^-\[\]\n][^\[\]\n]*\]|<[^-<>\n][^<>\n]*>)|(?P<other>.))"
)
_RULE_TOKEN = re.compile(rf"{_NO_GAP}(?!--)(?:{_URL}|{_LITERALS}|(?P<other>\w+|.))")
_INFERENCE_END = re.compile(r"-{2,}")
_SPACES_AFTER_MARK = re.compile(r"(?<=[\],.:>)(};-])[ \t]+")
_AFTER_EMPHASIS = frozenset(["", *" \t\n)}_.,!?;:-*"])
_BRACE_OR_STRING = re.compile(r"""[{}]|(?<=[\s\[{,:])(?:"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')""")
_ODD_INDENT = re.compile(r"(?<=\n)[ \t]*+\xa0[ \t\xa0]*+(?=(?:<?[-+_]|[-+_]>|><)\s)")
_OFFICIAL_DATA_END = re.compile(r"\}\s[^,}]")


def parse(source: str, report: Report) -> Document:
    """Cut a text whose lines end in LF into blocks and entries."""
    source, count = _ODD_INDENT.subn(lambda found: " " * len(found[0]), source)
    report.repaired["relations indented with no-break spaces"] += count
    return _Parser(source, report).parse()


def _match(pattern: re.Pattern[str], source: str, position: int) -> re.Match[str]:
    """Match a pattern that accepts the empty text."""
    found = pattern.match(source, position)
    assert found
    return found


class _Parser:
    def __init__(self, source: str, report: Report) -> None:
        self.source, self.report = source, report
        self.document = Document(source)
        self.position = 0
        self.shortcodes = dict(SHORTCODES)
        self.hides_tags = False

    def parse(self) -> Document:
        source, document = self.source, self.document
        self._front_matter()
        lead = _match(_ANY_GAP, source, self.position)[0]
        self.position += len(lead)
        while self.position < len(source):
            block = Block(lead, [])
            lead = self._entries(block.entries)
            document.blocks.append(block)
        document.ending = lead
        if not document.blocks:
            raise FormatError("the text has no statement, argument or heading")
        return document

    def _front_matter(self) -> None:
        document = self.document
        found = _FRONT_MATTER.match(self.source, _match(_ANY_GAP, self.source, 0).end())
        if not found:
            return
        if not found[3]:
            raise document.error("the front matter is never closed; end it with a line of ===", found.start())
        document.opening, document.front_matter, document.closing = self.source[: found.end(1)], found[2], found[3]
        document.settings = self._yaml(load, found[2], found.start())
        self.position = found.end()
        self.hides_tags = bool(document.model_setting("removeTagsFromText"))
        if isinstance(custom := document.model_setting("shortcodes"), dict):
            signs = ((code, sign.get("unicode")) for code, sign in custom.items() if isinstance(sign, dict))
            self.shortcodes.update((code, sign) for code, sign in signs if isinstance(sign, str))

    def _entries(self, entries: list[TextEntry]) -> str:
        """Read one block, and return the gap after it."""
        source, lead = self.source, ""
        open_entries: list[tuple[int, TextEntry]] = []  # what a relation may hang under, by indentation
        while True:
            entry, gap = self._entry(lead)
            self._place(entry, entries, open_entries)
            entries.append(entry)
            entry.tail += gap["tail"]
            self.position, lead = gap.end(), gap["lead"] or ""
            if gap["blank"] or self.position == len(source):
                return lead
            if not (lead and _MARKER.match(source, self.position)):
                raise self._unexpected(entry)

    def _place(self, entry: TextEntry, before: list[TextEntry], open_entries: list[tuple[int, TextEntry]]) -> None:
        """Hang a relation under its parent, and check that anything else may stand where it does."""
        indent = len(entry.margin)
        if entry.role is Role.RELATION:
            if open_entries and open_entries[-1][0] > indent:
                while open_entries[-1][0] > indent:
                    open_entries.pop()
                indent = open_entries[-1][0] or indent  # a line between two levels belongs to the outer one
            if open_entries and open_entries[-1][0] == indent:
                open_entries.pop()
            if not open_entries or open_entries[-1][1].role is Role.HEADING:
                cause = "indent it directly under a statement or an argument, with no blank line between"
                raise self.document.error(f'the relation "{entry.symbol}" has no parent; {cause}', entry.offset)
            parent = entry.parent = open_entries[-1][1]
            parent.child_indent = parent.child_indent or indent
        else:
            first = before[0].role if before else entry.role
            if entry.role is Role.INFERENCE and first is not Role.NUMBERED:
                cause = "an inference line must directly follow a premise such as `(1) text`"
                raise self.document.error(cause, entry.offset)
            if before and entry.role is not Role.INFERENCE and (first is not entry.role or first is Role.HEADING):
                cause = f'"{entry.symbol}" starts a new block; put a blank line before it, or a \\ if it is text'
                raise self.document.error(cause, entry.offset)
            open_entries.clear()
            indent = 0
        open_entries.append((indent, entry))

    def _entry(self, lead: str) -> tuple[TextEntry, re.Match[str]]:
        source = self.source
        entry = TextEntry(Role.PARAGRAPH, self.position, lead)
        if marker := _MARKER.match(source, self.position):
            name = marker.lastgroup or ""
            entry.role, entry.marker, entry.symbol, self.position = Role[name], marker[0], marker[name], marker.end()
        is_inference = entry.role is Role.INFERENCE
        if not is_inference and entry.role is not Role.HEADING and (head := _HEAD.match(source, self.position)):
            entry.head, entry.title, self.position = head[0], head[head.lastindex or 0], head.end()
        gap = self._body(entry, _RULE_TOKEN if is_inference else _TEXT_TOKEN)
        if not (entry.title or entry.body or is_inference) or entry.title == "":
            raise self._unexpected(None, gap.end())
        if not gap["blank"] and source.startswith("{", gap.end()):
            entry.data_lead, self.position = gap[0], gap.end()
            self._data(entry)
            gap = _match(_GAP, source, self.position)
        if is_inference:
            end = _INFERENCE_END.match(source, gap.end())
            if gap["blank"] or not end:
                raise self.document.error("an inference line is `----` or `-- rule {data} --`", entry.offset)
            entry.tail = gap[0] + end[0]
            gap = _match(_GAP, source, end.end())
        return entry, gap

    def _body(self, entry: TextEntry, tokens: re.Pattern[str]) -> re.Match[str]:
        """Read an entry's text and tags, and return the gap after them."""
        source = self.source
        start = end = position = self.position
        is_reference = bool(entry.head) and not entry.head.endswith(":")
        pieces: list[str] = []
        emphases: list[str] = []
        tags: list[str] = []
        comments: list[str] = []
        repaired, repaired_to = "", start
        while True:
            token = tokens.match(source, position)
            if not token:
                gap = _match(_GAP, source, position)
                position = gap.end()
                ends_entry = gap["blank"] or (gap["lead"] and _MARKER.match(source, position))
                if ends_entry or not (token := tokens.match(source, position)):
                    break
                if "/" in gap[0] or "<" in gap[0]:
                    comments += COMMENT.findall(gap[0])
                if pieces and not pieces[-1].endswith(" "):
                    pieces.append(" ")
            kind = token.lastgroup or ""
            piece, end = token[kind], token.end()
            if is_reference and kind != "tag":
                cause = f"put a colon after {entry.head} to define it, or a \\ before it if it is text"
                raise self.document.error(f"text follows a reference; {cause}", position)
            if kind == "words":
                pieces.append(_SPACES_AFTER_MARK.sub(" ", piece) if "  " in piece else piece)
                position, end = end, position + len(piece.rstrip(" \t"))
                continue
            if kind == "emphasis":
                piece, end = self._emphasis(position, emphases)
            elif kind == "tag":
                tags.append(piece)
                piece = "" if self.hides_tags or piece.lower() == IMPLICIT_TAG else piece
            elif kind == "shortcode":
                piece = self.shortcodes.get(piece, piece)
            elif kind == "url":
                repaired, repaired_to = repaired + source[repaired_to:position] + escape(piece), end
                self.report.repaired["URLs whose // would start a comment, kept as text"] += 1
            elif kind == "label":
                piece = tidy(piece)
            elif kind == "title":
                cause = "put a blank line before a new block, an @ before a mention, or a \\ before a bracket"
                raise self.document.error(f"the title {piece[:60]} stands inside a text; {cause}", position)
            if piece:
                pieces.append(piece)
            position = end
        if emphases:
            mark = emphases[0]
            raise self.document.error(f"{mark} starts emphasis that never ends; write \\{mark[0]} for the sign", start)
        entry.body, entry.tags = repaired + source[repaired_to:end], tuple(tags)
        entry.text = None if is_reference else "".join(pieces).strip()
        entry.inner_comments = "\n".join(comments)
        return gap if gap.start() == end else _match(_GAP, source, end)

    def _emphasis(self, position: int, emphases: list[str]) -> tuple[str, int]:
        """Open or close bold or italic text, or return the sign itself where it does neither."""
        source = self.source
        if emphases and source.startswith(emphases[-1], position):
            end = position + len(emphases[-1])
            if source[end : end + 1] in _AFTER_EMPHASIS:
                emphases.pop()
                return "", end
        for mark in (source[position] * 2, source[position]):
            end = position + len(mark)
            if source.startswith(mark, position) and source[end : end + 1].strip():
                emphases.append(mark)
                return "", end
        return source[position], position + 1

    def _data(self, entry: TextEntry) -> None:
        start, depth = self.position, 0
        for found in _BRACE_OR_STRING.finditer(self.source, start):
            depth += {"{": 1, "}": -1}.get(found[0], 0)
            if not depth:
                break
        else:
            raise self.document.error("{ starts data that never ends; close it, or write \\{ for the sign", start)
        self.position = found.end()
        written = entry.data_source = self.source[start : self.position]
        try:
            entry.data = self._yaml(load_braced, written, start)
            is_official = not _OFFICIAL_DATA_END.search(written)
        except FormatError as error:
            try:  # JSON spread over lines is no block YAML, but it is flow YAML
                entry.data, is_official = load(written), False
            except FormatError:
                raise error from None
        if not is_official:
            entry.data_source = dump(entry.data)
            self.report.repaired["data that the official Argdown parser can't read, put on one line"] += 1

    def _yaml(self, read: Callable[[str], Data], text: str, offset: int) -> Data:
        try:
            return read(text)
        except FormatError as error:
            raise self.document.error(error.cause, offset, (error.line or 1) - 1) from None

    def _unexpected(self, entry: TextEntry | None, position: int | None = None) -> FormatError:
        position = self.position if position is None else position
        if self.source.startswith(("/*", "<!--"), position):
            cause = "a comment is never closed; close it, or put a \\ before it if it is text"
        elif entry is None:
            return self.document.error("expected a text, a [statement] or an <argument> here", self.position)
        elif entry.role is Role.INFERENCE:
            cause = "an inference line must be followed by a conclusion such as `(3) text`, on a new line"
        else:
            cause = "{data} must come last in its statement; move it, or write \\{ for the sign"
        return self.document.error(cause, position)
