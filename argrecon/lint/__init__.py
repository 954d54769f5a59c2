"""Finds the weak and the wrong relations of an enriched map."""

from argrecon.lint.finding import FAILING, KINDS, Finding, worst_first
from argrecon.lint.judged import judged_findings
from argrecon.lint.structure import structural_findings
from argrecon.model import ArgumentMap
from argrecon.model.staleness import refreshed

__all__ = ["FAILING", "KINDS", "Finding", "check", "worst_first"]


def check(graph: ArgumentMap) -> list[Finding]:
    """Return a map's findings, worst first. Enrich it first, or only its structure is checked."""
    return sorted([*structural_findings(graph), *judged_findings(refreshed(graph))], key=worst_first)
