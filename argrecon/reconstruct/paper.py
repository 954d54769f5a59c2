"""The published method (Feng and Hunter 2026, arXiv 2608.18821)."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from argrecon.logic.argument import Argument, Clause
from argrecon.logic.formula import all_of, atoms
from argrecon.logic.translation import in_words, translate
from argrecon.model import Reconstruction
from argrecon.neural.models import Models
from argrecon.neural.tasks import ask_for_statements
from argrecon.reconstruct.relaxation import Match, link_atoms, match_atoms
from argrecon.reconstruct.settings import Settings
from argrecon.reconstruct.steps import VERDICTS, Assumption, Result, Step, skipped, written


class Problem(NamedTuple):
    """All that the prover sees. The relation's label is not part of it."""

    premises: list[Clause]
    implicit: list[Clause]
    claim: Clause
    matches: list[Match]

    def argument(self, match_threshold: float, conflict_threshold: float) -> Argument:
        argument = Argument(self.claim)
        argument.state("premise", *self.premises)
        argument.state("implicit", *self.implicit)
        close = [match for match in self.matches if match.similarity > match_threshold]
        link_atoms(argument, close, conflict_threshold)
        return argument


def reconstruct(steps: Sequence[Step], models: Models, settings: Settings) -> list[Result]:
    short = [step for step in steps if not step.excess]
    problems = iter(
        formalise(short, _implicit_premises(short, models, settings.steps), models, settings.match_threshold)
    )
    return [skipped(step.excess) if step.excess else _judge(step, next(problems), settings) for step in steps]


def _clauses(texts: Iterable[str], models: Models) -> dict[str, Clause]:
    distinct = list(dict.fromkeys(texts))
    graphs = models.parser.parse(distinct) if distinct else []
    return {
        text: Clause(text, translate(graph, connectives=False)) for text, graph in zip(distinct, graphs, strict=True)
    }


def formalise(
    steps: Sequence[Step], implicit: Sequence[Sequence[str]], models: Models, match_threshold: float
) -> list[Problem]:
    texts = [text for step in steps for text in (written(step.claim), *(premise.text for premise in step.premises))]
    clauses = _clauses(texts + [text for chain in implicit for text in chain], models)
    problems = [
        Problem([clauses[p.text] for p in step.premises], [clauses[t] for t in chain], clauses[written(step.claim)], [])
        for step, chain in zip(steps, implicit, strict=True)
    ]
    pairs = [(all_of(clause.formula for clause in p.premises + p.implicit), p.claim.formula) for p in problems]
    matches = match_atoms(pairs, models, match_threshold)
    return [problem._replace(matches=found) for problem, found in zip(problems, matches, strict=True)]


def _implicit_premises(steps: Sequence[Step], models: Models, length: int) -> list[Sequence[str]]:
    """The generator is told the label, so a pair without one gets no premises."""
    requests = {
        step: ask_for_statements(
            written(step.premises), step.relation, written(step.claim), step.topic, chain=length > 0
        )
        for step in steps
        if step.generate and step.relation
    }
    answers = dict(zip(requests, models.generator.complete(list(requests.values())), strict=True))
    chains = {step: re.split(r"(?<=[.!?]) +", lines[0]) for step, lines in answers.items() if lines and lines[0]}
    return [list(dict.fromkeys(chains[step]))[: max(length, 1)] if step in chains else step.given for step in steps]


def _judge(step: Step, problem: Problem, settings: Settings) -> Result:
    argument = problem.argument(settings.match_threshold, settings.conflict_threshold)
    decision = argument.decide()
    proof, outcome = argument.proof(decision, wanted=step.relation != "attack", in_words=False), decision.outcome
    result: Reconstruction = {"status": "open", "verdict": "neutral", "proof": proof}
    support = 0.0
    if outcome == "inconsistent":
        result["reason"] = "the premises are inconsistent, so they prove nothing"
    elif outcome == "neutral" or outcome == "unknown":
        known = {*atoms(*argument.axioms.values())}
        result["reason"] = "the premises neither give the claim nor conflict with it"
        result["uncovered"] = [in_words(atom) for atom in atoms(problem.claim.formula) if atom not in known]
    elif step.relation and outcome != VERDICTS[step.relation]:
        result |= {"status": "reversed", "verdict": outcome}
    else:
        result |= {"status": "bridged" if argument.relies_on(decision, "implicit") else "explicit", "verdict": outcome}
        support = argument.weakest_link(decision) or 1.0
        result["basis"] = "meaning"  # even shared atoms are a parser's opinion
    result["plausibility"] = support  # the method weighs nothing, so this is only its proof's weakest link
    return Result(result, [Assumption(clause.text, result["status"] == "bridged") for clause in problem.implicit])
