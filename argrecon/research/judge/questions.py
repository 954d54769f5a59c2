"""Turns maps and public corpora into labelled questions for the judge."""

import random
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from pathlib import Path
from typing import Any

import networkx as nx

from argrecon.language.posing import set_aside
from argrecon.language.rules import Rule, parse_rule
from argrecon.language.words import negate
from argrecon.logic.wording import as_sentence
from argrecon.neural.tasks import Answer, Question, Task, ask_if_believable
from argrecon.research.corpora.maps import Edge, Text
from argrecon.research.corpora.rows import read_rows

Answered = tuple[Question, Answer]
Weighted = tuple[float, Question, Answer]  # with the chance that it is trained on

YES, NEITHER, NO = Answer(1, 0, 0), Answer(0, 1, 0), Answer(0, 0, 1)
SAYS = {"support": YES, "attack": NO, "none": NEITHER}
DENIES = {"support": NO, "attack": YES}
PUBLIC_PAIRS = ("ArgKP", "Perspectrum", "IBMClaimStance", "ExplaGraphs")


def draw(weighted: Iterator[Weighted], rng: random.Random) -> list[Answered]:
    return [(question, answer) for chance, question, answer in weighted if rng.random() < chance]


def believed(plausibility: float) -> Answer:
    return Answer(plausibility, 0, 1 - plausibility)


def bearing(relation: str, plausibility: float) -> Answer:
    """A poor argument is half-way to no argument."""
    doubt = max(0.0, 0.5 - plausibility)
    return Answer(1 - doubt, doubt, 0) if relation == "support" else Answer(0, doubt, 1 - doubt)


def about_rules(edge: Edge, neighbours: Sequence[Edge], rng: random.Random) -> Iterator[Weighted]:
    """Ask about an edge's rule, about its opposite, and about a rule of the same topic put in its place."""
    rules = _rules(edge)
    first, last = rules[0], rules[-1]
    opposite = Rule(last.condition, edge.opposite_result or negate(last.result))
    yield 0.3, Question(Task.MEETS, edge.premise, first.condition), YES
    yield 0.06, Question(Task.MEETS, edge.premise, negate(first.condition)), NO
    yield 0.03, Question(Task.MEETS, edge.premise, last.result), NEITHER
    yield 0.35, Question(Task.GIVES, last.result, edge.claim), SAYS[edge.relation]
    yield 0.35, Question(Task.GIVES, opposite.result, edge.claim), DENIES[edge.relation]
    yield 0.06, Question(Task.GIVES, first.condition, edge.claim), NEITHER
    yield 0.04, Question(Task.JOINTLY, " ".join([edge.premise, *edge.rules]), edge.claim), SAYS[edge.relation]
    yield 0.12, Question(Task.ENTAILS, edge.premise, edge.claim), NEITHER
    if len(rules) > 1:
        yield 0.5, Question(Task.MEETS, as_sentence(first.result), rules[1].condition), YES
    else:
        yield 0.4 if edge.plausibility >= 0.5 else 1, ask_if_believable(str(last)), believed(edge.plausibility)
    if edge.plausibility >= 0.6:
        yield 0.2, ask_if_believable(str(opposite)), believed(0.05)
    if others := [other for other in neighbours if other.premise != edge.premise]:
        other = rng.choice(others)
        yield 0.25, Question(Task.MEETS, edge.premise, _rules(other)[0].condition), NEITHER
        if edge.claim not in (other.claim, other.premise) and not other.undercut:
            yield 0.3, Question(Task.GIVES, _rules(other)[-1].result, edge.claim), NEITHER


def about_text(text: Text, stranger: Text, rng: random.Random) -> Iterator[Weighted]:
    """Ask which units of a text bear on which, as written and posed, and about its rules."""

    def written(units: list[int]) -> str:
        return " ".join(text.units[unit]["text"] for unit in units)

    edges = [text.posed(edge, resolved=rng.random() < 0.75) for edge in text.edges]
    for edge, posed in zip(text.edges, edges, strict=True):
        yield from about_rules(posed, edges, rng)
        premise, answer = written(edge["sources"]), bearing(posed.relation, posed.plausibility)
        if posed.undercut:
            attacked = text.edges[edge["target"]]
            claim = posed.claim
            yield 0.4, Question(Task.BEARS, premise, claim), answer
            yield 0.9, Question(Task.BEARS, premise, written(attacked["sources"])), answer
            yield 0.1, Question(Task.GIVES, negate(text.wording(attacked["sources"], True)), claim), NEITHER
        else:
            claim, target = written([edge["target"]]), text.units[edge["target"]]
            yield 0.8, Question(Task.BEARS, premise, claim), answer
            yield 0.2, Question(Task.BEARS, posed.premise, posed.claim), answer
            if "opposite" in target:
                yield 0.25, Question(Task.BEARS, posed.premise, target["opposite"]), DENIES[posed.relation]
            if posed.relation == "support":
                yield 0.08, Question(Task.BEARS, claim, premise), Answer(0.3, 0.7, 0)
                for onward in (other for other in text.edges if other["sources"] == [edge["target"]]):
                    yield 0.25, Question(Task.BEARS, premise, text.sufficiency_of(onward, True)), answer
        yield 0.12, Question(Task.BEARS, rng.choice(stranger.units)["text"], claim), NEITHER
    for first, second in text.unrelated:
        yield 0.75, Question(Task.BEARS, written([first]), written([second])), NEITHER
    for at, unit in enumerate(text.units):
        alone = text.wording([at], resolved=True)
        if "alone" in unit:
            yield 0.04, Question(Task.ENTAILS, alone, set_aside(unit["text"])), YES
        if "opposite" in unit:
            yield 0.15, Question(Task.ENTAILS, unit["opposite"], alone), NO


