"""Rules for the scope of negation, where the linker needs help."""

from argrecon.amr.graphs import Node
from argrecon.amr.labels import NEGATION, is_constant


def cancel_double(node: Node) -> None:
    """Drop both negations of "not impossible". Two separate words, as in "neither ... nor", negate only once."""
    negations = _negations(node)
    if {negation.span == node.span for negation in negations} == {True, False}:
        node.children = [(role, child) for role, child in node.children if child not in negations]


def spread_over_disjunction(node: Node) -> None:
    """Negate every operand of "does not eat or drink", where one word has negated the first."""
    operands = {role: child for role, child in node.children if role.startswith(":op") and not is_constant(child.label)}
    first = operands.pop(":op1", None)
    if node.label != "or" or first is None or any(map(_negations, operands.values())):
        return
    if any(negation.span != first.span for negation in _negations(first)):
        for operand in operands.values():
            operand.children.append((":polarity", Node(NEGATION)))


def _negations(node: Node) -> list[Node]:
    return [child for role, child in node.children if role == ":polarity" and child.label == NEGATION]
