"""Steps with a scheme, a fact, a rule and a question. research/data/README.md describes the files."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from argrecon.io import read
from argrecon.language.posing import set_aside, sufficiency
from argrecon.model import Report, premises, relations, targets
from argrecon.neural.tasks import Proposal, Request, ask_for_reconstruction
from argrecon.research.corpora.rows import DATA, read_rows

FOLDER = DATA / "reconstructions"
GENRES = ("analyses", "debates", "essays")
CONTEXT_WORDS = 40
_STANDING_ALONE = 0.5  # the share of steps whose statements have their pronouns filled in, and need no context

Row = dict[str, Any]


class Reconstructed(NamedTuple):
    request: Request
    proposal: Proposal
    plausibilities: tuple[float | None, float]  # of the fact and of the rule


def own_maps(*, dev: bool) -> list[Row]:
    """One map in 25 is for choosing settings."""
    rows = (enumerate(read_rows(FOLDER / f"{genre}.jsonl")) for genre in GENRES)
    return [row for some in rows for at, row in some if (at % 25 == 12) == dev]


def own_examples(*, dev: bool) -> Iterator[Reconstructed]:
    rng = random.Random(0)
    for row in own_maps(dev=dev):
        for edge in row["edges"]:
            request = request_for(row, edge, alone=rng.random() < _STANDING_ALONE)
            if "discarded" not in edge:
                yield _example(request, edge)


def request_for(row: Row, edge: Row, *, alone: bool) -> Request:
    units = row["units"]

    def worded(places: list[int]) -> list[str]:
        return [set_aside(units[at].get("alone", units[at]["text"]) if alone else units[at]["text"]) for at in places]

    def aim(edge: Row) -> list[int]:
        return list(row["edges"][edge["target"]]["sources"]) if edge["relation"] == "undercut" else [edge["target"]]

    used, claim = edge["sources"] + aim(edge), " ".join(worded(aim(edge)))
    if edge["relation"] == "undercut":
        attacked = row["edges"][edge["target"]]
        used, claim = used + aim(attacked), sufficiency(claim, attacked["relation"], " ".join(worded(aim(attacked))))
    context = [] if alone and row["topic"] else [units[at]["text"] for at in _context(row, used)]
    side = "support" if edge["relation"] == "support" else "attack"
    return ask_for_reconstruction(worded(edge["sources"]), side, claim, topic=row["topic"], context=context)


def _context(row: Row, used: list[int]) -> list[int]:
    """Return the statement before each one that is used and, where there is no topic, the main claim."""
    statements = [at for at, unit in enumerate(row["units"]) if not unit.get("aside")]
    before = dict(zip(statements[1:], statements, strict=False))
    chosen: list[int] = []
    for at in [None if row["topic"] else row["main"], *map(before.get, used)]:
        if at is not None and at not in used + chosen:
            words = sum(len(row["units"][place]["text"].split()) for place in [*chosen, at])
            chosen += [at] * (words <= CONTEXT_WORDS)
    return sorted(chosen)


def public_examples(data: Path) -> Iterator[Reconstructed]:
    """Join our reconstructions of public edges, which are stored by id, to the corpora's texts."""
    edges = dict(_public_edges(data))
    for row in read_rows(FOLDER / "public.jsonl"):
        stated, side, claim = edges[row["id"]]
        yield _example(ask_for_reconstruction(list(map(set_aside, stated)), side, set_aside(claim)), row)


def _public_edges(data: Path) -> Iterator[tuple[str, tuple[list[str], str, str]]]:
    for name in ("us2016", "araucaria"):
        for row in read_rows(data / "schemes" / f"{name}-train.jsonl"):
            yield f"{name}/{row['id']}", (row["premises"], "support", row["claim"])
    for name in ("cmv", "cdcp"):
        for row in read_rows(data / "mining" / f"{name}-train.jsonl"):
            texts = {unit["id"]: row["text"][unit["start"] : unit["end"]] for unit in row["units"]}
            for edge in row["relations"]:
                source, target, side = (
                    edge["source"],
                    edge["target"],
                    "attack" if "rebut" in edge["type"] else "support",
                )
                yield f"{name}/{row['id']}/{source}/{target}", ([texts[source]], side, texts[target])
    for file in (data / "debates" / "qt30").iterdir():
        graph = read(file, report=Report())
        for relation in relations(graph):
            stated, ends = ([graph.nodes[n].get("text", "") for n in of(graph, relation)] for of in (premises, targets))
            yield f"qt30/{file.stem}/{relation}", (stated, graph.nodes[relation]["kind"], " ".join(ends))


def _example(request: Request, edge: Row) -> Reconstructed:
    proposal = Proposal(edge["scheme"], edge["fact"], edge["rule"], edge["question"])
    return Reconstructed(request, proposal, (edge.get("fact_plausibility"), edge["rule_plausibility"]))
