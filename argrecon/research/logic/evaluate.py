"""Gives labelled arguments to ``enrich --no-generate`` as supports, and compares its statuses with the labels."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from argrecon.language.grammar.tokens import sentences
from argrecon.logic.formula import Implies, subformulas
from argrecon.logic.prover import decide
from argrecon.logic.translation import translate
from argrecon.model import ArgumentMap, Kind
from argrecon.neural.models import Models
from argrecon.reconstruct.enricher import Enricher
from argrecon.reconstruct.settings import Settings
from argrecon.research.logic.cases import LabelledArgument, everyday, labelled_sets
from argrecon.research.statistics import share, table

_VERDICTS = {"explicit": "entailment", "reversed": "contradiction"}


def evaluate_logic(data: Path, models: Models) -> Iterator[str]:
    rows = [[name, *_figures(cases, verdicts(cases, models))] for name, cases in labelled_sets(data).items()]
    yield "enrich --no-generate, where explicit is entailment and reversed is contradiction, with 95% intervals"
    yield table(["Set", "Cases", "Accuracy", "Valid ones explicit", "Others explicit"], rows)
    yield "The same solver on the AMR parser's formulas"
    yield table(["Set", "Cases", "Accuracy", "Valid ones explicit", "Others explicit", "Ifs kept"], [_by_amr(models)])


def verdicts(cases: Sequence[LabelledArgument], models: Models) -> list[str]:
    maps = list(map(_as_map, cases))
    Enricher(Settings(generate=False), models)(maps)
    return [_VERDICTS.get(graph.nodes["step"]["reconstruction"]["status"], "neutral") for graph in maps]


def _as_map(case: LabelledArgument) -> ArgumentMap:
    graph = ArgumentMap()
    for at, text in enumerate(case.premises):
        graph.add_node(f"premise {at}", kind=Kind.STATEMENT, text=text)
        graph.add_edge(f"premise {at}", "step")
    graph.add_node("step", kind=Kind.SUPPORT)
    graph.add_node("claim", kind=Kind.STATEMENT, text=case.claim)
    graph.add_edge("step", "claim")
    return graph


def _figures(cases: Sequence[LabelledArgument], found: Sequence[str]) -> list[object]:
    judged = list(zip(cases, found, strict=True))
    valid, others = (
        [v == "entailment" for c, v in judged if (c.label == "entailment") == is_valid] for is_valid in (True, False)
    )
    accuracy = share([case.agrees(verdict) for case, verdict in judged])
    return [len(cases), accuracy, *(f"{sum(some)} of {len(some)}" for some in (valid, others))]


def _by_amr(models: Models) -> list[object]:
    cases = everyday("dev")
    stated = [[one for text in case.premises for one in sentences(text)] for case in cases]
    texts = list(dict.fromkeys([*(text for some in stated for text in some), *(case.claim for case in cases)]))
    formulas = dict(zip(texts, map(translate, models.parser.parse(texts)), strict=True))
    outcomes = (
        decide({text: formulas[text] for text in some}, formulas[c.claim]).outcome
        for some, c in zip(stated, cases, strict=True)
    )
    found = [outcome if outcome in _VERDICTS.values() else "neutral" for outcome in outcomes]
    kept = [
        any(isinstance(p, Implies) for p in subformulas(formulas[text])) for text in texts if text.startswith("If ")
    ]
    return ["everyday-dev", *_figures(cases, found), f"{sum(kept)} of {len(kept)}"]
