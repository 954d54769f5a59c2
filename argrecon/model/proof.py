"""A proof as it is kept on a map. All are plain JSON values; schemas/proof.schema.json describes them."""

from typing import Literal, NotRequired, TypedDict

Outcome = Literal["entailment", "contradiction", "neutral", "inconsistent", "unknown"]
Role = Literal["premise", "implicit", "background", "claim"]


class Sentence(TypedDict):
    """A sentence with its formula. Background is what the wording takes for granted, such as existential import."""

    id: str
    role: Role
    text: str
    formula: str


class Link(TypedDict):
    """An axiom that rests on meaning, with its score, between two leaf phrases (atoms) or two clauses."""

    id: str
    level: Literal["atom", "clause"]
    kind: Literal["match", "conflict"]  # the source gives the target, or its denial
    source: str
    target: str
    score: float
    formula: NotRequired[str]


class ProofLine(TypedDict):
    """A line of a derivation. Lines are numbered from 1."""

    text: str
    rule: str  # such as "stated" or "modus tollens"
    uses: NotRequired[list[int]]  # the numbers of earlier lines
    depth: NotRequired[int]  # how many suppositions are in force


class Proof(TypedDict):
    """What the solver was given, and what it found. Format version 1 has no lines and no counterexample."""

    outcome: Outcome
    sentences: list[Sentence]
    links: list[Link]
    core: NotRequired[list[str]]  # ids of a minimal set of sentences and links that forces the outcome
    lines: NotRequired[list[ProofLine]]  # the derivation from that core
    countermodel: NotRequired[dict[str, bool]]  # atoms, valued so that the premises hold and the relation fails
    counterexample: NotRequired[str]  # in words: a case where the stated premises hold and the relation fails
