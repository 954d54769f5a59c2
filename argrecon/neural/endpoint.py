"""A language model behind an OpenAI-compatible server, such as vLLM, Ollama, llama.cpp or DeepSeek."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from multiprocessing.pool import ThreadPool
from threading import Event, Semaphore
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit

from argrecon.errors import ArgreconError, ModelError
from argrecon.neural.cache import Cache, digest
from argrecon.neural.prompts import conversation
from argrecon.neural.protocols import TooLongError
from argrecon.neural.tasks import Request

if TYPE_CHECKING:
    from openai import OpenAI

CONCURRENCY = 8
TIMEOUT = 120  # seconds
RETRIES = 4
MAX_TOKENS = 1024
MAX_CHARACTERS = 5000  # of a prompt: it fits a context of 2,048 tokens, beyond which Ollama may cut without a word
_HEADERS = {"accept", "accept-encoding", "connection", "content-length", "content-type", "host", "user-agent"}
_TOO_LONG = re.compile(r"context.(length|size|window)|maximum.{0,20}length|too long", re.I)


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
    def __init__(self, url: str, model: str, cache: Cache) -> None:
        self._url, self._model, self._cache = _checked(url), model, cache
        self._is_openai = self._url.startswith("https://api.openai.com/")

    def complete(self, requests: Sequence[Request], count: int = 1) -> list[list[str]]:
        if any(len(request.prompt) > MAX_CHARACTERS for request in requests):
            raise TooLongError(f"its texts are longer than the {MAX_CHARACTERS} characters that an endpoint is sent")
        calls = [_Call(request, number) for request in requests for number in range(count)]
        model = digest(self._url, self._model, MAX_TOKENS)
        lines = self._cache.start(model, self._call_all, calls, "writing", lambda call: call.body)()
        return [list(dict.fromkeys(filter(None, lines[at : at + count]))) for at in range(0, len(lines), count)]

    def _call_all(self, calls: list[_Call]) -> Iterator[dict[_Call, str]]:
        """After a failure no new call is made, and the answers that are on their way are still kept."""
        client, threads = self._client, _concurrency()
        failures: list[ModelError] = []
        over, unsaved = Event(), Semaphore(2 * threads)  # calls wait for the cache, so that a kill loses few answers

        def attempt(call: _Call) -> dict[_Call, str]:
            unsaved.acquire()
            try:
                return {} if over.is_set() else {call: self._call(client, call)}
            except ModelError as error:
                failures.append(error)
                over.set()
                return {}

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

    def _call(self, client: "OpenAI", call: _Call) -> str:
        import openai

        limit = {"max_completion_tokens" if self._is_openai else "max_tokens": MAX_TOKENS}
        try:
            choice = client.chat.completions.create(model=self._model, **call.body, extra_body=limit).choices[0]
            return _first_paragraph(self._redacted(choice.message.content or ""), choice.finish_reason != "length")
        except (openai.AuthenticationError, openai.PermissionDeniedError) as error:
            cause = f"access is refused ({error.status_code}); put a valid key in ARGRECON_API_KEY"
        except openai.APIStatusError as error:
            said = " ".join(self._redacted(error.response.text).split())
            if error.status_code in (400, 413, 422) and _TOO_LONG.search(said):
                raise TooLongError("its texts are longer than the endpoint's model reads") from None
            way_out = (
                "check the URL (most end in /v1) and --generator" if error.status_code < 429 else "run again later"
            )
            cause = f"the server answered {error.status_code} ({said[:200]}); {way_out}"
        except openai.APITimeoutError:
            cause = f"no answer within {TIMEOUT} seconds; run again, with a lower ARGRECON_CONCURRENCY"
        except openai.APIConnectionError:
            cause = "can't connect; check the URL, and that the server is running"
        except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError):
            cause = "the answer is no chat completion; check the URL (most end in /v1)"
        raise ModelError(f"{self._url}: {cause}")

    @cached_property
    def _key(self) -> str:
        """OPENAI_API_KEY is set on many machines for other programs, and goes to no one but OpenAI."""
        names = ["ARGRECON_API_KEY", *["OPENAI_API_KEY"] * self._is_openai]
        key = next(filter(None, (os.environ.get(name, "").strip() for name in names)), "")
        if not (key.isascii() and key.isprintable()):
            raise ModelError(f"the key in {' or '.join(names)} has a character that no key has; copy it again")
        return key

    def _redacted(self, text: str) -> str:
        return text.replace(self._key, "[key]") if len(self._key) >= 8 else text  # a shorter one may be a word

    @cached_property
    def _client(self) -> "OpenAI":
        import openai

        key = self._key

        def sign(request: Any) -> None:
            """Drop the headers that the client makes of OPENAI_* variables. It never sees the key, nor logs it."""
            for name in set(request.headers) - _HEADERS:
                del request.headers[name]
            if key:
                request.headers["authorization"] = f"Bearer {key}"

        on_this_machine = urlsplit(self._url).hostname in ("localhost", "127.0.0.1", "::1")  # then no proxy is used
        http = openai.DefaultHttpxClient(
            follow_redirects=False, trust_env=not on_this_machine, event_hooks={"request": [sign]}
        )
        return openai.OpenAI(base_url=self._url, api_key="-", timeout=TIMEOUT, max_retries=RETRIES, http_client=http)


def _checked(url: str) -> str:
    """A URL that is refused is not repeated, since it may hold a secret."""
    if re.search("[@?#]", url):
        raise ArgreconError("--endpoint takes no user, password or query; put the key in ARGRECON_API_KEY")
    try:
        parts = urlsplit(url.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.strip().isprintable():
            return parts.geturl().rstrip("/")
    except ValueError:
        pass
    raise ArgreconError("--endpoint takes a URL, such as http://localhost:8000/v1")


def _concurrency() -> int:
    text = os.environ.get("ARGRECON_CONCURRENCY") or str(CONCURRENCY)
    if not (text.isdecimal() and 1 <= int(text) <= 1024):
        raise ArgreconError(f'ARGRECON_CONCURRENCY takes a number from 1 to 1024, not "{text}"')
    return int(text)


def _first_paragraph(text: str, finished: bool) -> str:
    """Return it as one line, without a model's thoughts and code fences. An unfinished one is no answer."""
    text = re.sub(r"(?m)^```\w*$", "", text.rpartition("</think>")[2]).strip()
    paragraph, more, _ = text.partition("\n\n")
    whole = (finished or more) and not text.startswith("<think>")
    return " ".join(paragraph.encode(errors="replace").decode().split()) if whole else ""
