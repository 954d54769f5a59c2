"""What the generator and the judge are asked. Training and inference word their inputs here, and nowhere else."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from argrecon.language.rules import parse_rule

_STANCE = {"support": "So", "attack": "Against"}


class WritingTask(StrEnum):
    """What the generator writes. Each value is the cue that ends its prompt."""

    RECONSTRUCTION = "Unstated:"
    RULE = "Rule:"
    TWO_RULES = "Two rules:"
    STATEMENT = "Statement:"
    CHAIN = "Chain:"
    ALONE = "Alone:"
    ARGUMENTS = "Arguments:"
    CONFIDENCE = "Confidence:"
    VERDICT = "Verdict:"


class Request(NamedTuple):
    """A task for the generator, what it is about, and how the answer is to begin."""

    task: WritingTask
    subject: str
    opening: str = ""

    @property
    def prompt(self) -> str:
        return f"{self.subject}\n{self.task}"


class Proposal(NamedTuple):
    """The generator's reconstruction of a step. Its line has the parts in this order, so that an opening keeps some."""

    scheme: str | None
    fact: str | None
    rule: str
    question: str

    def __str__(self) -> str:
        return " | ".join(part or "none" for part in self)


def ask_for_reconstruction(
    premises: Sequence[str], relation: str, claim: str, *, topic: str = "", context: Sequence[str] = ()
) -> Request:
    """For an undercut, ``relation`` is "attack" and ``claim`` is the sufficiency that it denies."""
    lines = [
        *[f"Topic: {topic}"] * bool(topic),
        *[f"Context: {' / '.join(context)}"] * bool(context),
        *(f"Premise: {premise}" for premise in premises),
        f"{'Therefore' if relation == 'support' else 'Therefore it is false that'}: {claim}",
    ]
    return Request(WritingTask.RECONSTRUCTION, "\n".join(lines))


def ask_for_rule(
    premise: str, relation: str, claim: str, *, mention: Sequence[str] = (), chain: bool = False
) -> Request:
    hint = f"\nMention: {', '.join(mention)}" if mention else ""
    task = WritingTask.TWO_RULES if chain else WritingTask.RULE
    return Request(task, f"{premise}\n{_STANCE[relation]}: {claim}{hint}", "If")


def ask_for_statements(premise: str, relation: str, claim: str, topic: str, *, chain: bool = False) -> Request:
    task = WritingTask.CHAIN if chain else WritingTask.STATEMENT
    return Request(task, f"Topic: {topic}\n{premise}\n{_STANCE[relation]}: {claim}")


def ask_to_stand_alone(statement: str, neighbour: str, topic: str) -> Request:
    return Request(WritingTask.ALONE, f"Topic: {topic}\nContext: {neighbour}\nText: {statement}")


def ask_for_arguments(claim: str) -> Request:
    return Request(WritingTask.ARGUMENTS, f"Claim: {claim}")


def ask_how_convincing(argument: str, relation: str, claim: str) -> Request:
    return Request(
        WritingTask.CONFIDENCE, f"Claim: {claim}\n{'For' if relation == 'support' else 'Against'}: {argument}"
    )


def ask_for_verdict(claim: str) -> Request:
    return Request(WritingTask.VERDICT, f"Claim: {claim}")


class Task(StrEnum):
    """The judge's questions. Each value is the marker that opens its input."""

    ENTAILS = ""  # strictly, as in NLI
    MEETS = "Case: "  # is the premise a case of the rule's condition?
    GIVES = "Result: "  # does the rule's result give the claim, or its denial?
    JOINTLY = "Jointly: "  # do the premises and some implicit statements give the claim, or its denial?
    BEARS = "Reason: "  # is the premise a reason for the claim, or against it?
    BELIEVABLE = "Rule: "  # would a reader grant it? "Neither" means that it is garbled or empty


class Question(NamedTuple):
    task: Task
    first: str
    second: str


class Answer(NamedTuple):
    """Three probabilities that sum to 1."""

    yes: float
    neither: float
    no: float

    def side(self, relation: str) -> float:
        """Return the probability of what a support or an attack asserts."""
        return self.yes if relation == "support" else self.no


def ask_if_believable(sentence: str) -> Question:
    rule = parse_rule(sentence)
    first, second = (f"If {rule.condition},", f"then {rule.result}.") if rule else ("In general,", sentence)
    return Question(Task.BELIEVABLE, first, second)
