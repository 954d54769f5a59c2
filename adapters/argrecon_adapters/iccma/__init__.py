"""The three formats of the ICCMA solver competition. They hold named arguments and attacks, and nothing else."""

import re
from collections.abc import Callable

from argrecon.model.format import Format, Source, deferred
from argrecon_adapters.common.text import comments_by, head


def _format(name: str, description: str, suffixes: tuple[str, ...], opening: str, comment: str | None = None) -> Format:
    read, write = (deferred(f"argrecon_adapters.iccma.{name}:{function}") for function in ("read", "write"))
    remarks = comments_by(comment) if comment else None
    return Format(description, suffixes, read, write, recognise=_begins(opening), remarks=remarks)


def _begins(pattern: str) -> Callable[[Source], bool]:
    return lambda source: bool(re.match(pattern, source.parsed(head), re.IGNORECASE))


APX = _format(
    "apx", "ICCMA facts: arg(a). att(a,b).", (".apx",), r"(%.*\s+)*+(arg(?=\s*\([^,)]*\))|att)\s*\(", r'".*?"|%(.*)'
)
I23 = _format("i23", "ICCMA 2023: p af N", (".i23", ".af"), r"(#.*\s+)*+p\s+af\s", "#(.*)")
TGF = _format("tgf", "ICCMA trivial graph format", (".tgf",), r"([\w.-]+[ \t]*[\r\n]\s*)++#[ \t]*([\r\n]|$)")
