"""One call to an OpenAI-compatible server: its key, its refusals and its errors."""

import json
import os
import re
import sys
import time
from functools import cached_property
from threading import Event
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from argrecon.errors import ArgreconError, ModelError
from argrecon.neural.protocols import TooLongError
from argrecon.neural.store.fingerprints import digest

if TYPE_CHECKING:
    from openai import APIStatusError, OpenAI

TIMEOUT = 120  # seconds
RETRIES = 4
PATIENCE = 600  # seconds for which a rate limit is waited out
PAUSE = 20  # seconds between those tries, unless the server names a time
MAX_TOKENS = 1024
_HEADERS = {"accept", "accept-encoding", "connection", "content-length", "content-type", "host", "user-agent"}
_TOO_LONG = re.compile(r"context.(length|size|window)|maximum.{0,20}length|too long", re.I)
# The fields that some models refuse, and what is then sent in their place.
_DISPENSABLE = {"temperature": None, "seed": None, "max_tokens": "max_completion_tokens"}


class Server:
    def __init__(self, url: str, model: str, fields: str | None = None) -> None:
        """``fields`` is a JSON object that is added to each request. A null in it leaves that field out."""
        self.url, self.model, self._fields = _checked(url), model, _parsed(fields)
        self.identity = digest(self.url, model, MAX_TOKENS, self._fields)
        self._is_openai = self.url.startswith("https://api.openai.com/")
        self._refused = {"max_tokens"} if self._is_openai else set()
        self._has_waited = False

    def connect(self) -> None:
        """Make the client now, and not in several threads at once."""
        assert self._client

    def chat(self, body: dict[str, Any], over: Event) -> tuple[str, str | None]:
        """Return a reply and why it ended. ``over`` ends a wait."""
        import openai

        deadline = time.monotonic() + PATIENCE
        while True:
            fields = self._sent(body)
            try:
                create = self._client.chat.completions.create
                choice = create(model=self.model, messages=body["messages"], extra_body=fields).choices[0]
                return self._redacted(choice.message.content or ""), choice.finish_reason
            except openai.APIStatusError as error:
                if self._drops_a_field(error, fields) or self._waits(error, deadline, over):
                    continue
                cause = self._cause(error)
            except openai.APITimeoutError:
                cause = f"no answer within {TIMEOUT} seconds; run again, with a lower ARGRECON_CONCURRENCY"
            except openai.APIConnectionError:
                cause = "can't connect; check the URL, and that the server is running"
            except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError):
                cause = "the answer is no chat completion; check the URL (most end in /v1)"
            raise ModelError(f"{self.url}: {cause}") from None

    def _sent(self, body: dict[str, Any]) -> dict[str, Any]:
        limit = {} if "max_completion_tokens" in self._fields else {"max_tokens": MAX_TOKENS}
        wanted = body | limit | self._fields
        named = {_DISPENSABLE[name] if name in self._refused else name: value for name, value in wanted.items()}
        return {name: value for name, value in named.items() if name and value is not None}

    def _drops_a_field(self, error: "APIStatusError", fields: dict[str, Any]) -> bool:
        if error.status_code not in (400, 422) or _TOO_LONG.search(error.response.text):
            return False
        refused = {name for name in _DISPENSABLE if name in fields and name in error.response.text.lower()}
        self._refused |= refused
        return bool(refused)

    def _waits(self, error: "APIStatusError", deadline: float, over: Event) -> bool:
        if error.status_code != 429 or _is_unpaid(error):
            return False
        asked = error.response.headers.get("retry-after", "")
        pause = max(1, int(asked)) if asked.isdecimal() else PAUSE
        if time.monotonic() + pause > deadline:
            return False
        if not self._has_waited:
            self._has_waited = True
            print(f"Waiting for the rate limit of {self.url}, up to {PATIENCE // 60} minutes a call.", file=sys.stderr)
        return not over.wait(pause)

    def _cause(self, error: "APIStatusError") -> str:
        status, said = error.status_code, " ".join(self._redacted(error.response.text).split())
        if status in (401, 403):
            return f"access is refused ({status}); put a valid key in ARGRECON_API_KEY"
        if _is_unpaid(error):
            return f"payment is required ({status}), as the account has no credit; top it up, and run again"
        if status in (400, 413, 422) and _TOO_LONG.search(said):
            raise TooLongError("its texts are longer than the endpoint's model reads") from None
        way_out = "check the URL (most end in /v1) and --generator" if status < 429 else "run again later"
        return f"the server answered {status} ({said[:200]}); {way_out}"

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

        on_this_machine = urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")  # then no proxy is used
        http = openai.DefaultHttpxClient(
            follow_redirects=False, trust_env=not on_this_machine, event_hooks={"request": [sign]}
        )
        return openai.OpenAI(base_url=self.url, api_key="-", timeout=TIMEOUT, max_retries=RETRIES, http_client=http)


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


def _parsed(fields: str | None) -> dict[str, Any]:
    try:
        if isinstance(parsed := json.loads(fields or "{}"), dict):
            return parsed
    except ValueError:
        pass
    raise ArgreconError("""--endpoint-fields takes a JSON object, such as '{"max_tokens": 8000}'""")


def _is_unpaid(error: "APIStatusError") -> bool:
    """OpenAI reports an empty account as a rate limit, which no waiting would lift."""
    return error.status_code == 402 or "insufficient_quota" in error.response.text
