"""The published method's links between atoms that say the same, or the opposite, in other words."""

from collections.abc import Sequence
from typing import NamedTuple

from argrecon.logic.argument import Argument
from argrecon.logic.formula import And, Atom, Formula, Implies, Not, atoms, show
from argrecon.logic.translation import in_words
from argrecon.neural.models import Models
from argrecon.neural.tasks import Answer, Question, Task


class Match(NamedTuple):
    """An atom of a target, the nearest atom of its source, and what NLI makes of the two."""

    source: Atom
    target: Atom
    similarity: float
    answer: Answer


def match_atoms(pairs: Sequence[tuple[Formula, Formula]], models: Models, threshold: float) -> list[list[Match]]:
    """Match each atom of each (source, target) pair's target, unless the source has that very atom."""
    open_atoms = [
        (sorted(atoms(source), key=show), sorted(set(atoms(target)) - set(atoms(source)), key=show))
        for source, target in pairs
    ]
    words = {atom: in_words(atom) for ours, theirs in open_atoms if theirs for atom in ours + theirs}
    vectors = dict(zip(words, models.embedder.embed(list(words.values())), strict=True)) if words else {}
    nearest = []
    for at, (sources, wanted) in enumerate(open_atoms):
        for target in wanted if sources else ():
            source = max(sources, key=lambda atom: float(vectors[atom] @ vectors[target]))
            if (similarity := float(vectors[source] @ vectors[target])) > threshold:
                nearest.append((at, source, target, similarity))
    answers = models.judge.ask([Question(Task.ENTAILS, words[ours], words[theirs]) for _, ours, theirs, _ in nearest])
    matches: list[list[Match]] = [[] for _ in pairs]
    for (at, source, target, similarity), answer in zip(nearest, answers, strict=True):
        matches[at].append(Match(source, target, similarity, answer))
    return matches


def link_atoms(argument: Argument, matches: Sequence[Match], conflict_threshold: float) -> None:
    """A link holds both ways, which is the same as giving its two atoms one propositional letter."""
    for source, target, similarity, answer in matches:
        conflict = answer.no == max(answer) and round(answer.no, 2) >= conflict_threshold
        result = Not(target) if conflict else target
        both_ways = And((Implies(source, result), Implies(result, source)))
        argument.link("atom", (show(source), show(target)), both_ways, answer.no if conflict else similarity, conflict)
