"""Asks the judge which clauses of an argument give which, and lets the atoms settle its doubtful cases."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from sympy import And, Implies, Symbol

from argrecon.language.posing import as_sentence
from argrecon.language.rules import Rule, parse_rule
from argrecon.logic.argument import Argument, Clause
from argrecon.logic.formula import Formula
from argrecon.logic.prover import decide
from argrecon.neural.models import Models
from argrecon.neural.tasks import Answer, Question, Task
from argrecon.reconstruct.default.pose import Posed
from argrecon.reconstruct.paper import clauses_of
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

    @property
    def rules(self) -> list[Rule]:
        return [rule for text in self.assumptions if (rule := parse_rule(text))]

    @property
    def facts(self) -> tuple[str, ...]:
        return tuple(as_sentence(text) for text in self.assumptions if not parse_rule(text))

    def hops(self) -> list[Hop]:
        premises, claim, rules, facts = self.posed.premises, self.posed.claim, self.rules, self.facts
        hops = [] if self.assumptions or self.posed.about_inference else [Hop(Task.ENTAILS, premises, claim)]
        if facts:
            hops += [Hop(Task.ENTAILS, facts, claim), Hop(Task.JOINTLY, premises + facts, claim)]
            hops += [Hop(Task.ENTAILS, premises, fact) for fact in facts]
        for at, rule in enumerate(rules):
            hops += [Hop(Task.MEETS, premises + facts, rule.condition), Hop(Task.GIVES, (rule.result,), claim)]
            hops += [Hop(Task.MEETS, (as_sentence(earlier.result),), rule.condition) for earlier in rules[:at]]
        return hops

    def clashes(self, parsed: dict[str, Formula]) -> list[Hop]:
        """Return the pairs of asserted clauses whose atoms conflict, for the judge to confirm."""
        asserted = [*self.posed.premises, *self.facts, *(rule.result for rule in self.rules)]
        formulas = [(text, parsed[as_sentence(text)]) for text in asserted if as_sentence(text) in parsed]
        return [
            Hop(Task.ENTAILS, (first,), second)
            for (first, one), (second, other) in combinations(formulas, 2)
            if _by_atoms(one, other) == "contradiction"
        ]

    def clauses(self) -> list[str]:
        claim = [] if self.posed.about_inference else [self.posed.claim]  # a sufficiency is one letter
        return [*self.posed.premises, *claim, *self.facts, *(clause for rule in self.rules for clause in rule)]


class Linked(NamedTuple):
    argument: Argument
    answers: dict[Hop, Answer]


def link(drafts: Sequence[Draft], models: Models, *, atoms: bool) -> list[Linked]:
    """Lay each draft out for the solver."""
    texts = (as_sentence(text) for draft in drafts for text in draft.clauses() if atoms)
    parsed = {text: clause.formula for text, clause in clauses_of(texts, models).items()}
    hops = [draft.hops() + draft.clashes(parsed) for draft in drafts]
    answers = iter(models.judge.ask([hop.question for some in hops for hop in some]))
    own = [{hop: next(answers) for hop in some} for some in hops]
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


def _by_atoms(source: Formula, target: Formula) -> str:
    return decide({"source": source}, target).outcome if source.free_symbols & target.free_symbols else "neutral"


class _Formulas:
    """The formula of each clause of one draft: its atoms, or one letter where those can't be trusted."""

    def __init__(self, parsed: dict[str, Formula], answers: dict[Hop, Answer]) -> None:
        self._parsed = parsed
        self._distrusted: set[str] = set()
        for hop, answer in answers.items():
            # Atoms drop tense, number and who says what, so they can prove what the words don't.
            source, target = self.ends(hop)
            outcome = _by_atoms(source.formula, target.formula)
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
