"""The parts of the default method, which an ablation turns off one at a time."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Stages:
    posing: bool = True  # set connectives and frames aside
    context: bool = True  # have the generator fill in pronouns
    matches: bool = True  # ask which leaves mean the same
    gaps: bool = True  # take the missing premise from the logic where it shows one
    candidates: int = 4
    retry: bool = True
    guards: bool = True
