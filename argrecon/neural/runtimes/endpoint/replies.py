"""Finds the answer in a chat model's reply, among its thoughts, preamble and markup."""

import re

from argrecon.neural.tasks import Request, WritingTask

_THOUGHTS = "think|thinking|thought|reasoning"
_CLOSED = re.compile(rf".*(?:</(?:{_THOUGHTS})>|\[/think\])", re.I | re.S)
_OPEN = re.compile(rf"\s*(?:<(?:{_THOUGHTS})>|\[think\])", re.I)
_MARKUP = re.compile(r"^```\w*$|</?answer>|\*\*|^[ \t]*(?:[>*-]|#+|\d\.)[ \t]+", re.M)
_PREAMBLE = re.compile(r"\A(?:\s*(?:(?:sure|certainly|of course|okay|ok)[.!]|[^\n]*:[ \t]*\n))+", re.I)
# What an answer has, where that can be told from any other text.
_SHAPES = {
    WritingTask.ARGUMENTS: re.compile(r"\{.*\}", re.S),
    WritingTask.CONFIDENCE: re.compile(r"\d+(?:\.\d+)?"),
    WritingTask.VERDICT: re.compile(r"\b(?:true|false|uncertain)\b", re.I),
}
_MORE_ROOM = """turn its reasoning off, or give it room with --endpoint-fields '{"max_tokens": 8000}'"""


class UselessReplyError(Exception):
    """Its message is the cause and the way out."""


def answer_in(reply: str, finish_reason: str | None, request: Request) -> str:
    r"""Return the answer as one line.

    >>> request = Request(WritingTask.RULE, "", "If")
    >>> answer_in("<thinking>If only.</thinking>Sure! Here it is:\n\n**If A, then B.**\n\nEnjoy.", "stop", request)
    'If A, then B.'
    """
    if finish_reason == "content_filter":
        raise UselessReplyError("the server filtered it; try another model")
    text = _CLOSED.sub("", reply, count=1) if _CLOSED.match(reply) else reply
    text = "" if _OPEN.match(text) else _MARKUP.sub("", text).strip()
    answer, is_followed = _find(text, request)
    if finish_reason == "length" and not (answer and is_followed):
        raise UselessReplyError(f"it was cut off before its answer ended; {_MORE_ROOM}")
    if not answer:
        cause = f"it is not in the form that was asked for (“{' '.join(text.split())[:60]}”)" if text else "it is empty"
        raise UselessReplyError(f"{cause}; try another model")
    return " ".join(answer.encode(errors="replace").decode().split())


def _find(text: str, request: Request) -> tuple[str, bool]:
    """Return the answer, and whether more text follows it."""
    if shape := _SHAPES.get(request.task):
        match = shape.search(text)
        return (match[0], match.end() < len(text)) if match else ("", False)
    text = _PREAMBLE.sub("", text).strip()
    if request.opening:  # at the start of a line if there is one such, and else after a label or a sentence
        word = re.escape(request.opening.split()[0])
        starts = (
            re.search(rf"""{before}["“']?({word}\b.*)""", text, re.I | re.S | re.M) for before in ("^", r"[:.!] +")
        )
        text = next((match[1] for match in starts if match), "")
    paragraph, more, _ = text.removeprefix(request.task).partition("\n\n")
    paragraph = paragraph.strip()
    unquoted = paragraph.strip('"“”')
    return paragraph if re.search('["“”]', unquoted) else unquoted, bool(more)
