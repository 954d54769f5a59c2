"""An argument laid out for the solver: its sentences, the links between them, and the proof that results."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sympy import And, Implies, Not

from argrecon.logic.formula import Formula, show
from argrecon.logic.prover import Decision, decide
from argrecon.model.proof import Link, Proof, Sentence


class Clause(NamedTuple):
    text: str
    formula: Formula


@dataclass
class Argument:
    """Sentences are named P1, P2 (premises), I1, I2 (implicit premises) and C; links are L1, L2."""

    claim: Clause
    axioms: dict[str, Formula] = field(default_factory=dict)
    sentences: list[Sentence] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)

    def state(self, role: Literal["premise", "implicit"], clause: Clause) -> None:
        name = f"{role[0].upper()}{1 + sum(sentence['role'] == role for sentence in self.sentences)}"
        self.axioms[name] = clause.formula
        self.sentences.append({"id": name, "role": role, "text": clause.text, "formula": show(clause.formula)})

    def link(
        self,
        level: Literal["atom", "clause"],
        source: Clause,
        target: Clause,
        score: float,
        *,
        conflict: bool = False,
        mutual: bool = False,
    ) -> None:
        """Assume that the source gives the target or, in a conflict, its denial.

        A ``mutual`` link holds both ways, which is the same as giving the two one propositional letter.
        """
        name = f"L{len(self.links) + 1}"
        result = Not(target.formula) if conflict else target.formula
        forward = Implies(source.formula, result)
        self.axioms[name] = And(forward, Implies(result, source.formula)) if mutual else forward
        self.links.append(
            {
                "id": name,
                "level": level,
                "kind": "conflict" if conflict else "match",
                "source": source.text,
                "target": target.text,
                "score": round(score, 3),
            }
        )

    def decide(self, *, wanted: bool = True) -> Decision:
        # A core does without the stated premises if it can, so that an idle premise shows.
        ordered = dict(sorted(self.axioms.items(), key=lambda axiom: "LIP".index(axiom[0][0])))
        return decide(ordered, self.claim.formula, wanted=wanted)

    def prove(self, *, wanted: bool = True) -> Proof:
        decision = self.decide(wanted=wanted)
        claim: Sentence = {"id": "C", "role": "claim", "text": self.claim.text, "formula": show(self.claim.formula)}
        proof: Proof = {"outcome": decision.outcome, "sentences": [*self.sentences, claim], "links": list(self.links)}
        if decision.outcome == "neutral":
            proof["countermodel"] = decision.countermodel
        else:
            proof["core"] = [name for name in self.axioms if name in decision.core]
        return proof


def relies_on(proof: Proof, role: str) -> bool:
    """Tell whether a sentence of that role is in the proof's core."""
    return any(sentence["role"] == role and sentence["id"] in proof.get("core", ()) for sentence in proof["sentences"])