def about_loose_pairs(text: Text) -> Iterator[Weighted]:
    """Ask about pairs of units where no path of edges leads from the first to the second."""
    paths: nx.DiGraph[int] = nx.DiGraph()
    paths.add_nodes_from(range(len(text.units)))
    for edge in text.edges:
        ends = text.edges[edge["target"]]["sources"] if edge["relation"] == "undercut" else [edge["target"]]
        paths.add_edges_from(product(edge["sources"], ends), relation=edge["relation"])
    for first, second in permutations(paths, 2):
        answers_an_attack = paths.get_edge_data(second, first, {}).get("relation", "support") != "support"
        if not nx.has_path(paths, first, second) and not answers_an_attack:
            yield 0.1, Question(Task.BEARS, text.units[first]["text"], text.units[second]["text"]), NEITHER


def about_edges(edges: Sequence[Edge], rng: random.Random) -> Iterator[Weighted]:
    """Ask about edges that come with no text around them."""
    topics: dict[str, list[Edge]] = {}
    for edge in edges:
        topics.setdefault(edge.topic, []).append(edge)
    for edge in edges:
        if edge.rules:
            yield from about_rules(edge, [other for other in topics[edge.topic] if other.rules], rng)
        if edge.plausibility >= 0.5:
            yield 0.5 if edge.rules else 1, Question(Task.BEARS, edge.premise, edge.claim), SAYS[edge.relation]


def about_public_data(data: Path, rng: random.Random) -> Iterator[Weighted]:
    for row in read_rows(data / "relations" / "train.jsonl"):
        if row["source"] in PUBLIC_PAIRS and len(row["premise"]) < 200:
            chance = 0.04 if row["relation"] == "none" else 0.2
            yield chance, Question(Task.BEARS, row["premise"], row["claim"]), SAYS[row["relation"]]
    for name in ("arct-train.jsonl", "arct-negated-train.jsonl"):
        for row in read_rows(data / "warrants" / name):
            chance = float(rng.random() < 0.55)  # the two warrants teach only as a pair
            for warrant, answer in (row["warrant"], YES), (row["alternative_warrant"], NO):
                yield chance, _jointly(row["premise"], warrant, row["claim"]), answer
    for row in read_rows(data / "warrants" / "entailmentbank-train.jsonl"):
        yield 0.04, _jointly(row["premise"], row["warrant"], row["claim"]), YES
        yield 0.04, Question(Task.ENTAILS, f"{row['premise']}. {row['warrant']}.", row["claim"]), YES


def about_statements(rows: Sequence[dict[str, Any]], rng: random.Random) -> Iterator[Weighted]:
    """Ask about implicit premises that are plain statements and not rules."""
    for row in rows:
        premise, claim, says = row["premise"], row["claim"], SAYS[row["relation"]]
        stray = rng.choice(rows)
        yield 0.4, _jointly(premise, row["statement"], claim), says
        yield 0.4, _jointly(premise, row["opposite"], claim), DENIES[row["relation"]]
        yield 0.7, _jointly(premise, " ".join(row["chain"][: rng.randint(2, 5)]), claim), says
        yield 0.25, _jointly(premise, rng.choice([stray["statement"], row["absurd"]]), claim), NEITHER
        yield 0.08, _jointly(stray["premise"], row["statement"], claim), NEITHER
        yield 0.25, Question(Task.ENTAILS, as_sentence(row["statement"]), set_aside(claim)), NEITHER
        yield 0.4, ask_if_believable(rng.choice([row["statement"], row["chain"][0]])), believed(0.8)
        yield 0.3, ask_if_believable(row["absurd"]), believed(0.02)


def about_proposals(rows: Sequence[dict[str, Any]]) -> Iterator[Weighted]:
    """Ask about rules that the generator wrote, which have faults that no written rule has."""
    for row in rows:
        if rule := parse_rule(row["rule"]):
            gives = {"relation": SAYS[row["relation"]], "opposite": DENIES[row["relation"]], "neither": NEITHER}
            granted = NEITHER if row["plausibility"] is None else believed(row["plausibility"])
            yield 1, Question(Task.MEETS, row["premise"], rule.condition), YES if row["meets"] else NEITHER
            yield 1, Question(Task.GIVES, rule.result, row["claim"]), gives[row["gives"]]
            yield 1, ask_if_believable(row["rule"]), granted


def _jointly(premise: str, warrant: str, claim: str) -> Question:
    return Question(Task.JOINTLY, f"{set_aside(premise)} {as_sentence(warrant)}", set_aside(claim))


def _rules(edge: Edge) -> list[Rule]:
    return [rule for text in edge.rules if (rule := parse_rule(text))]
