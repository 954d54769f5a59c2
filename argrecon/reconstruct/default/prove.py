"""Formalise and prove: what the sentences themselves show, with no opinion of the step as a whole."""

from collections.abc import Sequence
from typing import NamedTuple

from argrecon.language.conventions import conventions, is_conditional
from argrecon.language.grammar import Formalised, formalise
from argrecon.language.laws import said_by
from argrecon.language.likeness import is_look_alike
from argrecon.logic.argument import Argument, Clause
from argrecon.logic.fallacies import Fallacy, fallacy_of
from argrecon.logic.formula import TRUE, all_of, atoms, has_form, letter
from argrecon.logic.prover import Decision, decide
from argrecon.logic.wording import as_sentence
from argrecon.neural.protocols import Judge
from argrecon.reconstruct.default.match import match
from argrecon.reconstruct.steps import Step


class Deduction(NamedTuple):
    argument: Argument
    decision: Decision

    @property
    def is_proved(self) -> bool:
        return self.decision.outcome in ("entailment", "contradiction")

    @property
    def has_form(self) -> bool:
        return any(map(has_form, self.argument.formulas("premise")))

    @property
    def is_formal(self) -> bool:
        """Whether the argument is also one of form throughout: the claim says nothing that the premises don't."""
        stated = {said_by(atom) for atom in atoms(*self.argument.formulas("premise"))}
        return self.has_form and stated >= {said_by(atom) for atom in atoms(self.argument.claim.formula)}

    @property
    def is_look_alike(self) -> bool:
        """Whether the claim is the premise with other names or numbers, which a model would take for the same."""
        premises = self.argument.formulas("premise")
        return len(premises) == 1 and is_look_alike(premises[0], self.argument.claim.formula)

    def fallacy(self, side: str) -> Fallacy | None:
        if self.decision.outcome != "neutral" or not self.is_formal:
            return None
        argument = self.argument
        has_if = any(map(is_conditional, argument.clauses("premise")))
        goal = argument.goal(side == "support")
        return fallacy_of(argument.formulas("premise"), goal, argument.formulas("background"), has_if=has_if)


def deduce(steps: Sequence[Step], judge: Judge | None, *, assuming: bool = False) -> list[Deduction]:
    """Decide each step by its form; failing that, with existential import; failing that, with the judge's matches.

    The logic reads the map's own words, not the posed ones. With ``assuming``, the given implicit premises count too.
    """
    forms = [_formalised(step, step.given if assuming else ()) for step in steps]
    found = [_by_form(form, len(step.premises)) for step, form in zip(steps, forms, strict=True)]
    if judge is None:
        return found
    matched = {at: one.argument.copy() for at, one in enumerate(found) if one.decision.outcome == "neutral"}
    match([(argument, forms[at].sortals) for at, argument in matched.items()], judge)
    return [_better(one, matched[at]) if at in matched and matched[at].links else one for at, one in enumerate(found)]


def _formalised(step: Step, assumptions: Sequence[str]) -> Formalised:
    premises = [*(premise.text for premise in step.premises), *assumptions]
    if step.aimed_at:  # the claim is that another step suffices, of which no sentence says anything by its form
        text = f"The {step.aimed_at} that this is aimed at holds."
        return formalise(premises, "")._replace(claim=Clause(text, letter(text[:-1].lower())))
    claims = [part.text for part in step.claim]
    return formalise(premises, " ".join(map(as_sentence, claims)) if claims[1:] else claims[0])


def _by_form(form: Formalised, stated: int) -> Deduction:
    argument = Argument(form.claim)
    argument.state("premise", *(clause for sentences in form.premises[:stated] for clause in sentences))
    for sentences in form.premises[stated:]:
        text, formula = " ".join(clause.text for clause in sentences), all_of(clause.formula for clause in sentences)
        argument.state("implicit", Clause(text, formula, sentences[0].reading))
    argument.state("background", *form.background)
    plain = Deduction(argument, argument.decide())
    if plain.decision.outcome != "neutral":
        return plain
    richer = argument.copy()
    for clause in conventions(argument.clauses("premise", "implicit"), form.claim):
        if decide(richer.axioms | {"new": clause.formula}, TRUE).outcome == "entailment":  # the premises may deny it
            richer.state("background", clause)
    return _better(plain, richer) if len(richer.sentences) > len(argument.sentences) else plain


def _better(plain: Deduction, richer: Argument) -> Deduction:
    """What is added to the sentences may not make them inconsistent, nor settle the claim without them."""
    found = Deduction(richer, richer.decide())
    is_earned = found.is_proved and any(richer.relies_on(found.decision, role) for role in ("premise", "implicit"))
    return found if is_earned or found.decision.outcome == "neutral" else plain
