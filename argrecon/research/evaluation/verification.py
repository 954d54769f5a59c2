"""Measures claim verification beside its baselines, without evidence and with it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from argrecon.neural.tasks import ask_for_verdict
from argrecon.research.corpora.claims import (
    TARGETS,
    Labelled,
    averitec,
    everyday_claims,
    hard_claims,
    labelled,
    prose_claims,
    public,
)
from argrecon.research.statistics import bootstrap, share, table
from argrecon.strength.verdict import THIRDS, Thresholds, verdict
from argrecon.verification.models import scorers_for, untuned_generator
from argrecon.verification.settings import VerifySettings
from argrecon.verification.verifier import CLAIM, Verifier

COLUMNS = ["Balanced accuracy", "True against false", "Committed", "Right when committed"]


def evaluate_verification(data: Path, settings: VerifySettings, *, dev: bool) -> Iterator[str]:
    """Yield a table at a time. With ``dev``, no test claim is read."""
    name, part = ("validation-near", "validation") if dev else ("test", "test")
    yield _beside_baselines(f"{name}.jsonl", labelled(public(data, name)), settings)
    sets = {"AVeriTeC with evidence": labelled(averitec(data, part), evidence=True)}
    if dev:
        sets |= {"prose with evidence": prose_claims("validation"), "everyday claims": everyday_claims()}
        sets |= hard_claims(data)
        del sets[name]
    else:
        sets["AVeriTeC without evidence"] = labelled(averitec(data, part))
    rows = [
        [f"{name} ({len(claims)})", *figures(_strengths(claims, settings), claims)] for name, claims in sets.items()
    ]
    yield table(["Default settings", *COLUMNS], rows)


def figures(strengths: Sequence[float], claims: Sequence[Labelled], thresholds: Thresholds = THIRDS) -> list[object]:
    """Return the ``COLUMNS``. True against false goes by the side of 0.5 alone, and a tie counts half."""
    labels = np.array([label for _, label in claims])
    said = np.array([verdict(strength, thresholds) for strength in strengths])
    right, committed = said == labels, said != "uncertain"
    leaning = np.sign(np.array(strengths) - 0.5) * np.where(labels == "true", 1, -1)
    recalls = [right[labels == label].tolist() for label in sorted(set(labels))]
    precision = share(right[committed].tolist()) if committed.sum() > 1 else "none"
    return [
        bootstrap(lambda *hits: np.mean([part.mean() for part in hits]), *recalls),
        share(((leaning[labels != "uncertain"] + 1) / 2).tolist()),
        share(committed.tolist()),
        f"{precision}, {right[committed].sum()} of {committed.sum()}",
    ]


def _beside_baselines(name: str, claims: list[Labelled], settings: VerifySettings) -> str:
    trained, fitted = _strengths(claims, settings), scorers_for(settings).fitted
    rows = [
        ["trained scores (default)", *figures(trained, claims)],
        ["trained scores, 0.4 and 0.6", *figures(trained, claims, Thresholds(0.4, 0.6))],
        [f"trained scores, fitted {fitted.low:.3f} and {fitted.high:.3f}", *figures(trained, claims, fitted)],
    ]
    for scores in ("constant", "prompted"):
        rows.append([f"{scores} scores", *figures(_strengths(claims, replace(settings, scores=scores)), claims)])
    rows.append(["direct prediction", *figures(_predicted(claims, settings), claims)])
    return table([f"{name} ({len(claims)})", *COLUMNS], rows)


def _strengths(claims: Sequence[Labelled], settings: VerifySettings) -> list[float]:
    return [graph.nodes[CLAIM]["strength"] for graph in Verifier(settings)([claim for claim, _ in claims])]


def _predicted(claims: Sequence[Labelled], settings: VerifySettings) -> list[float]:
    """Ask the generator for the label itself. An answer that has none counts as uncertain."""
    answers = untuned_generator(settings).complete([ask_for_verdict(claim.text) for claim, _ in claims])
    found = (re.search("|".join(TARGETS), " ".join(answer).lower()) for answer in answers)
    return [TARGETS[match[0]] if match else 0.5 for match in found]
