import json
import logging
import socket
import subprocess
import sys
import threading
import time
import traceback
from pathlib import Path

import pytest
from click.testing import CliRunner

from argrecon.cli import main
from argrecon.errors import ArgreconError, ModelError
from argrecon.neural.choice import ModelChoice
from argrecon.neural.models import Models
from argrecon.neural.protocols import TooLongError
from argrecon.neural.runtimes.endpoint import server as module
from argrecon.neural.tasks import ask_for_arguments, ask_for_rule, ask_for_verdict, ask_to_stand_alone

KEY = "not-a-real-key-0123"
REQUESTS = [ask_for_rule(f"Trees cool {count} streets.", "support", "Plant trees.") for count in range(8)]


def complete(url, requests=REQUESTS[:1], count=1, model="mock", **choice):
    return Models.of(ModelChoice(generator=model, endpoint=url, **choice)).generator.complete(requests, count)


@pytest.mark.models
def test_a_real_server_writes_rules(free_port, monkeypatch):
    model = "HuggingFaceTB/SmolLM2-135M-Instruct"
    monkeypatch.setattr(module, "MAX_TOKENS", 48)
    serve = [Path(sys.executable).with_name("transformers"), "serve", model, "--host=127.0.0.1", f"--port={free_port}"]
    with subprocess.Popen(serve) as server:
        try:
            for _ in range(1500):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", free_port)) == 0 or server.poll() is not None:
                        break
                time.sleep(0.2)
            requests = [ask_for_rule("Cycling is healthy.", "support", "Towns should build cycle lanes."), REQUESTS[2]]
            answers = complete(f"http://127.0.0.1:{free_port}/v1", requests, model=model)
        finally:
            server.kill()
    assert [len(lines) for lines in answers] == [1, 1]
    assert any(line.startswith("If ") for (line,) in answers), answers


def test_calls_overlap_and_none_is_made_twice(endpoint):
    together = threading.Barrier(8, timeout=20)
    endpoint.before = lambda: together.wait() and None
    first = complete(endpoint.url, REQUESTS)
    more = complete(endpoint.url, REQUESTS, count=2)
    assert [lines[:1] for lines in more] == first and {len(lines) for lines in more} == {2}
    assert len(endpoint.calls) == len(set(endpoint.calls)) == 16


def test_a_passing_failure_is_retried(endpoint):
    replies = [None, (429, "{}"), (503, "{}")]
    endpoint.before = replies.pop
    assert complete(endpoint.url)[0][0].startswith("If a thing") and not replies


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((401, f'{{"error": "bad key {KEY[:12]}"}}'), "put a valid key in ARGRECON_API_KEY"),
        ((404, f'{{"error": "no such model for {KEY}"}}'), r"404 .*no such model for \[key\].*--generator"),
        ((500, "out of\nmemory"), "500 .*out of memory.*run again"),
        ((307, ""), "307"),
        ((402, "Insufficient Balance"), "payment is required .402.*no credit"),
        ((200, "<html>"), "no chat completion"),
        ((200, '{"choices": []}'), "no chat completion"),
    ],
)
def test_a_failure_is_one_line_without_the_key(endpoint, monkeypatch, reply, message):
    monkeypatch.setenv("ARGRECON_API_KEY", KEY)
    endpoint.before = lambda: reply
    with pytest.raises(ModelError, match=message) as raised:
        complete(endpoint.url)
    assert KEY[:12] not in "".join(traceback.format_exception(raised.value)) and "\n" not in str(raised.value)
    assert len(endpoint.headers) == (1 + module.RETRIES if reply[0] == 500 else 1)


def test_a_silent_or_absent_server_is_named(endpoint, monkeypatch):
    monkeypatch.setattr(module, "TIMEOUT", 0.05)
    monkeypatch.setattr(module, "RETRIES", 0)
    endpoint.before = lambda: time.sleep(0.5)
    with pytest.raises(ModelError, match="no answer within"):
        complete(endpoint.url)
    endpoint.shutdown()
    endpoint.socket.close()
    with pytest.raises(ModelError, match="can't connect"):
        complete(endpoint.url)


def test_the_key_goes_to_the_server_and_nowhere_else(endpoint, monkeypatch, cache, caplog):
    monkeypatch.setenv("ARGRECON_API_KEY", f"{KEY}\n")
    endpoint.before = lambda: endpoint.saying(f"If so, then your key is {KEY}.")
    with caplog.at_level(logging.DEBUG):
        assert complete(endpoint.url) == [["If so, then your key is [key]."]]
    assert endpoint.headers[0]["authorization"] == f"Bearer {KEY}"
    assert KEY not in caplog.text and KEY.encode() not in (cache / "answers.sqlite").read_bytes()


