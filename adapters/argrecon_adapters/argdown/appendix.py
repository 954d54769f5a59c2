"""The comment lines at the end of a text, which hold the attributes that only programs read."""

import base64
import re
import zlib
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter

from argrecon.errors import FormatError
from argrecon.model import FORMAT_VERSION, Kind, Report
from argrecon_adapters.argdown import notes
from argrecon_adapters.argdown.content import Content
from argrecon_adapters.argdown.data import Data
from argrecon_adapters.argdown.document import Document
from argrecon_adapters.argdown.text import tidy
from argrecon_adapters.common.json import dump_json, json_text, parse_json, record, records
from argrecon_adapters.common.layer import check_version, restore

MAX_UNPACKED = 512 * 2**20
GONE = "stored data of statements or arguments that are gone"

_HEADING = "// argrecon: data for programs, which is rewritten on saving. What stands above takes precedence.\n"
OUR_LINE = re.compile(r"^// argrecon(?: (\{.*)|: data for programs.*)\n?", re.MULTILINE)

# A record finds its node again by three marks, so that it outlasts an edit of any two. The best matches go first.
_MARKS = ("name", "wording", "place")
_MATCHES = (_MARKS, ("wording", "place"), ("name", "wording"), ("name", "place"), ("wording",), ("place",), ("name",))


@dataclass
class Appendix:
    version: float | None = None
    map: Data = field(default_factory=dict)
    records: list[Data] = field(default_factory=list)  # a node's marks, "attributes", and those of its "assumptions"
    by_id: dict[str, Data] = field(default_factory=dict)  # the attributes as version 1 has them

    @classmethod
    def of(cls, attributes: Data, content: Content, titles: Mapping[str, str]) -> "Appendix":
        assumed = {name for node in content.values() for name in node.assumed}
        kept = []
        for name, marks in _marks(content, titles).items():
            node = content[name]
            stored = {"attributes": notes.stored(node)}
            premises = [{"wording": _wording(content, n), "attributes": notes.stored(content[n])} for n in node.assumed]
            if name not in assumed and (stored["attributes"] or premises):
                kept.append(marks | stored | ({"assumptions": premises} if premises else {}))
        return cls(FORMAT_VERSION, attributes, kept)

    @classmethod
    def read(cls, document: Document) -> "Appendix":
        appendix = cls()
        for line in OUR_LINE.finditer(document.source):
            try:
                fields = record(parse_json(line[1]), "the line") if line[1] else {}
                if "nodes" in fields:
                    appendix.records += _unpack(fields["nodes"])
                elif "node" in fields:
                    appendix.by_id[str(fields["node"])] = record(fields.get("attributes"), '"attributes"')
                elif fields:
                    check_version(fields.get("version"))
                    appendix.version = fields["version"]
                    restore(appendix.map, fields.get("map", {}), "the map")
            except FormatError as error:
                raise document.error(f"{error.cause}, or delete this line", line.start()) from None
        return appendix

    def match(self, content: Content, titles: Mapping[str, str], report: Report) -> dict[str, Data]:
        """Return the stored attributes by the node that they now belong to."""
        found: dict[str, Data] = {}
        left, marks = self.records, _marks(content, titles) if self.records else {}
        for keys in _MATCHES:
            key, unmatched = itemgetter("of", *keys), []
            waiting: dict[object, deque[str]] = defaultdict(deque)
            for name in marks if left else ():
                if name not in found:
                    waiting[key(marks[name])].append(name)
            for stored in left:
                if names := waiting.get(key(stored)):
                    found[names.popleft()] = stored
                else:
                    unmatched.append(stored)
            left = unmatched
        report.repaired[GONE] += len(left)
        attributes = {name: stored["attributes"] for name, stored in found.items()}
        for name, stored in found.items():
            attributes |= _match_assumptions(content, content[name].assumed, stored.get("assumptions") or [])
        return attributes

    def __str__(self) -> str:
        lines: list[Data] = [{"version": self.version} | ({"map": self.map} if self.map else {})]
        lines += [{"nodes": _pack(self.records)}] if self.records else []
        text = "".join(f"// argrecon {json_text(line)}\n" for line in lines)
        return _HEADING + text.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")  # line ends, to JavaScript


def without_appendix(text: str) -> str:
    return OUR_LINE.sub("", text)


def _marks(content: Content, titles: Mapping[str, str]) -> dict[str, Data]:
    """Return each node's title, a checksum of its words, and one of the titles around it.

    A relation's words are those of its ends, and its sign is no part of any mark.
    """
    marks: dict[str, Data] = {}
    for name, node in content.items():
        is_statement = node.kind is Kind.STATEMENT
        ends = (name,) if is_statement else (*node.stated, *node.targets)
        marks[name] = {
            "of": "statement" if is_statement else "relation",
            "name": titles.get(name, name),
            "wording": _wording(content, *ends),
            "place": _checksum(titles.get(end, end) for end in ends),
        }
    return marks


def _match_assumptions(content: Content, names: Sequence[str], stored: list[Data]) -> dict[str, Data]:
    """Pair a relation's implicit premises with their records: by their words, and the reworded ones in order."""
    found, left = {}, list(stored)
    for name in names:
        wording = _wording(content, name)
        if same := next((premise for premise in left if premise.get("wording") == wording), None):
            found[name] = same
            left.remove(same)
    found |= zip([name for name in names if name not in found], left, strict=False)
    return {name: premise["attributes"] for name, premise in found.items()}


def _wording(content: Content, *names: str) -> int:
    return _checksum(tidy(content[name].text) for name in names)


def _checksum(texts: Iterable[str]) -> int:
    return zlib.crc32("\n".join(texts).encode(errors="replace"))


def _pack(stored: list[Data]) -> str:
    return base64.b64encode(zlib.compress(dump_json(stored, indent=False))).decode()


def _unpack(text: object) -> list[Data]:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.b64decode(str(text)), MAX_UNPACKED)
    except (ValueError, zlib.error):
        data = b""
    if len(data) == MAX_UNPACKED:
        raise FormatError(f"the stored data unpacks to over {MAX_UNPACKED // 2**20} MiB; split the map")
    found = records(parse_json(data), "the stored data") if unpacker.eof else []
    premises = [premise for stored in found for premise in records(stored.get("assumptions", []), "assumptions")]
    has_marks = all(isinstance(stored.get(key), str | int) for stored in found for key in ("of", *_MARKS))
    if not (found and has_marks and all(isinstance(stored.get("attributes"), dict) for stored in found + premises)):
        raise FormatError("the stored data is damaged; restore it from a copy")
    return found
