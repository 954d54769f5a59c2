"""Finds the answer in a chat model's reply, among its thoughts, preamble and markup."""

import re

from argrecon.neural.tasks import Request, WritingTask

_THOUGHTS = "think|thinking|thought|reasoning"
_CLOSED = re.compile(rf".*(?:</(?:{_THOUGHTS})>|\[/think\])", re.I | re.S)
_OPEN = re.compile(rf"\s*(?:<(?:{_THOUGHTS})>|\[think\])", re.I)
_MARKUP = re.compile(r"^```\w*$|</?answer>|\*+(?=\S)|(?<=\S)\*+|^[ \t]*(?:[>*-]|#+|\d\.)[ \t]+", re.M)
_PREAMBLE = re.compile(r"\A(?:\s*(?:(?:sure|certainly|of course|okay|ok)[.!]|[^\n]*:[ \t]*\n))+", re.I)
_REFUSAL = re.compile(
    r"(?:i(?:['’]m| am) )?sorry\b|i (?:can['’]?t|cannot|won['’]t) (?:help|assist|do that)|as an ai", re.I
)
_CLAUSE = r"(?:(?!\n\n|[.?!]\s+[A-Z]|[.?!][\"”]?\n).)+?"  # it may wrap, but has no end of a sentence
_END = r"(?:\.(?=[\"”]?(?:\s+[A-Z]|\s*$))|(?=\n\n)|\Z)"
_RULE = rf"\bIf {_CLAUSE}\sthen\b{_CLAUSE}{_END}"
_TERSE_RULE = rf"(?:^|(?<=: ))If {_CLAUSE},{_CLAUSE}{_END}"
# What an answer looks like, the surest form first. For the other tasks it is the first paragraph.
_SHAPES = {
    WritingTask.RULE: [_RULE, _TERSE_RULE],
    WritingTask.TWO_RULES: [rf"{_RULE}(?:\s+{_RULE})?", _TERSE_RULE],
    WritingTask.ARGUMENTS: [r"\{.*\}"],
    WritingTask.CONFIDENCE: [r"\d+(?:\.\d+)?"],
    WritingTask.VERDICT: [r"(?i:\b(?:true|false|uncertain)\b)"],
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
    if _REFUSAL.match(text):
        return "", False
    if shapes := _SHAPES.get(request.task):
        match = next(filter(None, (re.search(shape, text, re.S | re.M) for shape in shapes)), None)
        return (match[0], match.end() < len(text)) if match else ("", False)
    text = _PREAMBLE.sub("", text).strip()
    paragraph, more, _ = text.removeprefix(request.task).partition("\n\n")
    paragraph = paragraph.strip()
    unquoted = paragraph.strip('"“”')
    return paragraph if re.search('["“”]', unquoted) else unquoted, bool(more)
