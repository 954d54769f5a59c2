"""Random edits, in each format, each followed by the command that made the file or by enriching it in place."""

import random

import networkx as nx
import pytest

import argrecon
from argrecon.model import Kind, implicit_premises, relations

WORDS = ("fog", "radar", "strike")  # each is in the premise of one relation


class Person:
    """Edits the relation of one word, and remembers what must hold of it from then on."""

    def __init__(self, ferry, word):
        self.ferry, self.word = ferry, word
        self.rule = self.score = self.most = None
        self.deleted = self.is_stale = False
        self.kind = Kind.ATTACK if word == "radar" else Kind.SUPPORT

    def reword_rule(self, graph):
        for data in self.ferry.assumed(graph, self.word):
            data["text"] = self.rule = f"{data['text']} Truly."
            self.is_stale = True

    def reword_premise(self, graph):
        self.ferry.statement(graph, self.word)["text"] += " It is so."
        self.is_stale, self.most = True, None

    def score_rule(self, graph):
        for data in self.ferry.assumed(graph, self.word):
            data["implicit"]["plausibility"] = self.score = 0.125
            self.rule = data["text"]

    def delete(self, graph):
        if self.ferry.assumed(graph, self.word):
            self.most = self.ferry.record(graph, self.word)["plausibility"]
            self.ferry.delete(graph, self.word)
            self.deleted = self.is_stale = True

    def flip(self, graph):
        self.kind = Kind.SUPPORT if self.kind == Kind.ATTACK else Kind.ATTACK
        graph.nodes[self.ferry.relation(graph, self.word)]["kind"] = self.kind
        self.is_stale, self.most = True, None

    def rename(self, graph):
        relation = self.ferry.relation(graph, self.word)
        nx.relabel_nodes(graph, {relation: f"{relation}x"}, copy=False)

    def reword_rule_and_strip_our_keys(self, graph):
        if not self.deleted and self.score is None:
            self.reword_rule(graph)
            del graph.nodes[self.ferry.relation(graph, self.word)]["reconstruction"]
            self.is_stale = False

    def check_before_enriching(self, graph):
        record = graph.nodes[self.ferry.relation(graph, self.word)].get("reconstruction", {})
        assert (record.get("status") == "stale") == self.is_stale
        assert not (self.is_stale and record.keys() & {"proof", "plausibility"})
        self.is_stale = False

    def check(self, graph):
        relation, record = self.ferry.relation(graph, self.word), self.ferry.record(graph, self.word)
        assumed = [graph.nodes[node] for node in implicit_premises(graph, relation)]
        assert (graph.nodes[relation]["kind"], len(assumed)) == (self.kind, not self.deleted)
        assert record["status"] == ("open" if self.deleted else "bridged")
        assert record["plausibility"] <= (self.most or 1)
        for data in assumed:
            assert data["text"] == (self.rule or data["text"]) == record["proof"]["sentences"][0]["text"]
            assert data["implicit"]["plausibility"] == (self.score or data["implicit"]["plausibility"])


EDITS = [name for name in vars(Person) if not name.startswith(("_", "check"))]


@pytest.mark.parametrize("seed", range(4))
def test_edits_last_and_never_mislead(cli, ferry, format, seed):
    rng = random.Random(f"{format} {seed}")
    people = [Person(ferry, word) for word in WORDS]
    cli(f"enrich in/ferry.argdown -o map --to {format}")
    for _ in range(8):
        for person in rng.sample(people, rng.randint(1, 2)):
            ferry.edit("map", getattr(person, rng.choice(EDITS)))
        graph = argrecon.read("map")
        for person in people:
            person.check_before_enriching(graph)
        cli(f"enrich {rng.choice(['in/ferry.argdown', 'map'])} -o map --to {format}")
        graph = argrecon.read("map")
        assert len(list(relations(graph))) == len(people)
        for person in people:
            person.check(graph)
