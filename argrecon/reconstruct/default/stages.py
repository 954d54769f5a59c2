"""The parts of the default method, which an ablation turns off one at a time."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Stages:
    posing: bool = True  # set connectives and frames aside
    context: bool = True  # have the generator fill in pronouns
    candidates: int = 4
    retry: bool = True
    atoms: bool = True  # formulas from AMR, rather than one letter a clause
    guards: bool = True
