"""How each kind of node is drawn. Word, shape and line tell them apart; colour only repeats that."""

from dataclasses import dataclass
from typing import Literal

INK, MUTED, PAPER = "#1c2430", "#566171", "#ffffff"
FRAME, FRAME_FILL = "#c9d1dc", "#f3f5f9"
DOUBT = "#b3261e"
DOUBTFUL = 0.5  # a plausibility below this is marked


@dataclass(frozen=True)
class Look:
    name: str
    shape: Literal["card", "pill", "block", "hexagon"]
    line: str  # the colour of its border, and of a relation's edges
    fill: str
    ink: str = INK
    border: float = 1.5
    dashed: bool = False
    head: Literal["normal", "tee", "diamond", "none"] = "none"  # of the edges that leave it, in Graphviz's words


STATEMENT = Look("statement", "card", "#66728a", PAPER, border=1.2)
CLAIM = Look("claim", "card", INK, PAPER, border=3)
IMPLICIT = Look("implicit", "card", "#8a6500", "#fff6d6", dashed=True)
SUPPORT = Look("support", "pill", "#1a7344", "#e4f5ea", "#11532f", head="normal")
ATTACK = Look("attack", "block", DOUBT, DOUBT, PAPER, head="tee")
UNDERCUT = Look("undercut", "hexagon", "#6639b7", "#efe9fc", "#47228a", border=2, head="diamond")
OTHER = Look("other", "pill", "#66728a", "#eef0f4", "#394353", border=1, head="normal")
