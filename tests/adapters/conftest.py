import io
import json
import random
from pathlib import Path

import networkx as nx
import pytest

import argrecon
from argrecon.model import Kind, Report, relations

SIGNS = r"""<b> </edu> ]]> &amp; & " ' \ \n {x} [1] ["a"] [implicit] =1+1 -2 @x '=y , ; | # // %41 : @id é 語 😀"""
HOSTILE = [*SIGNS.split(), "[implicit, unproved]", "Default Inference", "null", "a\nb", "a\tb", "a\u2028b", "plain"]


class Maps:
    """Short ways to make, write and read maps."""

    @staticmethod
    def dumps(graph, format, report=None):
        file = io.BytesIO()
        argrecon.write(graph, file, format, report=report or Report())
        return file.getvalue()

    @staticmethod
    def loads(data, format=None, report=None):
        """Read bytes, text, or a value as JSON."""
        data = data if isinstance(data, bytes | str) else json.dumps(data)
        file = io.BytesIO(data) if isinstance(data, bytes) else io.StringIO(data)
        return argrecon.read(file, format, report=report or Report())

    @classmethod
    def through(cls, graph, format, report=None):
        """Write a map and read it again, leaving the format to be recognised."""
        return cls.loads(cls.dumps(graph, format, report), report=report)

    @staticmethod
    def whole(graph):
        """Everything about a map, in a form that compares and prints well."""
        return graph.graph, list(graph.nodes(data=True)), dict(graph.edges.items())

    @staticmethod
    def enrich(graph, text="If so, then so."):
        """Annotate every relation as the engine does."""
        for relation in list(relations(graph)):
            sentence = {"id": "p1", "role": "implicit", "text": text, "formula": "a → ¬b"}
            proof = {"outcome": "entailment", "sentences": [sentence], "links": [], "core": ["p1"]}
            result = {"status": "bridged", "verdict": "entailment", "method": "default", "plausibility": 0.75}
            graph.nodes[relation]["reconstruction"] = result | {"proof": proof, "assumed": [text, text]}
            for step, proved in ((1, True), (2, False)):
                mark = {
                    "origin": "generated",
                    "proved": proved,
                    "plausibility": 1e-05,
                    "step": step,
                    "generator": "o/m",
                }
                graph.add_node(f"{relation}-implicit-{step}", kind=Kind.STATEMENT, text=text, implicit=mark)
                graph.add_edge(f"{relation}-implicit-{step}", relation)
        return graph

    @classmethod
    def random(cls, seed, *, tidy=False):
        """A map with hostile ids and texts. Unless it is tidy, it has every kind of node, and edges anywhere."""
        rng = random.Random(seed)

        def text():
            return " ".join(rng.choices(HOSTILE, k=rng.randint(1, 4))) + ("" if tidy else rng.choice(["", " ", "\r\n"]))

        graph = nx.DiGraph(id=text(), topic=text())
        stated = [f"{text()}{number}" for number in range(rng.randint(2, 6))]
        graph.add_nodes_from((node, {"kind": Kind.STATEMENT, "text": text()}) for node in stated)
        if rng.random() < 0.4:
            graph.nodes[stated[0]].update(base_score=rng.random(), strength=1)
        for number in range(rng.randint(1, 6)):
            target = rng.choice(list(graph))
            kinds = [Kind.SUPPORT, Kind.ATTACK] if tidy else [kind for kind in Kind if kind != Kind.STATEMENT]
            graph.add_node(node := f"{number}{text()}r", kind=(kind := rng.choice(kinds)))
            if kind == Kind.LOCUTION or (not tidy and kind != Kind.UNDECIDED and rng.random() < 0.3):
                graph.nodes[node]["text"] = f"{text()}!"
            graph.add_edges_from(
                [*((premise, node) for premise in rng.sample(stated, rng.randint(1, 2))), (node, target)]
            )
        for _ in range(0 if tidy else rng.randint(0, 3)):
            graph.add_edge(*rng.choices(list(graph), k=2), weight=1)
        return cls.enrich(graph, text()) if rng.random() < 0.5 else graph


@pytest.fixture(scope="session")
def maps():
    return Maps


@pytest.fixture(scope="session")
def recycling_xml():
    """A Microtext with a joint, a restatement, an example, an undercut, linked premises and an implicit unit."""
    return (Path(__file__).parent / "recycling.xml").read_bytes()


@pytest.fixture
def recycling(recycling_xml):
    return Maps.loads(recycling_xml)


@pytest.fixture
def enriched(recycling):
    recycling.nodes["a1"].update(base_score=0.5, strength=0.625)
    return Maps.enrich(recycling)


@pytest.fixture(scope="session")
def real_files(shared_data):
    """Return the valid real files in some folders of formats/, less the one large one."""
    left_out = ("araucaria-all-merged.json", "tutorial-extra-layers.raw-newlines.json")

    def find(*folders):
        files = (file for folder in folders for file in sorted((shared_data / "formats" / folder).glob("*.*")))
        return [file for file in files if file.name not in left_out]

    return find


@pytest.fixture(scope="session")
def microtexts(shared_data):
    files = sorted((shared_data / "microtexts").glob("*/*.xml"))
    assert len(files) == 231
    return files
