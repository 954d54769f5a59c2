"""An argument laid out for the solver: its sentences, the links between them, and the proof that results."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from argrecon import thresholds
from argrecon.logic.derivation import SUPPOSITION, Line, derive
from argrecon.logic.formula import FALSE, Formula, atoms, deny, show
from argrecon.logic.prover import Decision, counterexample, decide
from argrecon.logic.wording import as_sentence, say, suppose
from argrecon.model.proof import Link, Proof, ProofLine, Role, Sentence

_RULES = {"premise": "stated", "implicit": "assumed"}


class Clause(NamedTuple):
    text: str
    formula: Formula
    reading: str = ""  # how it was read or why it is granted, where a reader might not expect that


@dataclass
class Argument:
    """Sentences are named P1 (premises), I1 (implicit premises), B1 (background) and C; links are named L1."""

    claim: Clause
    sentences: dict[str, tuple[Role, Clause]] = field(default_factory=dict)
    links: dict[str, tuple[Link, Formula]] = field(default_factory=dict)

    def state(self, role: Role, *clauses: Clause) -> None:
        for clause in clauses:
            self.sentences[f"{role[0].upper()}{len(self.clauses(role)) + 1}"] = role, clause

    def link(
        self, level: Literal["atom", "clause"], ends: tuple[str, str], formula: Formula, score: float, conflict: bool
    ) -> None:
        """Add the axiom that the first of two phrases gives the second or, in a conflict, its denial."""
        name = f"L{len(self.links) + 1}"
        record: Link = {
            "id": name,
            "level": level,
            "kind": "conflict" if conflict else "match",
            "source": ends[0],
            "target": ends[1],
            "score": round(score, 3),
            "formula": show(formula),
        }
        self.links[name] = record, formula

    def copy(self) -> "Argument":
        return Argument(self.claim, dict(self.sentences), dict(self.links))

    def clauses(self, *roles: Role) -> list[Clause]:
        return [clause for role, clause in self.sentences.values() if role in roles]

    def formulas(self, *roles: Role) -> list[Formula]:
        return [clause.formula for clause in self.clauses(*roles)]

    @property
    def axioms(self) -> dict[str, Formula]:
        sentences = {name: clause.formula for name, (_, clause) in self.sentences.items()}
        return sentences | {name: formula for name, (_, formula) in self.links.items()}

    @property
    def granted(self) -> list[Formula]:
        """The background and the links."""
        return self.formulas("background") + [formula for _, formula in self.links.values()]

    def goal(self, wanted: bool) -> Formula:
        return self.claim.formula if wanted else deny(self.claim.formula)

    def decide(self) -> Decision:
        """A core needs as little as it can besides the stated premises; but beside an assumption, an idle one shows."""
        order = "LBIP" if self.clauses("implicit") else "PBL"
        return decide(dict(sorted(self.axioms.items(), key=lambda axiom: order.index(axiom[0][0]))), self.claim.formula)

    def relies_on(self, decision: Decision, role: Role) -> bool:
        return any(name in self.sentences and self.sentences[name][0] == role for name in decision.core)

    def weakest_link(self, decision: Decision) -> float | None:
        return min((self.links[name][0]["score"] for name in decision.core if name in self.links), default=None)

    def proof(self, decision: Decision, *, wanted: bool = True, in_words: bool = True) -> Proof:
        """Record a decision, with its derivation, or with a case in which the claim lacks the ``wanted`` value."""
        stated: dict[str, tuple[Role, Clause]] = {**self.sentences, "C": ("claim", self.claim)}
        sentences: list[Sentence] = [
            {"id": name, "role": role, "text": clause.text, "formula": show(clause.formula)}
            for name, (role, clause) in stated.items()
            if role != "background" or name in decision.core
        ]
        proof: Proof = {
            "outcome": decision.outcome,
            "sentences": sentences,
            "links": [link for link, _ in self.links.values()],
        }
        goals = {"entailment": self.claim.formula, "contradiction": deny(self.claim.formula), "inconsistent": FALSE}
        if decision.outcome in goals:
            core = {name: formula for name, formula in self.axioms.items() if name in decision.core}
            proof["core"] = list(core)
            if in_words:
                proof["lines"] = self._in_words(derive(core, goals[decision.outcome]))
        elif decision.outcome == "neutral":
            self._add_counterexample(proof, wanted, in_words)
        return proof

    def _add_counterexample(self, proof: Proof, wanted: bool, in_words: bool) -> None:
        case = counterexample(self.formulas("premise", "implicit"), self.goal(wanted), self.granted)
        if case is None:
            proof["outcome"] = "unknown"
            return
        proof["countermodel"] = {show(atom): case.values[atom] for atom in atoms(*case.facts)}
        if in_words:
            case_in_words = suppose(case.facts[: thresholds.MAX_SUPPOSED])
            claim = "while the claim is false" if wanted else "and the claim too"
            proof["counterexample"] = f"{case_in_words} Then the premises can be true {claim}."

    def _in_words(self, lines: list[Line]) -> list[ProofLine]:
        """A link is not a line of its own: it is named as the rule of the line that it leads to."""
        links: dict[Line, Link] = {}
        for line in lines:
            if line.axiom in self.links:
                links[line] = self.links[line.axiom][0]
            elif line.rule == "instantiation" and line.uses[0] in links:
                links[line] = links[line.uses[0]]
        needed = {
            used
            for line in lines
            for used in line.uses
            if used in links and line not in links and not (line.rule.startswith("modus") and used is line.uses[0])
        }
        shown = [line for line in lines if line not in links or line in needed or line is lines[-1]]
        numbers = {line: number for number, line in enumerate(shown, 1)}
        return [self._line(line, numbers, links) for line in numbers]

    def _line(self, line: Line, numbers: dict[Line, int], links: dict[Line, Link]) -> ProofLine:
        text, rule = say(line.formula), line.rule
        if line.axiom in self.sentences:
            role, clause = self.sentences[line.axiom]
            text = clause.text
            rule = clause.reading if role == "background" else "; ".join(filter(None, [_RULES[role], clause.reading]))
        elif link := links.get(line) or next((links[used] for used in line.uses if used not in numbers), None):
            rule = f"by meaning, score {link['score']:.2f}"
        elif rule == SUPPOSITION:
            text = f"suppose {text}"
        found: ProofLine = {"text": as_sentence(text), "rule": rule}
        if uses := sorted({numbers[used] for used in line.uses if used in numbers}):
            found["uses"] = uses
        if depth := sum(supposition in numbers for supposition in line.within):
            found["depth"] = depth
        return found