def test_what_is_meant_for_openai_goes_to_no_other_host(endpoint, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Token: {KEY}\nAuthorization: {KEY}")
    complete(endpoint.url)
    assert KEY not in str(endpoint.headers) and "authorization" not in endpoint.headers[0]


@pytest.mark.parametrize("url", ["http://me:{key}@{host}/v1", "http://{host}/v1?key={key}", "{host}/{key}", ""])
def test_a_url_with_a_secret_or_no_scheme_is_refused_and_not_repeated(endpoint, url):
    with pytest.raises(ArgreconError, match="--endpoint takes") as raised:
        complete(url.format(key=KEY, host=f"127.0.0.1:{endpoint.server_port}"))
    assert KEY not in str(raised.value) and not endpoint.headers


def test_an_endpoint_needs_a_models_name(endpoint, corpus):
    result = CliRunner().invoke(main, ["enrich", str(corpus), "--to", "table", "--endpoint", endpoint.url])
    assert result.exit_code == 1 and "needs --generator NAME" in result.stderr


RULE, ALONE = REQUESTS[0], ask_to_stand_alone("They swim.", "Ducks float.", "")


@pytest.mark.parametrize(
    ("request_", "text", "line"),
    [
        (RULE, "<think>Hm.\n\nSo.</think>\n\nIf A, then B.\n\nI hope that helps.", "If A, then B."),
        (RULE, "<Thinking>If X, then Y?</Thinking>If A, then B.", "If A, then B."),
        (RULE, 'Sure! The rule is:\n\n> **"If A, then B."**', "If A, then B."),
        (RULE, "Let me think about it.\n\nRule: If A,\nthen B.", "If A, then B."),
        (RULE, "Let me see. If we look at it, it says rain.\n\nAnswer: If A, then B.", "If A, then B."),
        (RULE, '1. "If A, then B."\n2. If X, then Y.', "If A, then B."),
        (RULE, "If the U.S. pays 3.5 million, then B.\nThis bridges the gap.", "If the U.S. pays 3.5 million, then B."),
        (RULE, "**Rule:** *If it rains, streets are wet*", "If it rains, streets are wet"),
        (
            ask_for_rule("A.", "support", "C.", chain=True),
            "If A, then B.\nIf B, then C. Done.",
            "If A, then B. If B, then C.",
        ),
        (ALONE, "Here is the rewritten text:\n\nDucks swim.", "Ducks swim."),
        (ALONE, 'Ducks say "quack"', 'Ducks say "quack"'),
        (ask_for_arguments("A."), 'My answer.\n\n```json\n{"support":\n\n  []}\n```', '{"support": []}'),
        (ask_for_verdict("A."), "Well.\n\nThat is **false**.", "false"),
    ],
)
def test_an_answer_is_found_among_thoughts_and_preambles(endpoint, request_, text, line):
    endpoint.before = lambda: endpoint.saying(text)
    assert complete(endpoint.url, [request_]) == [[line]]


@pytest.mark.parametrize(
    ("text", "finish", "cause"),
    [
        ("If A, then", "length", "cut off"),
        ("<think>Hm.\n\nIf A, then B.\n\nSo", "length", "cut off.*--endpoint-fields"),
        (None, "stop", "empty"),
        ("", "content_filter", "filtered"),
        ("I'm sorry, I can't help with that. If you need more, then ask.", "stop", "not in the form.*can't help"),
    ],
)
def test_a_server_that_gives_nothing_usable_ends_the_run_and_is_asked_again(endpoint, text, finish, cause):
    endpoint.before = lambda: endpoint.saying(text, finish)
    with pytest.raises(ModelError, match=f"no usable answer: .*{cause}"):
        complete(endpoint.url)
    endpoint.before = lambda: None
    assert complete(endpoint.url)[0][0].startswith("If a thing")


def test_one_filtered_relation_is_skipped_and_the_next_run_judges_it(endpoint, arguments, tmp_path):
    def rows():
        result = CliRunner().invoke(main, arguments("-", "--to=table"), catch_exceptions=False)
        return [row for row in map(json.loads, result.stdout.splitlines()) if row["status"] == "skipped"], result.stderr

    endpoint.refuses = "New parks would make the town richer.\nSo"
    [row], message = rows()
    assert "richer" in str(row) and "1 skipped: the endpoint gave no usable answer: the server filtered" in message
    assert sum(endpoint.refuses in prompt for prompt, _ in endpoint.calls) == 1
    endpoint.refuses = None
    assert rows()[0] == []


def test_fields_that_a_server_refuses_are_dropped_and_the_users_own_are_sent(endpoint):
    def strict():
        refused = [name for name in ("temperature", "max_tokens") if name in endpoint.bodies[-1]]
        return refused and (400, f'{{"error": "Unsupported parameter: {refused[0]}"}}')

    endpoint.before = strict
    assert complete(endpoint.url, endpoint_fields={"thinking": {"type": "disabled"}, "seed": 5})[0]
    sent = endpoint.bodies[-1]
    assert (sent["thinking"], sent["max_completion_tokens"], sent["seed"]) == ({"type": "disabled"}, 1024, 5)
    with pytest.raises(ArgreconError, match="takes a JSON object"):
        complete(endpoint.url, endpoint_fields="[1]")


def test_a_rate_limit_is_waited_out_but_not_for_ever(endpoint, monkeypatch):
    monkeypatch.setattr(module, "PAUSE", 0.01)
    replies = [None, *[(429, "{}")] * 30]
    endpoint.before = replies.pop
    assert complete(endpoint.url)[0] and not replies
    monkeypatch.setattr(module, "PATIENCE", 0.1)
    endpoint.before = lambda: (429, "{}")
    with pytest.raises(ModelError, match="429.*run again later"):
        complete(endpoint.url, REQUESTS[1:2])


def test_a_prompt_beyond_the_servers_context_is_too_long(endpoint):
    endpoint.before = lambda: (400, '{"error": "the request exceeds the available context size"}')
    with pytest.raises(TooLongError):
        complete(endpoint.url)
