import io
import json
import os
import random
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import networkx as nx
import pytest

import argrecon
from argrecon.model import ANNOTATIONS, RELATIONS, Kind, Report, relations
from argrecon.model.staleness import record

PEERS = Path(__file__).parents[2] / "peers"

MARKUP = r"""
    [a] <b> [c]: <d>: {e} {f: ] > } # #tag #(g #implicit @[h] @<i> * ** _ __ j_k *l* \ \\ \[ // /* */ <!-- -->
    === ---- -- - + >< -> (1) 1. .->. :+1: a.b.c :x: http://m.org/n_o:80 , , ' " & ! % @include(p) é 語 😀
"""
HOSTILE = [*MARKUP.split(), "constructor", "Untitled 1", "no", "null", "\x85", "\x00", "a\ufeff.", "plain", "words"]


class Argdown:
    """Short ways to read, write, change and compare maps."""

    @staticmethod
    def loads(text, report=None):
        data = text if isinstance(text, bytes) else text.encode()
        return argrecon.read(io.BytesIO(data), "argdown", report=report or Report())

    @staticmethod
    def dumps(graph, lost=()):
        """Write a map, and check that exactly the expected losses are reported."""
        file, report = io.BytesIO(), Report()
        argrecon.write(graph, file, "argdown", report=report)
        assert lost is None or set(+report.lost) == set(lost)
        return file.getvalue().decode()

    @staticmethod
    def relations(graph):
        """Each relation as (premises, kind, targets), by text. A relation among the targets is nested."""

        def describe(node):
            data = graph.nodes[node]
            if data["kind"] not in RELATIONS:
                return data["text"]
            sources = [other for other in graph.pred[node] if graph.nodes[other]["kind"] not in RELATIONS]
            return (*map(describe, sources), str(data["kind"]), *map(describe, graph[node]))

        return [describe(node) for node in relations(graph)]

    @staticmethod
    def meaning(graph):
        """What must survive, whatever the ids and the order."""
        labelled = nx.DiGraph(graph.edges)
        for node, data in graph.nodes(data=True):
            kept = {key: data.get(key) for key in ("kind", "symmetric", *ANNOTATIONS)}
            labelled.add_node(node, label=json.dumps([kept, data.get("text", "")], sort_keys=True))
            if data.get("symmetric"):
                labelled.add_edges_from((end, start) for start, end in (*graph.in_edges(node), *graph.out_edges(node)))
        labels = dict(labelled.nodes(data="label"))
        for _ in range(3):
            sides = (labelled.pred, labelled.succ)
            labels = {n: hash((labels[n], *(tuple(sorted(labels[m] for m in s[n])) for s in sides))) for n in labels}
        return Counter(labels.values())

    @staticmethod
    def enrich(graph, text="If so, then so."):
        """Annotate every relation as the engine does, in place of any premises generated before."""
        graph.remove_nodes_from([n for n, mark in graph.nodes(data="implicit") if mark and mark["origin"] != "given"])
        for relation in list(relations(graph)):
            proof = {"outcome": "entailment", "sentences": [{"text": text}], "links": []}
            result = {"status": "bridged", "verdict": "entailment", "plausibility": 0.75, "proof": proof}
            mark = {"origin": "generated", "proved": True, "plausibility": 1e-05, "generator": text}
            name = next(name for n in range(1, 99) if (name := f"{relation}-implicit-{n}") not in graph)
            graph.add_node(name, kind=Kind.STATEMENT, text=text, implicit=mark)
            graph.add_edge(name, relation)
            record(graph, relation, result)
        return graph

    @staticmethod
    def hostile_text(rng):
        return "".join(rng.choice(HOSTILE) + rng.choice(["", " "]) for _ in range(rng.randint(1, 5))).strip()

    @classmethod
    def random_map(cls, seed):
        """A map with hostile ids and texts, linked premises, cycles, and relations on relations."""
        rng = random.Random(seed)
        graph = nx.DiGraph(topic=cls.hostile_text(rng))
        for number in range(rng.randint(1, 8)):
            name = rng.choice([f"s{number}", cls.hostile_text(rng)])
            graph.add_node(name, kind=Kind.STATEMENT, text=cls.hostile_text(rng) if rng.random() < 0.9 else "")
            if rng.random() < 0.2:
                graph.nodes[name].update(base_score=rng.random(), strength=rng.choice([0, 1.0]))
            if rng.random() < 0.1:
                graph.nodes[name]["implicit"] = {"origin": "given"}
        for number in range(rng.randint(0, 8)):
            cls.add_relation(graph, rng, f"r{number}")
        return cls.enrich(graph, cls.hostile_text(rng) or "x") if rng.random() < 0.4 else graph

    @classmethod
    def add_relation(cls, graph, rng, name):
        statements = [node for node, kind in graph.nodes(data="kind") if kind == Kind.STATEMENT]
        sources = rng.choices(statements, k=rng.choice([1, 1, 1, 2, 3]))
        targets = rng.choices(rng.choice([statements, statements, list(graph)]), k=rng.choice([1] * 8 + [0, 2]))
        graph.add_node(name, kind=rng.choice([Kind.SUPPORT, Kind.ATTACK]))
        graph.add_edges_from([*((source, name) for source in sources), *((name, target) for target in targets)])
        if rng.random() < 0.15 and (text := cls.hostile_text(rng)):
            graph.nodes[name]["text"] = text
        if graph.nodes[name]["kind"] == Kind.ATTACK and set(targets) <= set(statements) and rng.random() < 0.2:
            graph.nodes[name]["symmetric"] = True

    @classmethod
    def change(cls, graph, rng):
        """Make one change such as a script might."""
        statements = [node for node, kind in graph.nodes(data="kind") if kind == Kind.STATEMENT]
        node, name = rng.choice(statements), f"new {rng.random()}"
        match rng.randrange(6):
            case 0:
                graph.nodes[node]["text"] = cls.hostile_text(rng)
            case 1:
                graph.nodes[node]["strength"] = rng.random()
            case 2:
                graph.add_node(name, kind=Kind.STATEMENT, text=cls.hostile_text(rng))
                graph.add_edges_from((name, relation) for relation in graph[node])
            case 3:
                cls.add_relation(graph, rng, name)
            case 4 if len(statements) > 1:
                graph.remove_node(node)
            case _:
                graph.remove_nodes_from(list(graph[node])[:1])
        unfounded = [r for r in relations(graph) if all(graph.nodes[n]["kind"] in RELATIONS for n in graph.pred[r])]
        graph.remove_nodes_from(unfounded)
        return graph


@pytest.fixture(scope="session")
def argdown():
    return Argdown


@pytest.fixture(scope="session")
def samples(shared_data):
    """The real files that the official parser accepts, each with its model of them."""
    files = sorted((shared_data / "formats" / "argdown").glob("*.argdown"))
    found = [
        (file.read_bytes().decode(), json.loads(file.with_suffix(".expected.json").read_bytes())) for file in files
    ]
    return [(text, expected) for text, expected in found if "errors" not in expected]


@pytest.fixture(scope="session")
def official():
    """Run the official parser on some texts."""
    if not (shutil.which("node") and (PEERS / "node_modules" / "@argdown" / "core").is_dir()):
        reason = "the official Argdown parser needs Node and `npm install --no-package-lock --prefix tests/peers`"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)

    def run(texts, *stages):
        command = ["node", PEERS / "argdown.js", *stages]
        return json.loads(
            subprocess.run(command, input=json.dumps(texts).encode(), capture_output=True, check=True).stdout
        )

    return run


@pytest.fixture(scope="session")
def debate():
    """A map that uses most of the syntax."""
    return (Path(__file__).parent / "debate.argdown").read_text(encoding="utf-8")
