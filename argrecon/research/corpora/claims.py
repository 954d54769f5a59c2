"""Labelled claims, and which of them train, validate and test. docs/verifying.md names their sources."""

import hashlib
import random
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from argrecon.language.words import content_words
from argrecon.research.corpora.rows import DATA, read_rows
from argrecon.strength.verdict import Verdict
from argrecon.verification.arguments import SIDES, Reason
from argrecon.verification.claims import Claim, Evidence, claim_of

T = TypeVar("T")
TARGETS = {"false": 0.0, "uncertain": 0.5, "true": 1.0}  # the strength that each label stands for
SCORER_FACTS = 500
MISMATCHED = "mismatched"  # the id of a claim that is given the evidence of another


class Labelled(NamedTuple):
    claim: Claim
    label: Verdict


def labelled(rows: Iterable[dict[str, Any]], *, evidence: bool = False) -> list[Labelled]:
    def sources(row: dict[str, Any]) -> tuple[Evidence, ...]:
        return (Evidence("context", row["context"]),) if evidence else ()

    return [Labelled(claim_of(row.get("id", ""), row["claim"], sources(row)), row["label"]) for row in rows]


def public(data: Path, name: str) -> list[dict[str, Any]]:
    return list(read_rows(data / "claims" / f"{name}.jsonl"))


def shuffled(items: Iterable[T]) -> list[T]:
    found = list(items)
    random.Random(0).shuffle(found)
    return found


def averitec(data: Path, part: str) -> list[dict[str, Any]]:
    """Return the part "test" (3 in 10), "validation" (2 in 10) or "train". A claim's words alone decide its part."""
    parts = ["test"] * 3 + ["validation"] * 2 + ["train"] * 5
    rows = public(data, "averitec-dev")
    return [row for row in rows if parts[hashlib.sha256(row["claim"].encode()).digest()[0] % 10] == part]


def training_claims(data: Path) -> list[Labelled]:
    """Everyday facts, matters of opinion, and news that nobody can judge without evidence."""
    unseen = {row["claim"].lower().rstrip(".") for row in public(data, "validation-near")}
    debated = dict.fromkeys(row["claim"].rstrip(". ") for row in public(data, "paraphrases-train"))
    opinions = [{"claim": f"{claim}.", "label": "uncertain"} for claim in debated if claim.lower() not in unseen]
    news = [row | {"label": "uncertain"} for row in averitec(data, "train")]
    facts, others = _own_claims()
    return shuffled(labelled(others + facts[:SCORER_FACTS] + shuffled(opinions)[:150] + shuffled(news)[:80]))


def grpo_claims() -> list[Labelled]:
    """Facts that the scorer has not seen, so that its rewards are those of new claims, and some open questions."""
    facts, others = _own_claims()
    return labelled(facts[SCORER_FACTS:] + others)


def _own_claims() -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    rows = list(read_rows(DATA / "claims-train.jsonl"))
    facts = shuffled(row for row in rows if row["label"] != "uncertain")
    return facts, [row for row in rows if row["label"] == "uncertain"]


def hard_claims(data: Path) -> dict[str, list[Labelled]]:
    """What calibration goes by. The uncertain claims of train.jsonl are left out: many are plainly true or false."""
    return {
        "validation-near": labelled(public(data, "validation-near")),
        "validation": labelled(public(data, "validation")),
        "TruthfulClaim": labelled(row for row in shuffled(public(data, "train"))[:450] if row["label"] != "uncertain"),
        "AVeriTeC without evidence": labelled(shuffled(averitec(data, "validation"))[:100]),
    }


def everyday_claims() -> list[Labelled]:
    return labelled(shuffled(read_rows(DATA / "claims-dev.jsonl"))[:100])


def evidence_claims(data: Path, part: str) -> list[Labelled]:
    """Fact checks and invented reports, and some of the same claims with evidence that is about something else."""
    checks, prose = labelled(averitec(data, part), evidence=True), prose_claims(part)
    wrong = (100, 60) if part == "train" else (40, 0)
    unsettled = _with_wrong_evidence(checks, wrong[0]) + _with_wrong_evidence(prose, wrong[1])
    return checks + prose + unsettled + _with_near_misses(checks, 2 * wrong[0])


def argued_claims() -> list[tuple[Labelled, list[Reason]]]:
    """Claims with arguments by a large model, from which the scorer learns what a sound one looks like."""
    rows = list(read_rows(DATA / "claims-argued.jsonl"))
    arguments = [[Reason(text, side, row["claim"]) for side in SIDES for text in row[side]] for row in rows]
    return list(zip(labelled(rows), arguments, strict=True))


def prose_claims(part: str) -> list[Labelled]:
    """Claims about invented reports, which only the text can settle. One text in four is for "validation"."""
    rows = [
        {"claim": claim, "label": label, "context": row["text"]}
        for at, row in enumerate(read_rows(DATA / "claims-evidence.jsonl"))
        for label in ("true", "false", "uncertain")
        for claim in row[label]
        if (at % 4 == 3) == (part == "validation")
    ]
    return labelled(rows, evidence=True)


def _with_wrong_evidence(claims: list[Labelled], count: int) -> list[Labelled]:
    """Give claims the short evidence of others, which settles nothing."""
    order = shuffled(claims)
    short = [item.claim.evidence for item in reversed(order) if len(item.claim.evidence[0].text) < 500]
    return [
        Labelled(Claim(MISMATCHED, item.claim.text, evidence), "uncertain")
        for item, evidence in zip(order[:count], short, strict=False)
        if evidence != item.claim.evidence
    ]


def _with_near_misses(claims: list[Labelled], count: int) -> list[Labelled]:
    """Give claims the short evidence that shares most of their words but is about another story, as a search would."""
    texts = [(claim, claim.evidence[0].text) for claim, _ in claims]
    short = [(claim, content_words(text).keys()) for claim, text in texts if len(text) < 600]
    stories = {claim: content_words(claim.text).keys() for claim, _ in texts}
    found = []
    for claim, _ in shuffled(claims)[-count:]:
        own = stories[claim]
        others = [(len(own & words), other) for other, words in short if len(own & stories[other]) < len(own) / 3]
        nearest = max(others, key=lambda pair: pair[0])[1]
        found.append(Labelled(Claim(MISMATCHED, claim.text, nearest.evidence), "uncertain"))
    return found


def groups(data: Path, name: str, count: int) -> list[list[Reason]]:
    """Return groups of "rankings-*" (the best first) or "paraphrases-*"."""
    rows = shuffled(public(data, name))[:count]
    return [[Reason(text, row["relation"], row["claim"]) for text in row["arguments"]] for row in rows]
