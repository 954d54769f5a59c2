"""Asks the judge which clauses of an argument give which, and lets the atoms settle its doubtful cases."""

from collections.abc import Sequence
from typing import NamedTuple

from sympy import And, Implies, Symbol

from argrecon.language.posing import as_sentence
from argrecon.language.rules import parse_rule
from argrecon.logic.argument import Argument, Clause
from argrecon.logic.formula import Formula
from argrecon.logic.prover import decide
from argrecon.neural.tasks import Answer, Question, Task
from argrecon.reconstruct.default.pose import Posed
from argrecon.reconstruct.models import Models
from argrecon.reconstruct.relaxation import link_atoms, match_atoms

# A link needs this much of the judge's confidence. Between DOUBT and that, it needs the atoms to agree.
CONFIDENCE = {Task.ENTAILS: 0.9, Task.MEETS: 0.5, Task.GIVES: 0.5, Task.JOINTLY: 0.5}
DOUBT = {Task.ENTAILS: 0.5, Task.MEETS: 0.2, Task.GIVES: 0.2, Task.JOINTLY: 0.2}
ATOM_SIMILARITY = 0.7
ATOM_CONFLICT = 0.9


class Hop(NamedTuple):
    """A place where a link might be."""

    task: Task
    sources: tuple[str, ...]
    target: str

    @property
    def question(self) -> Question:
        return Question(self.task, " ".join(self.sources), self.target)


class Draft(NamedTuple):
    """An argument with some implicit premises, or with none."""

    posed: Posed
    assumptions: tuple[str, ...]

    def hops(self) -> list[Hop]:
        premises, claim = self.posed.premises, self.posed.claim
        rules = [rule for text in self.assumptions if (rule := parse_rule(text))]
        facts = tuple(as_sentence(text) for text in self.assumptions if not parse_rule(text))
        hops = [] if self.assumptions or self.posed.about_inference else [Hop(Task.ENTAILS, premises, claim)]
        if facts:
            hops += [Hop(Task.ENTAILS, facts, claim), Hop(Task.JOINTLY, premises + facts, claim)]
        for at, rule in enumerate(rules):
            hops += [Hop(Task.MEETS, premises + facts, rule.condition), Hop(Task.GIVES, (rule.result,), claim)]
            hops += [Hop(Task.MEETS, (as_sentence(earlier.result),), rule.condition) for earlier in rules[:at]]
        return hops

    def clauses(self) -> list[str]:
        parts = (parse_rule(text) or [text] for text in self.assumptions)
        return [*self.posed.premises, self.posed.claim, *(part for some in parts for part in some)]


class Linked(NamedTuple):
    argument: Argument
    answers: dict[Hop, Answer]


def link(drafts: Sequence[Draft], models: Models, *, atoms: bool) -> list[Linked]:
    """Lay each draft out for the solver."""
    hops = list(dict.fromkeys(hop for draft in drafts for hop in draft.hops()))
    answers = dict(zip(hops, models.judge.ask([hop.question for hop in hops]), strict=True))
    opaque = {draft.posed.claim for draft in drafts if draft.posed.about_inference}
    texts = (as_sentence(text) for draft in drafts for text in draft.clauses() if atoms and text not in opaque)
    parsed = {text: clause.formula for text, clause in models.formalise(texts).items()}
    own = [{hop: answers[hop] for hop in draft.hops()} for draft in drafts]
    formulas = [_Formulas(parsed, asked) for asked in own]
    linked = [Linked(known.lay_out(draft), asked) for draft, known, asked in zip(drafts, formulas, own, strict=True)]

    doubtful = []
    for (argument, asked), known in zip(linked, formulas, strict=True):
        for hop, answer in asked.items():
            source, target = known.ends(hop)
            score = max(answer.yes, answer.no)
            if hop.task == Task.MEETS and answer.no > answer.yes:
                continue  # an unmet condition is no conflict
            if score >= CONFIDENCE[hop.task]:
                argument.link("clause", source, target, score, conflict=answer.no > answer.yes)
            elif score >= DOUBT[hop.task] and known.has_atoms(hop):
                doubtful.append((argument, (source.formula, target.formula)))
    matches = match_atoms([pair for _, pair in doubtful], models, ATOM_SIMILARITY)
    for (argument, _), found in zip(doubtful, matches, strict=True):
        link_atoms(argument, found, ATOM_CONFLICT, mutual=False)
    return linked


class _Formulas:
    """The formula of each clause of one draft: its atoms, or one letter where those can't be trusted."""

    def __init__(self, parsed: dict[str, Formula], answers: dict[Hop, Answer]) -> None:
        self._parsed = parsed
        self._distrusted: set[str] = set()
        for hop, answer in answers.items():
            # Atoms drop tense, number and who says what, so they can prove what the words don't.
            source, target = self.ends(hop)
            outcome = decide({"source": source.formula}, target.formula).outcome if self.has_atoms(hop) else "neutral"
            if {"entailment": answer.yes, "contradiction": answer.no}.get(outcome, 1) < DOUBT[hop.task]:
                self._distrusted.add(as_sentence(hop.target))

    def has_atoms(self, hop: Hop) -> bool:
        return as_sentence(hop.target) in self._parsed and as_sentence(hop.target) not in self._distrusted

    def of(self, text: str) -> Formula:
        key = as_sentence(text)
        return self._parsed[key] if key in self._parsed and key not in self._distrusted else Symbol(f"“{key}”")

    def ends(self, hop: Hop) -> tuple[Clause, Clause]:
        source = Clause(" ".join(hop.sources), And(*map(self.of, hop.sources)))
        return source, Clause(hop.target, self.of(hop.target))

    def lay_out(self, draft: Draft) -> Argument:
        argument = Argument(Clause(draft.posed.claim, self.of(draft.posed.claim)))
        for premise in draft.posed.premises:
            argument.state("premise", Clause(premise, self.of(premise)))
        for text in draft.assumptions:
            rule = parse_rule(text)
            argument.state("implicit", Clause(text, Implies(*map(self.of, rule)) if rule else self.of(text)))
        return argument
