"""Retells a proof that the solver has found as natural deduction, in steps that a textbook names.

It draws every conclusion that an elimination rule allows, and supposes something only when that stalls.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count, product

from argrecon import thresholds
from argrecon.logic.formula import (
    FALSE,
    And,
    Exists,
    Forall,
    Formula,
    Implies,
    Not,
    Or,
    Term,
    deny,
    instance,
    names,
)
from argrecon.logic.grounding import BudgetError
from argrecon.logic.wording import fresh_individuals

AXIOM, SUPPOSITION = "axiom", "supposition"


@dataclass(eq=False)
class Line:
    formula: Formula
    rule: str
    uses: tuple["Line", ...]
    within: tuple["Line", ...]  # the suppositions in force
    order: int
    axiom: str = ""  # its name, if it is one


def derive(axioms: Mapping[str, Formula], goal: Formula) -> list[Line]:
    """Return the lines that lead from the axioms to the goal, which must follow. FALSE is the goal of a refutation."""
    formulas = [*axioms.values(), goal]
    scope = _Scope(count(), fresh_individuals(formulas), names(*formulas))
    given = [Line(formula, AXIOM, (), (), next(scope.counter), name) for name, formula in axioms.items()]
    scope.known = {line.formula: line for line in given}
    try:
        last = scope.refute() if goal == FALSE else scope.prove(goal)
    except BudgetError:
        last = Line(goal, "checked by the solver", tuple(given), (), next(scope.counter))
    return sorted(_ancestry(last), key=lambda line: line.order)


def _ancestry(last: Line) -> set[Line]:
    found, pending = {last}, [last]
    while pending:
        new = set(pending.pop().uses) - found
        found |= new
        pending += new
    return found


@dataclass
class _Scope:
    """What is known under some suppositions."""

    counter: Iterator[int]
    fresh: Iterator[Term]
    individuals: list[Term]
    known: dict[Formula, Line] = field(default_factory=dict)
    within: tuple[Line, ...] = ()
    witnessed: set[Formula] = field(default_factory=set)

    def prove(self, goal: Formula) -> Line:
        found = self.known.get(goal) if isinstance(goal, Forall) else self._saturate(goal)
        if found:
            return found if found.formula == goal else self._line(goal, "anything follows from a contradiction", found)
        if line := self._in_one_step(goal):
            return line
        match goal:
            case And(parts):
                return self._line(goal, "conjunction", *map(self.prove, parts))
            case Forall():
                self.individuals.append(anything := next(self.fresh))
                rule = f"generalisation, as {anything.text} was arbitrary"
                return self._line(goal, rule, self.prove(instance(goal, anything)))
            case Implies(condition, result):
                inner = self._supposing(condition)
                return self._line(goal, "conditional proof", inner.within[-1], inner.prove(result))
        inner = self._supposing(deny(goal))
        return self._line(goal, "reductio ad absurdum", inner.within[-1], inner.refute())

    def refute(self) -> Line:
        while not (clash := self._saturate(FALSE)):
            inner = self._supposing(self._undecided())
            supposition, clash = inner.within[-1], inner.refute()
            if supposition not in _ancestry(clash):
                break
            self._learn(self._line(deny(supposition.formula), "reductio ad absurdum", supposition, clash))
        return clash

    def _line(self, formula: Formula, rule: str, *uses: Line) -> Line:
        if (order := next(self.counter)) > thresholds.MAX_DERIVED:
            raise BudgetError
        return Line(formula, rule, uses, self.within, order)

    def _learn(self, line: Line) -> None:
        self.known.setdefault(line.formula, line)

    def _supposing(self, formula: Formula) -> "_Scope":
        line = self._line(formula, SUPPOSITION)
        line.within = (*self.within, line)
        known = self.known | {formula: line}
        return _Scope(self.counter, self.fresh, list(self.individuals), known, line.within, set(self.witnessed))

    def _saturate(self, goal: Formula) -> Line | None:
        """Draw conclusions, the nearest first, until the goal or a contradiction is among them."""
        size = None
        while size != (size := (len(self.known), len(self.individuals))):
            if line := self._assemble(goal):
                return line
            for line in list(self.known.values()):
                if opposite := self.known.get(deny(line.formula)):
                    return self._line(FALSE, "contradiction", line, opposite)
            for line in list(self.known.values()):
                for formula, rule, *others in self._consequences(line.formula):
                    if formula not in self.known:
                        self._learn(self._line(formula, rule, line, *map(self._assembled, others)))
        return None

    def _consequences(self, formula: Formula) -> Iterator[tuple[Formula, str, *tuple[Formula, ...]]]:
        """The elimination rules: each conclusion, with its rule and the other formulas that it needs."""
        match formula:
            case And(parts):
                yield from ((part, "simplification") for part in parts)
            case Not(Or(parts)):
                yield from ((deny(part), "De Morgan") for part in parts)
            case Not(Implies(condition, result)):
                yield from ((part, "denial of a conditional") for part in (condition, deny(result)))
            case Implies(condition, result):
                if self._holds(condition):
                    yield result, "modus ponens", condition
                elif self._holds(deny(result)):
                    yield deny(condition), "modus tollens", deny(result)
            case Or() | Not(And()):
                options = _options(formula)
                last = next((option for option in options if not self._holds(deny(option))), options[-1])
                others = [deny(option) for option in options if option is not last]
                if all(map(self._holds, others)):
                    yield last, f"{'dis' if isinstance(formula, Or) else 'con'}junctive syllogism", *others
            case Forall() | Not(Exists()):
                if not self.individuals and not any(map(_is_existential, self.known)):
                    self.individuals.append(next(self.fresh))
                yield from ((_instance(formula, term), "instantiation") for term in self.individuals)
            case Exists() | Not(Forall()) if formula not in self.witnessed:
                if len(self.witnessed) < thresholds.MAX_INDIVIDUALS:
                    self.witnessed.add(formula)
                    self.individuals.append(witness := next(self.fresh))
                    yield _instance(formula, witness), f"call such a one {witness.text}"

    def _grounds(self, formula: Formula) -> Iterator[tuple[str, tuple[Formula, ...]]]:
        """The introduction rules: each way to get a formula, with the formulas that it needs."""
        match formula:
            case And(parts):
                yield "conjunction", parts
            case Not(Or(parts)):
                yield "De Morgan", tuple(map(deny, parts))
            case Not(Implies(condition, result)):
                yield "denial of a conditional", (condition, deny(result))
            case Or() | Not(And()) | Implies():
                rule = {Or: "addition", Not: "denial of a conjunct", Implies: "material implication"}[type(formula)]
                yield from ((rule, (option,)) for option in _options(formula))
            case Exists() | Not(Forall()):
                rule = "existential generalisation" if isinstance(formula, Exists) else "counter-instance"
                yield from ((rule, (_instance(formula, term),)) for term in self.individuals)

    def _holds(self, formula: Formula) -> bool:
        return formula in self.known or any(all(map(self._holds, needs)) for _, needs in self._grounds(formula))

    def _assemble(self, formula: Formula) -> Line | None:
        return self._assembled(formula) if self._holds(formula) else None

    def _assembled(self, formula: Formula) -> Line:
        if formula not in self.known:
            rule, needs = next(way for way in self._grounds(formula) if all(map(self._holds, way[1])))
            self._learn(self._line(formula, rule, *map(self._assembled, needs)))
        return self.known[formula]

    def _in_one_step(self, goal: Formula) -> Line | None:
        """The forms that have a name of their own, though a supposition would do."""
        rules = [formula for formula in self.known if isinstance(formula, Implies)]
        if isinstance(goal, Implies):
            if (turned := Implies(deny(goal.result), deny(goal.condition))) in self.known:
                return self._line(goal, "contraposition", self.known[turned])
            for rule in rules:
                if rule.condition == goal.condition and (onward := self.known.get(Implies(rule.result, goal.result))):
                    return self._line(goal, "hypothetical syllogism", self.known[rule], onward)
        ends = goal.parts if isinstance(goal, Or) else (goal,)
        for choice in (formula for formula in self.known if isinstance(formula, Or)):
            horns = [
                [(rule, "constructive ") for rule in rules if rule.condition == horn and rule.result in ends]
                + [
                    (rule, "destructive ")
                    for rule in rules
                    if deny(rule.result) == horn and deny(rule.condition) in ends
                ]
                for horn in choice.parts
            ]
            for ways in product(*horns):
                kinds = {kind for _, kind in ways}
                name = f"{kinds.pop() if len(kinds) == 1 else ''}dilemma"
                return self._line(goal, name, self.known[choice], *(self.known[rule] for rule, _ in ways))
        return None

    def _undecided(self) -> Formula:
        """Return one side of a choice that is still open."""
        for formula in self.known:
            if not any(map(self._holds, options := _options(formula))):
                for option in options:
                    if not self._holds(deny(option)):
                        return option
        raise BudgetError  # the solver had more individuals than are allowed here


def _options(formula: Formula) -> tuple[Formula, ...]:
    """Return the formulas of which one must hold, if this one is a choice."""
    match formula:
        case Or(parts):
            return parts
        case Not(And(parts)):
            return tuple(map(deny, parts))
        case Implies(condition, result):
            return deny(condition), result
    return ()


def _is_existential(formula: Formula) -> bool:
    return isinstance(formula, Exists) or (isinstance(formula, Not) and isinstance(formula.body, Forall))


def _instance(formula: Formula, term: Term) -> Formula:
    quantified = formula.body if isinstance(formula, Not) else formula
    assert isinstance(quantified, Forall | Exists)
    return instance(quantified, term) if quantified is formula else deny(instance(quantified, term))
