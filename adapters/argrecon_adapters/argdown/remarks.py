"""The comments that people wrote in a text, which a newer version of the file must not lose."""

import re

from argrecon.model import Source
from argrecon.model.decoding import decode_lines
from argrecon_adapters.argdown.appendix import OUR_LINE
from argrecon_adapters.argdown.parser import COMMENT

_COMMENT_IN_TEXT = re.compile(rf"\\.|(?<=\w)://\S*|\{{[^{{}}\n]*\}}|({COMMENT.pattern})")  # not escapes, URLs or data


def comments_in(text: str) -> list[str]:
    return _COMMENT_IN_TEXT.findall(OUR_LINE.sub("", text))


def in_argdown(source: Source) -> list[str]:
    return comments_in(decode_lines(source.data))
