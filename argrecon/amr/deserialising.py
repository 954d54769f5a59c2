"""Read the graphs without variables that amrlib's sequence-to-sequence models write."""

import re

from argrecon.amr.graphs import Node

_TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*"|[()]|[^\s()"]+')
_ROLE = re.compile(r":[A-Za-z][A-Za-z0-9-]*")
_CONSTANT = re.compile(r'".*"|[+-]|[+-]?\d[\w.,-]*|imperative|expressive|interrogative')
_CONCEPT = re.compile(r"(\w[\w.'-]*?)(?:_\d+)?")
_MAX_DEPTH = 100  # A model that loops must not exhaust the stack.


def deserialise(text: str) -> Node | None:
    """Return the top of the graph in a model's output, or None if it has no concept. Stray tokens are skipped.

    A concept is a new node the first time and a re-entrancy after that; `_0` and `_1` tell namesakes apart.

    >>> top = deserialise("( want-01 :ARG0 ( boy ) :ARG1 ( go-02 :ARG0 boy ) )")
    >>> [node.label for node in top.walk()]
    ['want-01', 'boy', 'go-02']
    """
    seen: dict[str, Node] = {}
    stack: list[Node | None] = []  # For each open bracket its node, or None before its concept.
    top: Node | None = None
    role: str | None = None
    for token in _TOKEN.findall(text):
        if token == "(":
            stack.append(None)
        elif token == ")":
            del stack[-1:]
            role = None
        elif _ROLE.fullmatch(token):
            role = token
        elif top is None:
            if concept := _CONCEPT.fullmatch(token):
                top = seen[token] = Node(concept[1])
                stack, role = [top], None
        elif role:
            head = next((node for node in reversed(stack[:_MAX_DEPTH]) if node), top)
            opens = bool(stack) and stack[-1] is None
            target = _attach(head, role, token, seen, opens=opens)
            if opens:
                stack[-1] = target
            role = None
    return top


def _attach(head: Node, role: str, token: str, seen: dict[str, Node], *, opens: bool) -> Node | None:
    """Add an edge from the head to what the token names, and return that if it is a concept."""
    concept = _CONCEPT.fullmatch(token)
    if _CONSTANT.fullmatch(token) and not (opens and concept):
        if not role.endswith("-of"):
            head.children.append((role, Node(f"={token}")))
        return None
    if token in seen:
        if _is_new_edge(head, role, seen[token]):
            head.references.append((role, seen[token]))
    elif concept:
        seen[token] = Node(concept[1])
        head.children.append((role, seen[token]))
    return seen.get(token)


def _is_new_edge(head: Node, role: str, target: Node) -> bool:
    inverse = role.removesuffix("-of") if role.endswith("-of") else f"{role}-of"
    return (
        target is not head
        and (role, target) not in head.children + head.references
        and (inverse, head) not in target.children + target.references
    )
