"""Puts an attribution into plain words."""

from argrecon.model import ArgumentMap
from argrecon.strength.influence import Attribution, Influence
from argrecon.strength.verdict import THIRDS, Thresholds, verdict


def in_words(graph: ArgumentMap, found: Attribution, thresholds: Thresholds = THIRDS, top: int = 10) -> str:
    """Describe a statement's strength, its ``top`` influences, and the least that would change its verdict."""
    lines = [
        _named(found.statement, graph.nodes[found.statement].get("text", "")),
        f"  strength {found.strength:.3f} ({verdict(found.strength, thresholds)}), from base score {found.score:g}",
        "",
    ]
    if found.influences:
        lines += ["   effect  score  flips at", *map(_row, found.influences[:top])]
        lines += [f"  and {len(found.influences) - top:,} more"] * (len(found.influences) > top) + [""]
    else:
        lines.append("Nothing supports or attacks it.")
    if leaned_on := next((item for item in found.influences if item.implicit and item.effect), None):
        lines.append("An implicit premise's score is its share of its relation's plausibility, and not its own.")
        lines.append(
            f"The unstated assumption that moves it most ({leaned_on.effect:+.3f}) is {_named(*leaned_on[:2])}"
        )
    if change := found.smallest_change:
        lines.append(
            f"The smallest change that flips the verdict is [{change.node}] from {change.score:.4g} to {change.flip:g}."
        )
    elif found.influences:
        lines.append("No change to one premise's score flips the verdict.")
    if found.flip is not None:
        lines.append(f"Its own base score would flip it at {found.flip:g}.")
    return "\n".join(lines).rstrip()


def _row(found: Influence) -> str:
    effect = f"{'' if found.exact else '~'}{found.effect:+.3f}"
    flip = "-" if found.flip is None else f"{found.flip:.4f}"
    name = _named(found.node, "(implicit) " * found.implicit + found.text)
    return f"  {effect:>7}  {found.score:.3f}  {flip:>8}  {name}"


def _named(node: str, text: str) -> str:
    return " ".join(f"[{node}] {text * (text != node)}".split())
