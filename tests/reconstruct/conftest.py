"""Fake models: a sentence is one atom, and the judge knows only what a test tells it."""

import re

import networkx as nx
import numpy as np
import penman
import pytest

from argrecon.neural.models import Models
from argrecon.neural.tasks import Answer, Task
from argrecon.reconstruct.enricher import Enricher
from argrecon.reconstruct.settings import Settings


class Fakes:
    def __init__(self):
        self.amr, self.vectors, self.answers, self.lines, self.requests = {}, {}, [], {}, []

    def parse(self, sentences):
        return [
            penman.decode(self.amr.get(s) or f"(x / {'_'.join(re.findall('[a-z]+', s.lower()))})") for s in sentences
        ]

    def embed(self, texts):
        """Atoms are unlike each other, and sentences are all on one topic."""
        return np.array([self.vectors.get(text, (0, 0, 0, text.endswith("."))) for text in texts])

    def knows(self, task, first, second, yes=0.0, no=0.0):
        self.answers.append((task, first, second, Answer(yes, 1 - yes - no, no)))

    def ask(self, questions):
        return [self._answer(question) for question in questions]

    def _answer(self, question):
        for task, first, second, answer in reversed(self.answers):
            if task == question.task and first in question.first and second in question.second:
                return answer
        return Answer(0.8, 0, 0.2) if question.task == Task.BELIEVABLE else Answer(0.01, 0.98, 0.01)

    def complete(self, requests, count=1):
        self.requests += requests
        return [next((v for k, v in self.lines.items() if k in request.prompt), [])[:count] for request in requests]

    def enrich(self, graph, **settings):
        Enricher(Settings(**settings), Models(self, self, self, self))([graph])
        return graph.nodes["r"]["reconstruction"]


@pytest.fixture
def fakes():
    return Fakes()


@pytest.fixture
def pair():
    def build(premises, kind, claim, *implicit):
        graph = nx.DiGraph()
        for at, text in enumerate([premises] if isinstance(premises, str) else premises):
            graph.add_node(f"p{at}", kind="statement", text=text)
            graph.add_edge(f"p{at}", "r")
        graph.add_node("c", kind="statement", text=claim)
        graph.add_node("r", kind=kind)
        graph.add_edge("r", "c")
        for at, text in enumerate(implicit):
            graph.add_node(f"i{at}", kind="statement", text=text, implicit={"origin": "given"})
            graph.add_edge(f"i{at}", "r")
        return graph

    return build
