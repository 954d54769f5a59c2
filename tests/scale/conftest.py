"""Small random models, and a mock of an endpoint, so that whole runs take seconds."""

import io
import json
import socket
import string
import sys
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from argrecon.neural.runtimes.int8.graph import GraphWriter

SIZES = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
LABELS = {0: "contradiction", 1: "neutral", 2: "entailment"}
PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *string.ascii_lowercase, *(f"##{c}" for c in string.ascii_lowercase)]


def save(folder, model):
    """Give the model a tokenizer that spells each word."""
    tokenizer = Tokenizer(models.WordPiece({piece: at for at, piece in enumerate(PIECES)}, unk_token="[UNK]"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    wrapped = transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]", eos_token="[SEP]")
    wrapped.save_pretrained(folder)
    model.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """The folder of each small model."""
    torch.manual_seed(0)
    root, sizes = tmp_path_factory.mktemp("tiny"), {**SIZES, "vocab_size": len(PIECES), "initializer_range": 0.3}
    v3 = {"relative_attention": True, "share_att_key": True, "position_biased_input": False, "position_buckets": 256}
    deberta = transformers.DebertaV2Config(
        **sizes, **v3, pos_att_type=["p2c", "c2p"], norm_rel_ebd="layer_norm", pooler_hidden_size=32, id2label=LABELS
    )
    bert = transformers.BertConfig(**sizes, max_position_embeddings=200, id2label=LABELS)
    llama = transformers.LlamaConfig(**sizes, max_position_embeddings=1000)
    folders = {
        "judge": save(root / "judge", transformers.DebertaV2ForSequenceClassification(deberta)),
        "short judge": save(root / "short", transformers.BertForSequenceClassification(bert)),
        "generator": save(root / "generator", transformers.LlamaForCausalLM(llama)),
        "embedder": save(root / "embedder", transformers.BertModel(bert)),
    }
    (root / "embedder" / "model.safetensors").unlink()
    (root / "embedder" / "onnx").mkdir()
    graph = GraphWriter(io.BytesIO())
    table = torch.randn(len(PIECES), 32).numpy()
    graph.output("states", graph.Gather(table, graph.input("input_ids", np.int64)))
    (root / "embedder" / "onnx" / "model.onnx").write_bytes(graph.serialised())
    return folders


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    return tmp_path_factory.mktemp("prepared")


@pytest.fixture(autouse=True)
def cache(tmp_path, prepared, monkeypatch):
    """Each test starts with no answers, but with the models that earlier ones prepared."""
    folder = tmp_path / "cache"
    folder.mkdir()
    (folder / "models").symlink_to(prepared)
    monkeypatch.setenv("ARGRECON_CACHE", str(folder))
    monkeypatch.delenv("ARGRECON_API_KEY", raising=False)
    return folder


class Endpoint(ThreadingHTTPServer):
    """Answers each prompt with a rule of its own. ``before`` may give a status and a body to send instead.

    A prompt with the words ``refuses`` is filtered.
    """

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.calls, self.headers, self.bodies, self.before, self.refuses = [], [], [], lambda: None, None

    def handle_error(self, request, address):
        """A client that is killed hangs up."""

    @staticmethod
    def saying(text, finish="stop"):
        return 200, json.dumps({"choices": [{"message": {"content": text}, "finish_reason": finish}]})


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.headers.append({name.lower(): value for name, value in self.headers.items()})
        self.server.bodies.append(body)
        if not (reply := self.server.before()):
            prompt = body["messages"][-1]["content"]
            self.server.calls.append((prompt, body["seed"]))
            word = ["safe", "cheap", "popular"][(zlib.crc32(prompt.encode()) + body["seed"]) % 3]
            reply = self.server.saying(f"If a thing is {word}, then towns want it.")
            if self.server.refuses and self.server.refuses in prompt:
                reply = self.server.saying("", "content_filter")
        self.send_response(reply[0])
        for header in {"Content-Type": "application/json", "Retry-After-Ms": "1", "Location": "/moved"}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(reply[1].encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def endpoint():
    with Endpoint() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture
def settings(tiny, endpoint):
    return {"judge": tiny["judge"], "embedder": tiny["embedder"], "generator": "mock", "endpoint": endpoint.url}


@pytest.fixture
def corpus(tmp_path):
    """Eight files of three relations."""
    folder = tmp_path / "corpus"
    folder.mkdir()
    for place, thing in product(["town", "city"], ["parks", "buses", "schools", "libraries"]):
        reasons = [f"New {thing} would make the {place} {better}." for better in ("calmer", "richer", "greener")]
        lines = [f"The {place} should pay for more {thing}.", *(f"  + {reason}" for reason in reasons)]
        (folder / f"{place}-{thing}.argdown").write_text("\n".join(lines) + "\n")
    return folder


@pytest.fixture
def arguments(corpus, settings):
    """The arguments that enrich the corpus into a folder or file."""
    options = [f"--{name}={value}" for name, value in settings.items()]
    return lambda output, *more: ["enrich", str(corpus), "-o", str(output), *options, *more]


@pytest.fixture
def program():
    return str(Path(sys.executable).with_name("argrecon"))


@pytest.fixture
def contents():
    return lambda folder: {file.name: file.read_bytes() for file in folder.iterdir()}
