"""How strong each statement is, what it leans on, and which statements can stand together."""

from argrecon.strength.dung import extensions
from argrecon.strength.gradual import ConvergenceError, attribution, influences, score, strongest_influences
from argrecon.strength.influence import Attribution, Influence

__all__ = [
    "Attribution",
    "ConvergenceError",
    "Influence",
    "attribution",
    "extensions",
    "influences",
    "score",
    "strongest_influences",
]
