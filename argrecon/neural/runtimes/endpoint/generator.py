"""Has a server answer requests, several at a time. Only usable answers are kept."""

import os
import time
from collections.abc import Iterator, Sequence
from multiprocessing.pool import ThreadPool
from threading import Event, Semaphore
from typing import Any, NamedTuple

from argrecon.errors import ArgreconError, ModelError
from argrecon.neural.prompts import conversation
from argrecon.neural.protocols import TooLongError, UnansweredError
from argrecon.neural.runtimes.endpoint.replies import UselessReplyError, answer_in
from argrecon.neural.runtimes.endpoint.server import Server
from argrecon.neural.store.answers import Cache
from argrecon.neural.tasks import Request

CONCURRENCY = 8
MAX_CHARACTERS = 5000  # of a prompt: it fits a context of 2,048 tokens, beyond which Ollama may cut without a word
REST_SECONDS = 300  # a call that gave nothing is not made again so soon, while the batch is searched for its relation


class _Call(NamedTuple):
    """Not every server gives several answers to one call, so each answer is a call. The first is greedy."""

    request: Request
    number: int

    @property
    def body(self) -> dict[str, Any]:
        messages = conversation(self.request)
        if self.request.opening:
            messages[-1]["content"] += f'\n(Begin with "{self.request.opening}".)'
        return {"messages": messages, "temperature": 0.8 if self.number else 0, "seed": self.number}


class EndpointGenerator:
    def __init__(self, server: Server, cache: Cache) -> None:
        self._server, self._cache = server, cache
        self._useless: dict[_Call, tuple[float, str]] = {}  # when, and why
        self._has_answered = False
        self.revision = f"{server.model} at an endpoint"

    def complete(self, requests: Sequence[Request], count: int = 1) -> list[list[str]]:
        """A server that has given nothing usable ends the run. One that fails some requests fails those alone."""
        if any(len(request.prompt) > MAX_CHARACTERS for request in requests):
            raise TooLongError(f"its texts are longer than the {MAX_CHARACTERS} characters that an endpoint is sent")
        self._useless = {call: why for call, why in self._useless.items() if time.monotonic() < why[0] + REST_SECONDS}
        calls = [_Call(request, number) for request in requests for number in range(count)]
        lines = self._cache.gather(self._server.identity, self._call_all, calls, "writing", lambda c: c.body, bool)
        self._has_answered |= any(lines)
        answers = [list(dict.fromkeys(filter(None, lines[at : at + count]))) for at in range(0, len(lines), count)]
        if [] in answers:
            _, cause = self._useless[_Call(requests[answers.index([])], 0)]
            if self._has_answered:
                raise UnansweredError(f"the endpoint gave no usable answer: {cause}")
            self._useless.clear()
            raise ModelError(f"{self._server.url}: it gives no usable answer: {cause}")
        return answers

    def _call_all(self, calls: list[_Call]) -> Iterator[dict[_Call, str]]:
        """After a failure no new call is made, and the answers that are on their way are still kept."""
        threads = _concurrency()
        failures: list[ModelError] = []
        over, unsaved = Event(), Semaphore(2 * threads)  # calls wait for the cache, so that a kill loses few answers

        def attempt(call: _Call) -> dict[_Call, str]:
            unsaved.acquire()
            try:
                return {} if over.is_set() else {call: self._call(call, over)}
            except ModelError as error:
                failures.append(error)
                over.set()
                return {}

        self._server.connect()
        try:
            with ThreadPool(threads) as pool:  # unlike an executor's threads, these let Ctrl-C end a run at once
                for answer in pool.imap_unordered(attempt, calls):
                    yield from filter(None, [answer])
                    unsaved.release()
        finally:
            over.set()
            unsaved.release(threads)
        if failures:
            raise failures[0] from None

    def _call(self, call: _Call, over: Event) -> str:
        try:
            return "" if call in self._useless else answer_in(*self._server.chat(call.body, over), call.request)
        except UselessReplyError as error:
            self._useless[call] = time.monotonic(), str(error)
            return ""


def _concurrency() -> int:
    text = os.environ.get("ARGRECON_CONCURRENCY") or str(CONCURRENCY)
    if not (text.isdecimal() and 1 <= int(text) <= 1024):
        raise ArgreconError(f'ARGRECON_CONCURRENCY takes a number from 1 to 1024, not "{text}"')
    return int(text)
