"""The measures of a method's quality. Each takes a system and yields named figures."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from argrecon.language.rules import parse_rule
from argrecon.language.words import negate
from argrecon.reconstruct.steps import Result, Step
from argrecon.research.corpora.pairs import RELATION_OF, Row, as_step, microtexts, pairs, warrants
from argrecon.research.evaluation.systems import System
from argrecon.research.statistics import Figure, auc, share, share_higher

Figures = Iterator[tuple[str, Figure | None]]
SUPPLIED_STEPS = 4
_FLIPPED = {"support": "attack", "attack": "support"}


def on_pairs(system: System, data: Path, *, dev: bool) -> Figures:
    rows = pairs(data, dev=dev)
    supplied = [as_step(row, given=row["chain"][:SUPPLIED_STEPS]) for row in rows]
    yield "Pairs, supplied premises, label hidden: accuracy", _accuracy(system(supplied), rows)
    yield "Pairs, no label and no supplied premises: accuracy", _accuracy(system([as_step(row) for row in rows]), rows)
    related = [as_step(row, RELATION_OF[row["label"]]) for row in rows if row["label"] in RELATION_OF]
    real, flipped = _plausibilities(system(related)), _plausibilities(system(_flip(related)))
    yield "Related pairs: support against attack", share_higher(real, flipped)
    yield "Related pairs: AUC of plausibility against the flipped edge", auc(real, flipped)
    rng = random.Random(0)
    strays = [_with_premise_of(step, rng.choice([s for s in related if s.topic != step.topic])) for step in related]
    yield "Related pairs: the same against a premise of another topic", auc(real, _plausibilities(system(strays)))


def on_microtexts(system: System, data: Path) -> Figures:
    yield "part1-en: bridged or explicit", _share_with(system(microtexts(data)), "bridged", "explicit")


def on_flipped_microtexts(system: System, data: Path) -> Figures:
    steps = microtexts(data)
    yield (
        "part1-en: AUC against the flipped edge",
        auc(_plausibilities(system(steps)), _plausibilities(system(_flip(steps)))),
    )


def on_rules(system: System, data: Path) -> Figures:
    rows = warrants(data, "rules-dev")
    good = [row for row in rows if row["plausibility"] >= 0.5]
    bad = [row for row in rows if row["plausibility"] < 0.5]

    def judged(rows: Sequence[Row], rules: Sequence[str]) -> list[Result]:
        return system([as_step(row, row["relation"], [rule]) for row, rule in zip(rows, rules, strict=True)])

    own, poor = judged(good, [row["rule"] for row in good]), judged(bad, [row["rule"] for row in bad])
    scores = [[p for result in some if (p := result.assumptions[0].plausibility) is not None] for some in (own, poor)]
    yield "rules-dev: AUC of a rule's plausibility, good against bad", auc(*scores) if all(scores) else None
    rng = random.Random(0)
    absurd = judged(good, [rng.choice([row["rule"] for row in bad if row["plausibility"] <= 0.1]) for _ in good])
    yield (
        "rules-dev: an absurd rule lowers the row's plausibility",
        share_higher(_plausibilities(own), _plausibilities(absurd)),
    )
    yield "rules-dev: the own rule is accepted", _share_with(own, "bridged")
    others = [rng.choice([r["rule"] for r in rows if r["topic"] == row["topic"] and r is not row]) for row in good]
    yield "rules-dev: another rule of the topic is accepted", _share_with(judged(good, others), "bridged")
    negated = [str(rule._replace(result=negate(rule.result))) for row in good if (rule := parse_rule(row["rule"]))]
    yield "rules-dev: the own rule with its result negated is accepted", _share_with(judged(good, negated), "bridged")


def on_arct(system: System, data: Path) -> Figures:
    rows = warrants(data, "arct-dev", "arct-negated-dev")
    right, wrong = (
        _plausibilities(system([as_step(row, "support", [row[key]]) for row in rows]))
        for key in ("warrant", "alternative_warrant")
    )
    yield "ARCT dev with its mirrors: the right warrant of two", share_higher(right, wrong)


def _flip(steps: list[Step]) -> list[Step]:
    return [replace(step, relation=_FLIPPED[step.sides[0]]) for step in steps]


def _with_premise_of(step: Step, other: Step) -> Step:
    return replace(step, premises=other.premises)


def _plausibilities(results: list[Result]) -> list[float]:
    return [result.reconstruction["plausibility"] for result in results]


def _accuracy(results: list[Result], rows: list[Row]) -> Figure:
    return share([result.reconstruction["verdict"] == row["label"] for result, row in zip(results, rows, strict=True)])


def _share_with(results: list[Result], *statuses: str) -> Figure:
    return share([result.reconstruction["status"] in statuses for result in results])
