"""Match: has the judge say which leaf phrases of an argument mean the same, or exclude each other."""

from collections.abc import Iterator, Sequence

from argrecon import thresholds
from argrecon.language.laws import laws
from argrecon.language.likeness import LeafPair, leaf_pairs
from argrecon.logic.argument import Argument
from argrecon.logic.formula import Atom, Formula, Implies, Not, atoms, generally, substitute, unnamed
from argrecon.logic.wording import as_sentence, say
from argrecon.neural.protocols import Judge
from argrecon.neural.tasks import Answer, Question, Task

Sortals = Sequence[tuple[Formula, Formula]]


def match(arguments: Sequence[tuple[Argument, Sortals]], judge: Judge) -> None:
    """Add the links that hold to each argument. The way back is asked about only where the way there holds."""
    pairs = []
    for argument, sortals in arguments:
        formulas = [*argument.formulas("premise", "implicit"), argument.claim.formula]
        for law in laws(formulas):
            argument.link("atom", (law.source, law.target), law.formula, 1.0, law.conflict)
        pairs += [(argument, pair) for pair in [*leaf_pairs(formulas), *_kinds(sortals)]]
    there = judge.ask([_question(pair.source, pair.target) for _, pair in pairs])
    promising = [
        (*found, answer) for found, answer in zip(pairs, there, strict=True) if _is_promising(found[1], answer)
    ]
    back = judge.ask([_question(pair.target, pair.source) for _, pair, _ in promising])
    for (argument, pair, one), other in zip(promising, back, strict=True):
        is_mutual = min(one.yes, other.yes) >= thresholds.SAME
        if is_mutual or (pair.is_part and one.yes >= thresholds.SAME):
            _link(argument, pair.source, pair.target, one.yes)
        if is_mutual:
            _link(argument, pair.target, pair.source, other.yes)
        if pair.may_exclude and (score := min(one.no, other.no)) >= thresholds.EXCLUDES:
            _link(argument, pair.source, pair.target, score, conflict=True)


def _kinds(sortals: Sortals) -> Iterator[LeafPair]:
    """ "Every animal that is a dog" may be a way to say "every dog"."""
    for noun, description in dict.fromkeys(sortals):
        if isinstance(noun, Atom) and isinstance(description, Atom) and description.wording.is_class:
            yield LeafPair(description, noun, is_part=True, may_exclude=False, overlap=0)


def _is_promising(pair: LeafPair, answer: Answer) -> bool:
    return answer.yes >= thresholds.SAME or (pair.may_exclude and answer.no >= thresholds.EXCLUDES)


def _question(source: Atom, target: Atom) -> Question:
    return Question(Task.ENTAILS, as_sentence(_in_words(source)), as_sentence(_in_words(target)))


def _in_words(atom: Formula) -> str:
    for term in atoms(atom)[0].terms:
        atom = substitute(atom, term, unnamed("X")) if term.kind == "variable" else atom
    return say(atom)


def _link(argument: Argument, source: Atom, target: Atom, score: float, conflict: bool = False) -> None:
    formula = generally(Implies(source, Not(target) if conflict else target))
    argument.link("atom", (_in_words(source), _in_words(target)), formula, score, conflict)
