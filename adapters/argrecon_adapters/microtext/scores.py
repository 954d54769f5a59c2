"""Scores go in a comment before their element, as the DTD allows no further attribute: ``<!-- strength="0.8" -->``."""

import re
from typing import TYPE_CHECKING

from argrecon.model import Source
from argrecon_adapters.common.json import Record
from argrecon_adapters.common.scores import SCORES, typed_score
from argrecon_adapters.common.text import at_line
from argrecon_adapters.common.xml import comments

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_SCORE = re.compile(rf"""\s*({"|".join(SCORES)})\s*=\s*["']?([^\s"']+)["']?\s*""", re.IGNORECASE)


def comment_of(data: Record) -> str:
    scores = [f' {key}="{float(data[key])}"' for key in SCORES if key in data]
    return "".join(scores) + " " * bool(scores)


def remarks(source: Source) -> list[str]:
    return [text for text in comments(source) if _SCORE.sub("", text)]


def scores_in(comment: "Element") -> dict[str, Record]:
    """Return the scores by the id of the element that follows, or nothing for any other comment."""
    text, following = comment.text or "", next(comment.itersiblings("*"), None)
    if following is None or not text.strip() or _SCORE.sub("", text):
        return {}
    with at_line(comment.sourceline):
        return {following.get("id", ""): {k.lower(): typed_score(v, f'"{k}"') for k, v in _SCORE.findall(text)}}
