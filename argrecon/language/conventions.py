"""What logic books take for granted, though no premise says it. A proof that uses one of these says so."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from argrecon import thresholds
from argrecon.language.laws import said_by
from argrecon.logic.argument import Clause
from argrecon.logic.formula import (
    And,
    Atom,
    Exists,
    Forall,
    Formula,
    Implies,
    Not,
    Term,
    all_of,
    atoms,
    conjuncts,
    deny,
    substitute,
)
from argrecon.logic.wording import as_sentence, say

_CONDITIONAL = re.compile(r"\b(?:if|unless|when(?:ever)?|provided|(?:as|so) long as)\b", re.I)


def conventions(premises: Sequence[Clause], claim: Clause) -> list[Clause]:
    found = dict.fromkeys(_universe(premises, claim), "taken for granted, as every rule here is about such things")
    found |= dict.fromkeys(_existential_import(premises, claim), "existential import")
    return [Clause(as_sentence(say(formula)), formula, why) for formula, why in found.items()]


def is_conditional(premise: Clause) -> bool:
    """Tell a rule that is worded with "if" or the like from one with "all" or "no"."""
    return bool(_CONDITIONAL.search(premise.text))


def _existential_import(premises: Sequence[Clause], claim: Clause) -> Iterator[Formula]:
    """As in the syllogism, "all A are B" implies that there is an A. But that never proves that something exists."""
    claimed = claim.formula.body if isinstance(claim.formula, Not) else claim.formula
    if not isinstance(claimed, Forall | Exists) or len(atoms(claimed)) < 2:
        return
    for premise in premises:
        if not is_conditional(premise) and (rule := _as_rule(premise.formula)):
            bound, subject, predicate = rule
            denied = [predicate.body] if isinstance(predicate, Not) else []
            yield from (
                Exists(bound, kind) for kind in (subject, *denied, *conjuncts(subject)) if not isinstance(kind, Not)
            )


def _universe(premises: Sequence[Clause], claim: Clause) -> Iterator[Formula]:
    """Where rule after rule is about students, and nothing is said to be or not to be one, those named are students."""
    rules = [rule for premise in premises if (rule := _as_rule(premise.formula))]
    kinds = [(bound, conjuncts(subject)[0]) for bound, subject, _ in rules]
    classes = [(bound, kind) for bound, kind in kinds if isinstance(kind, Atom) and kind.wording.is_class]
    uses = Counter(said_by(kind) for _, kind in classes)
    others = atoms(claim.formula, *(p.formula for p in premises if not isinstance(p.formula, Forall | Exists)))
    named = [atom for atom in others if atom.terms and atom.terms[0].kind == "name"]
    ruled = {said_by(atom) for _, *sides in rules for atom in atoms(*sides)}
    for bound, kind in classes:
        if uses[said_by(kind)] >= thresholds.UNIVERSE and said_by(kind) not in map(said_by, named):
            yield from (substitute(kind, bound, atom.terms[0]) for atom in named if said_by(atom) in ruled)


def _as_rule(formula: Formula) -> tuple[Term, Formula, Formula] | None:
    match formula:
        case Forall(bound, Implies(subject, predicate)):
            return bound, subject, predicate
        case Not(Exists(bound, And((*first, last)))) if first:
            return bound, all_of(first), deny(last)
    return None
