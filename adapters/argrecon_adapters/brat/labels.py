"""What the labels and roles of the various corpora mean. They are compared by their letters alone, in lower case."""

import re

from argrecon.model import Kind

_LABELS = {
    Kind.SUPPORT: "support supports for pro agree agrees agreement justifies reason evidence example",
    Kind.ATTACK: "attack attacks partialattack against con disagree disagrees disagreement contradicts "
    "rebut rebuts rebuttal rebuttalattack undercut undercuts undercutter undercutterattack",
    Kind.REPHRASE: "rephrase rephrases restatement restates semanticallysame",
    Kind.UNDECIDED: "undecided",
}
_KINDS = {label: kind for kind, labels in _LABELS.items() for label in labels.split()}

_ROLES = {
    "source": "arg1 source src from origin premise evidence reason data supporter supporting attacker attacking child",
    "target": "arg2 target trg tgt to destination claim conclusion thesis supported attacked parent",
}
_ENDS = {role: end for end, roles in _ROLES.items() for role in roles.split()}


def letters(label: str) -> str:
    return re.sub(r"[\W_]", "", label).lower()


def kind_of(label: str) -> Kind | None:
    return _KINDS.get(letters(label))


def end_of(role: str) -> str | None:
    """Return "source" or "target" for a role such as ``Arg1``, ``Claim`` or ``Premise2``, if it shows which."""
    return _ENDS.get(letters(role)) or _ENDS.get(letters(role).rstrip("0123456789"))


def joins_parts(label: str) -> bool:
    return letters(label) in ("partsofsame", "partofsame", "sameunit")
