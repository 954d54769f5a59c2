"""Tables as a chat or a README gives them: inside a code fence, or drawn with bars."""

import re
from collections.abc import Callable, Iterator

_FENCED = re.compile(r"^[ \t]*(`{3,}+|~{3,}+)[^`\n]*+\n(?P<body>(?s:.*?))(?:^[ \t]*\1[`~]*[ \t]*$|\Z)", re.MULTILINE)
_RULE = re.compile(r"(?=.*\|)[\s|:]*+-[\s|:-]*")


def unfenced(text: str, is_table: Callable[[str], bool]) -> str:
    r"""Return the fenced blocks that are tables, each on the lines where it stood, or the text if it is one itself.

    >>> unfenced("Here:\n```csv\na,b\n```\nAnything else?", lambda text: "," in text)
    '\n\na,b\n'
    """
    first = _FENCED.search(text) if "```" in text or "~~~" in text else None
    if first is None or is_table(text[: first.start()]):
        return text
    kept, end = [], 0
    for block in _FENCED.finditer(text):
        if is_table(block["body"]):
            kept += ["\n" * text.count("\n", end, block.start("body")), block["body"]]
            end = block.end("body")
    return "".join(kept) or text


def is_rule(line: str) -> bool:
    """Tell whether a line is the one under a Markdown table's header, such as ``|---|:-:|``."""
    return bool(_RULE.fullmatch(line))


def barred_rows(lines: list[str], first: int) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and cells of each row of the Markdown tables that have the header ``lines[first]``."""
    header = _cells(lines[first])
    is_inside = False
    for number, line in enumerate(lines[first:], first + 1):
        cells = _cells(line)
        is_inside = "|" in line and (is_inside or cells == header)
        if is_inside and not is_rule(line):
            yield number, cells


def _cells(line: str) -> list[str]:
    return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))]
